"""What the sections share: the baseline, the standard fight, and a way to report."""

import random
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import d20

from tiltdodge.files.reading import read_toml
from tiltdodge.mecha.content.scenario import MechaScenario, read_scenario

SKIRMISH = Path(__file__).parent / "skirmish.toml"
TILTDODGE = str(Path(sys.executable).with_name("tiltdodge"))


class MissingProgramError(Exception):
    """A section that raises it is skipped."""


def best_of(runs: int, work: Callable[[], object]) -> float:
    """The fewest seconds that the work took."""
    return min(timeit.repeat(work, number=1, repeat=runs, timer=time.perf_counter))


def baseline(seed: int) -> float:
    """Calls of `d20.roll("1d20+3")` a second."""
    random.seed(seed)
    calls = 50_000
    return calls / timeit.timeit(lambda: d20.roll("1d20+3"), number=calls)


def beside(measure: Callable[[int], float], other: Callable[[int], float]) -> tuple[float, float]:
    """Of seven pairs taken back to back, each with its own seed, the one with the median ratio.

    A shared machine changes pace from one second to the next, and a pair mostly changes with it.
    """
    pairs = [(measure(seed), other(seed)) for seed in range(7)]
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]


def skirmish(rules: str | list[str], scale: int = 1) -> MechaScenario:
    """Four fighters against twelve pods, or `scale` times as many."""
    data = read_toml(SKIRMISH) | {"rules": rules}
    for unit in data["units"]:
        unit["count"] *= scale
    return read_scenario(data)


def report(label: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"must: {target}{'' if met else '  MISSED'}" if target else ""
    print(f"  {label:<46}{figure:>28}  {verdict}", flush=True)
