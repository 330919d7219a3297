"""Habits for the moves of `airframe`. They go only by the faults that a pilot knows of."""

from typing import Final

from tiltdodge.mecha.bots.habits import Habit
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import computer, escape, fire, systems
from tiltdodge.mecha.rules.airframe.faults import at_risk


class MendAtOnce(Habit):
    """The move is legal only when it is needed."""

    cues = [computer.DOWN, fire.IN_COCKPIT, fire.NOTICED, systems.NO_AIR]
    priority = 2
    reason = "the fault cannot wait"

    def suits(self, fight: Fight) -> bool:
        return at_risk(self.unit)

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        return len(self.unit.conditions) > 0


class EjectBeforePassingOut(MendAtOnce):
    priority = 1
    reason = "its pilot is about to pass out"

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        for condition in self.unit.conditions:
            name = condition.effect.name
            if condition.amount == 1 and name in (fire.IN_COCKPIT.name, systems.NO_AIR.name):
                return True
        return False


HABITS: Final = {
    computer.Reboot: MendAtOnce,
    fire.Extinguish: MendAtOnce,
    escape.Eject: EjectBeforePassingOut,
}
