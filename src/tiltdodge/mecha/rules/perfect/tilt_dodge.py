"""PC-12: a tilt is harder against a better strike. The procedure is lost; ours is in a table."""

from typing import Final

from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import NEXT_STRIKE, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.rules.classic.tilt_dodge import TiltDodge, spoil_aim

TILT_ROLL: Final = Check("PC-12", "tilt", "{unit} tilts")
HIGHEST_STRIKE: Final = 40


class Band:
    def __init__(self, row: Cells) -> None:
        self.penalty = row.number("penalty")
        self.per_point = row.number("per_point", 0)
        self.missiles = row.number("missiles")
        aim = Effect("tilted", "PC-12", {"strike": row.number("next_strike", 0)})
        self.tilted = Condition(aim, NEXT_STRIKE)


class GradedTilt(TiltDodge):
    rule = "PC-12"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.bands = [Band(row) for row in book.spans("tilt_dodge", 1, HIGHEST_STRIKE)]

    def band(self, attack: Attack) -> Band:
        return self.bands[max(1, min(attack.total, HIGHEST_STRIKE)) - 1]

    def modifier(self, attack: Attack) -> int:
        band = self.band(attack)
        return -band.penalty - band.per_point * attack.total

    def hits_met(self, attack: Attack, order: Order) -> int:
        return min(attack.incoming, self.band(attack).missiles)

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        if pilots(fight, TILT_ROLL, order.unit, self.modifier(attack)):
            attack.evade(self.hits_met(attack, order))
        spoil_aim(order.unit, self.band(attack).tilted)


RULES: Final = (GradedTilt,)
