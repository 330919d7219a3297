"""Habits for the moves of `classic`."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.mecha.bots.habits import Habit, menace
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import face_needed
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.pilot import DODGE, PILOTING, ROLL
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.classic import (
    autododge,
    cover,
    dodge,
    parry,
    roll_with_impact,
    rotation,
    shoot_down,
    simultaneous_attack,
    tilt_dodge,
    transform,
)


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
    """To the mode that dodges best if that is free; with nothing to fire, to one with a weapon."""

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        super().__init__(move, unit, action_worth)
        self.nimblest = max(unit.modes, key=lambda mode: mode.dodge)
        self.costless = isinstance(move, transform.Transform) and move.actions == 0

    def suits(self, fight: Fight) -> bool:
        return len(self.unit.modes) > 1

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        if attack is not None:
            self.order.mode = self.nimblest
            if not self.costless or unit.mode.dodge >= self.nimblest.dodge or attack.heading:
                return False
            return attack.weapon is not None and attack.weapon.usable_in(self.nimblest)
        for weapon in unit.weapons:
            ready = not weapon.lost() and weapon.has(weapon.shot.rounds(weapon))
            if ready and weapon.range >= unit.distance_to(target):
                for mode in unit.modes:
                    if weapon.usable_in(mode) and not weapon.usable_in(unit.mode):
                        self.order.mode = mode
                        return True
        return False


class KeepAnActionForDefense(Habit):
    """Under fire, its last action is kept if a dodge would save more than an attack would do."""

    priority = 5

    def suits(self, fight: Fight) -> bool:
        unit = self.unit
        if unit.autododges or unit.attacks() < 2:
            return False
        foes = [other for other in fight.enemies(unit.side) if other.exists() and not other.hidden]
        hits = [w.shot.typical for foe in foes for w in foe.weapons if w.shoots]
        # Against an average hit, which has a total of about 14.
        percent = min(95, 5 * (7 + unit.pilot.totals[DODGE] + max(m.dodge for m in unit.modes)))
        return len(hits) > 0 and max(hits) * percent > self.action_worth * 125

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        unit = self.unit
        if unit.actions != 1 or unit.body.left == unit.body.maximum:
            return False
        return target.actions > 0 and target.body.left > self.action_worth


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
    transform.Transform: TransformToFight,
}
