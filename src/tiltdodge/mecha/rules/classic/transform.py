"""CL-20, MF-28 to MF-30: changing mode, free once a turn unless it costs actions (G10)."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.conditions import NO_FIGHTER_MODE, NO_TRANSFORMING
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import Mode
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.tallies import PER_TURN, Tally
from tiltdodge.mecha.engine.unit import Unit

CHANGES: Final = Tally("mode changes this turn", PER_TURN)


def change_mode(fight: Fight, unit: Unit, mode: Mode) -> None:
    unit.mode = mode
    fight.tell("CL-20", "{unit} changes to {what} mode", unit, what=mode.name)
    for rule in fight.rules.mode_changed:
        rule.mode_changed(fight, unit)


class Transform(Maneuver):
    syntax = ["transform [to] [into] {mode}"]
    rule = "CL-20"
    banned_by = NO_TRANSFORMING

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.actions = book.number("transform_cost")
        self.through_guardian = book.flag("transform_through_guardian")

    def refusal(self, fight: Fight, order: Order) -> str | None:
        if order.mode is order.unit.mode:
            return "{unit} is already in {mode} mode (CL-20)"
        if order.unit.tallies[CHANGES] > 0:
            return "{unit} can change mode only once a turn (CL-20)"
        if order.unit.bans & NO_FIGHTER_MODE and order.mode is not None and order.mode.fighter:
            return "{unit} is too badly damaged to fly as a fighter (G17)"
        if self.actions == 0 and self.changes(order) > 1:
            return "{unit} must pass through guardian mode, and has one change a turn (C12)"
        return None

    def changes(self, order: Order) -> int:
        unit = order.unit
        if self.through_guardian and order.mode is not None:
            if {unit.mode.form, order.mode.form} == {"fighter", "battloid"}:
                return 2 if any(mode.form == "guardian" for mode in unit.modes) else 1
        return 1

    def cost(self, fight: Fight, order: Order) -> int:
        return self.actions * self.changes(order)

    def perform(self, fight: Fight, order: Order) -> None:
        assert order.mode is not None
        if self.actions == 0:
            order.unit.tallies[CHANGES] = 1
        change_mode(fight, order.unit, order.mode)


RULES: Final = (Transform,)
