"""BF-4: the shortest way over a map, by a visibility graph of the terrain's corners.

All is worked out when first asked for, and kept. Where terrain has fallen, only the legs that it
touched are tried again. A kept answer is never changed, so threads may share it.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.grids import drop, first_of, pages_for, set_of, slot_for
from tiltdodge.mecha.engine.shapes import BERTH, Corner, span, whole
from tiltdodge.mecha.engine.stops import FAR, Frontier, Stop, Survey, nearest
from tiltdodge.mecha.engine.terrain import Ground, Ruin, Terrain

ON_FOOT: Final = -1
"""The clearance of a walker, whom even flat terrain slows."""
_NO_GOAL: Final = -1
_FARTHEST_CORNER: Final = 20
"""In meters from its shape, however sharp the point."""
_UNTRIED: Final = 2e12
_MOST_KEPT: Final = 400_000
"""Stops, for each map: some 25 MB."""
_ROUTES_KEPT: Final = 1 << 17
_FEW_CORNERS: Final = 64
"""Among fewer, the straight way is mostly clear, and is sooner tried than looked up."""
_NO_STOPS: Final = vec[Stop]()


@final
@mypyc_attr(acyclic=True)
class Known:
    def __init__(self, start: i64, goal: i64, end: Stop) -> None:
        self.start: Final = start
        self.goal: Final = goal
        self.end: Final = end


@final
class Legs:
    """What `Graph.leg` gave on the intact map, from one corner to each of the others."""

    def __init__(self, count: i64, on_roof: bool) -> None:
        self.costs: Final = vec[float]([_UNTRIED] * count)
        self.on_roof: Final = on_roof
        self.skirting: Final = vec[i64]([-1] * pages_for(count))
        """The corners, less those found to be no way on from this one."""
        self.unbarred: Final = vec[i64]([-1] * pages_for(count))
        """The same, less those found to be behind a wall."""


def _straight(x: i64, y: i64, to_x: i64, to_y: i64, cost: float) -> Stop | None:
    """The route of one leg, if its cost shows that nothing bars or slows it."""
    if 0.0 <= cost <= span(float(to_x - x), float(to_y - y)):
        return Stop(to_x, to_y, cost, Stop(x, y, 0.0, None))
    return None


@final
class Graph:
    """For all who clear the same terrain."""

    def __init__(self, router: Router, number: i64, obstacles: list[Terrain], walks: bool) -> None:
        ground = router.ground
        self._router: Final = router
        self._ground: Final = ground
        self._number: Final = number
        self._walks: Final = walks
        self._obstacles: Final = set_of([int(t.index) for t in obstacles], ground.grid.pages)
        corners = [corner for each in obstacles for corner in each.shape.corners()]
        self._corners: Final = vec[Corner]([c for c in corners if ground.holds(c.x, c.y)])
        self._legs: Final = vec[Legs | None]([None] * len(self._corners))
        self._zeros: Final = vec[i64]([0] * len(self._corners))
        self._fars: Final = vec[float]([FAR] * len(self._corners))
        self._surveys: Final[dict[int, Survey]] = {}

    def leg(self, x: i64, y: i64, to_x: i64, to_y: i64, share: float, ruin: Ruin) -> float:
        """The cost of a share of the straight way; or if it is barred, -1 less the bar's index."""
        ground, ax, ay = self._ground, float(x), float(y)
        dx, dy, slowed = float(to_x - x) * share, float(to_y - y) * share, 0.0
        for page in range(ground.grid.pages):
            near = ground.grid.along(page, self._obstacles[page], x, y, to_x, to_y)
            while near:
                terrain = ground.pieces[first_of(page, near)]
                near &= near - 1
                if terrain.shape.is_wide_of(ax, ay, dx, dy):
                    continue
                within = terrain.shape.share(ax, ay, dx, dy, 0.0, 1.0)
                if within == 0.0 and not terrain.shape.covers(ax + dx, ay + dy):
                    continue
                if not ruin.stands(terrain):
                    slowed += within if self._walks else 0.0
                elif not terrain.solid:
                    slowed += within
                elif not terrain.shape.covers(ax, ay):
                    # Whoever starts within a building's outline is on its roof.
                    return -1.0 - float(terrain.index)
        return span(dx, dy) * (1.0 + min(1.0, slowed) * self._router.toll)

    def route(self, x: i64, y: i64, to_x: i64, to_y: i64, ruin: Ruin) -> Stop:
        """The last stop of the shortest way there, or else as near as there is a way."""
        end = self._recalled(x, y, to_x, to_y, self._ground.intact)
        for terrain in ruin.fallen:
            shape = terrain.shape
            by_way = span(shape.x - float(x), shape.y - float(y)) - 2.0 * shape.radius
            by_way += span(shape.x - float(to_x), shape.y - float(to_y))
            if by_way <= end.cost or end.x != to_x or end.y != to_y:
                return self._recalled(x, y, to_x, to_y, ruin)
        return end

    def _recalled(self, x: i64, y: i64, to_x: i64, to_y: i64, ruin: Ruin) -> Stop:
        if len(self._corners) < _FEW_CORNERS:
            end = _straight(x, y, to_x, to_y, self.leg(x, y, to_x, to_y, 1.0, ruin))
            if end is not None:
                return end
        start, goal = ((self._number << 17 | x) << 17 | y) ^ ruin.signature, to_x << 17 | to_y
        slot = slot_for(start, goal) & (_ROUTES_KEPT - 1)
        known = self._router.routes[slot]
        if known is None or known.start != start or known.goal != goal:
            known = Known(start, goal, self._find(x, y, to_x, to_y, ruin))
            self._router.routes[slot] = known
        return known.end

    def survey(self, x: i64, y: i64, limit: float) -> vec[Stop]:
        """The stops of a `Survey` of the intact map, or none. It may go farther than was asked."""
        if self._in_the_open(x, y, i64(min(limit, 1e6)) + _FARTHEST_CORNER):
            return _NO_STOPS
        known = self._surveys.get(x << 17 | y)
        if known is None or known.limit < limit:
            known = self._search(x, y, _NO_GOAL, _NO_GOAL, limit, self._ground.intact)
            self._surveys[x << 17 | y] = known
            self._router.keep(len(known.stops))
        return known.stops

    def forget(self) -> None:
        self._surveys.clear()

    def _in_the_open(self, x: i64, y: i64, meters: i64) -> bool:
        grid = self._ground.grid
        for page in range(grid.pages):
            if self._obstacles[page] & grid.in_box(
                page, x - meters, y - meters, x + meters, y + meters
            ):
                return False
        return True

    def _find(self, x: i64, y: i64, to_x: i64, to_y: i64, ruin: Ruin) -> Stop:
        cost = self.leg(x, y, to_x, to_y, 1.0, ruin)
        end = _straight(x, y, to_x, to_y, cost)
        if end is not None:
            return end
        if cost < 0.0:
            to_x, to_y = self._outside(to_x, to_y, ruin)
        limit = 1.15 * span(float(to_x - x), float(to_y - y)) + 40.0
        while True:
            survey = self._search(x, y, to_x, to_y, limit, ruin)
            if survey.end is not None:
                return survey.end
            if survey.limit == FAR:
                return nearest(survey.stops, to_x, to_y)
            limit *= 1.5

    def _outside(self, x: i64, y: i64, ruin: Ruin) -> tuple[i64, i64]:
        """The place itself, or the foot of the nearest wall if it is within one."""
        ground = self._ground
        for page in range(ground.grid.pages):
            near = self._obstacles[page] & ground.grid.in_box(page, x, y, x, y)
            while near:
                wall = ground.pieces[first_of(page, near)]
                near &= near - 1
                if wall.solid and wall.shape.covers(float(x), float(y)) and ruin.stands(wall):
                    east, north = wall.shape.nearest(float(x), float(y), BERTH)
                    if ground.holds(whole(east), whole(north)):
                        return whole(east), whole(north)
        return x, y

    def _search(self, x: i64, y: i64, to_x: i64, to_y: i64, limit: float, ruin: Ruin) -> Survey:
        """A*, among the corners that a way within the limit could pass. With no goal, Dijkstra."""
        frontier = Frontier(self._zeros, self._fars)
        more = self._set_out(frontier, x, y, to_x, to_y, limit, ruin)
        end: Stop | None = None
        stop, least = Stop(x, y, 0.0, None), FAR
        stops = vec[Stop]([stop])
        while True:
            if to_x != _NO_GOAL:
                cost = self.leg(stop.x, stop.y, to_x, to_y, 1.0, ruin)
                if cost >= 0.0 and stop.cost + cost < least - 1e-6:
                    least = stop.cost + cost
                    end = Stop(to_x, to_y, least, stop) if cost > 0.0 else stop
            best = frontier.take_most_promising()
            promise = FAR if best < 0 else frontier.costs[best] + frontier.rests[best]
            if least <= promise and least <= limit and end is not None:
                return Survey(stops, limit, end)
            if promise > limit or best < 0:
                return Survey(stops, limit if more or best >= 0 or end is not None else FAR, None)
            corner = self._corners[best]
            stop = Stop(corner.x, corner.y, frontier.costs[best], stops[frontier.befores[best]])
            stops = append(stops, stop)
            self._go_on(frontier, best, len(stops) - 1, ruin)

    def _set_out(
        self, frontier: Frontier, x: i64, y: i64, to_x: i64, to_y: i64, limit: float, ruin: Ruin
    ) -> bool:
        """Offer each corner within the limit the straight way. Returns whether any is beyond it."""
        more, on_roof = False, self._ground.floor(x, y, ruin) > 0
        # A circle about the middle of the way rules most corners out, with no square root.
        mid_x, mid_y, reach = x, y, i64(min(limit, 1e6)) + 2
        if to_x != _NO_GOAL:
            mid_x, mid_y, reach = x + to_x >> 1, y + to_y >> 1, reach // 2 + 2
        for at in range(len(self._corners)):
            corner = self._corners[at]
            east, north = corner.x - mid_x, corner.y - mid_y
            if east * east + north * north > reach * reach:
                more = True
                continue
            rest = 0.0 if to_x == _NO_GOAL else _apart(corner, to_x, to_y)
            if _apart(corner, x, y) + rest > limit:
                more = True
                continue
            frontier.add(at, rest)
            if on_roof or corner.skirted_from(x, y):
                cost = self.leg(x, y, corner.x, corner.y, 1.0, ruin)
                if cost >= 0.0:
                    frontier.offer(at, 0, cost)
        return more

    def _go_on(self, frontier: Frontier, number: i64, stop: i64, ruin: Ruin) -> None:
        """Offer each corner that is still waiting the way by this one."""
        ground, corner, spent = self._ground, self._corners[number], frontier.costs[number]
        x, y, legs, ruined = corner.x, corner.y, self._legs[number], len(ruin.fallen) > 0
        if legs is None:
            legs = Legs(len(self._corners), ground.roof(x, y, ground.intact) is not None)
            self._legs[number] = legs
        for page in range(len(frontier.waiting)):
            bits = frontier.waiting[page] & (legs.skirting if ruined else legs.unbarred)[page]
            while bits:
                at = first_of(page, bits)
                bits &= bits - 1
                cost = legs.costs[at]
                if cost == _UNTRIED:
                    cost = self._try(legs, corner, at)
                if ruined and cost != FAR:
                    to = self._corners[at]
                    if cost < 0.0:
                        changed = not ruin.stands(ground.pieces[i64(-1.0 - cost)])
                    else:
                        changed = legs.on_roof or cost > _apart(to, x, y)
                    if changed and spent + _apart(to, x, y) < frontier.costs[at]:
                        cost = self.leg(x, y, to.x, to.y, 1.0, ruin)
                if cost >= 0.0:
                    frontier.offer(at, stop, spent + cost)

    def _try(self, legs: Legs, corner: Corner, at: i64) -> float:
        to, cost = self._corners[at], FAR
        if to.skirted_from(corner.x, corner.y) and corner.skirted_from(to.x, to.y):
            cost = self.leg(corner.x, corner.y, to.x, to.y, 1.0, self._ground.intact)
        legs.costs[at] = cost
        if cost == FAR:
            drop(legs.skirting, at)
        if cost == FAR or cost < 0.0:
            drop(legs.unbarred, at)
        return cost


@final
class Router:
    """The graphs of one map. `cost` is that of a meter of rough ground."""

    def __init__(self, ground: Ground, cost: int) -> None:
        self.ground: Final = ground
        self.toll: Final = float(cost - 1)
        self.routes: Final = vec[Known | None]([None] * _ROUTES_KEPT)
        self._obstacles: Final = [each for each in ground.terrain if each.solid or each.slow]
        self._heights: Final = vec[i64](sorted({0, *[int(t.height) for t in self._obstacles]}))
        self._graphs: Final = vec[Graph | None]([None] * (len(self._heights) + 1))
        """By how many of those heights are cleared."""
        self._kept: i64 = 0

    def graph(self, clearance: i64) -> Graph:
        """For those who pass over all that is no higher than that."""
        low, high = i64(0), i64(len(self._heights))
        while low < high:
            middle = low + high >> 1
            low, high = (middle + 1, high) if self._heights[middle] <= clearance else (low, middle)
        graph = self._graphs[low]
        if graph is None:
            obstacles = [each for each in self._obstacles if each.height > clearance]
            graph = self._graphs[low] = Graph(self, low, obstacles, clearance == ON_FOOT)
        return graph

    def keep(self, count: i64) -> None:
        self._kept += count
        if self._kept > _MOST_KEPT:
            self._kept = 0
            for graph in self._graphs:
                if graph is not None:
                    graph.forget()


def _apart(corner: Corner, x: i64, y: i64) -> float:
    return span(float(corner.x - x), float(corner.y - y))
