"""CL-22: a guided missile brings its own bonus in place of the pilot's. Minis are unguided."""

from typing import Final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.rule import Rule
from tiltdodge.combat.unit import Unit
from tiltdodge.core.bonus import Bonus


class GuidedMissiles(Rule):
    slot = "missile guidance"

    def equip(self, unit: Unit) -> None:
        for weapon in unit.weapons:
            missile = weapon.missile
            if missile is not None:
                missile.guided = missile.smart or missile.size != "mini"
                weapon.aimed = not missile.guided

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        missile = attack.weapon.missile
        if missile is None or not missile.guided:
            return
        if missile.smart:
            bonus.add(5, "smart", "CL-22")
        else:
            bonus.add(3, "guided", "CL-22")


RULES: Final = (GuidedMissiles,)
