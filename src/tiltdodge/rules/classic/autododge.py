"""CL-9: some mecha dodge without spending an action."""

from typing import Final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.checks import Check
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Order
from tiltdodge.combat.unit import Unit
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.rules.classic.dodge import Dodge


class Autododge(Dodge):
    syntax = ["autododge"]
    rule = "CL-9"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.check = Check("CL-9", "autododge", "{unit} autododges")

    def suits(self, unit: Unit) -> bool:
        return unit.autododges

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0


RULES: Final = (Autododge,)
