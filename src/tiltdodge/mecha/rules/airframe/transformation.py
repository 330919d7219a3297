"""AF-9, AF-30: the craft is stuck in its mode, or will seize halfway through its next change."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.mecha.engine.conditions import NO_ACTIONS, NO_TRANSFORMING, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe import wrecks
from tiltdodge.mecha.rules.airframe.faults import Fault, has, put, suffer

STUCK: Final = Effect("stuck in its mode", "AF-9", bans=NO_TRANSFORMING)
WILL_SEIZE: Final = Effect("next transformation seizes", "AF-30", secret=True)
SEIZED: Final = Effect("seized between modes", "AF-30", bans=NO_ACTIONS | NO_TRANSFORMING)
NO_WAY_OUT: Final = Prompt(
    "E12", "{unit} is about to crash and kill its pilot", ["confirm", "spare"], True
)


class Transformation(Fault):
    results = ["stuck", "seizure"]

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        if len(unit.modes) == 1:
            return
        if result == "stuck":
            suffer(fight, unit, STUCK, "{unit} is stuck in its present mode")
        else:
            suffer(fight, unit, WILL_SEIZE, "{unit} will seize when it next transforms")

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        wrecks.ground(fight, unit, SEIZED)

    def mode_changed(self, fight: Fight, unit: Unit) -> None:
        if not unit.active or not has(unit, WILL_SEIZE):
            return
        unit.end_condition(WILL_SEIZE)
        put(unit, SEIZED)
        fight.tell("AF-30", "{unit} seizes halfway between modes", unit)
        if fight.in_space:
            wrecks.put_out(fight, unit, "AF-30", "adrift")
            return
        unit.fate = "killed" if fight.ask(unit, NO_WAY_OUT) == "confirm" else "spared"
        fight.tell("AF-30", "{unit} crashes, and its pilot is {what}", unit, what=unit.fate)
        wrecks.wreck(fight, unit)


RULES: Final = (Transformation,)
