"""Dice for simulation. They are predictable from their seed, so never use them at a table."""

from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller

# One draw of 60 bits serves four dice. Fifteen bits are enough for `limits.SIDES`.
_BITS: Final = 15
_SPAN: Final = 32768
_DRAW: Final = 1152921504606846976


@final
class FastRoller(Roller):
    """Every method takes its dice from the one stream, so a fight can be replayed die by die."""

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed)
        self._pool: i64 = 0
        self._dice_in_pool: i64 = 0

    def seed(self, seed: int) -> None:
        self._random.seed(seed)
        self._dice_in_pool = 0

    def _face(self, sides: i64) -> i64:
        """Lemire's multiply and shift, rejecting the few values that would bias it."""
        while True:
            if self._dice_in_pool == 0:
                self._pool = self._random.randrange(_DRAW)
                self._dice_in_pool = 4
            scaled = (self._pool & (_SPAN - 1)) * sides
            self._pool >>= _BITS
            self._dice_in_pool -= 1
            rest = scaled & (_SPAN - 1)
            if rest >= sides or rest >= _SPAN % sides:
                return (scaled >> _BITS) + 1

    def die(self, why: Purpose, who: int, sides: int) -> int:
        if sides > _SPAN:
            return self._random.randint(1, sides)
        return self._face(sides)

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        found: i64 = 0
        least: i64 = low
        most: i64 = high
        faces: i64 = sides
        for _die in range(i64(count)):
            face = self._face(faces)
            found += i64(face >= least) & i64(face <= most)
        return found

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        rolls: i64 = repeats
        value = dice.plus * rolls
        for term in dice.terms:
            faces: i64 = 0
            left = term.count * rolls
            while left > 0:
                faces += self._face(term.sides)
                left -= 1
            value += faces * term.times
        return value

    def score(self, why: Purpose, who: int, count: int, scores: list[int]) -> int:
        value = 0
        for _ in range(count):
            value += scores[self._face(len(scores)) - 1]
        return value
