"""NC-89 to NC-91: a unit is engaged with the one that it last targeted, and can scan it (B27)."""

from typing import Final

from tiltdodge.core.events import OWN_SIDE
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.checks import Check, bonus_for, percentile
from tiltdodge.mecha.engine.conditions import NO_LOCK
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.pilot import PILOTING, SENSORS
from tiltdodge.mecha.engine.tallies import PER_FIGHT, PER_TURN, Tally
from tiltdodge.mecha.engine.unit import Unit

ENGAGED: Final = Tally("number of the unit engaged", PER_FIGHT)
SCANNED: Final = Tally("scans this turn", PER_TURN)
SCAN_ROLL: Final = Check("NC-90", "scan", "{unit} reads its sensors")
NOT_IN_USE: Final = "engagement is turned off in this fight (NC-89)"


def _engage(fight: Fight, unit: Unit, target: Unit) -> None:
    if fight.log is not None and unit.tallies[ENGAGED] != target.id + 1:
        fight.tell("NC-90", "{unit} engages {target}", unit, target, audience=OWN_SIDE)
    unit.tallies[ENGAGED] = target.id + 1


def disengage(fight: Fight, unit: Unit) -> None:
    if unit.tallies[ENGAGED]:
        unit.tallies[ENGAGED] = 0
        fight.tell("NC-89", "{unit} disengages", unit)


class Engage(Maneuver):
    syntax = ["engage {target}"]
    rule = "NC-90"
    banned_by = NO_LOCK

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.in_use = book.flag("engagement")

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return self.in_use

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if order.unit.tallies[SCANNED]:
            return "{unit} can read its sensors only once a turn (B27)"
        return None if self.in_use else NOT_IN_USE

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        unit, target = order.unit, order.target
        assert target is not None
        unit.tallies[SCANNED] = 1
        skill = SENSORS if unit.pilot.totals[SENSORS] else PILOTING
        if not percentile(fight, SCAN_ROLL, unit, bonus_for(fight, unit, skill)):
            return
        _engage(fight, unit, target)
        if target.known_to(unit.side):
            state = ", ".join(f"{part.name} {part.left}/{part.maximum}" for part in target.parts)
            fight.tell(
                "NC-90",
                "{unit} sees {target}'s {what}",
                unit,
                target,
                what=state,
                audience=OWN_SIDE,
            )

    def thwarts(self, fight: Fight, order: Order) -> bool:
        if self.in_use and order.target is not None and order.move.attacks:
            _engage(fight, order.unit, order.target)
        return False


class Disengage(Maneuver):
    syntax = ["disengage"]
    rule = "NC-89"

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if order.unit.tallies[ENGAGED] else "{unit} is not engaged (NC-89)"

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        disengage(fight, order.unit)


RULES: Final = (Engage, Disengage)
