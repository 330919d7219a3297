"""CL-26: arms can cover the main body against missiles.

Ruling: it is free and needs no roll, may follow a failed dodge, and what the arms cannot hold
reaches the main body.
"""

from typing import Final

from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_HANDS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import BLOCK, Defense, Order
from tiltdodge.mecha.engine.unit import Unit


class Cover(Defense):
    syntax = ["cover"]
    rule = "CL-26"
    stage = BLOCK
    banned_by = NO_HANDS

    def suits(self, unit: Unit) -> bool:
        return len(unit.arms) > 0

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.weapon.missile is None or attack.blocked > 0:
            return "arms cover only against missiles that have not been parried (CL-26)"
        return None if order.unit.can_raise_arms() else "{unit} has no arm to raise (CL-26)"

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        fight.tell("CL-26", "{unit} covers its main body with its arms", order.unit)
        attack.divert(attack.incoming, self, None)

    def absorb(self, fight: Fight, attack: Attack, amount: int) -> int:
        return damage.soak(fight, attack, attack.target.arms, amount)


RULES: Final = (Cover,)
