"""AF-6: the engines stop for good. In space the craft drifts; in the air it glides or falls."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import NO_DODGE, NO_MOVING, NO_TRANSFORMING, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.faults import Fault, aloft, has, suffer

# Ruling: a glider can still dodge. With no power, nothing can change mode.
GLIDING: Final = Effect("engines out", "AF-6", bans=NO_MOVING | NO_TRANSFORMING)
ENGINES_OUT: Final = Effect("engines out", "AF-6", bans=GLIDING.bans | NO_DODGE)
GLIDE_ROLL: Final = Check("AF-6", "glide", "{unit} tries to glide")
SINKING: Final = Prompt("E14", "{unit} has glided for a round", ["come down", "glide on"], True)


def stop_engines(fight: Fight, unit: Unit) -> None:
    flying = aloft(fight, unit)
    stopped = suffer(fight, unit, GLIDING if flying else ENGINES_OUT, "{unit}'s engines stop")
    if stopped and flying and not pilots(fight, GLIDE_ROLL, unit, 0):
        wrecks.crash(fight, unit, "AF-6")


class Engines(Fault):
    results = ["engines"]

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        stop_engines(fight, unit)

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        wrecks.ground(fight, unit, ENGINES_OUT)

    def round_ends(self, fight: Fight, unit: Unit) -> None:
        if has(unit, GLIDING) and aloft(fight, unit) and fight.ask(unit, SINKING) == "come down":
            wrecks.crash(fight, unit, "AF-6")


RULES: Final = (Engines,)
