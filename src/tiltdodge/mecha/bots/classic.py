"""Habits for the moves of `classic`."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.mecha.bots.habits import (
    BLOWS,
    MISSILES,
    SHOTS,
    Habit,
    menace,
    percent_stopped,
    plain_dodge,
)
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import Mode
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.classic import (
    autododge,
    cover,
    dodge,
    parry,
    reloading,
    roll_with_impact,
    rotation,
    shoot_down,
    simultaneous_attack,
    tilt_dodge,
    transform,
)
from tiltdodge.mecha.rules.frontiers import parry as free_parry

AVERAGE_STRIKE: Final = 14


class Always(Habit):
    priority = 10

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return True


class ParryBlows(Always):
    against = BLOWS


class TakeItAlong(Habit):
    """Facing its end with a poor dodge, a unit may as well strike back. Missiles it can shoot."""

    against = SHOTS | BLOWS
    priority = 60

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        super().__init__(move, unit, action_worth)
        self.dodge = plain_dodge(unit)

    def suits(self, fight: Fight) -> bool:
        return not self.unit.autododges

    def answers(self, fight: Fight, attack: Attack) -> bool:
        unit = self.unit
        if unit.actions == 0:
            return False
        return menace(attack) >= unit.body.left and percent_stopped(fight, attack, self.dodge) < 50


class DodgeIfWorthwhile(Habit):
    def answers(self, fight: Fight, attack: Attack) -> bool:
        return self.pays(fight, attack)


class RollIfWorthwhile(Habit):
    against = MISSILES | BLOWS

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return self.pays(fight, attack)


class ShootAtBigVolleys(Habit):
    against = MISSILES

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.incoming > 3 and self.pays(fight, attack)


class TiltAsLastResort(Habit):
    priority = 90

    def answers(self, fight: Fight, attack: Attack) -> bool:
        # The spoiled aim costs about a tenth of an attack.
        saved = menace(attack) * self.hits(attack) * self.percent(fight, attack)
        return saved >= self.action_worth * 10


class CoverToSurvive(Habit):
    against = MISSILES

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.incoming * menace(attack) * 2 >= self.unit.body.left


class TransformToFight(Habit):
    """To the mode that defends best if that pays; with nothing to fire, to one with a weapon."""

    reason = "it will fight better in that mode"

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        super().__init__(move, unit, action_worth)
        self.nimblest = max(unit.modes, key=lambda mode: mode.dodge)
        self.costless = isinstance(move, transform.Transform) and move.actions == 0
        self.upright: Mode | None = None
        """Where arms parry anything for free: the nimblest mode that has arms to raise."""
        if any(isinstance(d, free_parry.Parry) and d.actions == 0 for d in unit.defenses):
            armed = [mode for mode in unit.modes if not mode.fighter and not unit.shields]
            self.upright = max(armed, key=lambda mode: mode.dodge, default=None)

    def _worth_raising_arms(self) -> bool:
        unit, armor = self.unit, 0
        if unit.mode.fighter:
            for arm in unit.arms:
                armor += arm.left
        return armor > self.action_worth * 4

    def suits(self, fight: Fight) -> bool:
        return len(self.unit.modes) > 1

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        if attack is not None:
            if self.upright is not None:
                best, pays = self.upright, self._worth_raising_arms()
            else:
                best, pays = self.nimblest, self.costless and unit.mode.dodge < self.nimblest.dodge
            if not pays or attack.heading or attack.weapon is None:
                return False
            self.order.mode = best
            return attack.weapon.usable_in(best)
        for weapon in unit.weapons:
            if weapon.usable_in(unit.mode) or weapon.lost():
                continue
            if weapon.has(weapon.shot.rounds(weapon)) and weapon.range >= unit.distance_to(target):
                for mode in unit.modes:
                    if weapon.usable_in(mode):
                        self.order.mode = mode
                        return True
        return False


class ReloadWhenEmpty(Habit):
    """Unless it has something as good to fire."""

    reason = "its magazine is empty"

    def suits(self, fight: Fight) -> bool:
        return any(weapon.magazine for weapon in self.unit.weapons)

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        other = 0 if attack is None or attack.weapon is None else attack.weapon.shot.typical
        for weapon in self.unit.weapons:
            if weapon.spent > 0 and weapon.loaded() < min(weapon.ammo, weapon.shot.rounds(weapon)):
                worse = attack is not None and attack.weapon is not None and attack.weapon.melee
                if not weapon.lost() and (worse or weapon.shot.typical > other):
                    self.order.weapon = weapon
                    return True
        return False


class KeepAnActionForDefense(Habit):
    """Under fire, its last action is kept if a dodge would save more than an attack would do."""

    priority = 5
    reason = "a dodge will save more than a shot would do"

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        super().__init__(move, unit, action_worth)
        self.dodge = plain_dodge(unit)
        self.feared: tuple[Unit, Weapon] | None = None
        """The hardest-hitting gun of its enemies."""

    def suits(self, fight: Fight) -> bool:
        unit = self.unit
        if unit.autododges or unit.attacks() < 2:
            return False
        foes = [u for u in fight.enemies(unit.side) if u.exists() and u.known_to(unit.side)]
        hardest = 0
        for foe in foes:
            for gun in foe.weapons:
                if gun.shoots and gun.shot.typical > hardest:
                    hardest = gun.shot.typical
                    self.feared = foe, gun
        return self._outweighs_an_attack(hardest, 100)

    def _outweighs_an_attack(self, damage: i64, percent: i64) -> bool:
        return damage * percent > self.action_worth * 125

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        if unit.actions != 1 or unit.body.left == unit.body.maximum:
            return False
        if target.actions == 0 or target.body.left <= self.action_worth or self.feared is None:
            return False
        foe, gun = self.feared
        hit = Attack(foe, unit, gun, gun.shot, 1, 0)
        hit.total = AVERAGE_STRIKE
        return self._outweighs_an_attack(menace(hit), percent_stopped(fight, hit, self.dodge))


HABITS: Final = {
    rotation.Hold: KeepAnActionForDefense,
    autododge.Autododge: Always,
    parry.Parry: ParryBlows,
    simultaneous_attack.SimultaneousAttack: TakeItAlong,
    dodge.Dodge: DodgeIfWorthwhile,
    roll_with_impact.RollWithImpact: RollIfWorthwhile,
    shoot_down.ShootDown: ShootAtBigVolleys,
    tilt_dodge.TiltDodge: TiltAsLastResort,
    cover.Cover: CoverToSurvive,
    reloading.Reload: ReloadWhenEmpty,
    transform.Transform: TransformToFight,
}
