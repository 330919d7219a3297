"""AF-14, AF-15: the backups take over; once they fail too, control is 15% harder each round."""

from typing import Final

from tiltdodge.mecha.engine.checks import Check, bonus_for, percentile
from tiltdodge.mecha.engine.conditions import Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.pilot import PILOTING
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put, suffer

ON_BACKUPS: Final = Effect("on backup hydraulics", "AF-14")
NO_HYDRAULICS: Final = Effect("hydraulics out", "AF-15")
"""Its amount is the penalty to the next check."""
CONTROL_ROLL: Final = Check("AF-15", "control", "{unit} fights for control without hydraulics")
WORSENING: Final = 15


class Hydraulics(Fault):
    results = ["hydraulics"]

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        if has(unit, ON_BACKUPS):
            unit.end_condition(ON_BACKUPS)
            suffer(fight, unit, NO_HYDRAULICS, "{unit}'s backup hydraulics fail too")
        elif not has(unit, NO_HYDRAULICS):
            suffer(fight, unit, ON_BACKUPS, "{unit}'s hydraulics fail, and the backups take over")

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        wrecks.ground(fight, unit, NO_HYDRAULICS)

    def round_begins(self, fight: Fight, unit: Unit) -> None:
        fault = unit.condition(NO_HYDRAULICS)
        if fault is None:
            return
        put(unit, NO_HYDRAULICS, fault.amount + WORSENING)
        chance = bonus_for(fight, unit, PILOTING)
        chance.add(-fault.amount, "no hydraulics", "AF-15")
        if chance.total <= 0:
            fight.tell("AF-15", "{unit} no longer answers its controls", unit)
            wrecks.lose_control(fight, unit, "AF-15")
        elif not percentile(fight, CONTROL_ROLL, unit, chance):
            wrecks.lose_round(fight, unit, "AF-15")


RULES: Final = (Hydraulics,)
