"""AF-24: the escape system fails, which no one knows until it is needed (E12)."""

from typing import Final

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_EJECTING, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.on_foot import has_seat
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.faults import Fault, has, has_faults, put, report, suffer

UNKNOWN: Final = Effect("escape system out", "AF-24", bans=NO_EJECTING, secret=True)
KNOWN: Final = Effect("escape system out", "AF-24", bans=NO_EJECTING)


def _comes_to_light(fight: Fight, unit: Unit) -> bool:
    fault = unit.condition(UNKNOWN)
    if fault is None or not fault.effect.secret:
        return False
    put(unit, KNOWN)
    report(fight, "AF-24", "{unit}'s escape system did not fire", unit)
    return True


class EscapeSystem(Fault):
    results = ["escape system"]

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        suffer(fight, unit, UNKNOWN, "{unit}'s escape system fails unnoticed")

    def unit_destroyed(self, fight: Fight, unit: Unit, attack: Attack | None) -> None:
        if has(unit, UNKNOWN):
            _comes_to_light(fight, unit)
            if not unit.fate:
                wrecks.jump(fight, unit)


class Eject(Maneuver):
    """Ruling: a pilot may give up a failing craft. Finding the seat dead takes the action."""

    syntax = ["eject", "bail out"]
    rule = "AF-24"

    def offered(self, unit: Unit) -> bool:
        return unit.pilot_on_foot is not None or has_faults(unit, known_only=True)

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if has_seat(order.unit) or has_faults(order.unit, known_only=True):
            return None
        return "{unit} has no ejection seat, and no known fault to jump from it for (AF-24)"

    def perform(self, fight: Fight, order: Order) -> None:
        if not _comes_to_light(fight, order.unit):
            wrecks.abandon(fight, order.unit, "AF-24")
            wrecks.put_out(fight, order.unit, "AF-24", "abandoned")


RULES: Final = (EscapeSystem, Eject)
