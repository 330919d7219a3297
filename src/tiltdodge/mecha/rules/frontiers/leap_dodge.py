"""MF-17 to MF-19: some fighters dodge for free, with only the airframe's own bonus (C8)."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, add_circumstances, oppose
from tiltdodge.mecha.engine.conditions import NO_DODGE, NO_LEAPING
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.pilot import DODGE
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.frontiers.dodge import ALL_TRIED

LEAP_ROLL: Final = Check("MF-18", "leap", "{unit} makes a leap dodge")


def leap_bonus(fight: Fight, unit: Unit) -> Bonus:
    bonus = fight.bonus()
    bonus.add(unit.leap, "airframe", "MF-19")
    return bonus


class LeapDodge(Defense):
    syntax = ["leap [dodge]"]
    rule = "MF-18"
    banned_by = NO_DODGE | NO_LEAPING
    repeatable = True

    def suits(self, unit: Unit) -> bool:
        return "leap dodge" in unit.traits

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        return ALL_TRIED if attack.untried == 0 else None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        tried, attack.untried = attack.untried, 0
        bonus = leap_bonus(fight, order.unit)
        add_circumstances(fight, order.unit, DODGE, bonus, attack)
        if oppose(fight, LEAP_ROLL, order.unit, attack, bonus):
            attack.evade(tried)


RULES: Final = (LeapDodge,)
