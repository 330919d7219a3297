"""NC-41 to NC-47: every missile locks on, and launchers of one type fire five as one."""

from typing import Final

from tiltdodge import limits
from tiltdodge.core.bonus import Bonus
from tiltdodge.mecha.engine.attack import Attack, Mark
from tiltdodge.mecha.engine.conditions import NO_STRIKE_BONUS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.classic.guided_missiles import GuidedMissiles
from tiltdodge.mecha.rules.classic.smart_missiles import find_smart

VOLLEY: Final = 5
WILD: Final = Mark("fired without a lock")


def _type(weapon: Weapon) -> tuple[object, ...]:
    missile = weapon.missile
    assert missile is not None
    return missile.size, missile.warhead, missile.smart, str(weapon.shot.damage), weapon.modes


class LockedMissiles(GuidedMissiles):
    def equip(self, unit: Unit) -> None:
        find_smart(unit)
        launchers = [weapon for weapon in unit.weapons if weapon.missile is not None]
        for weapon in launchers:
            weapon.aimed = False
            weapon.volley = VOLLEY
            weapon.oversized = "{weapon} cannot fire {count} at once: a volley is five (NC-47)"
            weapon.linked = [w for w in launchers if w is not weapon and _type(w) == _type(weapon)]

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if attack.weapon.missile is None:
            return
        super().strike_bonus(fight, attack, bonus)
        attack.lowest_natural = 1
        attack.lowest_total = -limits.NUMBER
        unit = attack.unit
        if (
            not attack.has(WILD)
            and not unit.bans & NO_STRIKE_BONUS
            and "weapon systems" in unit.pilot.skills
        ):
            bonus.add(2, "weapon systems", "NC-44")

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if attack.natural == 1 and attack.weapon.missile is not None:
            attack.miss()
            attack.remark = "no lock, and they fly off"


RULES: Final = (LockedMissiles,)
