"""Habits for the moves of `airframe`. They go only by the faults that a pilot knows of."""

from typing import Final

from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Order
from tiltdodge.combat.unit import Unit
from tiltdodge.rules.airframe import computer, escape, fire, systems
from tiltdodge.rules.airframe.faults import at_risk
from tiltdodge.tactics.habits import Habit


class MendAtOnce(Habit):
    """The move is legal only when it is needed."""

    priority = 2

    def suits(self, fight: Fight) -> bool:
        return at_risk(self.unit)

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        return len(self.unit.conditions) > 0


class EjectBeforePassingOut(MendAtOnce):
    priority = 1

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
