"""AF-7: panels tear away from one random part (E6), and called shots on it do double damage."""

from typing import Final

from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put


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
