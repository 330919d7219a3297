"""The distribution of a dice expression."""

from collections import Counter

from msgspec import Struct

from tiltdodge.analysis.loops.walk import DICE_A_SAMPLE, SAMPLES
from tiltdodge.dice import spread
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY, Purpose


class DiceOdds(Struct):
    """`mean`, `min` and `max` are exact even where `chances` had to be sampled."""

    dice: str
    mean: float
    min: int
    max: int
    exact: bool
    samples: int
    chances: dict[int, float]


def dice_odds(text: str) -> DiceOdds:
    dice = Dice(text)
    try:
        chances, samples = dict(spread.of_total(dice, 1)), 0
    except spread.TooManyOutcomes:
        samples = min(SAMPLES, SAMPLES * DICE_A_SAMPLE // sum(term.count for term in dice.terms))
        roller, why = FastRoller(), Purpose("", "dice")
        counts = Counter(roller.total(why, NOBODY, dice, 1) for _ in range(samples))
        chances = {total: counts[total] / samples for total in sorted(counts)}
    return DiceOdds(str(dice), dice.mean, dice.low, dice.high, not samples, samples, chances)
