"""CA-7: a pilot ejects for an action. From a wreck, a character ejects on a piloting roll."""

from typing import Final

from tiltdodge.mecha.engine import damage, on_foot
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import NO_EJECTING
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit

EJECTION_ROLL: Final = Check("CA-7", "eject", "{unit}'s pilot tries to eject")


class Eject(Maneuver):
    syntax = ["eject", "bail out"]
    rule = "CA-7"
    banned_by = NO_EJECTING
    gives_way = True

    def offered(self, unit: Unit) -> bool:
        return unit.pilot_on_foot is not None

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if on_foot.has_seat(order.unit) else "{unit} has no ejection seat (CA-7)"

    def perform(self, fight: Fight, order: Order) -> None:
        fight.take_out(order.unit, "abandoned")
        order.unit.fate = "ejected"
        fight.tell("CA-7", "{unit}'s pilot ejects", order.unit)


class EjectionFromWreck(Rule):
    slot = "ejection"
    gives_way = True

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return unit.pilot_on_foot is not None

    def unit_destroyed(self, fight: Fight, unit: Unit, attack: Attack | None) -> None:
        if unit.pilot_on_foot is None or unit.fate:
            return
        if on_foot.can_eject(unit) and pilots(fight, EJECTION_ROLL, unit, 0):
            unit.fate = "ejected"
        else:
            damage.kill_pilot(fight, unit, "CA-7")


RULES: Final = (Eject, EjectionFromWreck)
