"""MS-7, MS-8: withdrawing from a fight, and giving up."""

from typing import Final

from tiltdodge.core.game import SURRENDERED, WITHDRAWN
from tiltdodge.mecha.engine import movement
from tiltdodge.mecha.engine.conditions import THIS_FIGHT, Condition
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import OPENING, Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.ways_out import WITHDRAWING, at_way_out, has_way_out, tailed, trip_out


def _open_the_range(fight: Fight, order: Order) -> None:
    unit = order.unit
    nearest: Unit | None = None
    for other in fight.order:
        if other.side.opposes(unit.side) and known(other, unit.side):
            if nearest is None or unit.distance_to(other) < unit.distance_to(nearest):
                nearest = other
    if nearest is not None and unit.can_move():
        movement.move(fight, order, nearest, OPENING)
    elif unit.condition(WITHDRAWING) is not None:
        fight.tell("MS-7", "{unit} draws away", unit)


def _is_clear(fight: Fight, unit: Unit, begun_in: int) -> bool:
    field = fight.map
    return begun_in < fight.melee if field is None else at_way_out(fight, field, unit)


def _leave(fight: Fight, unit: Unit) -> None:
    if tailed(fight, unit):
        fight.tell("MS-7", "{unit} cannot get away with an enemy on its tail", unit)
    else:
        unit.end_condition(WITHDRAWING)
        fight.tell("MS-7", "{unit} has left the field", unit)
        fight.take_out(unit, WITHDRAWN)


class Withdraw(Maneuver):
    syntax = ["withdraw", "retreat", "flee"]
    rule = "MS-7"
    gives_way = True

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return unit.condition(WITHDRAWING) is not None

    def perform(self, fight: Fight, order: Order) -> None:
        unit = order.unit
        if not has_way_out(fight, unit):
            unit.end_condition(WITHDRAWING)
            fight.tell("MS-7", "{unit} has no way out, and may fight on", unit)
        elif unit.condition(WITHDRAWING) is None:
            fight.rules.wake(self)
            unit.add_condition(Condition(WITHDRAWING, THIS_FIGHT, fight.melee))
            fight.tell("MS-7", "{unit} begins to withdraw", unit)
        field = fight.map
        if field is None or unit.condition(WITHDRAWING) is None:
            _open_the_range(fight, order)
            return
        trip = None if at_way_out(fight, field, unit) else trip_out(fight, field, unit)
        if trip is not None:
            movement.travel(fight, unit, trip, False)
        if at_way_out(fight, field, unit):
            _leave(fight, unit)

    def melee_ends(self, fight: Fight) -> None:
        for unit in fight.order:
            begun = unit.condition(WITHDRAWING) if unit.active else None
            if begun is not None and not has_way_out(fight, unit):
                unit.remove_condition(begun)
                fight.tell("MS-7", "{unit} has no way out, and may fight on", unit)
            elif begun is not None and _is_clear(fight, unit, begun.amount):
                _leave(fight, unit)


class Stay(Maneuver):
    """Ruling: to call off a withdrawal costs nothing, and the next one starts afresh."""

    syntax = ["stay", "call off", "stop withdrawing"]
    rule = "MS-7"
    gives_way = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if order.unit.condition(WITHDRAWING) else "{unit} is not withdrawing (MS-7)"

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        order.unit.end_condition(WITHDRAWING)
        fight.tell("MS-7", "{unit} turns back to fight", order.unit)


class Surrender(Maneuver):
    syntax = ["surrender"]
    rule = "MS-8"
    gives_way = True

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        order.unit.end_condition(WITHDRAWING)
        fight.tell("MS-8", "{unit} surrenders", order.unit)
        fight.take_out(order.unit, SURRENDERED)


RULES: Final = (Withdraw, Stay, Surrender)
