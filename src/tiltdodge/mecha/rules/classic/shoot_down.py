"""CL-24: a shot that destroys one missile may set off the rest."""

from functools import partial
from typing import Final

from tiltdodge.dice import exact
from tiltdodge.mecha.engine import damage, prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, percentile
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.interception import Interception
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.rules.classic.smart_missiles import slips_past

DETONATION: Final = Check("CL-24", "detonation", "{unit} tries to set off the rest of the volley")


def pierces(fight: Fight, volley: Attack, shot: Attack) -> bool:
    """Whether a shot hits one missile of the volley hard enough to destroy it."""
    missile = volley.weapon.missile
    if missile is None or shot.incoming == 0 or slips_past(fight, volley, shot):
        return False
    if not shot.burst.damage.sdc:
        if exact.forks_for(fight.roller, shot.unit.id) and len(fight.rules.damage_change) == 0:
            exact.only_by(fight.roller, partial(_suffices, shot, missile.mdc))
        if damage.roll_damage(fight, shot, 1) >= missile.mdc:
            return True
    fight.tell("CL-24", "The missile survives {unit}'s shot", shot.unit)
    return False


def _suffices(shot: Attack, mdc: int, rolled: int) -> bool:
    return shot.scaled(max(0, rolled)) >= mdc


def percent_pierced(volley: Attack, shot: Attack) -> int:
    """For bots: how likely a hit is to destroy one missile."""
    missile, dice = volley.weapon.missile, shot.burst.damage
    return 0 if missile is None or dice.sdc else prospects.to_roll(dice, missile.mdc)


def _chain(shot: Attack) -> int:
    return 45 if shot.weapon.missile is None else 75


class ShootDown(Interception):
    rule = "CL-24"

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.intercepts >= 2:
            return "a volley can be shot at only twice (CL-24)"
        return super().refusal(fight, attack, order)

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        shot = self.shot_at(attack, order)
        if shot is None:
            return 0
        share = _chain(shot) + (100 - _chain(shot)) // max(1, attack.incoming)
        return prospects.to_strike(fight, shot, 0) * percent_pierced(attack, shot) * share // 10_000

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        shot = self.shoot(fight, attack, order)
        if not pierces(fight, attack, shot):
            return
        chance = fight.bonus()
        chance.add(_chain(shot), "chain reaction", "CL-24")
        chain = attack.incoming > 1 and percentile(fight, DETONATION, order.unit, chance) > 0
        self.bring_down(fight, attack, attack.incoming if chain else 1)


RULES: Final = (ShootDown,)
