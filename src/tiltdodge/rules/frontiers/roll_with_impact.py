"""MF-23, MF-24: any hit can be rolled with, for free (C1, G6)."""

from typing import Final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Order
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.rules.classic.roll_with_impact import RollWithImpact


class RollWithAnything(RollWithImpact):
    rule = "MF-23"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.actions = book.number("roll_cost")

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        return None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return self.actions


RULES: Final = (RollWithAnything,)
