"""Habits for the moves of `classic`."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.checks import face_needed
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.moves import Order
from tiltdodge.combat.pilot import DODGE, PILOTING, ROLL
from tiltdodge.combat.unit import Unit
from tiltdodge.rules.classic import (
    autododge,
    cover,
    dodge,
    parry,
    roll_with_impact,
    shoot_down,
    simultaneous_attack,
    tilt_dodge,
    transform,
)
from tiltdodge.tactics.habits import Habit, menace


def chance(attack: Attack, stat: i64) -> i64:
    """Roughly the percent chance that the target meets the strike."""
    unit = attack.target
    bonus = unit.pilot.totals[stat]
    if stat == DODGE:
        bonus += unit.mode.dodge
    return (21 - face_needed(attack, bonus)) * 5


class Always(Habit):
    priority = 10

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return True


class ParryBlows(Always):
    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.weapon.melee


class TakeItAlong(Habit):
    """Facing its end with a poor dodge, a unit may as well strike back. Missiles it can shoot."""

    priority = 60

    def answers(self, fight: Fight, attack: Attack) -> bool:
        unit = self.unit
        if attack.weapon.missile is not None or unit.actions == 0 or unit.autododges:
            return False
        return menace(attack) >= unit.body.left and chance(attack, DODGE) < 50


class DodgeIfWorthwhile(Habit):
    def answers(self, fight: Fight, attack: Attack) -> bool:
        return self.worthwhile(attack, attack.incoming, chance(attack, DODGE))


class RollIfWorthwhile(Habit):
    def answers(self, fight: Fight, attack: Attack) -> bool:
        if attack.weapon.shoots:
            return False
        return self.worthwhile(attack, attack.incoming + attack.blocked, chance(attack, ROLL) // 2)


class ShootAtBigVolleys(Habit):
    missiles_only = True

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.incoming > 3 and self.worthwhile(attack, attack.incoming, 40)


class TiltAsLastResort(Habit):
    priority = 90

    def answers(self, fight: Fight, attack: Attack) -> bool:
        # The -2 costs about a tenth of an attack.
        return menace(attack) * (self.unit.pilot.totals[PILOTING] - 35) >= self.action_worth * 10


class CoverToSurvive(Habit):
    missiles_only = True

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.incoming * menace(attack) * 2 >= self.unit.body.left


class TransformToFight(Habit):
    """With nothing to fire, take a mode that has a weapon."""

    def suits(self, fight: Fight) -> bool:
        return len(self.unit.modes) > 1

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        if attack is not None:
            return False
        unit = self.unit
        for weapon in unit.weapons:
            ready = not weapon.lost() and weapon.has(weapon.shot.rounds(weapon))
            if ready and weapon.range >= unit.distance_to(target):
                for mode in unit.modes:
                    if weapon.usable_in(mode) and not weapon.usable_in(unit.mode):
                        self.order.mode = mode
                        return True
        return False


HABITS: Final = {
    autododge.Autododge: Always,
    parry.Parry: ParryBlows,
    simultaneous_attack.SimultaneousAttack: TakeItAlong,
    dodge.Dodge: DodgeIfWorthwhile,
    roll_with_impact.RollWithImpact: RollIfWorthwhile,
    shoot_down.ShootDown: ShootAtBigVolleys,
    tilt_dodge.TiltDodge: TiltAsLastResort,
    cover.Cover: CoverToSurvive,
    transform.Transform: TransformToFight,
}
