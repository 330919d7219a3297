"""Where on a map a bot wants to be. Each place is within one action's move.

On the ground it plans by the intact map, and stops at the corners of the visibility graph when it
can, since all that is known of sight and routes from those is kept from fight to fight.
"""

from math import cos, sin, tau
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.bots import trails
from tiltdodge.mecha.engine.battle_map import ARMS_LENGTH, Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.places import LEVEL, Place
from tiltdodge.mecha.engine.shapes import whole
from tiltdodge.mecha.engine.stops import FAR, Stop
from tiltdodge.mecha.engine.terrain import Terrain
from tiltdodge.mecha.engine.unit import Unit

WARM_TRAIL: Final = 3
"""The melees for which a last-seen mark is worth going to."""
_BEARINGS: Final = 12
_NEAREST: Final = 10
"""Of the corners within one move, it tries only so many."""


@final
class Wayfinder:
    def __init__(self, field: Map, unit: Unit) -> None:
        self.field: Final = field
        self.unit: Final = unit

    def altitude_at(self, place: Place) -> i64:
        if place.altitude != LEVEL:
            return place.altitude
        if self.field.flies(self.unit):
            return self.unit.altitude
        return self.field.ground.floor(place.x, place.y, self.field.ruin)

    def cover_from(self, enemy: Unit, reach: i64) -> Place | None:
        """A place from which it still sees the enemy, and is in cover; if it is not in one now."""
        field, unit = self.field, self.unit
        eye, stride = field.top(enemy), float(unit.stride())
        if unit.altitude > 0 or enemy.altitude > 0 or self._too_far(enemy, reach, stride):
            return None
        if field.cover_from(eye, unit) is not None:
            return None
        stops, tallest = self._stops(stride), i64(max(unit.stature, enemy.stature))
        for at in range(1, min(len(stops), _NEAREST + 1)):
            stop = stops[at]
            if stop.cost > stride:
                break
            cover = field.obstacle(eye, field.waist(unit, stop.x, stop.y, 0))
            if cover is not None and (cover.height <= tallest or not cover.solid):
                if self._has_shot(stop.x, stop.y, enemy, reach):
                    return Place(stop.x, stop.y)
        return None

    def toward(self, target: Unit, reach: i64) -> Place | None:
        """The next step to a shot. It is the shortest way to the target if there is one, so that
        two who hunt each other never circle."""
        chase = trails.chase_of(self.field, self.unit, target, reach)
        step = trails.recall(chase)
        if step == trails.UNTRODDEN:
            step = trails.keep(chase, self._toward(target, reach))
        return trails.place_of(step)

    def _toward(self, target: Unit, reach: i64) -> Place | None:
        field, unit = self.field, self.unit
        flies = field.flies(unit)
        if flies and (unit.altitude > 0 or target.altitude > 0 or field.sees(unit, target)):
            return self._fly(target, reach)
        stride = float(unit.stride())
        vantage = self._vantage(target, reach, stride)
        if vantage is not None:
            return Place(vantage.x, vantage.y)
        route = self._route(target.position, target.north)
        if flies and not _ends_at(route, target):
            return self._fly(target, reach)
        if target.altitude > max(0, field.leap(unit)) or not _ends_at(route, target):
            route = self._vantage(target, reach, FAR) or self._afar(target, reach) or route
        found = _ends_at(route, target)
        return self._step(route, _short_of(target, unit, reach) if found else i64(0))

    def in_the_way(self, target: Unit) -> Terrain | None:
        field = self.field
        return field.obstacle(field.top(target), field.middle(self.unit))

    def search(self, fight: Fight) -> Place | None:
        """To the freshest mark of an enemy, or else to the middle and then all over the map."""
        field, unit = self.field, self.unit
        if not unit.can_move():
            return None
        x, y, latest = field.ground.width // 2, field.ground.depth // 2, fight.melee - WARM_TRAIL
        pace = unit.stride() * unit.attacks()
        leg = fight.melee // (1 + max(x, y) // pace)
        if leg > 0:
            x = (leg * 7919 + unit.id * 3571) % 1009 * field.ground.width // 1009
            y = (leg * leg * 389 + unit.id * 613) % 997 * field.ground.depth // 997
        for key in sorted(field.marks):
            mark, enemy = field.marks[key], fight.units[key[1]]
            if key[0] == unit.side.index and mark.melee > latest and enemy.side.opposes(unit.side):
                x, y, latest = mark.x, mark.y, mark.melee
        step = self._step(self._route(x, y), 0)
        if step is None:
            # It is there, and has found no one.
            x, y = self._off(unit, unit.stride(), fight.melee * 5 + unit.actions * 7 + unit.id)
            step = self._step(self._route(x, y), 0)
        return step

    def _off(self, center: Unit, meters: i64, bearing: i64) -> tuple[i64, i64]:
        ground, angle = self.field.ground, tau * float(bearing) / _BEARINGS
        x = center.position + whole(float(meters) * cos(angle))
        y = center.north + whole(float(meters) * sin(angle))
        return max(0, min(ground.width, x)), max(0, min(ground.depth, y))

    def _fly(self, target: Unit, reach: i64) -> Place | None:
        field, unit = self.field, self.unit
        level = target.altitude < unit.altitude and 2 * (unit.altitude - target.altitude) < reach
        altitude = unit.altitude if level else target.altitude
        goal = Place(target.position, target.north, altitude, short=_short_of(target, unit, reach))
        trip = field.trip(unit, goal, unit.stride())
        if not trip.stays(unit) or trip.altitude != unit.altitude:
            return Place(trip.x, trip.y, trip.altitude)
        wall = self.in_the_way(target)
        if wall is not None and wall.solid and unit.altitude < wall.height < field.cruise * 10:
            return Place(trip.x, trip.y, min(wall.height, unit.altitude + unit.stride()))
        if level:
            return Place(trip.x, trip.y, max(target.altitude, unit.altitude - unit.stride()))
        return None

    def _stops(self, limit: float) -> vec[Stop]:
        unit = self.unit
        return self.field.graph(unit).survey(unit.position, unit.north, limit)

    def _route(self, x: i64, y: i64) -> Stop:
        """It looks for a way through the rubble only if there is no other, or it stands there."""
        field, unit = self.field, self.unit
        graph, intact = field.graph(unit), field.ground.intact
        if (
            len(field.ruin.fallen) > 0
            and field.ground.roof(unit.position, unit.north, intact) is None
        ):
            route = graph.route(unit.position, unit.north, x, y, intact)
            if route.x == x and route.y == y:
                return route
        return graph.route(unit.position, unit.north, x, y, field.ruin)

    def _too_far(self, target: Unit, reach: i64, move: float) -> bool:
        if move == FAR:
            return False
        unit = self.unit
        return not self.field.reaches(unit.position, unit.north, 0, target, reach + 1 + i64(move))

    def _has_shot(self, x: i64, y: i64, target: Unit, reach: i64) -> bool:
        field = self.field
        if not field.reaches(x, y, 0, target, reach):
            return False
        return field.sees_from(field.eye(self.unit, x, y, 0), target)

    def _vantage(self, target: Unit, reach: i64, limit: float) -> Stop | None:
        """The nearest corner from which it could fire."""
        if self._too_far(target, reach, limit):
            return None
        stops = self._stops(limit)
        for at in range(1, len(stops) if limit == FAR else min(len(stops), _NEAREST + 1)):
            stop = stops[at]
            if stop.cost > limit:
                break
            if stop.cost > 0.0 and self._has_shot(stop.x, stop.y, target, reach):
                if self.field.ground.floor(stop.x, stop.y, self.field.ruin) == 0:
                    return stop
        return None

    def _afar(self, target: Unit, reach: i64) -> Stop | None:
        """Open ground from which it could fire: one on a roof is best seen from well back."""
        for tenths in (2, 5, 9):
            meters = min(reach, 5_000) * i64(tenths) // 10
            for bearing in range(_BEARINGS):
                x, y = self._off(target, meters, bearing)
                if self._has_shot(x, y, target, reach):
                    route = self._route(x, y)
                    if route.x == x and route.y == y:
                        return route
        return None

    def _step(self, route: Stop, short: i64) -> Place | None:
        """One action's worth of a route, or None if that gets it nowhere."""
        field, unit = self.field, self.unit
        stride, ahead, stop = unit.stride(), route, route.before
        if route.cost - float(short) > float(stride):
            while stop is not None and stop.cost > float(stride):
                ahead, stop = stop, stop.before
            if stop is not None and stop.cost * 2.0 >= float(stride):
                return Place(stop.x, stop.y)
        goal = Place(ahead.x, ahead.y, short=short if ahead is route else i64(0))
        trip = field.trip(unit, goal, stride)
        return None if trip.stays(unit) else Place(trip.x, trip.y)


def _ends_at(route: Stop, unit: Unit) -> bool:
    return route.x == unit.position and route.y == unit.north


def _short_of(target: Unit, unit: Unit, reach: i64) -> i64:
    """It stops well within its reach, and each try at least halves the distance."""
    meters = unit.distance_to(target)
    return i64(0) if meters <= ARMS_LENGTH else min(reach, meters) // 2
