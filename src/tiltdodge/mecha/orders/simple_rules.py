"""Reads a house rule written in words: when "the attacker flies", then "+1 to strike"."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from tiltdodge import limits
from tiltdodge.core.events import Modifier
from tiltdodge.core.rulebook import SimpleRule
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import circumstances, simple_rules
from tiltdodge.mecha.engine.circumstances import Test
from tiltdodge.mecha.engine.conditions import NO_DODGE, NO_PARRY, NO_ROLL
from tiltdodge.mecha.engine.modes import OTHER_NAMES
from tiltdodge.mecha.engine.moves import Defense
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.orders.conditions import Vocabulary, read_cases
from tiltdodge.names import fold, pick

_FORMS = {name: (form, form) for other, form in OTHER_NAMES.items() for name in (other, form)}
_FAMILIES = {"dodge": NO_DODGE, "parry": NO_PARRY, "roll": NO_ROLL}
_AFTER_THE_ROLL = (circumstances.STRIKE, circumstances.NATURAL, circumstances.CRITICAL)

_SPELLINGS = (
    (r"\b(roll) with (?:the )?(?:impact|punch)\b", r"\1"),
    (r"\b(leap|tilt) dodge\b", r"\1"),
    (r"\bauto[ -]dodge\b", "autododge"),
    (r"\bdefender\b", "target"),
    ("\u00d7|\\*|\\btimes\\b", "x"),
    (r"\bdouble\b", "x2"),
    (r"\btriple\b", "x3"),
    (r"\bhalf\b", "x1/2"),
    (r"\bno damage\b", "x0 damage"),
    (r"\bplus\b", "+"),
    (r"\bminus\b", "-"),
)
_SUBJECT = re.compile(r"(?:the )?(attacker|target|unit)(?: is| gets| has| does| takes|(?= c| m)) ")
_WHAT = r"(?P<what>strike|dodge|parry|roll|initiative|damage)"
_PLUS = r"(?P<plus>[+-] ?[0-9]{1,9})"
_TIMES = r"x ?(?P<times>[0-9]{1,4}(?:\.[0-9]{1,2}|/[1-9][0-9]?)?)"
_CHANGES = (
    rf"{_PLUS} (?:to |on )?{_WHAT}",
    rf"{_WHAT} {_PLUS}",
    rf"{_TIMES} (?P<what>damage)",
    rf"(?P<what>damage) {_TIMES}",
)
_BAN = re.compile(r"(?:no|cannot|can't|can not|may not) (\w+)")
_EXAMPLES = "+1 to strike, -2 to dodge, +1 to initiative, +5 damage, double damage, cannot parry"


class Reading(NamedTuple):
    rules: list[Rule]
    said: str


class _Effect(NamedTuple):
    what: str
    """A roll, "damage" or "ban"."""
    plus: int = 0
    times: Fraction = Fraction(1)
    verb: str = ""


def read_rule(rule: SimpleRule, defenses: list[type[Defense]], traits: Collection[str]) -> Reading:
    """It is understood whole, or refused. `defenses` are those in force."""
    if len(rule.when) + len(rule.then) > limits.ORDER_TEXT:
        raise InputError(f"a rule can have at most {limits.ORDER_TEXT:,} characters")
    cases, when = _condition(rule.when, traits)
    bans = {defense.syntax[0].split()[0]: defense.banned_by for defense in defenses}
    rules, sayings = [], []
    for effect in _effects(rule.then, bans):
        _check(effect, [test for case in cases for test in case])
        made, words = _made(effect, rule, cases, bans)
        rules.append(made)
        sayings.append(words)
    then = "; ".join(sayings)
    if "the unit" in when:
        then = re.sub("the attacker|the target", "the unit", then)
    return Reading(rules, f"{when}: {then}.")


def _condition(text: str, traits: Collection[str]) -> tuple[list[list[Test]], str]:
    plain = fold(text).replace("m.d.c.", "mdc").replace("m.d.c", "mdc").replace("m.d.", "md")
    plain = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)|,(?= (?:and|or|but) )", "", plain)
    plain = re.sub(r"^(?:when|whenever|if|while)\b", "", plain).strip(" .:,")
    if plain in ("", "always"):
        return [[]], "Always"
    cases, said = read_cases(plain, Vocabulary(_FORMS, traits, "the unit"))
    if len(cases) > 1 and any(len(case) > 1 for case in cases):
        raise InputError('"and" with "or" can be read two ways. Write a rule for each case.')
    if any(not case[0].wanted for case in cases[:-1]) and cases[-1][0].wanted:
        raise InputError('"not ... or ..." can be read two ways. Write "not ... and not ...".')
    return cases, f"When {said}"


def _effects(text: str, verbs: Collection[str]) -> Iterator[_Effect]:
    plain = fold(text).strip(" .")
    if not plain:
        raise InputError(f"say what the rule does, such as: {_EXAMPLES}.")
    for pattern, spelling in _SPELLINGS:
        plain = re.sub(pattern, spelling, plain)
    if " or " in plain and not _BAN.search(plain):
        raise InputError(f'"{text.strip()}": a rule cannot choose, so write "and" for "or".')
    last: _Effect | None = None
    for part in re.split(r" ?[,;] ?(?:and |or )?| (?:and|n?or) ", plain):
        subject = _SUBJECT.match(part)
        last = _effect(part[subject.end() :] if subject else part, last, verbs)
        _check_subject(subject[0] if subject else "", last)
        yield last


def _effect(text: str, last: _Effect | None, verbs: Collection[str]) -> _Effect:
    """A bare word carries on from the `last`, as in "+1 to strike and dodge"."""
    if ban := _BAN.fullmatch(text):
        return _Effect("ban", verb=pick(ban[1], verbs, "defense in force called"))
    if last and last.what == "ban" and text in verbs:
        return last._replace(verb=text)
    if last and last.plus and (bare := re.fullmatch(rf"(?:to )?{_WHAT}", text)):
        return last._replace(what=bare["what"])
    for pattern in _CHANGES:
        if found := re.fullmatch(pattern, text):
            given = found.groupdict()
            plus = int(given.get("plus", "0").replace(" ", ""))
            return _Effect(given["what"], plus, Fraction(given.get("times", 1)))
    raise InputError(f'"{text}" is not something that a rule can do. Some that are: {_EXAMPLES}.')


def _check_subject(subject: str, effect: _Effect) -> None:
    """Or "the attacker is +1 to dodge" would help its target."""
    if effect.what == "damage":
        wrong = re.search("attacker takes|target (?!takes)|unit", subject)
        right = '"the attacker does" or "the target takes" damage'
    elif effect.what == "initiative":
        wrong, right = re.search("attacker|target", subject), 'initiative is rolled by "the unit"'
    elif effect.what == "strike":
        wrong, right = re.search("target", subject), "it is the attacker that strikes"
    else:
        wrong, right = re.search("attacker", subject), "it is the target that defends"
    if wrong:
        raise InputError(f'"{subject.strip()}" does not fit: {right}.')


def _check(effect: _Effect, tests: list[Test]) -> None:
    most = limits.TABLE_NUMBER if effect.what == "damage" else limits.HOUSE_BONUS
    if abs(effect.plus) > most or effect.times > limits.HOUSE_BONUS:
        raise InputError(f"a rule can add at most {most:,}, and multiply by {limits.HOUSE_BONUS}.")
    if effect.what != "ban" and not effect.plus and effect.times == 1:
        raise InputError("that would change nothing.")
    for test in tests:
        unnamed = test.whose == circumstances.OWN
        if effect.what == "initiative" and (test.of_attack() or not unnamed):
            raise InputError('initiative is rolled before any attack, so speak only of "the unit".')
        if effect.what == "strike" and test.measure in _AFTER_THE_ROLL:
            raise InputError("a bonus to strike cannot depend on how that strike is rolled.")
        if effect.what == "damage" and test.of_unit() and unnamed:
            raise InputError('for damage, say which unit is meant: "the attacker" or "the target".')


def _made(
    effect: _Effect, rule: SimpleRule, cases: list[list[Test]], bans: dict[str, int]
) -> tuple[Rule, str]:
    what, plus, times, verb = effect
    change = Modifier(rule.name, rule.id, plus, times.numerator, times.denominator)
    if what == "ban":
        verbs = {verb} | {other for other in bans if bans[other] & _FAMILIES.get(verb, 0)}
        # Some attacks allow anyone an autododge, whether or not it is a defense in force.
        barred = verbs | ({"autododge"} if verb == "dodge" else set())
        said = " or ".join([verb, *sorted(verbs - {verb})])
        return simple_rules.Ban(cases, change, barred), f"the target cannot {said}"
    if what == "damage":
        said = f"each hit does {plus:+} damage" if plus else f"the damage is x{times}"
        return simple_rules.DamageChange(cases, change), said
    if what == "initiative":
        return simple_rules.InitiativeBonus(cases, change), f"the unit is {plus:+} to initiative"
    if what == "strike":
        return simple_rules.StrikeBonus(cases, change), f"the attacker is {plus:+} to strike"
    made = simple_rules.DefenseBonus(cases, change, STATS.index(what))
    return made, f"the target is {plus:+} to {what}"
