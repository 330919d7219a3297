"""The odds of one step of any game, found by running the step itself over and over.

Paths that reach one waypoint in the same state meet at a junction, so the tree of rolls becomes a
graph. Its likeliest junctions are walked first. If effort runs out, only the rest are sampled.

Paths that differ only in a sum that is already settled meet too, and carry the difference along.
"""

import gc
from bisect import bisect
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import accumulate
from math import ceil, fsum, sqrt
from typing import Final, Generic, TypeVar, cast, final

from librt.random import Random

from tiltdodge.core.game import Game
from tiltdodge.dice.exact import ExactRoller, Watcher
from tiltdodge.dice.spread import TooManyOutcomes

K = TypeVar("K")

LEAVES: Final = 200_000
SAMPLES: Final = 100_000
DICE_A_SAMPLE: Final = 50
"""Where samples take more dice than this, fewer are drawn, so that huge rolls end quickly."""
LEAVES_AN_ARRIVAL: Final = 2
LEAVES_A_JUNCTION: Final = 10
"""What it costs, in leaves, to compare states at a waypoint and to keep a new one in memory."""


@final
class Outcomes(Generic[K]):
    """The chance of each result. `samples` is 0 if they are exact."""

    def __init__(self, counted: dict[K, float], drawn: dict[K, int], sampled: float) -> None:
        self.counted = counted
        self.drawn = drawn
        """How often each result came up in the samples."""
        self.samples = sum(drawn.values())
        self.sampled = sampled
        """The chance of all that was not counted, which the samples share out."""
        self.chances = counted.copy()
        for result, times in drawn.items():
            self.chances[result] = counted.get(result, 0.0) + sampled * times / self.samples


@final
class Weight:
    """A float that compiled code can add to in place."""

    def __init__(self) -> None:
        self.total = 0.0


@final
class Junction:
    """Where paths meet. The rolls of the first to get there stand for all."""

    def __init__(self, trail: list[int], settled: int) -> None:
        self.trail = trail
        self.settled = settled
        self.like: Junction | None = None
        """An earlier one that differs only in `settled`. This one leads there, with no walk."""
        self.walked = False
        self.ends: dict[object, Weight] = {}
        self.onward: dict[object, Weight] = {}
        """From here: the chance of each result, and of each next junction."""
        self.promise = 0.0
        """The chance of getting here, by the ways that were known when it was walked."""
        self.chances: dict[object, Weight] = {}
        """Of getting here, by how much more was settled on the way than along `trail`."""
        self.ways_in = 0


def walk(
    game: Game,
    start: Game,
    step: Callable[[], K],
    leaves: int = LEAVES,
    samples: int = SAMPLES,
    watcher: Watcher | None = None,
) -> Outcomes[K]:
    """Weigh what `step` returns, resetting `game` to `start` before each run of it.

    It rolls with `game.roller`. What so many `leaves` do not cover is sampled, always with the same
    dice. Without a `watcher`, no paths meet.
    """
    game.log = None
    collecting = gc.isenabled()
    # Junctions would set off a collection of the whole process, which takes longer than most walks.
    gc.disable()
    try:
        return cast(Outcomes[K], _Survey(game, start, step, watcher).outcomes(leaves, samples))
    finally:
        if collecting:
            gc.enable()


@final
class _Survey:
    def __init__(
        self, game: Game, start: Game, step: Callable[[], object], watcher: Watcher | None
    ) -> None:
        self.game = game
        self.start = start
        self.step = step
        self.roller = game.roller = ExactRoller(watcher)
        self.root = Junction([], 0)
        self.root.promise = 1.0
        _add(self.root.chances, 0, 1.0)
        self.junctions: dict[object, Junction] = {}
        self.leaves = 0

    def outcomes(self, leaves: int, samples: int) -> Outcomes[object]:
        self._explore(leaves, samples)
        counted, junctions = self._gathered()
        unwalked = [
            (junction, cast(int, more), weight.total)
            for junction in junctions
            for more, weight in junction.chances.items()
        ]
        sampled = min(1.0, fsum([chance for _, _, chance in unwalked]))
        # The error is in proportion to `sampled`, so fewer samples are as precise.
        wanted = max(ceil(samples * sqrt(sampled)), samples // 10, 1)
        return Outcomes(counted, self._sample(unwalked, wanted) if unwalked else {}, sampled)

    def _explore(self, leaves: int, worthwhile: int) -> None:
        """Once it is plain that the walk cannot finish, it spends only what is `worthwhile`."""
        queue = [(-1.0, 0, self.root)]
        walked = queued = at_root = 0
        while queue:
            junction = heappop(queue)[2]
            if junction.walked:
                continue
            spent, waiting = self._spent(), len(self.junctions) + 1 - walked
            if spent > worthwhile and (spent - at_root) * waiting > (leaves - spent) * walked:
                return
            try:
                self._walk(junction, leaves)
            except TooManyOutcomes:
                return
            walked += 1
            at_root = at_root or self._spent()
            for key, weight in junction.onward.items():
                onward = cast(Junction, key)
                onward.ways_in += 1
                if not onward.walked:
                    onward.promise += junction.promise * weight.total
                    queued += 1
                    heappush(queue, (-onward.promise, queued, onward))

    def _spent(self) -> int:
        return self.leaves + int(self.roller.rolled) // DICE_A_SAMPLE

    def _walk(self, junction: Junction, leaves: int) -> None:
        if junction.like is not None:
            _add(junction.onward, junction.like, 1.0)
            junction.walked = True
            return
        roller, step, more = self.roller, self.step, True
        roller.walk_from(junction.trail)
        while more:
            if self._spent() >= leaves:
                raise TooManyOutcomes
            self.leaves += 1
            self.game.copy_from(self.start)
            result = step()
            if roller.reached is None:
                _add(junction.ends, result, roller.chance())
            else:
                self.leaves += LEAVES_AN_ARRIVAL
                onward = self._junction(roller.reached, None)
                if onward.settled != roller.settled:
                    onward = self._junction((onward, roller.settled), onward)
                _add(junction.onward, onward, roller.chance())
            more = roller.advance()
        # A reroll comes back to where it began, and in the end leaves by one of the other ways.
        again = junction.onward.pop(junction, None)
        if again is not None:
            for weight in [*junction.ends.values(), *junction.onward.values()]:
                weight.total /= 1 - again.total
        junction.walked = True

    def _junction(self, key: object, like: Junction | None) -> Junction:
        junction = self.junctions.get(key)
        if junction is None:
            self.leaves += LEAVES_A_JUNCTION
            junction = self.junctions[key] = Junction(self.roller.trail.copy(), self.roller.settled)
            junction.like = like
        return junction

    def _gathered(self) -> tuple[dict[object, float], list[Junction]]:
        """The chance of each result that was reached, and the junctions where the walk stopped."""
        ends: dict[object, Weight] = {}
        unwalked: list[Junction] = []
        ready = [self.root]
        while ready:
            junction = ready.pop()
            if not junction.walked:
                unwalked.append(junction)
                continue
            ahead = 0 if junction.like is None else junction.settled - junction.like.settled
            for carried, here in junction.chances.items():
                more = cast(int, carried) + ahead
                for result, weight in junction.ends.items():
                    _add(ends, _raised(result, more), here.total * weight.total)
                for key, weight in junction.onward.items():
                    _add(cast(Junction, key).chances, more, here.total * weight.total)
            for key in junction.onward:
                onward = cast(Junction, key)
                onward.ways_in -= 1
                if onward.ways_in == 0:
                    ready.append(onward)
        if any(junction.ways_in for junction in self.junctions.values()):
            # Junctions that lead round to each other have no order to be added up in.
            return {}, [self.root]
        return {result: weight.total for result, weight in ends.items()}, unwalked

    def _sample(self, starts: list[tuple[Junction, int, float]], samples: int) -> dict[object, int]:
        self.game.roller = roller = ExactRoller(self.roller.watcher)
        bounds = list(accumulate([chance for _, _, chance in starts]))
        picker, last = Random(1), len(bounds) - 1
        counts: dict[object, int] = {}
        drawn = 0
        while drawn < samples and roller.rolled < samples * DICE_A_SAMPLE:
            index = last and bisect(bounds, picker.random() * bounds[last], 0, last)
            junction, more, _ = starts[index]
            roller.sample_from(junction.trail)
            self.game.copy_from(self.start)
            result = _raised(self.step(), more)
            counts[result] = counts.get(result, 0) + 1
            drawn += 1
        return counts


def _raised(result: object, more: int) -> object:
    return cast(int, result) + more if more else result


def _add(weights: dict[object, Weight], key: object, chance: float) -> None:
    weight = weights.get(key)
    if weight is None:
        weight = weights[key] = Weight()
    weight.total += chance
