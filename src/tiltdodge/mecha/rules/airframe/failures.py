"""AF-3, AF-18, AF-29: the failure table, which hands each result to the rule that governs it."""

from typing import Final, final

from librt.vecs import vec

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe.breakup import Breakup
from tiltdodge.mecha.rules.airframe.charts import Chart
from tiltdodge.mecha.rules.airframe.computer import Computer
from tiltdodge.mecha.rules.airframe.engines import Engines
from tiltdodge.mecha.rules.airframe.escape import EscapeSystem
from tiltdodge.mecha.rules.airframe.faults import Fault
from tiltdodge.mecha.rules.airframe.fire import Fire
from tiltdodge.mecha.rules.airframe.fuel import Fuel
from tiltdodge.mecha.rules.airframe.hydraulics import Hydraulics
from tiltdodge.mecha.rules.airframe.panels import Panels
from tiltdodge.mecha.rules.airframe.surfaces import Surfaces
from tiltdodge.mecha.rules.airframe.systems import Systems
from tiltdodge.mecha.rules.airframe.transformation import Transformation
from tiltdodge.mecha.rules.airframe.verniers import Verniers

# Engines come before fuel, so that a craft which runs dry has a whole round to glide.
FAULTS: Final[dict[str, type[Fault]]] = {
    "airframe.breakup": Breakup,
    "airframe.engines": Engines,
    "airframe.panels": Panels,
    "airframe.systems": Systems,
    "airframe.transformation": Transformation,
    "airframe.verniers": Verniers,
    "airframe.surfaces": Surfaces,
    "airframe.hydraulics": Hydraulics,
    "airframe.fire": Fire,
    "airframe.fuel": Fuel,
    "airframe.escape": EscapeSystem,
    "airframe.computer": Computer,
}
CASCADE: Final = "cascade"
CASCADE_ROLLS: Final = 3


@final
class Failures:
    """Ruling: a result whose rule has been dropped from the house rules is no failure."""

    def __init__(self, book: Rulebook) -> None:
        self.faults = vec[Fault](
            [book.parsed(kind) for name, kind in FAULTS.items() if name in book.rules]
        )
        if len(self.faults) == 0:
            raise InputError('the rule "airframe.stress" needs a failure, such as "airframe.fire"')
        self.by_result = {result: fault for fault in self.faults for result in fault.results}
        results = [result for kind in FAULTS.values() for result in kind.results]
        self.chart = Chart(book, "airframe_failures", 100, "failure", [*results, "none", CASCADE])
        if self.chart.words.count(CASCADE) * CASCADE_ROLLS >= 100:
            raise InputError("table `airframe_failures`: so many cascades might never end")

    def roll(self, fight: Fight, unit: Unit, face: int = 0) -> None:
        """The GM may name the first `face`. E4: a cascade within a cascade adds its rolls."""
        rolls = 1
        while rolls > 0 and unit.active:
            result = self.chart.read(fight, unit, face) if face else self.chart.roll(fight, unit)
            face = 0
            rolls += CASCADE_ROLLS - 1 if result == CASCADE else -1
            if result in self.by_result:
                self.by_result[result].befall(fight, unit, result)
