"""PC-45 to PC-50, PC-109 to PC-112: dodging guided volleys, unguided volleys and bursts."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack, rounded
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose, shortfall
from tiltdodge.mecha.engine.conditions import NO_DODGE
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.pilot import DODGE

FREELY_DODGED: Final = 3


def guided(attack: Attack) -> bool:
    return attack.weapon.missile is not None and attack.weapon.missile.guided


class Dodge(Defense):
    """A15: there is one dodge for a volley, and the missiles that it is not made against hit."""

    syntax = ["dodge [{count}]"]
    rule = "PC-47"
    banned_by = NO_DODGE

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.check = Check("CL-7", "dodge", "{unit} dodges")
        partial = book.text("partial_burst_dodge")
        self.partial_on_foot = partial != "none"
        self.partial_in_mecha = partial == "all"
        self.unguided_percent = next(book.rows("unguided_volleys")).number("percent_per_point")

    def most(self, attack: Attack) -> int:
        if attack.incoming > FREELY_DODGED and guided(attack):
            if not (attack.target.flies() or attack.target.jumps()):
                return FREELY_DODGED
        return attack.incoming

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if order.count_or(1) > self.most(attack):
            return (
                "{unit} cannot dodge so many: past three it must pay, and be aloft (PC-46, PC-49)"
            )
        return None

    def bonus(self, fight: Fight, attack: Attack, order: Order) -> Bonus:
        bonus = bonus_for(fight, order.unit, DODGE, attack)
        if attack.incoming > FREELY_DODGED and guided(attack):
            beyond = max(0, self.hits_met(attack, order) - FREELY_DODGED)
            bonus.add(-(2 * beyond), "large volley", "PC-48")
        return bonus

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        """A dodge that only partly succeeds is not counted on."""
        return prospects.to_oppose(attack, DODGE, self.bonus(fight, attack, order))

    def hits_met(self, attack: Attack, order: Order) -> int:
        return order.count_or(self.most(attack))

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        unit, tried = order.unit, self.hits_met(attack, order)
        bonus = self.bonus(fight, attack, order)
        if attack.weapon.missile is not None and not guided(attack):
            short = shortfall(fight, self.check, unit, attack, bonus)
            hits = rounded(tried * short * self.unguided_percent, 100)
            attack.evade(tried if short <= 0 else tried - max(1, min(tried, hits)))
        elif self._may_be_partial(attack):
            short = shortfall(fight, self.check, unit, attack, bonus)
            if short <= 0:
                attack.miss()
            elif short < 10:
                attack.scale(short, 10, "partly dodged", "PC-110")
        elif oppose(fight, self.check, unit, attack, bonus):
            attack.evade(tried)

    def _may_be_partial(self, attack: Attack) -> bool:
        """A3: not on top of a spray's shares."""
        allowed = self.partial_on_foot if attack.target.on_foot else self.partial_in_mecha
        return allowed and attack.burst.name != "" and not attack.shared


RULES: Final = (Dodge,)
