"""CL-14: in mecha combat, guns and beams are +1 to strike within 152 m."""

from typing import Final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.rule import Rule
from tiltdodge.core.bonus import Bonus

POINT_BLANK: Final = 152


class PointBlank(Rule):
    slot = "range"

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if attack.meters > POINT_BLANK or attack.intercepting:
            return
        if attack.weapon.shoots and not attack.unit.on_foot:
            bonus.add(1, "point blank", "CL-14")


RULES: Final = (PointBlank,)
