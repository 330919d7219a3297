"""CL-7, CL-23: a dodge costs an action and must match the strike. A big volley cannot be dodged.

B6: or else, as in `new-combat`, each of its missiles takes a dodge and an action of its own.
"""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import pipeline, prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose
from tiltdodge.mecha.engine.conditions import NO_DODGE
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.pilot import DODGE

DODGE_ROLL: Final = Check("CL-7", "dodge", "{unit} dodges")


class Dodge(Defense):
    syntax = ["dodge", "dodge {count}"]
    rule = "CL-7"
    banned_by = NO_DODGE

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.check = DODGE_ROLL
        self.largest_volley = book.number("dodgeable_volley")
        self.one_by_one = book.text("larger_volleys") == "one by one"

    def too_large(self, attack: Attack) -> bool:
        return attack.incoming > self.largest_volley and attack.weapon.missile is not None

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if not self.too_large(attack):
            whole = order.count in (0, attack.incoming)
            return None if whole else "one dodge is made against the whole attack (CL-7)"
        if not self.one_by_one:
            return "a volley so large cannot be dodged (CL-23)"
        return "there are not so many missiles (B6)" if order.count > attack.incoming else None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        if not self.too_large(attack):
            return 1
        return order.count_or(max(1, min(attack.incoming, pipeline.spendable(fight, order.unit))))

    def hits_met(self, attack: Attack, order: Order) -> int:
        """For each action."""
        return 1 if self.too_large(attack) else int(attack.incoming)

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        return prospects.to_oppose(attack, DODGE, bonus_for(fight, order.unit, DODGE, attack))

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        bonus = bonus_for(fight, order.unit, DODGE, attack)
        if self.too_large(attack):
            attack.evade(oppose(fight, self.check, order.unit, attack, bonus, paid))
        elif oppose(fight, self.check, order.unit, attack, bonus):
            attack.miss()


RULES: Final = (Dodge,)
