"""MF-20 to MF-22, MF-26, MF-27: any attack can be parried onto a barrier, a shield or an arm.

C10: a barrier is used only when it is named, and is back at full strength each melee.
"""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose
from tiltdodge.mecha.engine.conditions import NO_HANDS, NO_PARRY
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.pilot import PARRY
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.frontiers.dodge import ALL_TRIED

PARRY_ROLL: Final = Check("MF-20", "parry", "{unit} parries")


class Parry(Defense):
    syntax = ["parry [with {guard}]"]
    offers = ["guard"]
    rule = "MF-20"
    banned_by = NO_PARRY
    repeatable = True

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.actions = book.number("parry_cost")

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return len(unit.barriers) > 0

    def suits(self, unit: Unit) -> bool:
        return len(unit.barriers + unit.shields + unit.arms) > 0

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.untried == 0:
            return ALL_TRIED
        unit, guard = order.unit, order.guard or _usual_guard(order.unit)
        if guard is None or guard.left == 0:
            return "{unit} has nothing left to parry with (MF-20, MF-27)"
        if guard.role in ("barrier", "shield"):
            return None
        if guard.role != "arm":
            return "a parry is made with a barrier, a shield or an arm (MF-20)"
        if _strongest(unit.shields) is not None:
            return "an arm parries only when there is no shield (MF-22)"
        if not unit.can_raise_arms() or unit.bans & NO_HANDS:
            return "{unit} has no arm to raise (MF-22, C10)"
        return None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return self.actions

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        unit = order.unit
        tried, attack.untried = attack.untried, 0
        if oppose(fight, PARRY_ROLL, unit, attack, bonus_for(fight, unit, PARRY, attack)):
            attack.divert(tried, self, order.guard or _usual_guard(unit))

    def absorb(self, fight: Fight, attack: Attack, amount: int) -> int:
        guard, unit = attack.guard, attack.target
        assert guard is not None
        amount = damage.soak_one(fight, attack, guard, amount)
        if guard.role == "barrier":
            return damage.soak(fight, attack, unit.shields, amount)
        return amount

    def melee_begins(self, fight: Fight) -> None:
        for unit in fight.order:
            for barrier in unit.barriers:
                if barrier.left < barrier.maximum:
                    barrier.left = barrier.maximum
                    fight.tell("MF-26", "{unit}'s {what} is restored", unit, what=barrier.name)


def _usual_guard(unit: Unit) -> Part | None:
    return _strongest(unit.shields) or _strongest(unit.arms)


def _strongest(parts: list[Part]) -> Part | None:
    best: Part | None = None
    for part in parts:
        if part.left > 0 and (best is None or part.left > best.left):
            best = part
    return best


RULES: Final = (Parry,)
