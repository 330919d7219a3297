"""MF-23, MF-24: any hit can be rolled with, for free (C1, G6)."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.rules.classic.roll_with_impact import RollWithImpact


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
