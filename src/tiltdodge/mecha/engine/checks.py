"""The rolls that every rule set makes: a d20 against a strike, and percentile dice."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.events import EVERYONE, GM_ONLY
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine.conditions import NO_INITIATIVE_BONUS
from tiltdodge.mecha.engine.pilot import DODGE, INITIATIVE, PILOTING

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.attack import Attack
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit

OUTRIGHT: Final = 40
BEST_CHANCE: Final = 98
"""G11: no skill is certain."""


@final
class Check:
    """A kind of roll, with the words that log it: "{unit} dodges"."""

    def __init__(self, rule: str, name: str, text: str, secret: bool = False) -> None:
        self.why = Purpose(rule, name, secret)
        self.text = text
        self.audience = GM_ONLY if secret else EVERYONE


def bonus_for(fight: Fight, unit: Unit, stat: i64, attack: Attack | None = None) -> Bonus:
    """All that a unit adds to a roll other than a strike. For a skill, that is the skill.

    A defense names the `attack` that it answers.
    """
    bonus = fight.bonus()
    if stat != INITIATIVE or not unit.bans & NO_INITIATIVE_BONUS:
        bonus.add(unit.pilot.totals[stat], "pilot", "CL-27")
    if stat == DODGE:
        bonus.add(unit.mode.dodge, unit.mode.name, "CL-29")
    add_circumstances(fight, unit, stat, bonus, attack)
    return bonus


def add_circumstances(
    fight: Fight, unit: Unit, stat: i64, bonus: Bonus, attack: Attack | None
) -> None:
    """Rules come before conditions, so that one may scale the unit's own bonuses."""
    for rule in fight.rules.check_bonus.due(unit.marks):
        rule.check_bonus(fight, unit, stat, bonus)
    if len(fight.rules.defense_bonus) > 0 and attack is not None:
        for rule in fight.rules.defense_bonus:
            rule.defense_bonus(fight, attack, stat, bonus)
    if unit.is_altered(stat):
        add_conditions(unit, stat, bonus)


def add_conditions(unit: Unit, stat: i64, bonus: Bonus) -> None:
    for condition in unit.conditions:
        effect = condition.effect
        change = effect.changes[stat]
        if change != 0:
            bonus.add(change, effect.name, effect.rule, effect.secret)


def face_needed(attack: Attack, bonus: i64) -> i64:
    """The lowest natural roll that meets a strike. Ties defend (G4), and so does a 20 (G5)."""
    if attack.natural == 20:
        return 20
    return max(1, min(20, attack.total - bonus))


def oppose(
    fight: Fight, check: Check, unit: Unit, attack: Attack, bonus: Bonus, tries: i64 = 1
) -> i64:
    """Roll a d20 against the attack's strike for each try, and count those that succeed."""
    needed = face_needed(attack, bonus.total)
    passed = fight.roller.successes(check.why, unit.id, tries, 20, needed, 20)
    if fight.log is not None:
        why = _twenty(attack, bonus, passed > 0)
        _tell(fight, check, unit, bonus, attack.total, passed, tries, why)
    return passed


def shortfall(fight: Fight, check: Check, unit: Unit, attack: Attack, bonus: Bonus) -> i64:
    """As `oppose`, where the margin matters: by how much the roll falls short of the strike.

    It is 0 or less for a success. Natural twenties (G5) are as good or as bad as can be.
    """
    face = fight.roller.die(check.why, unit.id, 20)
    short = attack.total - face - bonus.total
    if face == 20 or attack.natural == 20:
        short = -OUTRIGHT if face == 20 else OUTRIGHT
    if fight.log is not None:
        why = _twenty(attack, bonus, short <= 0)
        _tell(fight, check, unit, bonus, attack.total, int(short <= 0), 1, why)
    return short


def margin(fight: Fight, check: Check, unit: Unit, chance: Bonus) -> i64:
    """As `percentile`, where the margin matters: 0 or more is a success."""
    needed = min(chance.total, BEST_CHANCE)
    spare = needed - fight.roller.die(check.why, unit.id, 100)
    if fight.log is not None:
        _tell(fight, check, unit, chance, needed, int(spare >= 0), 1)
    return spare


def piloting(fight: Fight, check: Check, unit: Unit, modifier: i64) -> Bonus:
    """The unit's piloting skill, with the modifier of the maneuver that `check` is for."""
    chance = bonus_for(fight, unit, PILOTING)
    chance.add(modifier, check.why.name, check.why.rule)
    return chance


def pilots(fight: Fight, check: Check, unit: Unit, modifier: i64) -> bool:
    """Whether the unit passes a piloting roll."""
    return percentile(fight, check, unit, piloting(fight, check, unit, modifier)) > 0


def percentile(fight: Fight, check: Check, unit: Unit, chance: Bonus, tries: i64 = 1) -> i64:
    """G11: roll D100 for each try, and count those at or under the chance."""
    needed = min(chance.total, BEST_CHANCE)
    passed = fight.roller.successes(check.why, unit.id, tries, 100, 1, needed)
    if fight.log is not None:
        _tell(fight, check, unit, chance, needed, passed, tries)
    return passed


def draw_index(fight: Fight, why: Purpose, unit: Unit, count: i64) -> i64:
    """One of `count` things at random, from 0. With only one, no die is rolled."""
    if count == 1:
        return 0
    return fight.roller.die(why, unit.id, count) - 1


def _twenty(attack: Attack, bonus: Bonus, passed: bool) -> str:
    """G5, in words, where the totals would not explain the outcome."""
    if attack.natural == 20:
        return ", needing a natural 20 to match one"
    return " with a natural 20" if passed and attack.total > 20 + bonus.total else ""


def _tell(
    fight: Fight,
    check: Check,
    unit: Unit,
    bonus: Bonus,
    against: i64,
    passed: i64,
    tries: i64,
    why: str = "",
) -> None:
    alone = "succeeds" if passed else "fails"
    verb = "succeed" if passed > 1 else "succeeds"
    fight.tell(
        check.why.rule,
        check.text + why,
        unit,
        n=tries,
        bonus=bonus,
        against=against,
        outcome=alone if tries == 1 else f"{passed or 'none'} of {tries} {verb}",
        audience=check.audience,
    )
