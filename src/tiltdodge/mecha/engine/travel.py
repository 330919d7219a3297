"""BF-3, BF-4: how far along its route one action takes a unit."""

from __future__ import annotations

from functools import lru_cache
from math import sqrt
from typing import TYPE_CHECKING, Final, final

import msgspec
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.grids import slot_for
from tiltdodge.mecha.engine.places import LEVEL, Place
from tiltdodge.mecha.engine.routes import Graph, Router
from tiltdodge.mecha.engine.shapes import span, whole
from tiltdodge.mecha.engine.specs import MapSpec, TerrainSpec
from tiltdodge.mecha.engine.stops import Stop
from tiltdodge.mecha.engine.terrain import Ground, Ruin, point

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.unit import Unit

# A gait is one of these, or else the height that the unit leaps.
FLYER: Final = -2
FIGHTER: Final = -3
"""In an atmosphere, where it keeps clear of the ground."""
_TRIPS_KEPT: Final = 1 << 12


@lru_cache(maxsize=4)
def _router(width: int, depth: int, terrain: bytes, height: int, haze: int, cost: int) -> Router:
    """A saved fight is built anew for each look at it, and should not lose what was worked out."""
    specs = msgspec.json.decode(terrain, type=list[TerrainSpec])
    return Router(Ground(width, depth, specs, height, haze), cost)


def router_for(spec: MapSpec, terrain: list[TerrainSpec], book: Rulebook) -> Router:
    return _router(
        round(spec.size[0]),
        round(spec.size[1]),
        msgspec.json.encode(terrain),
        book.number("terrain_height"),
        book.number("sight_in_woods"),
        book.number("rough_cost"),
    )


Request = tuple[i64, i64, i64, i64, i64, i64, i64]
"""All that a trip depends on."""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Trip:
    """One action's move."""

    def __init__(
        self, request: Request, end: Stop, altitude: i64, route: Stop, arrives: bool
    ) -> None:
        self.request: Final = request
        self.x: Final = end.x
        self.y: Final = end.y
        self.altitude: Final = altitude
        self.end: Final = end
        """Its `path` is the way that it takes."""
        self.route: Final = route
        """The last stop of the whole way, however many actions that would take."""
        self.arrives: Final = arrives

    def stays(self, unit: Unit) -> bool:
        """Whether it gets the unit nowhere, unless up or down."""
        return self.x == unit.position and self.y == unit.north


@final
class Travel:
    """One fight's. It keeps its trips, since an order is measured several times over."""

    def __init__(self, router: Router) -> None:
        self._router: Final = router
        self._ground: Final = router.ground
        self._trips: Final = vec[Trip | None]([None] * _TRIPS_KEPT)

    def trip(self, unit: Unit, gait: i64, place: Place, meters: i64, ruin: Ruin) -> Trip:
        start = point(unit.position, unit.north, unit.altitude) ^ ruin.signature
        mover = gait << 20 | unit.eye_level
        request = start, mover, place.x, place.y, place.altitude, place.short, meters
        slot = slot_for(start, (place.x << 17) + place.y + (meters << 34)) & (_TRIPS_KEPT - 1)
        kept = self._trips[slot]
        if kept is not None and kept.request == request:
            return kept
        trip = self._trips[slot] = self._plan(request, unit, gait, place, meters, ruin)
        return trip

    def _plan(
        self, request: Request, unit: Unit, gait: i64, place: Place, meters: i64, ruin: Ruin
    ) -> Trip:
        x, y, flies = unit.position, unit.north, gait <= FLYER
        rise: i64 = 0
        if flies and place.altitude != LEVEL:
            rise = place.altitude - unit.altitude
            whole_way = span(span(float(place.x - x), float(place.y - y)), float(rise))
            if whole_way > float(meters):
                rise = i64(float(rise) * float(meters) / whole_way)
        altitude = unit.altitude + rise
        clearance = max(unit.altitude, altitude) if flies else gait
        graph = self._router.graph(clearance)
        route = graph.route(x, y, place.x, place.y, ruin)
        found, before = route.x == place.x and route.y == place.y, route.before
        wanted = route.cost
        if found and before is not None:
            wanted = max(before.cost, wanted - float(place.short))
        budget = sqrt(float(meters) * float(meters) - float(rise * rise))
        end = self._along(graph, route, min(budget, wanted), max(clearance, unit.altitude), ruin)
        floor = self._ground.floor(end.x, end.y, ruin)
        if not flies:
            altitude = floor
        elif gait == FIGHTER:
            altitude = max(altitude, max(floor, min(unit.altitude, floor + unit.eye_level // 10)))
        else:
            altitude = max(altitude, floor)
        level = not flies or place.altitude == LEVEL or place.altitude == altitude
        arrives = found and wanted <= budget and (level or place.short > 0)
        return Trip(request, end, altitude, route, arrives)

    def _along(self, graph: Graph, route: Stop, budget: float, clearance: i64, ruin: Ruin) -> Stop:
        """Where the budget runs out, to a whole meter that is within no wall."""
        stop, before = route, route.before
        while before is not None and before.cost > budget:
            stop, before = before, before.before
        if before is None or stop.cost <= budget:
            return stop
        east, north = float(stop.x - before.x), float(stop.y - before.y)
        length, left = span(east, north), budget - before.cost
        share = left / length
        if stop.cost - before.cost > length + 1e-6:
            share = _share_afforded(graph, before, stop, left, ruin)
        while share > 0.0:
            x = before.x + i64(east * (share + 1e-9))
            y = before.y + i64(north * (share + 1e-9))
            if self._ground.floor(x, y, ruin) <= clearance:
                return Stop(x, y, budget, before)
            share -= 1.0 / length
        return before


def away_from(unit: Unit, other: Unit, meters: i64, ground: Ground) -> Place:
    east, north = float(unit.position - other.position), float(unit.north - other.north)
    if east == 0.0 and north == 0.0:
        east = -1.0 if unit.side.index < other.side.index else 1.0
    scale = float(meters) / span(east, north)
    x, y = unit.position + whole(east * scale), unit.north + whole(north * scale)
    return Place(max(0, min(ground.width, x)), max(0, min(ground.depth, y)))


def _share_afforded(graph: Graph, start: Stop, end: Stop, budget: float, ruin: Ruin) -> float:
    """Of a leg that is partly over rough ground, by halving."""
    length = span(float(end.x - start.x), float(end.y - start.y))
    low, high = 0.0, min(1.0, budget / length)
    if graph.leg(start.x, start.y, end.x, end.y, high, ruin) <= budget + 1e-6:
        return high
    while (high - low) * length > 0.05:
        middle = (low + high) / 2.0
        if graph.leg(start.x, start.y, end.x, end.y, middle, ruin) <= budget:
            low = middle
        else:
            high = middle
    return high
