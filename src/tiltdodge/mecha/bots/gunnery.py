"""A unit's ways to attack, ranked once, so that a turn has only to take the first that is legal."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import CLOSING, Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import harms
from tiltdodge.mecha.engine.weapons import Burst, Weapon


@final
class Shot:
    def __init__(self, fire: Maneuver, unit: Unit, weapon: Weapon, burst: Burst) -> None:
        self.weapon: Final = weapon
        self.burst: Final = burst
        self.harms_all: Final = burst.damage.high > 0 and not burst.damage.sdc
        self.order: Final = Order(fire, unit)
        self.order.weapon = weapon
        self.order.burst = burst if burst.name else None
        self.each: i64 = round(burst.mean(weapon) / max(1, int(burst.actions(unit))))
        # A volley is worth more than a missile, up to the few that most targets need.
        self.worth = self.each * min(3, weapon.volley)

    def may_reach(self, meters: i64) -> bool:
        """Asking the rules costs more than to see for itself what is plainly of no use."""
        weapon = self.weapon
        return weapon.ammo != 0 and weapon.range >= meters and weapon.working

    def aim(self, fight: Fight, target: Unit, heading: i64) -> Order | None:
        """The order for this shot, if it is legal and can do harm."""
        weapon, order = self.weapon, self.order
        if not (self.harms_all or harms(self.burst, target)):
            return None
        order.target = target
        order.heading = heading
        order.aim = None
        if weapon.missile is not None:
            order.count = min(weapon.loaded(), weapon.volley)
            if self.each > 0:
                order.count = min(order.count, target.body.left // self.each + 1)
        return order if turns.refusal(fight, order) is None else None


@final
class Gunnery:
    def __init__(self, fight: Fight, unit: Unit) -> None:
        self.unit: Final = unit
        fire = fight.rules.maneuver("fire")
        shots: list[Shot] = []
        if fire is not None:
            shots = [Shot(fire, unit, w, burst) for w in unit.weapons for burst in w.bursts]
        self.shots: Final = vec[Shot](sorted(shots, key=lambda shot: -shot.worth))
        lasting = [shot.each for shot in shots if shot.weapon.missile is None]
        self.action_worth = max(lasting or [shot.each for shot in shots] or [0]) * 2 // 3
        """The damage to expect of an ordinary action, of which about a third is lost to misses."""

    def best(self, fight: Fight, target: Unit, heading: i64) -> Order | None:
        meters: i64 = 0
        if fight.map is None:
            meters = self.unit.distance_to(target)
            if heading != 0:
                meters -= self.unit.stride()
        for shot in self.shots:
            if shot.may_reach(meters):
                order = shot.aim(fight, target, heading)
                if order is not None:
                    return order
        return None

    def spent(self) -> bool:
        """Whether it has nothing left to attack with."""
        for shot in self.shots:
            weapon = shot.weapon
            if not weapon.lost() and (weapon.ammo != 0 or weapon.has(1)):
                return False
        return True

    def on_the_move(self, fight: Fight, target: Unit) -> Order | None:
        return self.best(fight, target, 0) or self.best(fight, target, CLOSING)
