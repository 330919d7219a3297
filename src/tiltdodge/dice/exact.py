"""Dice that show every outcome in turn, so that rerunning a step walks the tree of its rolls."""

from collections.abc import Callable
from typing import Final, final

from tiltdodge.dice import spread
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.dice.spread import Chances, TooManyOutcomes

DEEPEST: Final = 64
"""Rolls in one run. A rule that rerolls has branches without end."""


@final
class Outcome:
    """One result of a roll, linked to the next that is possible."""

    def __init__(self, value: int, chance: float, following: "Outcome | None") -> None:
        self.value = value
        self.chance = chance
        self.following = following


@final
class Fork:
    """A roll on the path being walked, and the result that it has reached."""

    def __init__(self, outcome: Outcome, before: float) -> None:
        self.outcome = outcome
        self.before = before
        """The chance of getting as far as this roll."""


@final
class Junction:
    """A state that several paths lead to. Only the first of them is walked beyond it."""

    def __init__(self, depth: int, chance: float) -> None:
        self.depth = depth
        self.first = chance
        self.total = chance
        """The chance of getting there by any path."""


def _linked(chances: Chances) -> Outcome:
    first: Outcome | None = None
    for value in reversed(chances):
        first = Outcome(value, chances[value], first)
    assert first is not None
    return first


@final
class ExactRoller(Roller):
    """Run a step, read `chance`, call `advance`, and so on until that returns False.

    Given the same rolls, the step must ask for the same next one. Raises TooManyOutcomes.
    """

    def __init__(self) -> None:
        self._path: list[Fork] = []
        self._depth = 0
        self.junction: Junction | None = None
        """The one that this run has passed."""
        self.merged = False
        self._junctions: dict[object, Junction] = {}
        self._dice: dict[int, Outcome] = {}
        self._successes: dict[int, Outcome] = {}
        self._totals: dict[tuple[Dice, int], Outcome] = {}

    def chance(self) -> float:
        """Of the rolls made in this run."""
        if not self._path:
            return 1.0
        last = self._path[len(self._path) - 1]
        return last.before * last.outcome.chance

    def so_far(self) -> list[int]:
        """The rolls made in this run."""
        return [fork.outcome.value for fork in self._path[: self._depth]]

    def merges(self, state: Callable[[], object]) -> bool:
        """Say that the rest of the run depends on `state` alone. Only a run's first call counts.

        If an earlier path came to an equal state, this one's chance is added to it, and the run
        must stop: its result is not counted.
        """
        if self.junction is not None:
            return False
        key = state()
        self.merged = key in self._junctions
        if self.merged:
            self._junctions[key].total += self.chance()
        else:
            self.junction = self._junctions[key] = Junction(self._depth, self.chance())
        return self.merged

    def advance(self) -> bool:
        """Move to the next leaf, depth first."""
        path = self._path
        assert self._depth == len(path), "a rerun made fewer rolls: some state was not reset"
        self._depth = 0
        self.merged = False
        while path:
            last = path[len(path) - 1]
            following = last.outcome.following
            if following is not None:
                last.outcome = following
                if self.junction is not None and len(path) <= self.junction.depth:
                    self.junction = None
                return True
            path.pop()
        return False

    def die(self, why: Purpose, who: int, sides: int) -> int:
        if self._depth < len(self._path):
            return self._again()
        if sides not in self._dice:
            self._dice[sides] = _linked(dict.fromkeys(range(1, sides + 1), 1 / sides))
        return self._fork(self._dice[sides])

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        if self._depth < len(self._path):
            return self._again()
        hits = max(0, min(high, sides) - max(low, 1) + 1)
        key = (count << 40) + (sides << 20) + hits
        if key not in self._successes:
            self._successes[key] = _linked(spread.of_successes(count, sides, hits))
        return self._fork(self._successes[key])

    def score(self, why: Purpose, who: int, count: int, scores: list[int]) -> int:
        if self._depth < len(self._path):
            return self._again()
        return self._fork(_linked(spread.of_scores(count, tuple(scores))))

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        if self._depth < len(self._path):
            return self._again()
        if (dice, repeats) not in self._totals:
            self._totals[dice, repeats] = _linked(spread.of_total(dice, repeats))
        return self._fork(self._totals[dice, repeats])

    def _again(self) -> int:
        self._depth += 1
        return self._path[self._depth - 1].outcome.value

    def _fork(self, first: Outcome) -> int:
        if self._depth == DEEPEST:
            raise TooManyOutcomes
        self._path.append(Fork(first, self.chance()))
        self._depth += 1
        return first.value
