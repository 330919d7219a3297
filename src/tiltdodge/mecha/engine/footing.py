"""Where on a map a unit can be put down: at the start, on arriving, or by the GM."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.battle_map import Map, off_the_map
from tiltdodge.mecha.engine.grids import first_of, pages_for
from tiltdodge.mecha.engine.places import LEVEL, Place

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.unit import Unit

_APART: Final = 40
"""The meters between units that are given one place, so that no small blast catches two."""


def altitude_at(field: Map, unit: Unit, place: Place) -> int:
    """For a unit that is put there. It stands on a roof only if it is given that altitude."""
    if not field.ground.holds(place.x, place.y):
        raise InputError(f"{unit.name} at {place.x}, {place.y} would be {off_the_map(field.spec)}")
    roof = field.ground.roof(place.x, place.y, field.ruin)
    altitude = _usual_altitude(field, unit) if place.altitude == LEVEL else place.altitude
    floor = 0 if roof is None else roof.height
    if roof is not None and altitude < floor:
        way = f" To stand on top, give it an altitude of {floor}." * (floor <= limits.MAP_METERS)
        raise InputError(f"{unit.name} at {place.x}, {place.y} would be inside {roof.name}.{way}")
    if altitude > floor and not field.flies(unit):
        raise InputError(f"{unit.name} cannot fly, so its altitude there must be {floor} (BF-5)")
    return altitude


def _usual_altitude(field: Map, unit: Unit) -> int:
    return field.cruise if unit.mode.fighter and unit.flies() and not field.in_space else 0


def stand_near(field: Map, unit: Unit, place: Place) -> None:
    """There, or else at the nearest spot that is open and that no friend has taken."""
    ground = field.ground
    altitude: i64 = _usual_altitude(field, unit) if place.altitude == LEVEL else place.altitude
    for ring in range(min(40, max(ground.width, ground.depth) // _APART) + 1):
        # Columns from the middle outward; of all but the outermost, only the two ends.
        for turn in range(2 * ring + 1):
            column = turn // 2 if turn % 2 == 0 else -(turn + 1) // 2
            whole = abs(column) == ring
            for step in range(2 * ring + 1 if whole else i64(2)):
                row = step - ring if whole else ring - 2 * ring * step
                x, y = place.x + column * _APART, place.y + row * _APART
                if _free(field, unit, x, y, altitude):
                    field.put(unit, x, y, altitude)
                    return
    field.put(unit, place.x, place.y, altitude_at(field, unit, place))


def _free(field: Map, unit: Unit, x: i64, y: i64, altitude: i64) -> bool:
    if not field.ground.holds(x, y) or _taken(field, unit, x, y, altitude):
        return False
    floor = field.ground.floor(x, y, field.ruin)
    return altitude == floor or (altitude > floor and field.flies(unit))


def _taken(field: Map, unit: Unit, x: i64, y: i64, altitude: i64) -> bool:
    for page in range(pages_for(len(field.units))):
        near = field.crowd.near(field.units, page, x, y, 0)
        while near:
            other = field.units[first_of(page, near)]
            near &= near - 1
            if other.position == x and other.north == y and other.altitude == altitude:
                # A hidden friend must displace no one, or the gap would give it away.
                if other.side.backs(unit.side) and (unit.hidden or not other.hidden):
                    if other is not unit and other.exists():
                        return True
    return False
