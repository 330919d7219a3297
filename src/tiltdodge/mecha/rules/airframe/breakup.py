"""AF-5: the craft comes apart, and its pilot has a 45% chance to eject."""

from typing import Final

from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.checks import Check, percentile
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.on_foot import can_eject
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.faults import Fault

EJECTION_ROLL: Final = Check("AF-5", "eject", "{unit}'s pilot tries to eject")


class Breakup(Fault):
    results = ["breakup"]

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        fight.tell("AF-5", "{unit} breaks up", unit)
        chance = fight.bonus()
        chance.add(45, "breakup", "AF-5")
        if not can_eject(unit):
            wrecks.jump(fight, unit)
        elif percentile(fight, EJECTION_ROLL, unit, chance):
            unit.fate = "ejected"
        else:
            damage.kill_pilot(fight, unit, "AF-5")
        wrecks.wreck(fight, unit)


RULES: Final = (Breakup,)
