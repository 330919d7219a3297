"""Habits for our own moves for characters."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.mecha.bots.habits import Habit
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import CLOSING, Move, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import REACH
from tiltdodge.mecha.rules.campaign import on_foot


class Rescue(Habit):
    """When it takes just one action, and the rescuer is sound enough to be worth riding in."""

    priority = 10
    reason = "a friend on foot is within reach"

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        super().__init__(move, unit, action_worth)
        self._all_aboard: i64 = -1
        """The fight's revision when no pilot was last found to be out."""

    def suits(self, fight: Fight) -> bool:
        unit = self.unit
        friends = [pilot for pilot in fight.pilots if pilot.side.backs(unit.side)]
        return not unit.on_foot and any(pilot.machine is not unit for pilot in friends)

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        if fight.revision == self._all_aboard:
            return False
        self._all_aboard = fight.revision
        for pilot in fight.pilots:
            if pilot.active:
                self._all_aboard = -1
            if known(pilot, unit.side) and unit.body.left * 2 >= unit.body.maximum:
                self.order.target = pilot
                self.order.heading = CLOSING if unit.distance_to(pilot) > REACH else 0
                if turns.refusal(fight, self.order) is None:
                    return True
        return False


HABITS: Final = {on_foot.PickUp: Rescue}
