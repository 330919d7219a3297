"""AF-16, AF-17: a fire in the wiring eats one system after another; one in the cockpit blinds."""

from typing import Final

from tiltdodge.core.events import GM_ONLY, OWN_SIDE
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.charts import Chart, listed_effect
from tiltdodge.mecha.rules.airframe.faults import Fault, put, report, runs_out, suffer
from tiltdodge.mecha.rules.airframe.systems import AIR_LEFT, NO_SUIT, Wiring

UNNOTICED: Final = Effect("wiring fire", "AF-16", secret=True, timed=True)
NOTICED: Final = Effect("wiring fire", "AF-16", timed=True)
IN_COCKPIT: Final = Effect("cockpit fire", "AF-17", timed=True)
"""For finding it by name. What it does comes from the table of effects."""
EXTINGUISH_ROLL: Final = Check("E9", "extinguish", "{unit}'s pilot fights the fire")


def known_fires(unit: Unit) -> list[Effect]:
    fires = [unit.condition(IN_COCKPIT), unit.condition(NOTICED)]
    return [fire.effect for fire in fires if fire is not None and not fire.effect.secret]


class Fire(Fault):
    results = ["fire"]

    def __init__(self, book: Rulebook) -> None:
        self.chart = Chart(book, "airframe_fires", 100, "fire", ["wiring", "cockpit"])
        self.chart.time(["wiring", "cockpit"])
        self.wiring = book.parsed(Wiring)
        self.blinding = listed_effect(book, IN_COCKPIT.name, "AF-17")

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        if self.chart.roll(fight, unit) == "cockpit":
            self.fill_cockpit(fight, unit)
        elif suffer(fight, unit, UNNOTICED, "A fire starts unnoticed in {unit}'s wiring"):
            self.spread(fight, unit, UNNOTICED)

    def fill_cockpit(self, fight: Fight, unit: Unit) -> None:
        new = suffer(fight, unit, self.blinding, "Fire fills {unit}'s cockpit with smoke")
        if new and NO_SUIT in unit.traits:
            rounds = self.chart.rounds(fight, unit, "cockpit")
            put(unit, self.blinding, rounds)
            report(fight, "AF-17", AIR_LEFT, unit, rounds)

    def spread(self, fight: Fight, unit: Unit, fire: Effect) -> None:
        self.wiring.lose_one(fight, unit)
        if self.wiring.working(unit):
            put(unit, fire, self.chart.rounds(fight, unit, "wiring"))
        else:
            unit.end_condition(fire)
            audience = GM_ONLY if fire.secret else OWN_SIDE
            fight.tell("AF-16", "The fire in {unit} burns itself out", unit, audience=audience)

    def round_ends(self, fight: Fight, unit: Unit) -> None:
        fire = unit.condition(UNNOTICED)
        if fire is not None and runs_out(fight, unit, fire.effect):
            self.spread(fight, unit, fire.effect)
        if runs_out(fight, unit, IN_COCKPIT, AIR_LEFT):
            wrecks.overcome(fight, unit, "AF-17")


class Extinguish(Maneuver):
    """E9, our stand-in: an action and a piloting check."""

    syntax = ["extinguish [the] [fire]"]
    rule = "E9"

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if known_fires(order.unit) else "{unit}'s pilot knows of no fire (E9)"

    def perform(self, fight: Fight, order: Order) -> None:
        if pilots(fight, EXTINGUISH_ROLL, order.unit, 0):
            for fire in known_fires(order.unit):
                order.unit.end_condition(fire)


class Notice(Maneuver):
    """Ruling: a fire in the wiring is noticed when the GM says so."""

    syntax = ["notice [the] fire", "notices [the] fire"]
    rule = "AF-16"
    for_gm = True
    any_time = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        fire = order.unit.condition(UNNOTICED)
        unnoticed = fire is not None and fire.effect.secret
        return None if unnoticed else "{unit} has no fire to notice (AF-16)"

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        fire = order.unit.condition(UNNOTICED)
        assert fire is not None
        put(order.unit, NOTICED, fire.amount)
        report(fight, "AF-16", "{unit}'s pilot finds a fire in the wiring", order.unit)


RULES: Final = (Fire, Extinguish, Notice)
