"""CL-22: a guided missile brings its own bonus in place of the pilot's. Minis are unguided."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import ON_MISSILES, Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.classic.smart_missiles import find_smart


class GuidedMissiles(Rule):
    slot = "missile guidance"

    def cues(self) -> int:
        return ON_MISSILES

    def equip(self, unit: Unit) -> None:
        find_smart(unit)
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
