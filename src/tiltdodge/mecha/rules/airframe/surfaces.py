"""AF-11 to AF-13: a wing or a stabilizer breaks off. A battloid does not miss it (E11)."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.pilot import DODGE, ROLL
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.charts import Chart
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put
from tiltdodge.names import fold

SURFACES: Final = {
    name: Effect(f"{name} lost", "AF-11")
    for name in ("port wing", "port stabilizer", "starboard stabilizer", "starboard wing")
}
CONTROL_ROLL: Final = Check("AF-13", "control", "{unit} fights for control without a stabilizer")


def _missed(unit: Unit) -> list[str]:
    """The lost surfaces that its present mode has a use for."""
    if not unit.mode.flies or unit.mode.form == "battloid":
        return []
    return [name for name, effect in SURFACES.items() if has(unit, effect)]


def _cannot_fly(fight: Fight, unit: Unit) -> bool:
    return not fight.in_space and any(name.endswith("wing") for name in _missed(unit))


def _break_off(unit: Unit, surface: str) -> None:
    """Ruling: the mecha's own part of that name goes too, with whatever it carried (G9)."""
    sides = {"port", "left"} if surface.startswith("port") else {"starboard", "right"}
    role = "wing" if surface.endswith("wing") else "tail"
    for part in unit.parts:
        if part.role == role and sides.intersection(fold(part.name).split()):
            part.left = 0


class Surfaces(Fault):
    results = ["surface"]

    def __init__(self, book: Rulebook) -> None:
        self.chart = Chart(book, "airframe_surfaces", 100, "surface", list(SURFACES))

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        left = [name for name, effect in SURFACES.items() if not has(unit, effect)]
        surface = self.chart.roll_among(fight, unit, left)
        if surface:
            put(unit, SURFACES[surface])
            _break_off(unit, surface)
            fight.tell("AF-11", "{unit}'s {what} breaks off", unit, what=surface)
            self.mode_changed(fight, unit)
            fight.refit(unit)

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        if _cannot_fly(fight, unit):
            wrecks.put_out(fight, unit, "AF-13", "grounded")

    def mode_changed(self, fight: Fight, unit: Unit) -> None:
        if unit.active and unit.conditions and _cannot_fly(fight, unit):
            wrecks.lose_control(fight, unit, "AF-13")

    def round_begins(self, fight: Fight, unit: Unit) -> None:
        if _cannot_fly(fight, unit):
            wrecks.lose_control(fight, unit, "AF-13")
        elif not fight.in_space and _missed(unit) and not pilots(fight, CONTROL_ROLL, unit, 0):
            wrecks.lose_round(fight, unit, "AF-13")

    def check_bonus(self, fight: Fight, unit: Unit, stat: int, bonus: Bonus) -> None:
        """Ruling: dodges and rolls lose the quarters, added up and then rounded down."""
        if unit.conditions and fight.in_space and stat in (DODGE, ROLL):
            bonus.add(-(max(0, bonus.total) * len(_missed(unit)) // 4), "lost surfaces", "AF-12")


RULES: Final = (Surfaces,)
