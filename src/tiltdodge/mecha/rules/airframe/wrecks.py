"""The ways in which a failure takes a craft out of the fight, and what becomes of its pilot."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.conditions import NO_ACTIONS, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.on_foot import can_eject
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe.faults import aloft, has

OUT_OF_CONTROL: Final = Effect("out of control", "E8", bans=NO_ACTIONS)
CRASH: Final = Prompt("E14", "{unit} is about to crash", ["wreck", "crash landing"], True)
JUMP: Final = Prompt(
    "AF-24", "{unit}'s pilot must open the canopy and jump", ["survives", "dies"], True
)


def lose_round(fight: Fight, unit: Unit, rule: str) -> None:
    unit.add_condition(Condition(OUT_OF_CONTROL, fight.melee))
    fight.rules.sequence.forfeit(unit)
    fight.tell(rule, "{unit} is out of control, and loses this round", unit)


def lose_control(fight: Fight, unit: Unit, rule: str) -> None:
    """Ruling: for good, it crashes if it is in the air, drifts in space, and otherwise stops."""
    if aloft(fight, unit):
        crash(fight, unit, rule)
    else:
        put_out(fight, unit, rule, "adrift" if fight.in_space else "disabled")


def put_out(fight: Fight, unit: Unit, rule: str, why: str) -> None:
    fight.take_out(unit, why)
    fight.tell(rule, "{unit} is out of the fight: {what}", unit, what=why)


def ground(fight: Fight, unit: Unit, effect: Effect) -> None:
    """Ruling: a craft that such a fault has crippled cannot set out again until it is repaired."""
    if has(unit, effect):
        put_out(fight, unit, effect.rule, "grounded")


def crash(fight: Fight, unit: Unit, rule: str) -> None:
    """E14: what a crash does is for the GM to say. The pilot has time to get out."""
    fight.tell(rule, "{unit} is going down", unit)
    if fight.ask(unit, CRASH) == "wreck":
        abandon(fight, unit, rule)
        wreck(fight, unit)
    else:
        put_out(fight, unit, rule, "crash-landed")


def wreck(fight: Fight, unit: Unit) -> None:
    """The pilot's fate is settled first, so the base set's own ejection does not come into it."""
    unit.body.left = 0
    damage.destroy(fight, unit, None)


def abandon(fight: Fight, unit: Unit, rule: str) -> None:
    if can_eject(unit):
        unit.fate = "ejected"
        fight.tell(rule, "{unit}'s pilot ejects", unit)
    else:
        jump(fight, unit)


def jump(fight: Fight, unit: Unit) -> None:
    """AF-24, E12: no odds are given for leaving by hand, so the GM decides."""
    fight.tell("AF-24", "{unit}'s pilot cannot eject, and must jump", unit)
    if fight.ask(unit, JUMP) == "survives":
        unit.fate = "bailed out"
        fight.tell("AF-24", "{unit}'s pilot gets clear", unit)
    else:
        damage.kill_pilot(fight, unit, "AF-24")


def overcome(fight: Fight, unit: Unit, rule: str) -> None:
    """Ruling: a pilot who passes out in the air goes down with the craft."""
    fight.tell(rule, "{unit}'s pilot passes out", unit)
    if aloft(fight, unit):
        fight.tell(rule, "{unit} crashes", unit)
        damage.kill_pilot(fight, unit, rule)
        wreck(fight, unit)
    else:
        put_out(fight, unit, rule, "pilot overcome")
