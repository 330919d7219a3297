"""Dice that show every outcome in turn, so that rerunning a step walks the tree of its rolls.

The functions at the end let a rule prune that tree. With any other dice they do nothing.
"""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tiltdodge.dice import spread
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.dice.spread import Chances, TooManyOutcomes

DEEPEST: Final = 64
"""Rolls between two waypoints. A rule that rerolls, and sets none, has branches without end."""
NO_SCOPE: Final = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Watcher:
    """What a walk is measuring."""

    def state(self) -> object:
        """All of the game that the result may still depend on, fit to be the key of a dict."""
        raise NotImplementedError

    def summary(self, who: int, hits: int) -> object:
        """If it can, all that matters before so many hits at random on a piece, in any loop."""
        return None

    def settled(self) -> int:
        """A term of the result, which must then be a number. A state need not include it."""
        return 0

    def heeds(self, who: int) -> bool:
        """Whether this piece's rolls can still change the result."""
        return True

    def measures(self, who: int) -> bool:
        """Whether the result counts the damage to this piece."""
        return False


@final
class Outcome:
    """One result of a roll, linked to the next that is possible."""

    def __init__(self, value: int, chance: float, following: "Outcome | None") -> None:
        self.value = value
        self.chance = chance
        self.following = following
        self.excess: Chances | None = None
        """If it stands for higher results too: the chance of each amount above `value`."""


@final
class Fork:
    """A roll on the path being walked, and the result that it has reached."""

    def __init__(self, outcome: Outcome, before: float, depth: i64) -> None:
        self.outcome = outcome
        self.before = before
        """The chance of getting as far as this roll."""
        self.depth = depth


def _linked(chances: Chances) -> Outcome:
    first: Outcome | None = None
    for value in reversed(chances):
        first = Outcome(value, chances[value], first)
    assert first is not None
    return first


def _lumped(first: Outcome, judge: Callable[[int], int]) -> Outcome:
    """The lowest of the results that are judged alike stands for them all."""
    lowest: dict[int, int] = {}
    chances: Chances = {}
    outcome: Outcome | None = first
    while outcome is not None:
        value = lowest.setdefault(judge(outcome.value), outcome.value)
        chances[value] = chances.get(value, 0.0) + outcome.chance
        outcome = outcome.following
    return _linked(chances)


def _capped(chances: Chances, cap: int) -> Outcome:
    below = {value: chance for value, chance in chances.items() if value < cap}
    above = {value - cap: chance for value, chance in chances.items() if value >= cap}
    whole = sum(above.values())
    last = first = _linked(below | {cap: whole})
    while last.following is not None:
        last = last.following
    last.excess = {amount: chance / whole for amount, chance in above.items()}
    return first


@final
class ExactRoller(Roller):
    """Walks one stretch of a step: from the end of a trail to the next waypoint, by every path.

    After `walk_from`, run the step, read `chance` and `reached`, call `advance`, and so on until
    that returns False. Given the same rolls, the step must ask for the same next one.
    Raises TooManyOutcomes.
    """

    def __init__(self, watcher: Watcher | None) -> None:
        self.watcher = watcher
        self.trail: list[int] = []
        """The answer to each roll, scope and waypoint of this run."""
        self.reached: object = None
        """The key of the waypoint at which this run ended. Its result then counts for nothing."""
        self.settled = 0
        """As the watcher gave it at that waypoint."""
        self.rolled: i64 = 0
        """Dice that were rolled at random."""
        self._depth: i64 = 0
        self._forks: list[Fork] = []
        self._at_random = False
        """Past the trail. To finish a run so is quicker than to raise an exception."""
        self._random = FastRoller(0)
        self._scopes = NO_SCOPE
        self._judge: Callable[[int], int] | None = None
        self._cap = -1
        self._dice: dict[int, Outcome] = {}
        self._successes: dict[int, Outcome] = {}
        self._totals: dict[tuple[Dice, int, int], Outcome] = {}

    def walk_from(self, trail: list[int]) -> None:
        self.sample_from(trail.copy())
        self._at_random = False

    def sample_from(self, trail: list[int]) -> None:
        """For one run, which goes on to its end with random dice."""
        self.trail, self.reached = trail, None
        self._depth = 0
        self._forks.clear()
        self._at_random = True

    def chance(self) -> float:
        """Of the rolls made in this stretch."""
        if not self._forks:
            return 1.0
        last = self._forks[len(self._forks) - 1]
        return last.before * last.outcome.chance

    def overshoots(self) -> list[Outcome]:
        """The rolls of this stretch whose `excess` is still to be added to the damage."""
        return [fork.outcome for fork in self._forks if fork.outcome.excess is not None]

    def advance(self) -> bool:
        """Move to the next path, depth first."""
        forks, trail = self._forks, self.trail
        assert self._depth == len(trail), "a rerun made fewer rolls: some state was not reset"
        self._depth = 0
        self.reached, self._at_random = None, False
        while forks:
            last = forks[len(forks) - 1]
            following = last.outcome.following
            if following is not None:
                last.outcome = following
                while len(trail) > last.depth + 1:
                    trail.pop()
                trail[last.depth] = following.value
                return True
            forks.pop()
        return False

    def scope(self) -> int:
        """A number shared by just those runs that have had the same rolls so far."""
        if self._depth < len(self.trail):
            return self._again()
        if self._at_random or self.watcher is None:
            return NO_SCOPE
        self._scopes += 1
        return self._noted(self._scopes)

    def halts(self) -> bool:
        """The run is at a waypoint. If this is true, it must `arrive`."""
        if self._depth < len(self.trail):
            self._depth += 1
            return False
        self._noted(0)
        return not self._at_random and len(self._forks) > 0 and not self.overshoots()

    def arrive(self, place: object, state: object = None) -> None:
        """Runs that arrive at one `place` in the same state go on from there as one."""
        assert self.watcher is not None
        self.reached = (place, self.watcher.state() if state is None else state)
        self.settled = self.watcher.settled()
        self._at_random = True

    def forks_for(self, who: int) -> bool:
        """Whether a roll of this piece's, made now, would start new paths."""
        if self._at_random or self._depth < len(self.trail):
            return False
        return self.watcher is None or self.watcher.heeds(who)

    def die(self, why: Purpose, who: int, sides: int) -> int:
        if self._depth < len(self.trail):
            return self._again()
        if not self.forks_for(who):
            self.rolled += 1
            return self._noted(self._random.die(why, who, sides))
        if sides not in self._dice:
            self._dice[sides] = _linked(dict.fromkeys(range(1, sides + 1), 1 / sides))
        return self._fork(self._dice[sides])

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        if self._depth < len(self.trail):
            return self._again()
        if not self.forks_for(who):
            self.rolled += count
            return self._noted(self._random.successes(why, who, count, sides, low, high))
        hits = max(0, min(high, sides) - max(low, 1) + 1)
        key = (count << 40) + (sides << 20) + hits
        if key not in self._successes:
            self._successes[key] = _linked(spread.of_successes(count, sides, hits))
        return self._fork(self._successes[key])

    def score(self, why: Purpose, who: int, count: int, scores: list[int]) -> int:
        if self._depth < len(self.trail):
            return self._again()
        if not self.forks_for(who):
            self.rolled += count
            return self._noted(self._random.score(why, who, count, scores))
        return self._fork(_linked(spread.of_scores(count, tuple(scores))))

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        if self._depth < len(self.trail):
            return self._again()
        if not self.forks_for(who):
            for term in dice.terms:
                self.rolled += term.count * repeats
            return self._noted(self._random.total(why, who, dice, repeats))
        cap, self._cap = self._cap, -1
        cap = max(cap, dice.low * repeats) if 0 <= cap < dice.high * repeats else -1
        first = self._totals.get((dice, repeats, cap))
        if first is None:
            chances = spread.of_total(dice, repeats)
            first = _linked(chances) if cap < 0 else _capped(chances, cap)
            self._totals[dice, repeats, cap] = first
        return self._fork(first)

    def _again(self) -> int:
        self._depth += 1
        return self.trail[self._depth - 1]

    def _noted(self, value: int) -> int:
        if not self._at_random:
            self.trail.append(value)
            self._depth += 1
        return value

    def _fork(self, first: Outcome) -> int:
        judge, self._judge = self._judge, None
        if len(self._forks) == DEEPEST:
            raise TooManyOutcomes
        if judge is not None:
            first = _lumped(first, judge)
        self._forks.append(Fork(first, self.chance(), self._depth))
        return self._noted(first.value)


def loop_begins(roller: Roller, who: int) -> int:
    """Before a loop that rolls for this piece each time round. Give the result to `loop_turns`."""
    if isinstance(roller, ExactRoller) and roller.watcher is not None and roller.watcher.heeds(who):
        return roller.scope()
    return NO_SCOPE


def loop_turns(roller: Roller, loop: int, first: int = 0, second: int = 0, third: int = 0) -> None:
    """At the top of the loop, with all that it has changed and keeps outside of the game."""
    if loop != NO_SCOPE and isinstance(roller, ExactRoller) and roller.halts():
        roller.arrive((loop, first, second, third))


def loop_scatters(roller: Roller, loop: int, who: int, hits: int, load: int) -> None:
    """As `loop_turns`, where the rest of the loop deals out a `load` in `hits` on random parts."""
    if loop != NO_SCOPE and isinstance(roller, ExactRoller) and roller.halts():
        assert roller.watcher is not None
        summary = roller.watcher.summary(who, hits)
        roller.arrive((loop if summary is None else NO_SCOPE, hits, load), summary)


def forks_for(roller: Roller, who: int) -> bool:
    """Ask before making a judge for `only_by`, so that no other dice pay for one."""
    return isinstance(roller, ExactRoller) and roller.watcher is not None and roller.forks_for(who)


def only_by(roller: Roller, judge: Callable[[int], int]) -> None:
    """Results of the very next roll that `judge` scores alike have the same effect."""
    assert isinstance(roller, ExactRoller)
    roller._judge = judge


def fatal_from(roller: Roller, who: int, amount: int) -> None:
    """The very next total is damage to this piece, and any beyond `amount` changes nothing else."""
    if isinstance(roller, ExactRoller) and roller.forks_for(who):
        if roller.watcher is not None and roller.watcher.measures(who):
            roller._cap = amount
