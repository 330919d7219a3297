"""AF-19 to AF-22: reactant leaks away, and when it is gone the engines stop (E7)."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.conditions import Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.charts import Chart
from tiltdodge.mecha.rules.airframe.engines import stop_engines
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put, report, runs_out, suffer

MINOR_LEAK: Final = Effect("minor fuel leak", "AF-19")
LEAKS: Final = {
    "leak": Effect("fuel leak", "AF-20", timed=True),
    "serious": Effect("fuel leak", "AF-21", timed=True),
    "massive": Effect("fuel leak", "AF-22", timed=True),
}
LEAK: Final = LEAKS["leak"]
FUEL_LEFT: Final = "Rounds before {unit}'s fuel has leaked away: {n}"
TURN_BACK: Final = Prompt(
    "AF-19", "{unit} is safe from its leak if it leaves now", ["fight on", "return to base"]
)


class Fuel(Fault):
    results = ["fuel leak"]

    def __init__(self, book: Rulebook) -> None:
        self.chart = Chart(book, "airframe_leaks", 100, "leak", ["minor", *LEAKS])
        self.chart.time(list(LEAKS))

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        size = self.chart.roll(fight, unit)
        if size != "minor":
            self.leak(fight, unit, size)
        elif not has(unit, LEAK):
            suffer(fight, unit, MINOR_LEAK, "{unit} has a minor fuel leak")
            if fight.ask(unit, TURN_BACK) == "return to base":
                wrecks.put_out(fight, unit, "AF-19", "returned to base")
            else:
                self.leak(fight, unit, "leak")

    def leak(self, fight: Fight, unit: Unit, size: str) -> None:
        """E5: of two leaks, the one that empties the tanks sooner counts."""
        rounds, known = self.chart.rounds(fight, unit, size), unit.condition(LEAK)
        if rounds > 0 and (known is None or rounds < known.amount):
            unit.end_condition(MINOR_LEAK)
            put(unit, LEAKS[size], rounds)
            report(fight, LEAKS[size].rule, FUEL_LEFT, unit, rounds)

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        """To set out again with a minor leak is to ignore it."""
        if has(unit, MINOR_LEAK):
            self.leak(fight, unit, "leak")

    def round_ends(self, fight: Fight, unit: Unit) -> None:
        if runs_out(fight, unit, LEAK, FUEL_LEFT):
            report(fight, "E7", "{unit} is out of fuel", unit)
            stop_engines(fight, unit)


RULES: Final = (Fuel,)
