"""CL-7, CL-23: a dodge costs an action and must match the strike. A big volley cannot be dodged."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose
from tiltdodge.mecha.engine.conditions import NO_DODGE
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.pilot import DODGE

DODGE_ROLL: Final = Check("CL-7", "dodge", "{unit} dodges")


class Dodge(Defense):
    syntax = ["dodge"]
    rule = "CL-7"
    banned_by = NO_DODGE

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.check = DODGE_ROLL
        self.largest_volley = book.number("dodgeable_volley")

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.weapon.missile is not None and attack.incoming > self.largest_volley:
            return "a volley so large cannot be dodged (CL-23)"
        return None

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        return prospects.to_oppose(attack, DODGE, bonus_for(fight, order.unit, DODGE, attack))

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        if oppose(
            fight, self.check, order.unit, attack, bonus_for(fight, order.unit, DODGE, attack)
        ):
            attack.miss()


RULES: Final = (Dodge,)
