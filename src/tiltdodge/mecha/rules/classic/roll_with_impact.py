"""CL-10: rolling with an impact halves it, for an action."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose
from tiltdodge.mecha.engine.conditions import NO_ROLL
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import BRACE, Defense, Order
from tiltdodge.mecha.engine.pilot import ROLL
from tiltdodge.mecha.engine.unit import Unit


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

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        return prospects.to_oppose(attack, ROLL, bonus_for(fight, order.unit, ROLL, attack)) // 2

    def hits_met(self, attack: Attack, order: Order) -> int:
        return attack.incoming + attack.blocked

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        if oppose(
            fight, self.check, order.unit, attack, bonus_for(fight, order.unit, ROLL, attack)
        ):
            attack.scale(1, 2, "rolled with", self.rule_id)


RULES: Final = (RollWithImpact,)
