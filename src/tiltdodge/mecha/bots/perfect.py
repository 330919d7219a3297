"""Habits for the moves of `perfect`."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.mecha.bots.classic import (
    KeepAnActionForDefense,
    ParryBlows,
    RollIfWorthwhile,
    TiltAsLastResort,
)
from tiltdodge.mecha.bots.habits import MISSILES, Habit, percent_stopped, plain_dodge
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import weapon_refusal
from tiltdodge.mecha.engine.weapons import Burst
from tiltdodge.mecha.rules.perfect import (
    autododge,
    dodge,
    free_rolls,
    interception,
    modules,
    paired_weapons,
    parry,
    personal_autododge,
    spray,
    tilt_dodge,
)
from tiltdodge.mecha.rules.perfect.dodge import FREELY_DODGED, guided


class AutododgeWhileFresh(Habit):
    """Once it has decayed a long way, a paid dodge that is worth its action is better."""

    priority = 10

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        super().__init__(move, unit, action_worth)
        self.dodge = plain_dodge(unit)

    def answers(self, fight: Fight, attack: Attack) -> bool:
        unit = self.unit
        if unit.tallies[autododge.ATTEMPTS] < 2 or unit.actions == 0:
            return True
        gain = percent_stopped(fight, attack, self.dodge) - self.percent(fight, attack)
        return gain < 40 or not self.worthwhile(attack, self.hits(attack), gain)


class DodgeWhatPays(Habit):
    """Of a large guided volley it dodges as many as saves the most, since each makes it harder."""

    def answers(self, fight: Fight, attack: Attack) -> bool:
        order = self.order
        order.count = 0
        if attack.incoming > FREELY_DODGED and guided(attack):
            most, best, saved = self.hits(attack), FREELY_DODGED, 0
            for count in range(FREELY_DODGED, most + 1):
                order.count = count
                saves = count * self.percent(fight, attack)
                if saves <= saved:
                    break
                best, saved = count, saves
            order.count = best if best < attack.incoming else 0
        return self.pays(fight, attack)


class InterceptVolleys(Habit):
    """With counter missiles if it has them, or else with its best gun."""

    against = MISSILES

    def answers(self, fight: Fight, attack: Attack) -> bool:
        if attack.incoming < 3 or attack.natural == 20:
            return False
        self.order.weapon = None
        self.order.count = 0
        for weapon in self.unit.weapons:
            if weapon.missile is not None and weapon.missile.warhead == "counter" and weapon.has(1):
                self.order.weapon = weapon
                self.order.count = min(weapon.loaded(), min(weapon.volley, attack.incoming // 2))
        return self.pays(fight, attack)


class RollIfFreeOrWorthwhile(RollIfWorthwhile):
    def answers(self, fight: Fight, attack: Attack) -> bool:
        return self.free(fight, attack) or self.pays(fight, attack)


class PairGuns(Habit):
    """Without the skill the first gun suffers, so the second must be nearly its match."""

    reason = "two guns will do more than one"

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        super().__init__(move, unit, action_worth)
        guns = [w for w in unit.weapons if w.shoots and "fires alone" not in w.traits]
        self.least: i64 = 0 if "paired weapons" in unit.pilot.skills else 60
        """The damage that a further gun must do, in percent of the first's."""
        self.guns = sorted(guns, key=lambda gun: -gun.shot.damage.mean)
        self._first: Burst | None = None
        self._ready = 0
        """What the order now pairs: that burst, and a bit for each further gun."""

    def suits(self, fight: Fight) -> bool:
        hardest = [max(burst.typical for burst in gun.bursts) for gun in self.guns]
        return len(hardest) > 1 and sorted(hardest)[-2] * 100 >= max(hardest) * self.least

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        if attack is None or attack.heading or attack.weapon is None or not attack.weapon.shoots:
            return False
        first = attack.burst or attack.weapon.shot
        ready = 0
        for gun in self.guns:
            if gun is attack.weapon or gun.shot.typical * 100 < first.typical * self.least:
                continue
            if gun.range >= self.unit.distance_to(target):
                if weapon_refusal(self.unit, gun, gun.shot, 1) is None:
                    ready |= 1 << int(gun.index)
        if ready and (ready != self._ready or first is not self._first):
            self._ready, self._first = ready, first
            others = [(gun, gun.shot) for gun in self.guns if ready >> int(gun.index) & 1]
            self.order.weapons = [(attack.weapon, first), *others]
        self.order.target = target
        return ready != 0


class SprayTheCrippled(Habit):
    """When half a burst would finish the target, the other half can go to its neighbour."""

    priority = 40
    reason = "half a burst will finish its target"

    def suits(self, fight: Fight) -> bool:
        return any(burst.name for weapon in self.unit.weapons for burst in weapon.bursts)

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        if attack is None or attack.burst is None or attack.burst.typical < target.body.left * 3:
            return False
        for other in fight.order:
            if (
                other.side.backs(target.side)
                and other is not target
                and other.active
                and other.known_to(self.unit.side)
            ):
                if other.distance_to(target) == 0:
                    order = self.order
                    order.weapon, order.burst = attack.weapon, attack.burst
                    order.target, order.others = target, [other]
                    return True
        return False


class HoldUntilTheEnd(KeepAnActionForDefense):
    """What it does not need for defense it still gets to spend, as the module ends."""

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        return super().wants(fight, target, attack) and not fight.tallies[modules.AT_THE_END]


HABITS: Final = {
    modules.Hold: HoldUntilTheEnd,
    autododge.Autododge: AutododgeWhileFresh,
    personal_autododge.PersonalAutododge: AutododgeWhileFresh,
    dodge.Dodge: DodgeWhatPays,
    tilt_dodge.GradedTilt: TiltAsLastResort,
    interception.Intercept: InterceptVolleys,
    parry.LeakyParry: ParryBlows,
    free_rolls.FreeRoll: RollIfFreeOrWorthwhile,
    paired_weapons.PairedWeapons: PairGuns,
    spray.Spray: SprayTheCrippled,
}
