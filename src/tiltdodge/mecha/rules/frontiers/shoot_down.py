"""MF-46, MF-47: three shots a melee at missiles, and a hit sets off 5D4 of the volley (C4)."""

from functools import partial
from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice import exact
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.interception import Interception
from tiltdodge.mecha.engine.moves import EVADE, Order
from tiltdodge.mecha.engine.tallies import Tally
from tiltdodge.mecha.rules.classic.smart_missiles import slips_past
from tiltdodge.mecha.rules.frontiers.dodge import ALL_TRIED

SHOTS: Final = Tally("shots at missiles")
DETONATED: Final = Dice("5D4")
USUALLY_DETONATED: Final = int(DETONATED.mean)
DETONATION: Final = Purpose("MF-47", "detonation")


class ShootDown(Interception):
    """MF-45: it may follow a dodge, and then reaches only the missiles not yet tried."""

    rule = "MF-47"
    stage = EVADE

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.opposed = book.text("shoot_down") == "opposed"

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.untried == 0:
            return ALL_TRIED
        if order.unit.tallies[SHOTS] >= 3:
            return "{unit} can shoot at only three missiles a melee (MF-46)"
        return super().refusal(fight, attack, order)

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        shot = self.shot_at(attack, order)
        if shot is None:
            return 0
        least = attack.total if self.opposed else 0
        return prospects.to_strike(fight, shot, least)

    def hits_met(self, attack: Attack, order: Order) -> int:
        return min(attack.untried, USUALLY_DETONATED)

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        order.unit.tallies[SHOTS] += 1
        shot = self.shoot(fight, attack, order)
        if shot.incoming == 0:
            return
        if self.opposed and shot.total < attack.total:
            fight.tell(
                "MF-46", "{unit}'s shot does not match the volley's {n}", shot.unit, n=attack.total
            )
        elif not slips_past(fight, attack, shot):
            if exact.forks_for(fight.roller, shot.unit.id):
                exact.only_by(fight.roller, partial(min, attack.untried))
            self.bring_down(
                fight, attack, fight.roller.total(DETONATION, shot.unit.id, DETONATED, 1)
            )


RULES: Final = (ShootDown,)
