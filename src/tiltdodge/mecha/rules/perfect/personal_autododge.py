"""PC-98 to PC-100: a person on foot autododges at -4, -8, -12, afresh in every module."""

from typing import Final

from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.perfect.autododge import ATTEMPTS, DecayingDodge


class PersonalAutododge(DecayingDodge):
    slot = "personal autododge"
    rule = "PC-99"

    def suits(self, unit: Unit) -> bool:
        return unit.on_foot and not unit.autododges

    def penalty(self, earlier_attempts: int) -> int:
        return -4 * (earlier_attempts + 1)

    def module_begins(self, fight: Fight) -> None:
        for unit in fight.order:
            if self.suits(unit):
                unit.tallies[ATTEMPTS] = 0


RULES: Final = (PersonalAutododge,)
