"""CL-25: those whom the GM places within the blast take half damage (G14).

Ruling: half of the dice. The target's critical or its roll with the impact is its own affair.
"""

from typing import Final

from tiltdodge.combat import damage
from tiltdodge.combat.attack import Attack, rounded
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.rule import Rule


class Blast(Rule):
    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        if attack.others is None or attack.rolled == 0 or attack.weapon.missile is None:
            return
        for unit in attack.others:
            if unit.active and unit is not attack.target:
                fight.tell("CL-25", "{unit} is caught in the blast", unit)
                damage.wound(fight, unit, unit.surface, rounded(attack.rolled, 2), attack)


RULES: Final = (Blast,)
