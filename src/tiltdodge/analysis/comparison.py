"""Variants of one scenario, each fought with the same seed."""

from collections.abc import Mapping

from msgspec import Struct

from tiltdodge.analysis.report import Simulation
from tiltdodge.analysis.simulation import Progress, Series, chosen
from tiltdodge.analysis.workers import hire
from tiltdodge.core.scenario import Scenario


class Comparison(Struct):
    seed: int
    variants: dict[str, Simulation]


def compare(
    variants: Mapping[str, Scenario],
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = lambda done: None,
    *,
    precision: float | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """The arguments after the first are those of `simulate`, and hold for each variant."""
    result = Comparison(chosen(seed), {})
    with hire(workers, scheduler) as hired:
        for label, scenario in variants.items():
            series = Series(scenario, result.seed, hired, progress)
            result.variants[label] = series.run(fights, precision)
    return result
