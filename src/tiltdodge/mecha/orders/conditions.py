"""Reads the condition of a standing order, such as "4+ missiles and not in battloid"."""

import re

from tiltdodge.errors import InputError
from tiltdodge.mecha.bots import standing
from tiltdodge.mecha.bots.standing import KINDS, UNBOUNDED, Test
from tiltdodge.mecha.engine.modes import mode_names
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import fold

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS.split())}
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
    (r"missiles?|volleys?|volleys? missiles", standing.MISSILES, "the volley has {} missiles"),
    (r"strikes?", standing.STRIKE, "the strike is {}"),
    (r"natural|nat", standing.NATURAL, "the strike's die shows {}"),
    (r"damage|md|md damage|damage md", standing.DAMAGE, "the likely damage is {}"),
    (r"(?:range|distance)(?: m| meters)?|m|meters", standing.METERS, "the range in meters is {}"),
    (r"mdc|(?:main )?body(?: mdc)?", standing.BODY, "the main body has {} M.D.C."),
    (r"(?:(?:mdc|(?:main )?body) )?%(?: mdc)?", standing.BODY_PERCENT, "the main body is at {} %"),
    (r"actions?", standing.ACTIONS, "it has {} actions left"),
)
_BEAM, _GUN, _BLOW, _BLADE = map(KINDS.index, ("beam", "gun", "blow", "blade"))
_FACTS = (
    (r"missiles?|volleys?", (standing.MISSILES, 1, UNBOUNDED), "the attack is missiles"),
    (r"crit|criticals?|critical strike", (standing.CRITICAL, 1, 1), "the strike is critical"),
    (r"called|aimed", (standing.CALLED, 1, 1), "it is a called shot"),
    (r"beams?|lasers?|energy", (standing.WEAPON_KIND, _BEAM, _BEAM), "the attack is a beam"),
    (r"guns?|gunfire", (standing.WEAPON_KIND, _GUN, _GUN), "the attack is gunfire"),
    (r"blows?|punch(?:es)?", (standing.WEAPON_KIND, _BLOW, _BLOW), "the attack is a blow"),
    (r"blades?", (standing.WEAPON_KIND, _BLADE, _BLADE), "the attack is a blade"),
    (r"melee|hand.to.hand", (standing.WEAPON_KIND, _BLOW, _BLADE), "the attack is hand to hand"),
)
_OR = r"\bor\b(?! (?:more|higher|over|above|up|better|fewer|less|lower|under|below)\b(?! [0-9]))"
_AND = _OR.replace(r"\bor\b", r"\b(?:and|but)\b")


def digits(text: str) -> str:
    """With "four" as "4"."""
    return re.sub(r"\b[a-zA-Z]+\b", lambda word: _NUMBERS.get(word[0].lower(), word[0]), text)


def read_condition(unit: Unit, text: str) -> tuple[list[list[Test]], str]:
    """Its cases, as in `Clause`, and how it was understood."""
    cases = [
        [_read_test(unit, test) for test in re.split(_AND, case)]
        for case in re.split(_OR, digits(fold(text)))
    ]
    said = ", or ".join(" and ".join(words for _, words in case) for case in cases)
    return [[test for test, _ in case] for case in cases], said


def _read_test(unit: Unit, text: str) -> tuple[Test, str]:
    plain = text.replace("half", "50%").replace("percent", "%")
    plain, negations = re.subn(r"\b(?:not|isn't|non)\b-?", " ", plain)
    plain = re.sub(r"\b(?:out of|no) (?=actions|missiles)", "0 ", plain)
    if "%" in plain:
        plain = plain.replace("%", "") + " %"
    found = _comparison(plain) or _fact(unit, _squeezed(plain))
    if found is None:
        raise InputError(
            f'"{text.strip()}" is not a condition. Some that are: 4+ missiles, beam, critical, '
            "strike under 15, damage 50+, M.D.C. under 100, 3+ actions, in battloid."
        )
    test, words = found
    test.wanted = negations % 2 == 0
    return test, words if test.wanted else f"it is not so that {words}"


def _squeezed(text: str) -> str:
    return " ".join(_FILLER.sub(" ", text).split())


def _fact(unit: Unit, text: str) -> tuple[Test, str] | None:
    for pattern, bounds, words in _FACTS:
        if re.fullmatch(pattern, text):
            return Test(*bounds), words
    for name, mode in mode_names(unit.modes).items():
        if name and text.removeprefix("in ") == fold(name):
            return Test(standing.MODE, mode.index, mode.index), f"it is in {mode.name} mode"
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
            said = words.format(_span(low, high))
            # "Under 4 missiles" speaks of volleys, and not of a beam.
            if measure == standing.MISSILES and high > 0:
                low = max(low, 1)
            return Test(measure, low, high), said
    return None


def _span(low: int, high: int) -> str:
    if high == UNBOUNDED:
        return f"at least {low}"
    if low == -UNBOUNDED:
        return f"at most {high}"
    return f"exactly {low}" if low == high else f"{low} to {high}"
