"""Habits for our own moves for characters."""

from typing import Final

from tiltdodge.mecha.bots.habits import Habit
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import CLOSING, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import REACH
from tiltdodge.mecha.rules.campaign import on_foot


class Rescue(Habit):
    """When it takes just one action, and the rescuer is sound enough to be worth riding in."""

    priority = 10
    reason = "a friend on foot is within reach"

    def suits(self, fight: Fight) -> bool:
        unit = self.unit
        friends = [pilot for pilot in fight.pilots if pilot.side.backs(unit.side)]
        return not unit.on_foot and any(pilot.machine is not unit for pilot in friends)

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        for pilot in fight.pilots:
            if known(pilot, unit.side) and unit.body.left * 2 >= unit.body.maximum:
                self.order.target = pilot
                self.order.heading = CLOSING if unit.distance_to(pilot) > REACH else 0
                if turns.refusal(fight, self.order) is None:
                    return True
        return False


HABITS: Final = {on_foot.PickUp: Rescue}
