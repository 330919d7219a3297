"""MS-2: a unit drives along its route, a stride with each action."""

import re
from typing import Final

from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import movement
from tiltdodge.mecha.engine.conditions import NO_MOVING
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.shapes import whole
from tiltdodge.mecha.engine.tallies import PER_FIGHT, Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import pick

STOPS_MADE: Final = Tally("stops made on its route", PER_FIGHT)
SPACING: Final = 20
_NUMBER: Final = r"-?[0-9]{1,9}(?:\.[0-9]+)?"


def under_way(unit: Unit) -> bool:
    return len(unit.route) > 0 and unit.tallies[STOPS_MADE] < len(unit.route)


def _in_convoy(fight: Fight, unit: Unit) -> bool:
    return any(
        other is not unit and len(other.route) > 0 and other.route == unit.route
        for other in fight.order
    )


def place_of(fight: Fight, stop: str | float | tuple[float, float]) -> Place:
    """A zone or [x, y]; on the line, a position. A form gives the numbers as text."""
    field = fight.map
    if isinstance(stop, str):
        zone = fight.zone(stop)
        if field is not None and zone is not None:
            return field.heart(zone)
        stop = _figures(fight, stop)
    x, y = (stop, 0.0) if isinstance(stop, float) else stop
    if isinstance(stop, float) != (field is None) or not (abs(x) <= 1e9 and abs(y) <= 1e9):
        raise _no_stop(fight)
    place = Place(whole(x), whole(y))
    if field is not None and not field.ground.holds(place.x, place.y):
        raise InputError(f"{place.words()} is off the map")
    return place


def _figures(fight: Fight, text: str) -> float | tuple[float, float]:
    if re.sub(_NUMBER, "", text).strip("[](), m"):
        pick(text, fight.zones(), "zone")
    figures = [float(each) for each in re.findall(_NUMBER, text)]
    if len(figures) not in (1, 2):
        raise _no_stop(fight)
    return figures[0] if len(figures) == 1 else (figures[0], figures[1])


def _no_stop(fight: Fight) -> InputError:
    wanted = "a position in meters" if fight.map is None else "a zone, or [x, y]"
    return InputError(f"each stop must be {wanted}")


class Proceed(Maneuver):
    syntax = ["proceed", "follow route", "drive on"]
    rule = "MS-2"
    banned_by = NO_MOVING
    gives_way = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if not under_way(order.unit):
            return "{unit} has no route left to follow (MS-2)"
        return movement.refusal(order)

    def perform(self, fight: Fight, order: Order) -> None:
        unit, field = order.unit, fight.map
        stop = place_of(fight, unit.route[unit.tallies[STOPS_MADE]])
        if field is None:
            left = fight.space.head_for(unit, stop)
            text = "{unit} follows its route, " + ("{n} m from" if left else "to") + " a stop"
            fight.tell("MS-2", text, unit, n=left)
            made = left == 0
        else:
            # Each stops a little short by its own measure, so a convoy keeps in file.
            if _in_convoy(fight, unit):
                stop = Place(stop.x, stop.y, short=SPACING * (unit.id % 4))
            trip = field.trip(unit, stop, unit.stride())
            movement.travel(fight, unit, trip, False)
            # A stop that cannot be reached is made by getting as near as may be.
            made = trip.arrives or (trip.x == trip.route.x and trip.y == trip.route.y)
        if made:
            unit.tallies[STOPS_MADE] += 1


RULES: Final = (Proceed,)
