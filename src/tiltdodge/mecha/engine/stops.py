"""The places on a route, and what a search for one keeps as it goes."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.grids import PAGE, drop, pages_for
from tiltdodge.mecha.engine.shapes import span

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
class Frontier:
    """The corners that a search may yet pass, by number, each with the best way to it so far."""

    def __init__(self, zeros: vec[i64], fars: vec[float]) -> None:
        """It is given one of each for every corner, since to copy is far quicker than to fill."""
        self.waiting: Final = zeros[: pages_for(len(zeros))]
        self._reached: Final = zeros[:]
        self._count: i64 = 0
        """The first so many of `_reached` have a way, and are still waiting."""
        self.costs: Final = fars[:]
        self.rests: Final = fars[:]
        """The meters from each to the goal."""
        self.befores: Final = zeros[:]
        """The stop before each, by its place among the search's stops."""

    def add(self, at: i64, rest: float) -> None:
        self.waiting[at // PAGE] |= i64(1) << at % PAGE
        self.rests[at] = rest

    def offer(self, at: i64, before: i64, cost: float) -> None:
        known = self.costs[at]
        if cost < known - 1e-3:
            self.costs[at], self.befores[at] = cost, before
            if known == FAR:
                self._reached[self._count] = at
                self._count += 1

    def take_most_promising(self) -> i64:
        """-1 if none has been reached. Of equals, the first."""
        reached, costs, rests = self._reached, self.costs, self.rests
        best, place, least = i64(-1), i64(0), FAR
        for index in range(self._count):
            at = reached[index]
            promise = costs[at] + rests[at]
            if promise <= least and (promise < least or at < best):
                best, place, least = at, index, promise
        if best >= 0:
            self._count -= 1
            reached[place] = reached[self._count]
            drop(self.waiting, best)
        return best


def nearest(stops: vec[Stop], x: i64, y: i64) -> Stop:
    best = stops[0]
    for stop in stops:
        if span(float(stop.x - x), float(stop.y - y)) < span(float(best.x - x), float(best.y - y)):
            best = stop
    return best
