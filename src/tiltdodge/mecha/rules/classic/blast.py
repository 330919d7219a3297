"""CL-25: those whom the GM places within the blast take half damage (G14).

Ruling: half of the dice. The target's critical or its roll with the impact is its own affair.
"""

from typing import Final

from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack, rounded
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import ON_MISSILES, Rule


class Blast(Rule):
    def cues(self) -> int:
        return ON_MISSILES

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        if attack.others is None or attack.rolled == 0 or attack.weapon.missile is None:
            return
        for unit in attack.others:
            if unit.active and unit is not attack.target:
                fight.tell("CL-25", "{unit} is caught in the blast", unit)
                blast = attack.at(unit)
                blast.share_strike(attack)
                damage.harm(fight, blast, unit.surface, rounded(attack.rolled, 2))


RULES: Final = (Blast,)
