"""Reads the condition of a standing order or a house rule: "4+ missiles and not in battloid"."""

import re
from collections.abc import Collection
from typing import NamedTuple

from tiltdodge.core.english import digits
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import circumstances as measures
from tiltdodge.mecha.engine.circumstances import KINDS, UNBOUNDED, Test
from tiltdodge.mecha.engine.modes import mode_names
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import fold

_FILLER = re.compile(
    r"\b(?:i'm|it's|there's|i|am|it|is|its|are|there|have|has|the|an?|my|by|with|of|left|me|"
    r"incoming|attacked|attack|fired|hit|facing|mode|likely|roll|total|shots?|weapons?)\b"
)
_N = r"([0-9]{1,9})"
# Each way to state a span, and what to add to its numbers to get the bounds. None is no bound.
_SPANS = (
    (rf"{_N} ?(?:-|to) ?{_N}", 0, 0),
    (rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|over|above|up|better))", 0, None),
    (rf"{_N} ?(?:or|and) (?:fewer|less|lower|under|below)", None, 0),
    (rf"(?:at least|>=|≥) ?{_N}", 0, None),
    (rf"(?:at most|up to|no more than|within|<=|≤) ?{_N}", None, 0),
    (rf"(?:more than|over|above|beyond|>) ?{_N}", 1, None),
    (rf"(?:fewer than|less than|under|below|<) ?{_N}", None, -1),
    (rf"(?:exactly |=)? ?{_N}", 0, 0),
)
_MEASURES = (
    (r"missiles?|volleys?|volleys? missiles", measures.MISSILES, "the volley has {} missiles"),
    (r"strikes?", measures.STRIKE, "the strike is {}"),
    (r"natural|nat", measures.NATURAL, "the strike's die shows {}"),
    (r"damage|md|md damage|damage md", measures.DAMAGE, "the likely damage is {}"),
    (r"(?:range|distance)(?: m| meters)?|m|meters", measures.METERS, "the range in meters is {}"),
    (r"mdc|(?:main )?body(?: mdc)?", measures.BODY, "$its main body has {} M.D.C."),
    (
        r"(?:(?:mdc|(?:main )?body) )?%(?: mdc)?",
        measures.BODY_PERCENT,
        "$its main body is {}% intact",
    ),
    (r"actions?", measures.ACTIONS, "$it has {} actions left"),
    (r"speed(?: km/h)?|km/h", measures.SPEED, "$its speed in km/h is {}"),
)
_BEAM, _GUN, _BLOW, _BLADE = map(KINDS.index, ("beam", "gun", "blow", "blade"))
_FACTS = (
    (r"missiles?|volleys?", (measures.MISSILES, 1, UNBOUNDED), "the attack is missiles"),
    (r"crit|criticals?|critical strike", (measures.CRITICAL, 1, 1), "the strike is critical"),
    (r"called|aimed", (measures.CALLED, 1, 1), "it is a called shot"),
    (r"beams?|lasers?|energy", (measures.WEAPON_KIND, _BEAM, _BEAM), "the attack is a beam"),
    (r"guns?|gunfire", (measures.WEAPON_KIND, _GUN, _GUN), "the attack is gunfire"),
    (r"blows?|punch(?:es)?", (measures.WEAPON_KIND, _BLOW, _BLOW), "the attack is a blow"),
    (r"blades?", (measures.WEAPON_KIND, _BLADE, _BLADE), "the attack is a blade"),
    (r"melee|hand.to.hand", (measures.WEAPON_KIND, _BLOW, _BLADE), "the attack is hand to hand"),
    (r"fl(?:y|ies|ying)|airborne|in air", (measures.FLIES, 1, 1), "$it flies"),
    (r"on ground|grounded", (measures.GROUNDED, 1, 1), "$it is on the ground"),
    (r"on foot", (measures.ON_FOOT, 1, 1), "$it is on foot"),
    (r"(?:fight )?in space", (measures.IN_SPACE, 1, 1), "the fight is in space"),
    (r"(?:fight )?in atmosphere", (measures.IN_SPACE, 0, 0), "the fight is in an atmosphere"),
)
_DENIALS = {
    "is": "is not",
    "has": "does not have",
    "flies": "does not fly",
    "shows": "does not show",
}
_SUBJECTS = {
    "attacker": measures.ATTACKER,
    "target": measures.TARGET,
    "defender": measures.TARGET,
    "unit": measures.OWN,
}
_SUBJECT = re.compile(rf"\b({'|'.join(_SUBJECTS)})(?:'s)?\b")
_EXAMPLES = (
    "4+ missiles, beam, critical, strike under 15, damage 50+, M.D.C. under 100, 3+ actions, "
    "in battloid"
)
_EXAMPLES_OF_TWO = (
    "the attacker flies, the target is on the ground, the target is in battloid, the target's "
    "M.D.C. is under 50%, 4+ missiles, beam, range over 1000, in space"
)
_OR = r"\bor\b(?! (?:more|higher|over|above|up|better|fewer|less|lower|under|below)\b(?! [0-9]))"
_AND = _OR.replace(r"\bor\b", r"\b(?:and|but)\b")


class Vocabulary(NamedTuple):
    """The names that a condition may use, and what to call a unit that it does not name."""

    forms: dict[str, tuple[str, str]]
    """For each name of a mode, its form and its name as it is shown."""
    traits: Collection[str] = ()
    own: str = "it"


def read_condition(unit: Unit, text: str) -> tuple[list[list[Test]], str]:
    """That of one of the unit's standing orders."""
    forms = {fold(name): (mode.form, mode.name) for name, mode in mode_names(unit.modes).items()}
    cases, said = read_cases(text, Vocabulary(forms))
    for test in (test for case in cases for test in case if test.of_unit()):
        # The attacker may be hidden or its figures masked, and "the target" may be meant as it.
        if test.whose != measures.OWN:
            raise InputError(
                f'"{text.strip()}": standing orders can ask about the attack and about your own '
                'unit ("in battloid"), but not about an "attacker" or a "target".'
            )
    return cases, said


def read_cases(text: str, known: Vocabulary) -> tuple[list[list[Test]], str]:
    """The cases for `any_holds`, and how they were understood.

    A part that names no unit goes on speaking of the last one named.
    """
    cases, sayings, whose = [], [], measures.OWN
    for case in re.split(_OR, digits(fold(text))):
        tests, said = [], []
        for part in re.split(_AND, case):
            test, words = _read_test(part, whose, known)
            whose = test.whose
            tests.append(test)
            said.append(words)
        cases.append(tests)
        sayings.append(" and ".join(said))
    return cases, ", or ".join(sayings)


def _read_test(text: str, whose: int, known: Vocabulary) -> tuple[Test, str]:
    plain = text.replace("half", "50%").replace("percent", "%")
    plain, negations = re.subn(r"\b(?:(?:does )?not|isn't|doesn't|non)\b-?", " ", plain)
    plain = re.sub(r"\b(?:out of|no) (?=actions|missiles)", "0 ", plain)
    if "%" in plain:
        plain = plain.replace("%", "") + " %"
    named = _SUBJECT.search(plain)
    if named:
        whose, plain = _SUBJECTS[named[1]], _SUBJECT.sub(" ", plain, 1)
    if whose == measures.ATTACKER:
        plain = re.sub(r"\b(?:fires|firing|uses|using|makes|attacks)\b", " ", plain)
    found = _comparison(plain) or _fact(_squeezed(plain), known)
    # "The target has no missiles" would be taken for a remark on the volley.
    if found is None or (named and found[0].of_attack() and re.search(r"\bhas\b", plain)):
        examples = _EXAMPLES if known.own == "it" else _EXAMPLES_OF_TWO
        raise InputError(f'"{text.strip()}" is not a condition. Some that are: {examples}.')
    test, words = found
    test.whose, test.wanted = whose, negations % 2 == 0
    it = (known.own, "the attacker", "the target")[whose]
    words = words.replace("$its", "the" if it == "it" else f"{it}'s").replace("$it", it)
    return test, words if test.wanted else _denied(words)


def _denied(words: str) -> str:
    return re.sub(r" (is|has|flies|shows)\b", lambda verb: f" {_DENIALS[verb[1]]}", words, count=1)


def _squeezed(text: str) -> str:
    return " ".join(_FILLER.sub(" ", text).split())


def _fact(text: str, known: Vocabulary) -> tuple[Test, str] | None:
    for pattern, bounds, words in _FACTS:
        if re.fullmatch(pattern, text):
            return Test(*bounds), words
    if text.removeprefix("in ") in known.forms:
        form, shown = known.forms[text.removeprefix("in ")]
        return Test(measures.FORM, word=form), f"$it is in {shown} mode"
    for trait in known.traits:
        if text in (f"trait {_squeezed(trait)}", f"{_squeezed(trait)} trait"):
            return Test(measures.TRAIT, word=trait), f"$it has the trait {trait}"
    return None


def _comparison(text: str) -> tuple[Test, str] | None:
    for pattern, raise_low, raise_high in _SPANS:
        if found := re.search(pattern, text):
            low = -UNBOUNDED if raise_low is None else int(found[1]) + raise_low
            high = UNBOUNDED if raise_high is None else int(found.groups()[-1]) + raise_high
            subject = _squeezed(f"{text[: found.start()]} {text[found.end() :]}")
            break
    else:
        return None
    for pattern, measure, words in _MEASURES:
        if re.fullmatch(pattern, subject.removesuffix(" at")) and low <= high:
            said = re.sub(r"\b(1 (?:missile|action))s", r"\1", words.format(_span(low, high)))
            # "Under 4 missiles" speaks of volleys, and not of a beam.
            if measure == measures.MISSILES and high > 0:
                low = max(low, 1)
            return Test(measure, low, high), said
    return None


def _span(low: int, high: int) -> str:
    if high == UNBOUNDED:
        return f"at least {low}"
    if low == -UNBOUNDED:
        return f"at most {high}"
    return f"exactly {low}" if low == high else f"{low} to {high}"
