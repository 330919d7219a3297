"""CL-19: a flyer may tilt away from one shot or missile for free, but spoils its next strike."""

from typing import Final

from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import NEXT_STRIKE, NO_DODGE, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.unit import Unit

TILT_ROLL: Final = Check("CL-19", "tilt", "{unit} tilts")
TILTED: Final = Condition(Effect("tilted", "CL-19", {"strike": -2}), NEXT_STRIKE)


class TiltDodge(Defense):
    syntax = ["tilt [dodge]"]
    rule = "CL-19"
    banned_by = NO_DODGE

    def suits(self, unit: Unit) -> bool:
        return unit.can_fly()

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if not order.unit.flies():
            return "only a flyer can tilt (CL-19)"
        return "a blow or a blade cannot be tilted (CL-19)" if attack.weapon.melee else None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 0

    def modifier(self, attack: Attack) -> int:
        return -35

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        return prospects.to_pilot(fight, order.unit, self.modifier(attack))

    def hits_met(self, attack: Attack, order: Order) -> int:
        return 1

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        if pilots(fight, TILT_ROLL, order.unit, self.modifier(attack)):
            attack.evade(self.hits_met(attack, order))
        spoil_aim(order.unit, TILTED)


def spoil_aim(unit: Unit, tilted: Condition) -> None:
    """Ruling: the penalty follows any try, and several tries do not add up."""
    if unit.condition(tilted.effect) is None:
        unit.add_condition(tilted)


RULES: Final = (TiltDodge,)
