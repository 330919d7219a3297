"""CL-9: some mecha dodge without spending an action."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.classic.dodge import Dodge


class Autododge(Dodge):
    syntax = ["autododge"]
    rule = "CL-9"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.check = Check("CL-9", "autododge", "{unit} autododges")
        self.one_by_one = False

    def suits(self, unit: Unit) -> bool:
        return unit.autododges

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0


RULES: Final = (Autododge,)
