"""When a bot wants a move. Habits are rules of thumb: the rules say what is legal or likely.

Each rule set that adds moves has a module here of the same name, whose HABITS maps the class of
a move to its habit. A move with no habit is used only if it is a free defense.
"""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.pipeline import defense_cost, spendable
from tiltdodge.mecha.engine.unit import Unit

MISSILES: Final = 1
SHOTS: Final = 2
BLOWS: Final = 4


@mypyc_attr(allow_interpreted_subclasses=True)
class Habit:
    """One unit's use of one move. `order` is filled in anew and handed over each time."""

    priority: ClassVar[int] = 50
    """Lower is thought of first, among the defenses of one stage or among maneuvers."""

    reason: ClassVar[str] = ""
    """For the GM, who reads of a maneuver that its unit "reckons that" this is so."""

    against: ClassVar[int] = MISSILES | SHOTS | BLOWS
    """For a defense: it is not worth thinking of against anything else."""

    cues: ClassVar[list[Effect] | None] = None
    """For a maneuver: with an attack open, only these conditions or a lost lock bring it up."""
    opens: ClassVar[bool] = False
    """For a maneuver: with an attack open, it is thought of only until the unit has aimed one."""

    def __init__(self, move: Move, unit: Unit, action_worth: int) -> None:
        self.order: Final = Order(move, unit)
        self.unit: Final = unit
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

    def percent(self, fight: Fight, attack: Attack) -> i64:
        return percent_stopped(fight, attack, self.order)

    def hits(self, attack: Attack) -> i64:
        move = self.order.defense
        assert move is not None
        return move.hits_met(attack, self.order)

    def pays(self, fight: Fight, attack: Attack) -> bool:
        """Whether the defense is worth an action, by its rule's own account."""
        return self.pays_against(fight, attack, self.hits(attack))

    def pays_against(self, fight: Fight, attack: Attack, hits: i64) -> bool:
        # The chance costs more to learn, so first ask whether even a certainty would do.
        if not self.worthwhile(attack, hits, 100):
            return False
        if self.unit.actions == 0 and spendable(fight, self.unit) == 0:
            if not self.free(fight, attack):
                return False
        return self.worthwhile(attack, hits, self.percent(fight, attack))

    def likely(self, fight: Fight, percent: i64) -> bool:
        move = self.order.maneuver
        return move is not None and move.percent_chance(fight, self.order) >= percent

    def worthwhile(self, attack: Attack, hits: i64, percent: i64) -> bool:
        """Whether an action is well spent to stop `percent` of the damage of so many hits."""
        each = menace(attack)
        # Near its end a unit has nothing to save its actions for.
        if each * attack.incoming >= self.unit.body.left and percent >= 20:
            return True
        return each * hits * percent >= self.action_worth * 100


def plain_dodge(unit: Unit) -> Order | None:
    """The one that costs an action, under whatever rules are in force."""
    for move in unit.defenses:
        if move.verb == "dodge":
            return Order(move, unit)
    return None


def percent_stopped(fight: Fight, attack: Attack, order: Order | None) -> i64:
    if order is None or order.defense is None or order.unit.bans & order.move.bans:
        return 0
    return order.defense.percent_stopped(fight, attack, order)


def menace(attack: Attack) -> i64:
    """The likely damage of one hit."""
    return attack.scaled(attack.burst.typical)
