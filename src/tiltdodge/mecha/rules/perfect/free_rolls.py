"""PC-87 to PC-89: one roll with an impact is free in each half of a melee."""

from typing import Final

from tiltdodge.core.events import OWN_SIDE
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tallies import Tally
from tiltdodge.mecha.rules.classic.roll_with_impact import RollWithImpact

SPENT_IN: Final = Tally("half in which the free roll was spent")


def _half(fight: Fight) -> int:
    return 1 if fight.module <= (fight.rules.sequence.modules + 1) // 2 else 2


class FreeRoll(RollWithImpact):
    """A25: "roll paying" spends an attack, and keeps the free roll for later."""

    syntax = ["roll [{paying|}]", "roll with impact", "roll with punch"]
    offers = ["paying|"]
    rule = "PC-87"

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if order.choice and order.unit.tallies[SPENT_IN] == _half(fight):
            return "{unit} has no free roll left to keep (PC-88)"
        return super().refusal(fight, attack, order)

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 1 if order.choice or order.unit.tallies[SPENT_IN] == _half(fight) else 0

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        super().resolve(fight, attack, order, paid)
        if paid == 0:
            order.unit.tallies[SPENT_IN] = _half(fight)
            text = "That was {unit}'s free roll; another in this half of the melee costs an attack"
            fight.tell("PC-88", text, order.unit, audience=OWN_SIDE)


RULES: Final = (FreeRoll,)
