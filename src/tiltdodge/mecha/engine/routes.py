"""BF-4: the shortest way over a map, by a visibility graph of the terrain's corners.

All is worked out when first asked for, and kept for the intact map. Where terrain has fallen, only
the legs that it barred are tried again. What is kept is never changed, so threads may share it.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.engine.shapes import BERTH, Corner, span, whole
from tiltdodge.mecha.engine.terrain import Ground, Ruin, Terrain

ON_FOOT: Final = -1
"""The clearance of a walker, whom even flat terrain slows."""
FAR: Final = 1e12
_MOST_KEPT: Final = 400_000
"""Stops and legs, for each map: some 30 MB."""


@final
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
class Survey:
    """The start and each corner that can be reached for `limit` or less, the nearest first."""

    def __init__(self, stops: list[Stop], limit: float) -> None:
        self.stops: Final = stops
        self.limit: Final = limit
        """FAR if there are no more."""


@final
class Legs:
    """From one corner to the others: the cost of each that is open, and what bars the rest."""

    def __init__(self) -> None:
        self.open: Final[list[tuple[int, float]]] = []
        self.barred: Final[dict[int, list[int]]] = {}


@final
class Graph:
    """For all who clear the same terrain."""

    def __init__(self, router: Router, obstacles: list[Terrain], walks: bool) -> None:
        ground = router.ground
        self._router: Final = router
        self._ground: Final = ground
        self._obstacles: Final = vec[Terrain](obstacles)
        self._walks: Final = walks
        corners = [corner for each in obstacles for corner in each.shape.corners()]
        self._corners: Final = vec[Corner]([c for c in corners if ground.holds(c.x, c.y)])
        self._legs: Final[dict[int, Legs]] = {}
        self._surveys: Final[dict[int, Survey]] = {}
        self._routes: Final[dict[int, dict[int, Stop]]] = {}

    def leg(self, x: i64, y: i64, to_x: i64, to_y: i64, ruin: Ruin) -> float:
        return self.cost(float(x), float(y), float(to_x), float(to_y), ruin)

    def cost(self, ax: float, ay: float, bx: float, by: float, ruin: Ruin) -> float:
        """Of going straight; or if something bars the way, -1 less that terrain's index."""
        west, east, south, north = min(ax, bx), max(ax, bx), min(ay, by), max(ay, by)
        slowed = 0.0
        for terrain in self._obstacles:
            shape = terrain.shape
            if shape.east < west or shape.west > east or shape.north < south or shape.south > north:
                continue
            share = shape.share(ax, ay, bx - ax, by - ay, 0.0, 1.0)
            if share == 0.0 and not shape.covers(bx, by):
                continue
            if not ruin.stands(terrain):
                slowed += share if self._walks else 0.0
            elif not terrain.solid:
                slowed += share
            elif not shape.covers(ax, ay):
                # Whoever starts within a building's outline is on its roof.
                return -1.0 - float(terrain.index)
        return span(bx - ax, by - ay) * (1.0 + min(1.0, slowed) * self._router.toll)

    def route(self, x: i64, y: i64, to_x: i64, to_y: i64, ruin: Ruin) -> Stop:
        """The last stop of the shortest way there, or else as near as there is a way."""
        start, goal = x << 17 | y, to_x << 17 | to_y
        known = self._routes.get(start)
        if known is None:
            known = self._routes[start] = {}
        end = known.get(goal)
        if end is None:
            end = known[goal] = self._find(x, y, to_x, to_y, self._ground.intact)
            self._router.keep(4)
        for terrain in ruin.fallen:
            shape = terrain.shape
            by_way = span(shape.x - float(x), shape.y - float(y)) - 2.0 * shape.radius
            by_way += span(shape.x - float(to_x), shape.y - float(to_y))
            if by_way <= end.cost or end.x != to_x or end.y != to_y:
                return self._find(x, y, to_x, to_y, ruin)
        return end

    def survey(self, x: i64, y: i64, limit: float, ruin: Ruin) -> Survey:
        """It may go farther than was asked."""
        if len(ruin.fallen) > 0:
            return self._spread(x, y, limit, ruin)
        known = self._surveys.get(x << 17 | y)
        if known is None or known.limit < limit:
            known = self._surveys[x << 17 | y] = self._spread(x, y, limit, ruin)
            self._router.keep(len(known.stops))
        return known

    def forget(self) -> None:
        self._surveys.clear()
        self._routes.clear()

    def _find(self, x: i64, y: i64, to_x: i64, to_y: i64, ruin: Ruin) -> Stop:
        straight, cost = span(float(to_x - x), float(to_y - y)), self.leg(x, y, to_x, to_y, ruin)
        if cost < 0.0:
            to_x, to_y = self._outside(to_x, to_y, ruin)
        elif cost <= straight:
            return Stop(to_x, to_y, cost, Stop(x, y, 0.0, None))
        limit = 1.25 * straight + 50.0
        while True:
            survey = self.survey(x, y, limit, ruin)
            end = self._last_leg(survey, to_x, to_y, ruin)
            if end is not None and end.cost <= survey.limit:
                return end
            if survey.limit == FAR:
                return _nearest(survey.stops, to_x, to_y)
            limit = 2.0 * survey.limit if end is None else end.cost

    def _outside(self, x: i64, y: i64, ruin: Ruin) -> tuple[i64, i64]:
        """The place itself, or the foot of the nearest wall if it is within one."""
        for terrain in self._obstacles:
            if terrain.solid and terrain.shape.covers(float(x), float(y)) and ruin.stands(terrain):
                east, north = terrain.shape.nearest(float(x), float(y), BERTH)
                if self._ground.holds(whole(east), whole(north)):
                    return whole(east), whole(north)
        return x, y

    def _last_leg(self, survey: Survey, x: i64, y: i64, ruin: Ruin) -> Stop | None:
        best: Stop | None = None
        least = FAR
        for stop in survey.stops:
            if stop.cost >= least:
                break
            if stop.cost + span(float(x - stop.x), float(y - stop.y)) < least:
                cost = self.leg(stop.x, stop.y, x, y, ruin)
                if cost >= 0.0 and stop.cost + cost < least:
                    least = stop.cost + cost
                    best = Stop(x, y, least, stop) if cost > 0.0 else stop
        return best

    def _spread(self, x: i64, y: i64, limit: float, ruin: Ruin) -> Survey:
        """Dijkstra's search."""
        corners, start = self._corners, Stop(x, y, 0.0, None)
        costs, befores = vec[float]([FAR] * len(corners)), [start] * len(corners)
        stops, more, on_roof = [start], False, self._ground.floor(x, y, ruin) > 0
        waiting: list[int] = []
        for at in range(len(corners)):
            corner = corners[at]
            if span(float(corner.x - x), float(corner.y - y)) > limit:
                more = True
            elif on_roof or corner.skirted_from(x, y):
                cost = self.leg(x, y, corner.x, corner.y, ruin)
                if cost >= 0.0:
                    costs[at] = cost
                    waiting.append(at)
        while waiting:
            at = waiting[0]
            for other in waiting:
                if costs[other] < costs[at] or (costs[other] == costs[at] and other < at):
                    at = other
            if costs[at] > limit:
                return Survey(stops, limit)
            waiting.remove(at)
            stop = Stop(corners[at].x, corners[at].y, costs[at], befores[at])
            stops.append(stop)
            for other, cost in self._legs_from(at, ruin):
                if stop.cost + cost < costs[other] - 1e-6:
                    if costs[other] == FAR:
                        waiting.append(other)
                    costs[other], befores[other] = stop.cost + cost, stop
        return Survey(stops, limit if more else FAR)

    def _legs_from(self, at: int, ruin: Ruin) -> list[tuple[int, float]]:
        corners, corner = self._corners, self._corners[at]
        legs = self._legs.get(at)
        if legs is None:
            legs = self._legs[at] = self._try_legs(corner)
        found = legs.open
        if len(ruin.fallen) == 0:
            return found
        again = [other for each in ruin.fallen for other in legs.barred.get(each.index, [])]
        # A corner within a building reached out from its roof, and woods slowed what they held.
        if any(not each.solid for each in ruin.fallen) or _within(corner, ruin.fallen):
            found, again = [], again + [other for other, _ in found]
        tried = [(o, self.leg(corner.x, corner.y, corners[o].x, corners[o].y, ruin)) for o in again]
        return found + [leg for leg in tried if leg[1] >= 0.0]

    def _try_legs(self, corner: Corner) -> Legs:
        legs = Legs()
        for at in range(len(self._corners)):
            other = self._corners[at]
            if other.skirted_from(corner.x, corner.y) and corner.skirted_from(other.x, other.y):
                cost = self.leg(corner.x, corner.y, other.x, other.y, self._ground.intact)
                if cost >= 0.0:
                    legs.open.append((int(at), cost))
                else:
                    legs.barred.setdefault(int(-1.0 - cost), []).append(at)
        return legs


@final
class Router:
    """The graphs of one map. `cost` is that of a meter of rough ground."""

    def __init__(self, ground: Ground, cost: int) -> None:
        self.ground: Final = ground
        self.toll: Final = float(cost - 1)
        self._obstacles: Final = [each for each in ground.terrain if each.solid or each.slow]
        self._by_clearance: Final[dict[int, Graph]] = {}
        self._by_obstacles: Final[dict[int, Graph]] = {}
        self._kept: i64 = 0

    def graph(self, clearance: i64) -> Graph:
        """For those who pass over all that is no higher than that."""
        graph = self._by_clearance.get(clearance)
        if graph is None:
            obstacles = [each for each in self._obstacles if each.height > clearance]
            walks = clearance == ON_FOOT
            key = -1 if walks else len(obstacles)
            graph = self._by_obstacles.get(key) or Graph(self, obstacles, walks)
            self._by_clearance[clearance] = self._by_obstacles[key] = graph
        return graph

    def keep(self, count: i64) -> None:
        self._kept += count
        if self._kept > _MOST_KEPT:
            self._kept = 0
            for graph in list(self._by_obstacles.values()):
                graph.forget()


def _within(corner: Corner, terrain: list[Terrain]) -> bool:
    return any(each.shape.covers(float(corner.x), float(corner.y)) for each in terrain)


def _nearest(stops: list[Stop], x: i64, y: i64) -> Stop:
    best = stops[0]
    for stop in stops:
        if span(float(stop.x - x), float(stop.y - y)) < span(float(best.x - x), float(best.y - y)):
            best = stop
    return best
