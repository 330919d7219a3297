"""CL-10: rolling with an impact halves it, for an action."""

from typing import Final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.checks import Check, bonus_for, oppose
from tiltdodge.combat.conditions import NO_ROLL
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import BRACE, Defense, Order
from tiltdodge.combat.pilot import ROLL
from tiltdodge.combat.unit import Unit
from tiltdodge.core.rulebook import Rulebook


class RollWithImpact(Defense):
    syntax = ["roll", "roll with impact", "roll with punch"]
    rule = "CL-10"
    stage = BRACE
    banned_by = NO_ROLL

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.check = Check(self.rule, "roll", "{unit} rolls with the impact")

    def suits(self, unit: Unit) -> bool:
        return "cannot roll" not in unit.traits

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        missile = attack.weapon.missile
        if attack.weapon.blunt or (missile is not None and not missile.plasma):
            return None
        return "there is no rolling with bullets, beams, blades or plasma (CL-10)"

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        if oppose(fight, self.check, order.unit, attack, bonus_for(fight, order.unit, ROLL)):
            attack.scale(1, 2, "rolled with", self.rule_id)


RULES: Final = (RollWithImpact,)
