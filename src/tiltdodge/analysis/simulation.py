"""Fights a scenario many times, on any number of cores, with one result for a seed."""

import hashlib
import math
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from tiltdodge import limits
from tiltdodge.analysis.estimates import Z
from tiltdodge.analysis.loops.trials import run_trials
from tiltdodge.analysis.report import Simulation, Totals, report
from tiltdodge.analysis.usage import count_usage, usage_of
from tiltdodge.analysis.workers import Workers, hire
from tiltdodge.core.game import Game
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.games import game_named

Progress = Callable[[int], object]
"""Is told how many more fights are done."""

FIGHTS = 10_000
ACE_COST = 100
"""With an ace on the field, this many times fewer fights are the default."""
FINEST = 0.0001
COARSEST = 0.25
_FIRST_ROUND = 100
_BATCH_SECONDS = 0.2
"""Long enough to hide the cost of sending a batch, and short enough for Ctrl-C."""

_built = threading.local()


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the report on the fights that were done."""

    def __init__(self, report: Simulation) -> None:
        self.report = report


def simulate(
    scenario: Scenario,
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = lambda done: None,
    *,
    precision: float | None = None,
    scheduler: str | None = None,
    usage: bool = False,
) -> Simulation:
    """`workers` defaults to every core; a Dask `scheduler` takes their place.

    With a `precision` such as 0.005, it stops once each win rate's interval reaches no further
    than that to either side, and `fights` is only the most to fight. With `usage` it also counts
    the moves and rules that came into play, which takes many times as long.
    """
    with hire(workers, scheduler) as hired:
        return Series(scenario, seed, hired, progress, usage).run(fights, precision)


def chosen(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


def origin_of(seed: int) -> int:
    """Fight n has the dice of this + n. Hashed, so that neighbouring seeds share no fights."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:7], "big")


class Series:
    """Fights 1, 2, 3 and so on of one scenario and seed."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int | None,
        workers: Workers,
        progress: Progress,
        usage: bool = False,
    ) -> None:
        self.scenario = scenario
        self.seed = chosen(seed)
        self.workers = workers
        self.progress = progress
        self.usage = usage
        self.totals = Totals()
        self._token = secrets.token_hex()
        self._size = 1
        self.game = _games(scenario, self._token)[1]

    def run(
        self, fights: int | None, precision: float | None = None, usual: int = FIGHTS
    ) -> Simulation:
        if fights is None:
            aces = any(piece.bot_level == "ace" for piece in self.game.pieces())
            fights = limits.FIGHTS if precision else usual // (ACE_COST if aces else 1)
        if not 1 <= fights <= limits.FIGHTS:
            raise InputError(f"the number of fights must be from 1 to {limits.FIGHTS:,}")
        if precision is not None and not FINEST <= precision <= COARSEST:
            raise InputError(f"the precision must be from {FINEST:.2%} to {COARSEST:.0%}")
        began = time.perf_counter()
        try:
            while (goal := min(fights, self._goal(precision))) > self.totals.fights:
                self._fight_until(goal)
        except KeyboardInterrupt:
            if self.totals.fights == 0:
                raise
            partial = self._report(began)
            partial.interrupted = True
            raise Interrupted(partial) from None
        return self._report(began)

    def _report(self, began: float) -> Simulation:
        seconds = time.perf_counter() - began
        result = report(self.scenario.title, self.game, self.totals, self.seed, seconds)
        if self.usage:
            kind = game_named(self.scenario.game)
            result.usage = usage_of(kind, self.game, self.totals.sums, self.totals.fights)
        return result

    def _goal(self, precision: float | None) -> int:
        """Where to look next. It follows from the results alone, and never from the clock."""
        done = self.totals.fights
        if precision is None:
            return limits.FIGHTS
        if done == 0:
            return _FIRST_ROUND
        widest = max(self.totals.win_rates(self.game).values(), key=lambda rate: rate.margin)
        if widest.margin <= precision:
            return done
        needed = math.ceil(widest.value * (1 - widest.value) * (Z / precision) ** 2)
        return max(done + done // 20, min(needed, done * 8))

    def _fight_until(self, goal: int) -> None:
        """Batches are counted in order, so the totals are always those of the first fights."""
        executor, width = self.workers
        origin, sent = origin_of(self.seed), self.totals.fights
        waiting: deque[Future[tuple[Totals, float]]] = deque()
        while sent < goal or waiting:
            while sent < goal and len(waiting) < 3 * width - 2:
                # Smaller towards the end, so that the workers finish together.
                fair = max(self._size // 20, (goal - sent) // (3 * width - 2), 1)
                numbers = range(sent + 1, min(goal, sent + min(self._size, fair)) + 1)
                waiting.append(
                    executor.submit(_batch, self.scenario, self._token, origin, numbers, self.usage)
                )
                sent += len(numbers)
            batch, seconds = waiting.popleft().result()
            self.totals = self.totals.then(batch)
            self._size = max(1, int(batch.fights * min(50, _BATCH_SECONDS / max(seconds, 1e-9))))
            self.progress(batch.fights)


def _games(scenario: Scenario, token: str) -> tuple[Game, Game]:
    """A game and its starting state, which each worker builds once for a series."""
    if getattr(_built, "token", None) != token:
        _built.games = scenario.build(FastRoller()), scenario.build(FastRoller())
        _built.token = token
    games: tuple[Game, Game] = _built.games
    return games


def _batch(
    scenario: Scenario, token: str, origin: int, numbers: range, usage: bool
) -> tuple[Totals, float]:
    game, start = _games(scenario, token)
    began = time.perf_counter()
    kind = game_named(scenario.game)
    counted = run_trials(kind.statistics(game, start), start, origin, numbers)
    sums = counted.sums()
    if usage:
        sums.update(count_usage(kind, game, start, origin, numbers))
    seconds = time.perf_counter() - began
    return Totals(len(numbers), sums, counted.firsts, counted.period), seconds
