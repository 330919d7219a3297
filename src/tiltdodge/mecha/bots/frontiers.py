"""Habits for the moves of `frontiers`."""

from typing import Final

from tiltdodge.mecha.bots.classic import Always
from tiltdodge.mecha.bots.habits import MISSILES, Habit
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.rules.frontiers import dodge, leap_dodge, parry, roll_with_impact, shoot_down


class DodgeEachIfWorthwhile(Habit):
    priority = 30

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.untried > 0 and self.pays_against(fight, attack, 1)


class ParryOnTheBestGuard(Habit):
    """A parry has the pilot's bonus and a leap has not, but limbs run out."""

    priority = 5

    def answers(self, fight: Fight, attack: Attack) -> bool:
        if attack.untried == 0:
            return False
        self.order.guard = None
        for barrier in self.unit.barriers:
            if barrier.left > 0:
                self.order.guard = barrier
        return self.free(fight, attack)


class LeapForFree(Always):
    priority = 40


class RollIfFreeOrWorthwhile(Habit):
    def answers(self, fight: Fight, attack: Attack) -> bool:
        return self.free(fight, attack) or self.pays(fight, attack)


class ShootAtVolleys(Habit):
    against = MISSILES
    priority = 1

    def answers(self, fight: Fight, attack: Attack) -> bool:
        return attack.untried > 0 and self.pays(fight, attack)


HABITS: Final = {
    dodge.Dodge: DodgeEachIfWorthwhile,
    leap_dodge.LeapDodge: LeapForFree,
    parry.Parry: ParryOnTheBestGuard,
    roll_with_impact.RollWithAnything: RollIfFreeOrWorthwhile,
    shoot_down.ShootDown: ShootAtVolleys,
}
