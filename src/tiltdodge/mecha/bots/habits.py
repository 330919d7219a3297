"""When a bot wants a move. Habits are rules of thumb: the rules alone say what is legal.

Each rule set that adds moves has a module here of the same name, whose HABITS maps the class of
a move to its habit. A move with no habit is used only if it is a free defense.
"""

from __future__ import annotations

from typing import ClassVar

from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.pipeline import defense_cost
from tiltdodge.mecha.engine.unit import Unit


@mypyc_attr(allow_interpreted_subclasses=True)
class Habit:
    """One unit's use of one move. `order` is filled in anew and handed over each time."""

    priority: ClassVar[int] = 50
    """Lower is thought of first, among the defenses of one stage or among maneuvers."""

    missiles_only: ClassVar[bool] = False
    """It is not worth thinking of against anything else."""

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        self.order = Order(move, unit)
        self.unit = unit
        self.rank: i64 = 0 if self.order.defense is None else self.order.defense.rank
        self.action_worth: i64 = action_worth
        """The damage that the unit could do with an action, were it not spent on this."""

    def suits(self, fight: Fight) -> bool:
        """Whether this unit might ever want it. Asked once."""
        return True

    def wants(self, fight: Fight, target: Unit, attack: Order | None) -> bool:
        """For a maneuver: whether to make it rather than `attack`, the best attack open now."""
        return False

    def answers(self, fight: Fight, attack: Attack) -> bool:
        """For a defense: whether to make it against this attack."""
        return self.free(fight, attack)

    def free(self, fight: Fight, attack: Attack) -> bool:
        move = self.order.defense
        return move is not None and defense_cost(fight, attack, move, self.order) == 0

    def worthwhile(self, attack: Attack, hits: i64, percent: i64) -> bool:
        """Whether an action is well spent to stop `percent` of the damage of so many hits."""
        each = menace(attack)
        # Near its end a unit has nothing to save its actions for.
        if each * attack.incoming >= self.unit.body.left and percent >= 20:
            return True
        return each * hits * percent >= self.action_worth * 100


def menace(attack: Attack) -> i64:
    """The likely damage of one hit."""
    return attack.scaled(attack.burst.typical)
