"""Habits for the moves of `new-combat`."""

from typing import Final, cast

from tiltdodge.mecha.bots.battlefield import catches_friends
from tiltdodge.mecha.bots.classic import CoverToSurvive, RollIfWorthwhile
from tiltdodge.mecha.bots.habits import MISSILES, Habit, menace
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_LOCK
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.pilot import STRIKE
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.new_combat import (
    combined_volley,
    critical_hits,
    defensive_volleys,
    evasive_maneuvers,
    outrun,
    roll_with_impact,
    sacrifice_limbs,
    shadowing,
    shoot_down,
    sudden_stop,
    tailing,
    tilt_dodge,
    wild_fire,
)


class TiltIfWorthwhile(Habit):
    priority = 20

    def answers(self, fight: Fight, attack: Attack) -> bool:
        if not (self.unit.flies() or combined_volley.is_volley(attack)):
            return False
        # An action buys three tilts, but they also spoil the unit's aim.
        return self.pays_against(fight, attack, 2)


class ShootIfLikely(Habit):
    against = MISSILES
    priority = 30

    def answers(self, fight: Fight, attack: Attack) -> bool:
        if attack.incoming <= 1 or attack.intercepts >= shoot_down.MOST_TRIES:
            return False
        if not self.worthwhile(attack, self.hits(attack), 100):
            return False
        percent = self.percent(fight, attack)
        return percent > 40 and self.worthwhile(attack, self.hits(attack), percent)


class GuardAgainstVolleys(Habit):
    against = MISSILES
    priority = 20

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.incoming > 1 and self.worthwhile(attack, attack.incoming, 100)


class CounterSmallVolleys(Habit):
    """Where few are needed, the rest make an attack that costs no further action."""

    against = MISSILES
    priority = 10

    def answers(self, fight: Fight, attack: Attack) -> bool:
        if attack.incoming > 2 or fight.map is None:
            return attack.incoming <= 2
        weapon = cast(defensive_volleys.CounterVolley, self.order.move).weapon_for(self.order)
        return weapon is not None and not catches_friends(fight, self.order, weapon, attack.unit)


class OutrunIfDeadly(Habit):
    against = MISSILES
    priority = 5

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.incoming > 3 and attack.incoming * menace(attack) >= self.unit.body.left


class Flying(Habit):
    """A dogfighter's habit: it needs a flyer on the other side too."""

    def suits(self, fight: Fight) -> bool:
        return tailing.may_dogfight(fight, self.unit)

    def tailed(self) -> bool:
        return self.unit.condition(tailing.TAILED) is not None


class TailIfSkilled(Flying):
    """With actions left to use the +4, against a target that will last.

    Its rival's skill is not known, so it goes by its own.
    """

    opens = True
    reason = "it can get on that tail, and has time to use it"

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        if unit.actions < 3 or target.body.left <= self.action_worth * 4:
            return False
        self.order.target = target
        return target.flies() and unit.actions >= unit.attacks() and self.likely(fight, 80)


class ShadowForAVolley(Flying):
    """The free attack meets no defense, so it should be a heavy one. It tries once a melee."""

    priority = 45
    opens = True
    reason = "a volley from the blind spot cannot be stopped"

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        if self.unit.has_aimed or attack is None or attack.count < 2:
            return False
        self.order.target = target
        return target.flies() and self.likely(fight, 50)


class StopIfSkilled(Flying):
    cues = [tailing.TAILED]
    priority = 10
    reason = "its pursuer will overshoot into its guns"

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        return self.unit.actions > 1 and self.tailed() and self.likely(fight, 50)


class SpinIfTailed(Flying):
    cues = [tailing.TAILED]
    priority = 20
    reason = "it must be rid of its tail"

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        return self.tailed() and self.likely(fight, 30)


class CallCriticalsIfSure(Habit):
    """Only a marksman thinks of it."""

    reason = "it shoots well enough to call a critical"

    def suits(self, fight: Fight) -> bool:
        return self.unit.pilot.totals[STRIKE] + self.unit.pilot.gunnery >= 5

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        if attack is None or attack.heading or attack.count:
            return False
        if target.body.left < self.action_worth * 4:
            return False
        self.order.target, self.order.weapon, self.order.burst = target, attack.weapon, attack.burst
        return self.likely(fight, 50)


class FireWildIfAlone(Habit):
    """Without a lock, and with no friend to hit."""

    cues = []
    reason = "it has no lock, and no friend to hit"

    def suits(self, fight: Fight) -> bool:
        return any(weapon.missile is not None for weapon in self.unit.weapons)

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        if unit.bans & NO_LOCK and fight.friends(unit.side) == 1:
            for weapon in unit.weapons:
                if (
                    weapon.missile is not None
                    and weapon.has(1)
                    and weapon.range >= unit.distance_to(target)
                ):
                    self.order.weapon = weapon
                    self.order.count = min(weapon.volley, weapon.loaded())
                    return True
        return False


class EvadeIfDisarmed(Habit):
    cues = []
    reason = "with no weapon it can only evade"

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        return attack is None and all(weapon.lost() for weapon in self.unit.weapons)


HABITS: Final = {
    tilt_dodge.TiltDodge: TiltIfWorthwhile,
    shoot_down.ShootDown: ShootIfLikely,
    defensive_volleys.GuardVolley: GuardAgainstVolleys,
    defensive_volleys.CounterVolley: CounterSmallVolleys,
    outrun.Outrun: OutrunIfDeadly,
    sacrifice_limbs.SacrificeLimbs: CoverToSurvive,
    roll_with_impact.RollUnlessHeavy: RollIfWorthwhile,
    tailing.Tail: TailIfSkilled,
    shadowing.Shadow: ShadowForAVolley,
    sudden_stop.SuddenStop: StopIfSkilled,
    tailing.Spin: SpinIfTailed,
    critical_hits.CalledCritical: CallCriticalsIfSure,
    wild_fire.WildFire: FireWildIfAlone,
    evasive_maneuvers.Evade: EvadeIfDisarmed,
}
