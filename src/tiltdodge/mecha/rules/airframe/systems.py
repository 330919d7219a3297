"""AF-8, AF-23, AF-28: sensors, weapons, communications and life support, and the loss of each."""

from typing import Final, final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.conditions import NO_WEAPONS, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.charts import Chart, listed_effect
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put, report, runs_out, suffer

NO_SUIT: Final = "no TLS"
"""E10: a pilot wears a working suit unless the unit has this trait."""
WEAPONS_OUT: Final = Effect("weapons out", "AF-28", bans=NO_WEAPONS)
NO_AIR: Final = Effect("life support out", "AF-23", timed=True)
THIN_AIR: Final = 3_000
AIR_LEFT: Final = "Rounds before {unit}'s pilot passes out: {n}"


@final
class Wiring:
    """The four systems, which an electrical fault and a fire take in the same way."""

    def __init__(self, book: Rulebook) -> None:
        self.effects = {
            "sensors": listed_effect(book, "sensors out", "AF-8"),
            "weapons": WEAPONS_OUT,
            "communications": listed_effect(book, "communications out", "AF-8"),
            "life support": NO_AIR,
        }
        self.chart = Chart(book, "airframe_systems", 4, "system", list(self.effects))
        self.air = book.number("cabin_air")

    def working(self, unit: Unit) -> list[str]:
        return [name for name, effect in self.effects.items() if not has(unit, effect)]

    def lose_one(self, fight: Fight, unit: Unit) -> None:
        system = self.chart.roll_among(fight, unit, self.working(unit))
        if system:
            self.lose(fight, unit, system)

    def lose(self, fight: Fight, unit: Unit, system: str) -> None:
        effect = self.effects[system]
        if suffer(fight, unit, effect, "{unit} loses its " + system) and effect is NO_AIR:
            self.breathe(fight, unit)

    def breathe(self, fight: Fight, unit: Unit) -> None:
        suited = NO_SUIT not in unit.traits
        put(unit, NO_AIR, self.air if fight.in_space and not suited else 0)
        if suited:
            report(fight, "AF-23", "{unit}'s pilot is living on the life-support suit", unit)
        elif fight.in_space:
            report(fight, "AF-23", AIR_LEFT, unit, self.air)
        else:
            report(fight, "AF-23", "With no suit, {unit} must stay below 3,000 m", unit)


class Systems(Fault):
    results = ["electrical", "life support", "weapons"]

    def __init__(self, book: Rulebook) -> None:
        self.wiring = book.parsed(Wiring)

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        if result == "electrical":
            self.wiring.lose_one(fight, unit)
        else:
            self.wiring.lose(fight, unit, result)

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        if has(unit, NO_AIR):
            self.wiring.breathe(fight, unit)

    def round_ends(self, fight: Fight, unit: Unit) -> None:
        fault = unit.condition(NO_AIR)
        if fault is not None and NO_SUIT in unit.traits and not fight.in_space:
            # BF-5: up there the air lasts as it would in space.
            put(unit, NO_AIR, (fault.amount or self.wiring.air) * (unit.altitude >= THIN_AIR))
        if runs_out(fight, unit, NO_AIR, AIR_LEFT):
            wrecks.overcome(fight, unit, "AF-23")


RULES: Final = (Systems,)
