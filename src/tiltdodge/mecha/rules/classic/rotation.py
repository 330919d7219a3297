"""CL-2: one action each, in order of initiative, until all are spent."""

from typing import Final

from tiltdodge.mecha.engine.conditions import Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.rule import Sequence
from tiltdodge.mecha.engine.unit import Unit

HOLDING: Final = Effect("holding", "CL-2")


class Rotation(Sequence):
    def deal_actions(self, fight: Fight, unit: Unit) -> None:
        unit.actions = max(0, unit.attacks() - unit.borrowed)
        unit.borrowed = 0

    def next_turn(self, fight: Fight) -> Unit | None:
        order, at = fight.order, fight.cursor
        for _step in range(len(order)):
            at += 1
            if at >= len(order):
                at = 0
            unit = order[at]
            if unit.actions > 0 and unit.condition(HOLDING) is None:
                fight.cursor = at
                return unit
        return None


class Pass(Maneuver):
    """Ruling: passing spends the action, or a melee might never end."""

    syntax = ["pass"]
    rule = "CL-2"

    def perform(self, fight: Fight, order: Order) -> None:
        if fight.log is not None:
            fight.tell("CL-2", "{unit} passes", order.unit)


class Hold(Maneuver):
    """Ruling: a unit may give up its turns for the melee, and keep its actions for defense."""

    syntax = ["hold"]
    rule = "CL-2"

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        order.unit.renew_condition(Condition(HOLDING, fight.melee))
        fight.turn_over = True
        if fight.log is not None:
            fight.tell("CL-2", "{unit} keeps its actions for defense", order.unit)


RULES: Final = (Rotation, Pass, Hold)
