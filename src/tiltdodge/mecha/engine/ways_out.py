"""MS-7: how a unit could leave the field."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.mecha.engine.conditions import NO_ACTIONS, NO_ATTACKS, NO_MOVING, Effect
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.places import Place, Zone
from tiltdodge.mecha.engine.travel import Trip

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.battle_map import Map
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit

# The condition's amount is the melee in which it began.
WITHDRAWING: Final = Effect("withdrawing", "MS-7", bans=NO_ATTACKS)


def has_way_out(fight: Fight, unit: Unit) -> bool:
    """On the line, a machine that states no speed is taken to be able to move."""
    field = fight.map
    if unit.bans & (NO_MOVING | NO_ACTIONS):
        return False
    if field is None:
        return unit.can_move() or unit.mode.speed == 0
    return at_way_out(fight, field, unit) or trip_out(fight, field, unit) is not None


def at_way_out(fight: Fight, field: Map, unit: Unit) -> bool:
    exits = _exits(fight, field, unit)
    if exits:
        return any(field.in_zone(unit, zone) for zone in exits)
    x, y = unit.position, unit.north
    return x == 0 or y == 0 or x == field.ground.width or y == field.ground.depth


def trip_out(fight: Fight, field: Map, unit: Unit) -> Trip | None:
    """One action's move to the nearest way out that it can reach; if it can, past no enemy."""
    if not unit.can_move():
        return None
    exits, x, y = _exits(fight, field, unit), unit.position, unit.north
    if len(exits) == 1:
        return _trip_to(field, unit, field.heart(exits[0]))
    places = [field.heart(zone) for zone in exits]
    if not places:
        width, depth = field.ground.width, field.ground.depth
        places = [Place(0, y), Place(width, y), Place(x, 0), Place(x, depth)]
    while places:
        nearest = _nearest(fight, field, unit, places)
        trip = _trip_to(field, unit, nearest)
        if trip is not None:
            return trip
        places.remove(nearest)
    return None


def _trip_to(field: Map, unit: Unit, place: Place) -> Trip | None:
    trip = field.trip(unit, place, unit.stride())
    return trip if trip.route.x == place.x and trip.route.y == place.y else None


def _nearest(fight: Fight, field: Map, unit: Unit, places: list[Place]) -> Place:
    """One with an enemy in the way is beyond all that have none."""
    nearest, least = places[0], i64(3 * limits.NUMBER)
    for place in places:
        meters = field.distance_from(place.x, place.y, unit.altitude, unit)
        if unit.stride() < meters < least and _barred(fight, field, unit, place, meters):
            meters += limits.NUMBER
        if meters < least:
            nearest, least = place, meters
    return nearest


def _barred(fight: Fight, field: Map, unit: Unit, place: Place, meters: i64) -> bool:
    for other in fight.order:
        if other.side.opposes(unit.side) and known(other, unit.side):
            if field.reaches(place.x, place.y, other.altitude, other, (meters * 3 - 1) // 4):
                return True
    return False


def _exits(fight: Fight, field: Map, unit: Unit) -> list[Zone]:
    """They are listed anew only when the mission's are others."""
    exits = fight.mission.exits
    if exits is not field.exits_listed or len(field.exits) != len(fight.sides):
        field.exits_listed = exits
        field.exits = [
            [zone for zone in field.zones if (side.index, zone.name) in exits]
            for side in fight.sides
        ]
    return field.exits[unit.side.index]


def tailed(fight: Fight, unit: Unit) -> bool:
    for rule in fight.rules.quarry:
        for other in fight.order:
            if other.active and rule.quarry(fight, other) is unit:
                return True
    return False
