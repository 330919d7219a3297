"""NC-92 to NC-95: giving up a melee's attacks for a better dodge (B29).

Ruling: "evade" is taken at once if no action has been spent in this melee. Later than that, it is
declared for the start of the next.
"""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.events import OWN_SIDE
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import NO_ATTACKS, NO_MOVING, THIS_FIGHT, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.pilot import DODGE
from tiltdodge.mecha.engine.unit import Unit

EVASION_ROLL: Final = Check("NC-93", "evasion", "{unit} takes evasive maneuvers")
EVADING: Final = Effect("evading", "NC-95", bans=NO_ATTACKS)
FLOUNDERING: Final = Effect("failed to evade", "NC-94", bans=NO_ATTACKS)
DECLARED: Final = Effect("will evade", "NC-92")
BY_FORM: Final = {"fighter": (-20, 3), "guardian": (-15, 4), "battloid": (-12, 5)}
"""The piloting modifier, and the bonus to dodge."""


def _row(unit: Unit) -> tuple[int, int]:
    return BY_FORM.get(unit.mode.form) or BY_FORM["fighter" if unit.flies() else "battloid"]


def _evade(fight: Fight, unit: Unit) -> None:
    effect = EVADING if pilots(fight, EVASION_ROLL, unit, _row(unit)[0]) else FLOUNDERING
    unit.add_condition(Condition(effect, fight.melee))


class Evade(Maneuver):
    syntax = ["evade", "evasive [maneuvers]"]
    rule = "NC-92"
    banned_by = NO_MOVING
    any_time = True

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return unit.condition(DECLARED) is not None or unit.condition(EVADING) is not None

    def cues(self) -> int:
        return EVADING.mark

    def refusal(self, fight: Fight, order: Order) -> str | None:
        unit = order.unit
        if unit.on_foot:
            return "evasive maneuvers are for mecha (NC-92)"
        begun = unit.condition(EVADING) or unit.condition(FLOUNDERING)
        if unit.condition(DECLARED) or (begun and not fight.under_way):
            return "{unit} has already declared evasive maneuvers (NC-92)"
        return None

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        fight.rules.wake(self)
        if fight.under_way:
            order.unit.add_condition(Condition(DECLARED, THIS_FIGHT))
            text = "{unit} will take evasive maneuvers as the next melee begins"
            fight.tell("NC-92", text, order.unit, audience=OWN_SIDE)
        else:
            _evade(fight, order.unit)

    def melee_begins(self, fight: Fight) -> None:
        for unit in fight.order:
            declared = unit.condition(DECLARED)
            if declared is not None:
                unit.remove_condition(declared)
                _evade(fight, unit)

    def check_bonus(self, fight: Fight, unit: Unit, stat: int, bonus: Bonus) -> None:
        if stat == DODGE and unit.bans & NO_ATTACKS and unit.condition(EVADING) is not None:
            bonus.add(_row(unit)[1], "evading", "NC-95")


RULES: Final = (Evade,)
