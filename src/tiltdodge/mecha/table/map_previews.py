"""What a viewer may ask of a map before giving an order. Nothing here changes the fight.

Each answer rests on the terrain, which everyone knows, and on the units that the viewer knows.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct

from tiltdodge.analysis.attacks import Odds
from tiltdodge.core.grammar import Reader
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.stops import Stop
from tiltdodge.mecha.engine.travel import Trip
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.orders.slots import Slots
from tiltdodge.mecha.rules.battlefield import blasts
from tiltdodge.mecha.table.options import offer
from tiltdodge.names import find
from tiltdodge.table.sight import Sight, Viewer
from tiltdodge.table.table import Table
from tiltdodge.table.tape import Option

Point = tuple[int, int]
_RAYS = 48


class RouteView(Struct):
    order: str
    """The order that makes this move."""
    path: list[Point]
    """From where it stands to where this action would leave it."""
    rest: list[Point]
    """From there on, if one action is not enough."""
    altitude: int
    arrives: bool
    meters: int
    """The cost of the whole way."""
    stride: int
    flies: bool


class SightLine(Struct):
    name: str
    meters: int
    seen: bool
    cover: str | None
    """The terrain that gives the enemy cover."""
    own_cover: str | None
    blocked_by: str | None


class Caught(Struct):
    center: Point
    meters: float
    units: list[str]
    friends: list[str]
    """Those of the units that are not the attacker's enemies."""
    terrain: list[str]


class _Look(NamedTuple):
    fight: Fight
    field: Map
    sight: Sight

    def unit(self, name: str) -> Unit:
        known = {u.name: u for u in self.fight.units if u.exists() and self.sight.knows(u)}
        unit = find(name, known, "unit")
        if not self.sight.reads(unit):
            raise IllegalOrderError(f"{unit.name}'s figures are masked, and so are its moves.")
        return unit

    def trip(self, unit: Unit, words: str) -> tuple[Place, Trip]:
        reader = Reader(words, Slots(self.fight, self.sight.knows).readers, one_field=True)
        values = reader.read("{place}", 0, {"unit": unit})
        if values is None:
            raise reader.error()
        if reason := self.field.refusal(unit, values["place"]):
            raise IllegalOrderError(reason.format(unit=unit.name) + ".")
        return values["place"], self.field.trip(unit, values["place"], unit.stride())


@contextmanager
def _look(table: Table, viewer: Viewer) -> Iterator[_Look]:
    with table.session() as present:
        fight = present.referee.game
        if not isinstance(fight, Fight) or fight.map is None:
            raise InputError("this fight has no map")
        yield _Look(fight, fight.map, Sight(fight, viewer))


def route(table: Table, viewer: Viewer, name: str, place: str) -> RouteView:
    """`place` is as an order has it: "300, 450", "Bridge climbing to 200"."""
    with _look(table, viewer) as look:
        unit = look.unit(name)
        goal, trip = look.trip(unit, place)
        rest = [stop for stop in trip.route.path() if stop.cost > trip.end.cost]
        return RouteView(
            f"{unit.name} move to {goal.words()}",
            _points(trip.end.path()),
            _points([trip.end, *rest]) if rest and not trip.arrives else [],
            trip.altitude,
            trip.arrives,
            round(trip.route.cost),
            unit.stride(),
            look.field.flies(unit),
        )


def reach(table: Table, viewer: Viewer, name: str) -> list[Point]:
    """An outline of one action's move: where the unit would end, sent off in each direction."""
    with _look(table, viewer) as look:
        unit, ground = look.unit(name), look.field.ground
        stride, ends = int(unit.stride()), []
        for ray in range(_RAYS if stride else 0):
            x = round(int(unit.position) + stride * math.cos(math.tau * ray / _RAYS))
            y = round(int(unit.north) + stride * math.sin(math.tau * ray / _RAYS))
            place = Place(max(0, min(ground.width, x)), max(0, min(ground.depth, y)))
            ends.append(look.field.trip(unit, place, stride).end)
        # A way round an obstacle ends off its ray, and the outline would cross itself.
        return sorted(_points(ends), key=lambda at: _bearing(unit, at))


def _bearing(unit: Unit, point: Point) -> float:
    return math.atan2(point[1] - unit.north, point[0] - unit.position) % math.tau


def sight_lines(table: Table, viewer: Viewer, name: str, place: str = "") -> list[SightLine]:
    """To each known enemy: from where the unit stands, or from where a move to `place` ends."""
    with _look(table, viewer) as look:
        unit, field = look.unit(name), look.field
        at = field.spot(unit)
        if place:
            _, trip = look.trip(unit, place)
            at = Place(trip.x, trip.y, trip.altitude)
        enemies = [u for u in look.fight.enemies(unit.side) if u.active and look.sight.knows(u)]
        return [_sight_line(field, unit, at, enemy) for enemy in enemies]


def _sight_line(field: Map, unit: Unit, at: Place, enemy: Unit) -> SightLine:
    eye, theirs = field.eye(unit, at.x, at.y, at.altitude), field.top(enemy)
    seen, waist = field.sees_from(eye, enemy), field.waist(unit, at.x, at.y, at.altitude)
    terrain = (
        field.cover_from(eye, enemy),
        field.obstacle(theirs, waist) if seen else None,
        None if seen else field.obstacle(theirs, eye),
    )
    meters = field.distance_from(at.x, at.y, at.altitude, enemy)
    return SightLine(enemy.name, meters, seen, *(each and each.name for each in terrain))


def attacks_from(table: Table, viewer: Viewer, name: str, place: str) -> list[Option]:
    """Each attack that the unit could make as it moves there."""
    with _look(table, viewer) as look:
        unit, fight = look.unit(name), look.fight
        goal, _ = look.trip(unit, place)
        return [
            offer(order, turns.cost(fight, order.maneuver, order))
            for order in legality.maneuvers(fight, unit, look.sight.knows, viewer.gm, goal)
            if order.maneuver is not None
        ]


def odds_from(
    table: Table, viewer: Viewer, name: str, place: str, target: str = ""
) -> dict[str, Odds]:
    """By order: those of `attacks_from`, on one target or on all."""
    attacks = attacks_from(table, viewer, name, place)
    texts = [each.text for each in attacks if target in ("", each.words.get("target"))]
    return table.kind.option_odds(table, viewer, texts)


def caught(table: Table, viewer: Viewer, text: str) -> Caught | None:
    """Who and what an order's blast or spray would catch besides its target, if it has either."""
    with _look(table, viewer) as look:
        order: Order = wording.read_order(look.fight, text, look.sight.knows)
        look.unit(order.unit.name)
        found, center = blasts.foreseen(look.fight, order), blasts.point_aimed_at(look.fight, order)
        if found is None or center is None:
            return None
        meters, units = found[0], [unit for unit in found[1] if look.sight.knows(unit)]
        near = [] if order.terrain else look.field.breakable_near(center, meters)
        return Caught(
            (center.position, center.north),
            meters,
            [unit.name for unit in units],
            [unit.name for unit in units if not unit.side.opposes(order.unit.side)],
            [terrain.name for terrain in near],
        )


def _points(stops: list[Stop]) -> list[Point]:
    return [(stop.x, stop.y) for stop in stops]
