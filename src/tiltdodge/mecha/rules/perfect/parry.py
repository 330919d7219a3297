"""PC-95 to PC-97: a close parry lets some of a mecha's blow through, and more of a blade."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import OUTRIGHT, Check, bonus_for, shortfall
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.pilot import PARRY
from tiltdodge.mecha.rules.classic.parry import Parry
from tiltdodge.mecha.rules.perfect.physical_combat import Sizes

PARRY_ROLL: Final = Check("PC-95", "parry", "{unit} parries")
WIDEST: Final = 30


class LeakyParry(Parry):
    rule = "PC-95"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.sizes = book.parsed(Sizes)
        rows = book.spans("parry_damage", -WIDEST, WIDEST)
        self.blow = [row.number("blow") for row in rows]
        self.blade = [row.number("blade") for row in rows]

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        if attack.unit.on_foot and order.unit.on_foot:
            super().resolve(fight, attack, order, paid)
            return
        bonus = bonus_for(fight, order.unit, PARRY, attack)
        bonus.add(self.sizes.modifier(self.sizes.parry, attack), "size", "PC-91")
        lead = -shortfall(fight, PARRY_ROLL, order.unit, attack, bonus)
        shares = self.blow if attack.weapon.blunt else self.blade
        percent = shares[WIDEST + max(-WIDEST, min(WIDEST, lead))]
        if abs(lead) == OUTRIGHT:
            percent = 0 if lead > 0 else 100
        if percent == 0:
            attack.destroy(attack.incoming)
        elif percent != 100:
            attack.scale(percent, 100, "parried", "PC-95")


RULES: Final = (LeakyParry,)
