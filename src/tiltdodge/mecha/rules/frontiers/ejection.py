"""MF-49 to MF-51: a pilot ejects with a leap dodge against the killing strike, or dies (C6)."""

from typing import Final

from tiltdodge.dice.notation import dice_of
from tiltdodge.mecha.engine import damage, pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, oppose
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.on_foot import can_eject
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.frontiers.leap_dodge import leap_bonus

EJECTION_ROLL: Final = Check("MF-49", "eject", "{unit}'s pilot tries to eject")


class Ejection(Rule):
    slot = "ejection"

    def unit_destroyed(self, fight: Fight, unit: Unit, attack: Attack | None) -> None:
        if unit.fate:
            return
        if not can_eject(unit):
            damage.kill_pilot(fight, unit, "MF-51")
            return
        # Ruling: with no killing strike, the roll is as for a fall.
        blow = attack or pipeline.impact(fight, unit, "the wreck", dice_of("0"))
        if oppose(fight, EJECTION_ROLL, unit, blow, leap_bonus(fight, unit)):
            unit.fate = "ejected"
        else:
            damage.kill_pilot(fight, unit, "MF-50")


RULES: Final = (Ejection,)
