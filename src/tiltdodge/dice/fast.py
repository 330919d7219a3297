"""Dice for simulation. They are predictable from their seed, so never use them at a table."""

from typing import final

from librt.random import Random

from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller


@final
class FastRoller(Roller):
    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)

    def seed(self, seed: int) -> None:
        self._random.seed(seed)

    def die(self, why: Purpose, who: int, sides: int) -> int:
        return self._random.randint(1, sides)

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        found = 0
        for _ in range(count):
            if low <= int(self._random.randint(1, sides)) <= high:
                found += 1
        return found

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        value = dice.plus * repeats
        for term in dice.terms:
            for _ in range(term.count * repeats):
                value += int(self._random.randint(1, term.sides)) * term.times
        return value
