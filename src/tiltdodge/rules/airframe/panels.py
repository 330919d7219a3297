"""AF-7: panels tear away from one random part (E6), and called shots on it do double damage."""

from typing import Final

from tiltdodge.combat import damage
from tiltdodge.combat.attack import Attack
from tiltdodge.combat.conditions import Effect
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.parts import Part
from tiltdodge.combat.unit import Unit
from tiltdodge.rules.airframe.faults import Fault, has, put


def _bare(part: Part) -> Effect:
    return Effect(f"exposed {part.name}", "AF-7")


class Panels(Fault):
    results = ["panels"]

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        part = damage.random_part(fight, unit)
        put(unit, _bare(part))
        fight.tell("AF-7", "Panels tear away from {unit}'s {what}", unit, what=part.name)

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        aim = attack.aim
        if aim is None or attack.location is not aim or attack.incoming == 0:
            return
        if has(attack.target, _bare(aim)):
            attack.scale(2, 1, "exposed", "AF-7")


RULES: Final = (Panels,)
