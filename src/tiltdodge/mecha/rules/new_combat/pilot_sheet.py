"""NC-1 to NC-8: everyone has two actions, and hand to hand is of no use in a piloted mecha."""

from typing import Final

from tiltdodge.mecha.engine.pilot import ATTACKS
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.classic.pilot_sheet import PilotSheet


class MechaPilotSheet(PilotSheet):
    def equip(self, unit: Unit) -> None:
        if not unit.pilot.spec.is_sheet:
            return
        unit.pilot.grant(ATTACKS, 2, "base", "NC-6")
        if unit.on_foot or "worn" in unit.traits:
            self.sheets.hand_to_hand(unit.pilot)
        self.sheets.mecha_training(unit)
        self.sheets.attributes(unit)


RULES: Final = (MechaPilotSheet,)
