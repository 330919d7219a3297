"""BF-3, BF-4: a move to a place, a unit or a zone, and a climb or a dive.

Ruling: a unit on a roof may climb down as part of any move. A fighter dives no lower than its own
height above whatever is beneath it.
"""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import movement
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order


class MoveTo(Maneuver):
    syntax = [
        "move to {place} [by {meters}]",
        "move {place}",
        "go to {place}",
        "fly to {place}",
        "walk to {place}",
    ]
    rule = "BF-3"
    on_a_map = True

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.only_moves = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return movement.refusal(order)

    def perform(self, fight: Fight, order: Order) -> None:
        field, unit = fight.map, order.unit
        assert field is not None and order.place is not None
        movement.travel(fight, unit, field.trip(unit, order.place, order.meters or unit.stride()))


class Climb(MoveTo):
    syntax = ["climb {rise}"]


class Dive(MoveTo):
    syntax = ["dive {drop}", "descend {drop}"]


RULES: Final = (MoveTo, Climb, Dive)
