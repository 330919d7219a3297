"""NC-71, NC-72: any missile can be rolled with, unless its warhead is heavy."""

from typing import Final

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.rules.classic.roll_with_impact import RollWithImpact


class RollUnlessHeavy(RollWithImpact):
    rule = "NC-71"

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        missile = attack.weapon.missile
        if missile is None:
            return super().refusal(fight, attack, order)
        return "there is no rolling with a heavy warhead (NC-72)" if missile.heavy else None


RULES: Final = (RollUnlessHeavy,)
