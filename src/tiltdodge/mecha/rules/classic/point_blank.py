"""CL-14: in mecha combat, guns and beams are +1 to strike within 152 m."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule

POINT_BLANK: Final = 152


class PointBlank(Rule):
    slot = "range"

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if attack.meters > POINT_BLANK or attack.intercepting:
            return
        if attack.weapon.shoots and not attack.unit.on_foot:
            bonus.add(1, "point blank", "CL-14")


RULES: Final = (PointBlank,)
