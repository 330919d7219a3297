"""G14: closing or opening the range, as an action of its own."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import movement
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import CLOSING, OPENING, Maneuver, Order


class Close(Maneuver):
    syntax = ["close on {target} [by {meters}]", "close [with] {target} [by {meters}]"]
    rule = "G14"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.only_moves = True

    def heading(self) -> int:
        return CLOSING

    def changes_nothing(self, order: Order) -> bool:
        assert order.target is not None
        return self.heading() == CLOSING and order.unit.distance_to(order.target) == 0

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return movement.refusal(order)

    def perform(self, fight: Fight, order: Order) -> None:
        assert order.target is not None
        movement.move(fight, order, order.target, self.heading())


class Open(Close):
    syntax = ["open from {target} [by {meters}]", "open {target} [by {meters}]"]

    def heading(self) -> int:
        return OPENING


RULES: Final = (Close, Open)
