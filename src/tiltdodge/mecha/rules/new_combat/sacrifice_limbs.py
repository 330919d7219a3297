"""NC-57 to NC-60: the arms take missile after missile, until nothing is left of them (B13).

Ruling: damage to the pool sets off no criticals.
"""

from typing import Final

from tiltdodge.dice import exact
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_HANDS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import BLOCK, Defense, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.new_combat.critical_table import disabled


class SacrificeLimbs(Defense):
    syntax = ["sacrifice [limbs]"]
    rule = "NC-57"
    stage = BLOCK
    banned_by = NO_HANDS

    def suits(self, unit: Unit) -> bool:
        return len(unit.arms) > 0

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        unit = order.unit
        if attack.weapon.missile is None or attack.incoming == 0 or attack.blocked > 0:
            return "limbs are sacrificed only to missiles (NC-57)"
        if not unit.can_raise_arms() or all(
            arm.left == 0 or disabled(unit, arm) for arm in unit.arms
        ):
            return "{unit} has no arm to raise (B13)"
        return None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        unit = order.unit
        pool = [part for part in unit.arms_inward if part.left > 0]
        if fight.log is not None:
            fight.tell("NC-57", "{unit} holds its arms before the missiles", unit)
        attack.block = self
        loop = exact.loop_begins(fight.roller, unit.id)
        while attack.incoming > 0 and pool:
            exact.loop_turns(fight.roller, loop, len(pool))
            attack.destroy(1)
            amount = damage.roll_damage(fight, attack, 1)
            attack.weapon.dealt += amount
            while amount > 0 and pool:
                share = amount if len(pool) == 1 else min(amount, pool[0].left)
                damage.wound(fight, unit, pool[0], share, attack)
                amount -= share
                if pool[0].left == 0:
                    pool = [part for part in pool if part.left > 0]
        attack.rolled = 0


RULES: Final = (SacrificeLimbs,)
