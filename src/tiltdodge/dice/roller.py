"""The ways in which a rule may ask for dice.

Each says how much the rule needs to know, which keeps the tree of exact odds small. `why` and
`who` (a piece's id) name the roll, so that a tape or a script can tell one from another.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tiltdodge.dice.notation import Dice
from tiltdodge.dice.record import Die, Roll

NOBODY: Final = -1


@final
class Purpose:
    """Why dice are rolled. A secret roll is shown to the GM alone."""

    def __init__(self, rule: str, name: str, secret: bool = False) -> None:
        self.rule = rule
        self.name = name
        self.secret = secret


@mypyc_attr(allow_interpreted_subclasses=True)
class Roller:
    def die(self, why: Purpose, who: int, sides: int) -> int:
        """One die whose face matters."""
        raise NotImplementedError

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        """How many of `count` dice show from `low` to `high`."""
        raise NotImplementedError

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        """The sum of `repeats` rolls of `dice`."""
        raise NotImplementedError

    def score(self, why: Purpose, who: int, count: int, scores: list[int]) -> int:
        """The sum over `count` dice of what each face scores. `scores` has one for each face."""
        value = 0
        for _ in range(count):
            value += scores[self.die(why, who, len(scores)) - 1]
        return value

    def announce(self, why: Purpose, who: int, sides: int, names: list[str]) -> None:
        """The next rolls are one die for each name, so a person may be asked for all at once."""

    def take_rolls(self) -> list[Roll]:
        """The rolls made since the last call, for the event that reports them."""
        return []


@mypyc_attr(allow_interpreted_subclasses=True)
class RecordingRoller(Roller):
    """Rolls die by die and keeps each one for the log. A source supplies `draw`."""

    def __init__(self) -> None:
        self._rolls: list[Roll] = []

    def draw(self, why: Purpose, who: int, sides: int) -> Die:
        raise NotImplementedError

    def die(self, why: Purpose, who: int, sides: int) -> int:
        die = self.draw(why, who, sides)
        return self._keep(why, who, [die], die.face, "")

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        dice = [self.draw(why, who, sides) for _ in range(count)]
        return self._keep(why, who, dice, sum(low <= die.face <= high for die in dice), "")

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        drawn: list[Die] = []
        value = dice.plus * repeats
        for term in dice.terms:
            for _ in range(term.count * repeats):
                drawn.append(self.draw(why, who, term.sides))
                value += drawn[-1].face * term.times
        return self._keep(why, who, drawn, value, dice.spell(repeats))

    def score(self, why: Purpose, who: int, count: int, scores: list[int]) -> int:
        dice = [self.draw(why, who, len(scores)) for _ in range(count)]
        return self._keep(why, who, dice, sum(scores[die.face - 1] for die in dice), "")

    def take_rolls(self) -> list[Roll]:
        rolls, self._rolls = self._rolls, []
        return rolls

    def _keep(self, why: Purpose, who: int, dice: list[Die], value: int, notation: str) -> int:
        self._rolls.append(Roll(why.rule, why.name, who, dice, value, notation, why.secret))
        return value
