"""Moves that are made at arm's length. As with an attack, a unit may close as it makes one."""

from tiltdodge.mecha.engine import movement
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import OPENING, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import REACH


def refusal(order: Order) -> str | None:
    target = order.target
    assert target is not None
    if order.heading == OPENING or (order.heading and order.unit.distance_to(target) <= REACH):
        return "{unit} has no need to move for that (G14)"
    reason = movement.refusal(order) if order.heading else None
    if reason is None and movement.range_of(order, target) > REACH:
        return "{target} is {distance} m away, and a machine can reach only 15 m (G14)"
    return reason


def approach(fight: Fight, order: Order) -> Unit:
    """Make the move that goes with the order, if any. Returns its target."""
    target = order.target
    assert target is not None
    if order.heading:
        movement.move(fight, order, target, order.heading)
    return target
