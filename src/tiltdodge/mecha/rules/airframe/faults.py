"""What every failure has in common. A fault is a lasting condition, with its timer in it."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from tiltdodge.core.events import GM_ONLY, OWN_SIDE
from tiltdodge.mecha.engine.conditions import LASTING, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit

ID_PREFIX: Final = "AF-"
WORN: Final = "poorly maintained"
"""The trait of every craft that makes stress checks; old ones are given it."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Fault(Rule):
    """Some results of the failure table. `airframe.stress` calls it only for units with faults."""

    needs = "airframe.stress"
    results: ClassVar[list[str]] = []

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return at_risk(unit)

    def befall(self, fight: Fight, unit: Unit, result: str) -> None:
        raise NotImplementedError

    def brought_in(self, fight: Fight, unit: Unit) -> None:
        """The unit starts a fight with faults from an earlier one."""

    def round_begins(self, fight: Fight, unit: Unit) -> None:
        pass

    def round_ends(self, fight: Fight, unit: Unit) -> None:
        pass


def has_faults(unit: Unit, known_only: bool = False) -> bool:
    for condition in unit.conditions:
        effect = condition.effect
        if effect.rule.startswith(ID_PREFIX) and not (known_only and effect.secret):
            return True
    return False


def at_risk(unit: Unit) -> bool:
    return WORN in unit.traits or has_faults(unit)


def has(unit: Unit, effect: Effect) -> bool:
    return unit.condition(effect) is not None


def put(unit: Unit, effect: Effect, amount: int = 0) -> None:
    """Give the unit a fault, in place of any of the same name."""
    fault = Condition(effect, LASTING, amount)
    if has(unit, effect):
        unit.set_conditions([fault if c.effect.name == effect.name else c for c in unit.conditions])
    else:
        unit.add_condition(fault)


def suffer(fight: Fight, unit: Unit, effect: Effect, text: str, amount: int = 0) -> bool:
    """Whether the fault is a new one: a repeat adds nothing (E5)."""
    if has(unit, effect):
        return False
    put(unit, effect, amount)
    audience = GM_ONLY if effect.secret else OWN_SIDE
    fight.tell(effect.rule, text, unit, n=amount, what=effect.name, audience=audience)
    return True


def report(fight: Fight, rule: str, text: str, unit: Unit, n: int = 0) -> None:
    """What goes wrong inside a craft is known to its own side."""
    fight.tell(rule, text, unit, n=n, audience=OWN_SIDE)


def runs_out(fight: Fight, unit: Unit, effect: Effect, warning: str = "") -> bool:
    """Take a round off the fault's timer, if it has one running, and say if that was the last."""
    fault = unit.condition(effect)
    if fault is None or fault.amount <= 0:
        return False
    left = fault.amount - 1
    put(unit, fault.effect, left)
    if warning and left > 0 and (left < 5 or left % 10 == 0):
        report(fight, fault.effect.rule, warning, unit, left)
    return left == 0


def aloft(fight: Fight, unit: Unit) -> bool:
    """Ruling: with no map, a craft in an atmosphere is in the air whenever its mode flies."""
    return not fight.in_space and fight.space.aloft(unit)
