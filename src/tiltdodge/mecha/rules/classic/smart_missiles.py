"""CL-22, MF-37, MF-38: reflex and high-maneuverability missiles dodge, and attack twice.

C5: the second attack is free, comes at the firer's next turn, and is made by those that missed
or were dodged. Ruling: they fly off if either the firer or the target is gone by then.
"""

from typing import Final

from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack, Mark
from tiltdodge.mecha.engine.checks import Check, oppose
from tiltdodge.mecha.engine.conditions import THIS_FIGHT, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import ON_MISSILES, Rule
from tiltdodge.mecha.engine.unit import Unit

COMING_ROUND: Final = Effect("missiles coming round", "CL-22")
SECOND: Final = Mark("the second attack of missiles that missed")
MISSILE_DODGE: Final = Check("CL-22", "missile dodge", "{unit}'s missile dodges")


def find_smart(unit: Unit) -> None:
    for weapon in unit.weapons:
        missile = weapon.missile
        if missile is not None:
            missile.smart = missile.warhead == "reflex" or "high maneuverability" in weapon.traits


def slips_past(fight: Fight, volley: Attack, shot: Attack) -> bool:
    """Whether a smart missile dodges a shot that would have hit it."""
    missile = volley.weapon.missile
    if missile is None or not missile.smart:
        return False
    bonus = fight.bonus()
    bonus.add(4, "smart", "CL-22")
    return oppose(fight, MISSILE_DODGE, volley.unit, shot, bonus) > 0


class SecondAttack(Rule):
    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return any(w.missile is not None and w.missile.smart for w in unit.weapons)

    def cues(self) -> int:
        return ON_MISSILES | COMING_ROUND.mark

    def equip(self, unit: Unit) -> None:
        find_smart(unit)

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        missile = attack.weapon.missile
        if missile is None or not missile.smart or attack.has(SECOND):
            return
        if attack.evaded > 0 and attack.target.active:
            target, weapon = attack.target.id, attack.weapon.index
            attack.unit.add_condition(
                Condition(COMING_ROUND, THIS_FIGHT, attack.evaded, target, weapon)
            )
            text = "{n} of {unit}'s missiles " + ("turns" if attack.evaded == 1 else "turn")
            fight.tell("CL-22", text + " back", attack.unit, n=attack.evaded)

    def turn_begins(self, fight: Fight, unit: Unit) -> None:
        for volley in unit.conditions:
            if volley.effect.name != COMING_ROUND.name:
                continue
            unit.remove_condition(volley)
            if volley.amount > 0 and fight.units[volley.other].active:
                target, weapon = fight.units[volley.other], unit.weapons[volley.item]
                meters = min(weapon.range, unit.distance_to(target))
                attack = Attack(unit, target, weapon, weapon.shot, volley.amount, meters)
                attack.mark(SECOND)
                pipeline.resolve(fight, attack, "{unit} sends {what} back at {target}")


RULES: Final = (SecondAttack,)
