"""Figures with their 95% intervals. An exact figure is its own interval."""

from collections.abc import Callable, Mapping
from math import fsum, sqrt
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from tiltdodge.analysis.loops.walk import Outcomes

K = TypeVar("K")

Z = 1.959964
"""Standard errors to either side of a 95% interval."""


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


def share(value: float, samples: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1. No `samples` means exact."""
    value = min(1.0, value)
    if samples == 0:
        return Estimate(value, value, value)
    weight = Z * Z / samples
    middle = (value + weight / 2) / (1 + weight)
    margin = sqrt(weight * value * (1 - value) + weight * weight / 4) / (1 + weight)
    return Estimate(
        value, max(0.0, min(value, middle - margin)), min(1.0, max(value, middle + margin))
    )


def average(chances: Mapping[int, float], samples: int) -> Estimate:
    mean = fsum(value * chance for value, chance in chances.items())
    variance = fsum((value - mean) ** 2 * chance for value, chance in chances.items())
    margin = Z * sqrt(variance / samples) if samples else 0.0
    return Estimate(mean, mean - margin, mean + margin)


def chance_that(outcomes: Outcomes[K], holds: Callable[[K], object]) -> Estimate:
    counted = fsum(chance for result, chance in outcomes.counted.items() if holds(result))
    times = sum(times for result, times in outcomes.drawn.items() if holds(result))
    whole = _joined(counted, outcomes, share(times / max(1, outcomes.samples), outcomes.samples))
    return Estimate(*(min(1.0, figure) for figure in astuple(whole)))


def mean_of(outcomes: Outcomes[K], figure: Callable[[K], int]) -> Estimate:
    counted = fsum(figure(result) * chance for result, chance in outcomes.counted.items())
    drawn = spread_of(Outcomes({}, outcomes.drawn, 1.0), figure)
    return _joined(counted, outcomes, average(drawn, outcomes.samples))


def _joined(counted: float, outcomes: Outcomes[K], drawn: Estimate) -> Estimate:
    """Only the part that was sampled is in doubt."""
    return Estimate(*(counted + outcomes.sampled * figure for figure in astuple(drawn)))


def spread_of(outcomes: Outcomes[K], figure: Callable[[K], int]) -> dict[int, float]:
    """The chance of each value of one figure, lowest first."""
    chances: dict[int, float] = {}
    for result, chance in outcomes.chances.items():
        value = figure(result)
        chances[value] = chances.get(value, 0.0) + chance
    return dict(sorted(chances.items()))
