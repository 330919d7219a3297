"""AF-1 to AF-4: a worn airframe calls for a piloting check every ten rounds, and when the GM likes.

This rule is also the clock of every fault, so a sound craft costs a fight one look each melee.
"""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.tallies import CARRIED, Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe.failures import Failures
from tiltdodge.mecha.rules.airframe.faults import WORN, at_risk, has_faults

OLDEST_SOUND: Final = 15
ROUNDS: Final = Tally("rounds of stress", CARRIED)
STRESS_ROLL: Final = Check("AF-2", "stress", "{unit} makes a stress check")


class GmCall(Maneuver):
    for_gm = True
    any_time = True

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return "{unit} has no airframe (AF-1)" if order.unit.on_foot else None

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        # Until now these rules may have concerned no one.
        fight.rules.wake()


class Stress(GmCall):
    syntax = ["stress [check]"]
    rule = "AF-2"

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.interval = book.number("stress_interval")
        self.occasions = book.words("stress_on")
        self.failures = Failures(book)

    def check(self, fight: Fight, unit: Unit) -> None:
        if not pilots(fight, STRESS_ROLL, unit, 0):
            self.failures.roll(fight, unit)

    def check_if_due(self, fight: Fight, unit: Unit) -> None:
        if unit.active and unit.tallies[ROUNDS] >= self.interval:
            unit.tallies[ROUNDS] = 0
            self.check(fight, unit)

    def perform(self, fight: Fight, order: Order) -> None:
        super().perform(fight, order)
        self.check(fight, order.unit)

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return at_risk(unit)

    def equip(self, unit: Unit) -> None:
        if unit.on_foot:
            unit.traits.discard(WORN)
        elif unit.blueprint.unit.age > OLDEST_SOUND:
            unit.traits.add(WORN)

    def unit_joins(self, fight: Fight, unit: Unit) -> None:
        """E2: the last fight may have ended in the very round that called for a check."""
        if has_faults(unit):
            for fault in self.failures.faults:
                if unit.active:
                    fault.brought_in(fight, unit)
        self.check_if_due(fight, unit)

    def melee_begins(self, fight: Fight) -> None:
        for unit in fight.order:
            if WORN in unit.traits:
                unit.tallies[ROUNDS] += 1
            if has_faults(unit):
                for fault in self.failures.faults:
                    if unit.active:
                        fault.round_begins(fight, unit)

    def melee_ends(self, fight: Fight) -> None:
        for unit in fight.order:
            if has_faults(unit):
                for fault in self.failures.faults:
                    if unit.active:
                        fault.round_ends(fight, unit)
            self.check_if_due(fight, unit)

    def mode_changed(self, fight: Fight, unit: Unit) -> None:
        """E1: this too is a piloting check, and not a roll on the table."""
        if unit.active and WORN in unit.traits and "transform" in self.occasions:
            self.check(fight, unit)


def stress_in(fight: Fight) -> Stress:
    stress = fight.rules.maneuver("stress")
    assert isinstance(stress, Stress)
    return stress


class CallFailure(GmCall):
    """Straight to the table, or to the result that the GM names by its number."""

    syntax = ["fault [{count}]"]
    rule = "AF-3"

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if order.count > 100:
            return "the failure table runs from 1 to 100 (AF-3)"
        return super().refusal(fight, order)

    def perform(self, fight: Fight, order: Order) -> None:
        super().perform(fight, order)
        stress_in(fight).failures.roll(fight, order.unit, order.count)


class TakeOff(GmCall):
    syntax = ["takeoff", "take off", "takes off"]
    rule = "AF-4"

    def occasion(self) -> str:
        return "takeoff"

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if self.occasion() not in stress_in(fight).occasions:
            return "the option stress_on calls for no check then (AF-4)"
        return None if WORN in order.unit.traits else "{unit} has no worn airframe (AF-1)"

    def perform(self, fight: Fight, order: Order) -> None:
        fight.tell("AF-4", "{unit} makes its {what}", order.unit, what=self.occasion())
        stress_in(fight).check(fight, order.unit)


class Land(TakeOff):
    syntax = ["land", "lands"]

    def occasion(self) -> str:
        return "landing"


RULES: Final = (Stress, CallFailure, TakeOff, Land)
