"""CL-8: blows and blades can be parried, and for free by the trained."""

from typing import Final

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose
from tiltdodge.mecha.engine.conditions import NO_PARRY
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.pilot import PARRY

PARRY_ROLL: Final = Check("CL-8", "parry", "{unit} parries")


class Parry(Defense):
    syntax = ["parry"]
    rule = "CL-8"
    banned_by = NO_PARRY

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if not attack.weapon.melee:
            return "only blows and blades can be parried (CL-8)"
        unit = order.unit
        # A sheet that lists only a main body does not say that there are no arms.
        if unit.on_foot or len(unit.parts) == 1 or any(arm.left > 0 for arm in unit.arms):
            return None
        return "{unit} has no arm to parry with (CL-8)"

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0 if order.unit.pilot.trained else 1

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        if oppose(
            fight, PARRY_ROLL, order.unit, attack, bonus_for(fight, order.unit, PARRY, attack)
        ):
            attack.destroy(attack.incoming)


RULES: Final = (Parry,)
