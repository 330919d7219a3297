"""MF-15, MF-16, MF-44: a dodge costs an action, and so does each missile of a volley (C3)."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import pipeline, prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose
from tiltdodge.mecha.engine.conditions import NO_DODGE
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.pilot import DODGE
from tiltdodge.mecha.engine.tallies import Tally

DODGE_ROLL: Final = Check("MF-15", "dodge", "{unit} dodges")
MISSILES_DODGED: Final = Tally("missiles dodged")
ALL_TRIED: Final = "all of the attack has already met a dodge or a parry (G12, C3)"


class Dodge(Defense):
    syntax = ["dodge [{count}]"]
    rule = "MF-15"
    banned_by = NO_DODGE
    repeatable = True

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.per_missile = book.text("volley_dodge") == "per missile"

    def most(self, fight: Fight, attack: Attack) -> int:
        """How much of the attack the target could try to dodge."""
        unit = attack.target
        if attack.weapon.missile is None:
            return attack.untried
        most = min(attack.untried, unit.attacks() - unit.tallies[MISSILES_DODGED])
        return min(most, max(1, pipeline.spendable(fight, unit))) if self.per_missile else most

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.untried == 0:
            return ALL_TRIED
        if order.count_or(1) > self.most(fight, attack):
            return "{unit} cannot dodge so many: one missile for each of its actions (MF-44)"
        return None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        if self.per_missile:
            return order.count_or(self.most(fight, attack))
        return 1

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        return prospects.to_oppose(attack, DODGE, bonus_for(fight, order.unit, DODGE, attack))

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        unit = order.unit
        tried = i64(paid) if self.per_missile else order.count_or(self.most(fight, attack))
        if attack.weapon.missile is not None:
            unit.tallies[MISSILES_DODGED] += tried
        attack.untried -= tried
        passed = oppose(
            fight, DODGE_ROLL, unit, attack, bonus_for(fight, unit, DODGE, attack), paid
        )
        attack.evade(passed if self.per_missile else passed * tried)


RULES: Final = (Dodge,)
