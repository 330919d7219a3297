"""Fights a scenario many times, on any number of cores, with one result for a seed."""

import hashlib
import os
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from msgspec import Struct

from tiltdodge import limits
from tiltdodge.analysis.trials import run_trials
from tiltdodge.build import COMPILED
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError


class Simulation(Struct):
    fights: int
    wins: dict[str, int]
    draws: int
    attacks: int
    seconds: float
    seed: int
    compiled: bool = COMPILED


def simulate(
    scenario: Scenario,
    fights: int = 10_000,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[int], object] = lambda done: None,
) -> Simulation:
    """`workers` defaults to every core. `progress` is told how many more fights are done."""
    workers = os.cpu_count() or 1 if workers is None else workers
    if not 1 <= fights <= limits.FIGHTS:
        raise InputError(f"the number of fights must be from 1 to {limits.FIGHTS:,}")
    if not 1 <= workers <= limits.WORKERS:
        raise InputError(f"the number of workers must be from 1 to {limits.WORKERS}")
    seed = secrets.randbelow(10**9) if seed is None else seed
    # Hashed, so that neighbouring seeds share no fights.
    first = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:7], "big")
    size = max(1, min(10_000, fights // (workers * 8)))
    seeds = range(first, first + fights)
    batches = [seeds[at : at + size] for at in range(0, fights, size)]
    wins: Counter[str] = Counter()
    attacks = 0
    began = time.perf_counter()
    for batch, (won, made) in zip(batches, _spread(scenario, batches, workers), strict=True):
        wins.update(won)
        attacks += made
        progress(len(batch))
    seconds = time.perf_counter() - began
    return Simulation(fights, dict(wins), fights - wins.total(), attacks, seconds, seed)


def _spread(
    scenario: Scenario, batches: list[range], workers: int
) -> Iterator[tuple[dict[str, int], int]]:
    if workers == 1:
        yield from map(partial(_batch, scenario), batches)
    else:
        with ProcessPoolExecutor(workers) as pool:
            yield from pool.map(partial(_batch, scenario), batches)


def _batch(scenario: Scenario, seeds: range) -> tuple[dict[str, int], int]:
    roller = FastRoller()
    game = scenario.build(roller)
    wins, attacks = run_trials(game, scenario.build(roller), roller, seeds)
    return {side.name: wins[side.index] for side in game.sides}, attacks
