"""The percent chance of a roll that has not been made, for rules to tell bots.

Each takes the bonus that the roll itself would have, less the conditions that only the GM knows of.
"""

from __future__ import annotations

from functools import lru_cache
from math import fsum
from typing import TYPE_CHECKING

from mypy_extensions import i64

from tiltdodge.core.bonus import Bonus
from tiltdodge.dice import spread
from tiltdodge.dice.notation import Dice
from tiltdodge.mecha.engine.checks import BEST_CHANCE, bonus_for, face_needed
from tiltdodge.mecha.engine.pilot import PILOTING, STRIKE
from tiltdodge.mecha.engine.pipeline import strike_bonus

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.attack import Attack
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit


def to_oppose(attack: Attack, stat: i64, bonus: Bonus) -> i64:
    """Of the target's d20 meeting the strike."""
    return (21 - face_needed(attack, _believed(attack.target, stat, bonus))) * 5


def to_pilot(fight: Fight, unit: Unit, modifier: i64) -> i64:
    skill = _believed(unit, PILOTING, bonus_for(fight, unit, PILOTING))
    return max(0, min(skill + modifier, BEST_CHANCE))


def to_strike(fight: Fight, attack: Attack, least: i64) -> i64:
    """Of a hit whose total is at `least` so much."""
    return max(0, 21 - lowest_face(attack, bonus_to_strike(fight, attack), least)) * 5


def bonus_to_strike(fight: Fight, attack: Attack) -> i64:
    return _believed(attack.unit, STRIKE, strike_bonus(fight, attack))


def lowest_face(attack: Attack, bonus: i64, least: i64) -> i64:
    return max(attack.lowest_natural, max(least, attack.lowest_total) - bonus)


def to_roll(dice: Dice, least: i64) -> i64:
    """Of a sum of at `least` so much."""
    return 100 if dice.low >= least else _to_roll(dice, least)


@lru_cache(maxsize=256)
def _to_roll(dice: Dice, least: int) -> int:
    try:
        chances = [p for total, p in spread.of_total(dice, 1).items() if total >= least]
        return round(100 * fsum(chances))
    except spread.TooManyOutcomes:
        return 100 * (dice.mean >= least)


def _believed(unit: Unit, stat: i64, bonus: Bonus) -> i64:
    total = bonus.total
    if unit.is_altered(stat):
        for condition in unit.conditions:
            if condition.effect.secret:
                total -= condition.effect.changes[stat]
    return total
