"""G14: a unit closes or opens the range as part of an action."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, CLOSING, Order

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit


def refusal(order: Order) -> str | None:
    stride = order.unit.stride()
    if stride == 0:
        return "{unit} cannot move (G14)"
    if order.meters > stride:
        return "{unit} can move at most {stride} m with one action (G14)"
    return None


def range_of(order: Order, target: Unit) -> i64:
    """As the GM states it, or else as it will be after the move that goes with the order."""
    if order.range != ACTUAL_RANGE:
        return order.range
    if order.heading == 0:
        return order.unit.distance_to(target)
    return order.unit.space.distance_after(order, target, order.heading)


def move(fight: Fight, order: Order, target: Unit, heading: i64) -> None:
    unit = order.unit
    fight.space.move(order, target, heading)
    way = "{unit} closes to {n} m of" if heading == CLOSING else "{unit} opens to {n} m from"
    if fight.log is not None:
        fight.tell("G14", way + " {target}", unit, target, n=unit.distance_to(target))
