"""PC-73 to PC-79: within short range, a smaller part needs a higher roll."""

import re
from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.movement import range_of
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.rule import ON_AIMING, Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.perfect.range_bands import Bands
from tiltdodge.names import fold

SIZES: Final = ("servo", "location", "instrument")


def size_of(part: Part) -> str:
    """As its definition says, or else by its name. A23: a whole limb is a servo."""
    name = fold(part.name)
    if part.spec.size is not None:
        return part.spec.size
    if re.search(r"\b(sensors?|eyes?|fingers?|antennae?|antennas|cameras?)\b|lights?\b", name):
        return "instrument"
    limb = part.role in ("arm", "leg") and not re.search(
        "upper|lower|fore|shoulder|foot|feet", name
    )
    return "servo" if limb or part.role == "main body" else "location"


class CalledShot(Rule):
    slot = "called shots"

    def __init__(self, book: Rulebook) -> None:
        self.bands = book.parsed(Bands)
        self.thresholds = {
            fold(row.text("size")): row.number("needs") for row in book.rows("called_shots")
        }
        if sorted(self.thresholds) != sorted(SIZES):
            raise InputError(
                f"table `called_shots`: it needs one row for each of {', '.join(SIZES)}"
            )

    def cues(self) -> int:
        return ON_AIMING

    def equip(self, unit: Unit) -> None:
        for part in unit.locations:
            part.called_on = self.thresholds[size_of(part)]

    def forbids(self, fight: Fight, order: Order) -> str | None:
        if order.aim is None or order.target is None:
            return None
        weapon = order.weapons[0][0] if order.weapons else order.weapon
        if weapon is not None and not weapon.melee:
            if not self.bands.at(weapon, range_of(order, order.target)).close:
                return "a shot can be called only within short range (PC-74)"
        if order.aim.role == "pilot" and order.target.mode.form == "battloid":
            return "a battloid's pilot cannot be aimed at (PC-77)"
        return None

    def _easing(self, attack: Attack) -> int:
        """A22: point blank lowers the threshold, and so is not counted again in the roll."""
        band = self.bands.at(attack.weapon, attack.meters)
        return int(band.strike) if band.point_blank and not attack.weapon.melee else 0

    def misses(self, attack: Attack) -> bool:
        return False

    def percent_placed(self, fight: Fight, attack: Attack) -> int:
        assert attack.aim is not None
        total = attack.aim.called_on
        by_face = max(0, 21 - total + self._easing(attack)) * 5
        return min(by_face, prospects.to_strike(fight, attack, total))

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if attack.aim is None or attack.incoming == 0:
            return
        easing = self._easing(attack)
        needed = attack.aim.called_on - easing
        if min(attack.natural, attack.total - easing) >= needed:
            attack.location = attack.aim
        else:
            attack.location = attack.target.locations[0]
            attack.remark = f"short of {needed}, so not where it was aimed"


RULES: Final = (CalledShot,)
