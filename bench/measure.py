"""What the sections share: the baseline, the standard fight, and a way to report."""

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


def baseline() -> float:
    """Calls of `d20.roll("1d20+3")` a second."""
    calls = 20_000
    return calls / min(timeit.repeat(lambda: d20.roll("1d20+3"), number=calls, repeat=3))


def skirmish(rules: str | list[str], scale: int = 1) -> MechaScenario:
    """Four fighters against twelve pods, or `scale` times as many."""
    data = read_toml(SKIRMISH) | {"rules": rules}
    for unit in data["units"]:
        unit["count"] *= scale
    return read_scenario(data)


def report(label: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"must: {target}{'' if met else '  MISSED'}" if target else ""
    print(f"  {label:<46}{figure:>28}  {verdict}", flush=True)
