"""G14: a unit closes or opens the range as part of an action."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tiltdodge.mecha.engine import fog
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, CLOSING, TO_A_PLACE, Order
from tiltdodge.mecha.engine.travel import Trip

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit


def refusal(order: Order) -> str | None:
    place = order.place
    if place is not None and (reason := order.unit.space.refusal(order.unit, place)):
        return reason
    if not order.unit.can_move():
        return "{unit} cannot move (G14)"
    if order.meters > 0 and order.meters > order.unit.stride():
        return "{unit} can move at most {stride} m with one action (G14)"
    return None


def range_of(order: Order, target: Unit) -> i64:
    """As the GM states it, or else as it will be after the move that goes with the order."""
    if order.range != ACTUAL_RANGE:
        return order.range
    if order.heading == 0:
        return order.unit.distance_to(target)
    return order.unit.space.distance_after(order, target, order.heading)


def travel(fight: Fight, unit: Unit, trip: Trip, named: bool = True) -> None:
    """BF-3: on a map. If its place was `named`, the log says when it gets only part of the way."""
    field = fight.map
    assert field is not None
    fog.shift(fight, field, unit, trip.x, trip.y, trip.altitude)
    if fight.log is not None:
        way = "{unit} gets as far as" if named and not trip.arrives else "{unit} moves to"
        fight.tell("BF-3", way + " {what}", unit, what=field.where(unit))


def move(fight: Fight, order: Order, target: Unit, heading: i64) -> None:
    unit, field = order.unit, fight.map
    if field is not None:
        travel(fight, unit, field.trip_of(order, target, heading), heading == TO_A_PLACE)
        return
    fight.space.move(order, target, heading)
    way = "{unit} closes to {n} m of" if heading == CLOSING else "{unit} opens to {n} m from"
    if fight.log is not None:
        fight.tell("G14", way + " {target}", unit, target, n=unit.distance_to(target))
