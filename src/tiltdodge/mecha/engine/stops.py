"""The places on a route, and what a search for one keeps as it goes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.shapes import Corner, span

FAR: Final = 1e12


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Stop:
    """A place on a route, with what it costs to get there from the start."""

    def __init__(self, x: i64, y: i64, cost: float, before: Stop | None) -> None:
        self.x: Final = x
        self.y: Final = y
        self.cost: Final = cost
        self.before: Final = before

    def path(self) -> list[Stop]:
        stops = [self]
        before = self.before
        while before is not None:
            stops.append(before)
            before = before.before
        return stops[::-1]


@final
@mypyc_attr(acyclic=True)
class Survey:
    """The start and each corner that can be reached for `limit` or less, the nearest first."""

    def __init__(self, stops: vec[Stop], limit: float, end: Stop | None) -> None:
        self.stops: Final = stops
        self.limit: Final = limit
        """FAR if there are no more."""
        self.end: Final = end
        """The goal, if there was one and it was reached."""


@final
@mypyc_attr(acyclic=True)
class Lead:
    """A corner in a search, with the best way to it so far."""

    def __init__(self, at: i64, corner: Corner, rest: float, start: Stop) -> None:
        self.at: Final = at
        self.corner: Final = corner
        self.rest: Final = rest
        """The meters from there to the goal."""
        self.cost = FAR
        self.before = start

    def offer(self, before: Stop, leg: float) -> None:
        if leg >= 0.0 and before.cost + leg < self.cost - 1e-3:
            self.cost, self.before = before.cost + leg, before


def most_promising(waiting: vec[Lead], count: i64) -> i64:
    """Its place, or -1 if none has been reached. Of equals, the first corner of the graph."""
    best, number, least = i64(-1), i64(-1), FAR
    for at in range(count):
        lead = waiting[at]
        promise = lead.cost + lead.rest
        if promise < least or (promise == least and lead.at < number):
            best, number, least = at, lead.at, promise
    return best


def nearest(stops: vec[Stop], x: i64, y: i64) -> Stop:
    best = stops[0]
    for stop in stops:
        if span(float(stop.x - x), float(stop.y - y)) < span(float(best.x - x), float(best.y - y)):
            best = stop
    return best
