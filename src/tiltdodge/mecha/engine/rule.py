"""The base of every rule, and the moments of a fight at which one may step in.

A rule overrides the hooks that it needs. It keeps no state of its own: what must be remembered
goes in a tally or a condition, which are saved and undone with the fight.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from mypy_extensions import i64, mypyc_attr

if TYPE_CHECKING:
    from tiltdodge.core.bonus import Bonus
    from tiltdodge.core.events import Modifier
    from tiltdodge.core.rulebook import Rulebook
    from tiltdodge.mecha.engine.attack import Attack
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.moves import Order
    from tiltdodge.mecha.engine.parts import Part
    from tiltdodge.mecha.engine.unit import Unit
    from tiltdodge.mecha.engine.weapons import Weapon

# What a rule may name in `cues`, besides conditions.
ON_AIMING: Final = 1
ON_MISSILES: Final = 2
ALWAYS: Final = 4


@mypyc_attr(allow_interpreted_subclasses=True)
class Rule:
    slot: ClassVar[str] = ""
    """A job that only one rule in force may do, such as "critical strikes"."""
    gives_way: ClassVar[bool] = False
    """It is ours, and stands down if another rule in force claims its slot or its verb."""
    needs: ClassVar[str] = ""
    """A named rule without which this one could never come into play."""

    def __init__(self, book: Rulebook) -> None:
        """Read options and tables here, so that a bad one is refused before the fight."""

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        """A simulation skips the hooks below for a rule that concerns none of its units.

        A move that makes its own hooks matter calls `fight.rules.wake(self)`.
        """
        return True

    def cues(self) -> int:
        """The hooks on a turn, an order, a check or an attack may be skipped without one of these.

        A cue is the `mark` of a condition of the unit or its target, or ON_AIMING at a part. For
        an attack it may be ON_MISSILES. A `surcharge` looks only at the unit's own conditions.
        """
        return ALWAYS

    def equip(self, unit: Unit) -> None:
        """A unit is being built, as happens each time a save opens. Derive; do not roll."""

    def mount(self, unit: Unit, weapon: Weapon) -> None:
        """For each of its weapons, once every rule has had its turn to `equip` it with more."""

    def unit_joins(self, fight: Fight, unit: Unit) -> None:
        """Once for each unit, before it first rolls initiative."""

    def melee_begins(self, fight: Fight) -> None:
        """Initiative has been rolled and actions dealt."""

    def module_begins(self, fight: Fight) -> None:
        """`fight.module` has begun. Without modules, each melee is one."""

    def melee_ends(self, fight: Fight) -> None:
        """Conditions that end with this melee are still in place."""

    def turn_begins(self, fight: Fight, unit: Unit) -> None:
        pass

    def forbids(self, fight: Fight, order: Order) -> str | None:
        """Why an order or a defense that is otherwise legal is not, as in `Maneuver.refusal`."""
        return None

    def forbids_defense(self, fight: Fight, attack: Attack, verb: str) -> str | None:
        """As `forbids`, for a reason that depends on the attack."""
        return None

    def surcharge(self, fight: Fight, order: Order) -> int:
        """Actions that an order or a defense costs on top of its own."""
        return 0

    def thwarts(self, fight: Fight, order: Order) -> bool:
        """An order has been paid for. If this returns True, nothing more comes of it."""
        return False

    def order_done(self, fight: Fight, order: Order) -> None:
        """It may change `fight.turn_over`."""

    def mode_changed(self, fight: Fight, unit: Unit) -> None:
        pass

    def check_bonus(self, fight: Fight, unit: Unit, stat: int, bonus: Bonus) -> None:
        """Add to a dodge, parry, roll, initiative or skill check."""

    def defense_bonus(self, fight: Fight, attack: Attack, stat: int, bonus: Bonus) -> None:
        """Add to the target's dodge, parry or roll, for a reason that depends on the attack."""

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        """Add to a strike, or move the numbers that it needs."""

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        """Judge the roll before it is logged: a miss, a critical, a called shot."""

    def attack_splits(self, fight: Fight, attack: Attack) -> None:
        """The strike is a hit. Change how many are coming, before any other rule counts them."""

    def attack_nears(self, fight: Fight, attack: Attack) -> None:
        """The strike is a hit, and no defense has been offered yet."""

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        """Something got through, and its damage has not been rolled yet."""

    def damage_change(self, fight: Fight, attack: Attack) -> Modifier | None:
        """Scale the damage after its other factors, or add to it for each hit."""
        return None

    def shelters(self, fight: Fight, attack: Attack, part: Part, amount: int) -> int:
        """How much of the damage on its way to `part` gets there."""
        return amount

    def part_struck(self, fight: Fight, attack: Attack, part: Part, amount: int) -> None:
        """The attack has just done `amount` to the target's `part`."""

    def part_settled(self, fight: Fight, attack: Attack, part: Part, amount: int) -> None:
        """As `part_struck`, once all the immediate damage has been done."""

    def part_lost(self, fight: Fight, unit: Unit, part: Part, attack: Attack | None) -> None:
        """A part has been destroyed or disabled, and its unit fights on."""

    def refit(self, fight: Fight, unit: Unit) -> None:
        """Its parts, stores or mode were set from outside. Derive what follows; do not roll."""

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        """Hit or miss, the attack is over."""

    def unit_destroyed(self, fight: Fight, unit: Unit, attack: Attack | None) -> None:
        pass

    def quarry(self, fight: Fight, unit: Unit) -> Unit | None:
        """For the table's display: the unit that this one is following in plain view."""
        return None


@mypyc_attr(allow_interpreted_subclasses=True)
class Sequence(Rule):
    """The rule that deals actions and says whose turn it is. Every rule set has one."""

    slot = "turn order"

    def __init__(self, book: Rulebook) -> None:
        self.modules: i64 = 1
        self.one_action_a_turn = True

    def deal_actions(self, fight: Fight, unit: Unit) -> None:
        """Give a unit its actions for this melee, less those that it has borrowed."""
        raise NotImplementedError

    def next_turn(self, fight: Fight) -> Unit | None:
        """The unit to act next, or None if the melee is over. It moves `fight.cursor`."""
        raise NotImplementedError

    def credit(self, fight: Fight, unit: Unit) -> int:
        """The actions that a unit could still borrow from its next deal (G2)."""
        return unit.attacks() - unit.borrowed

    def forfeit(self, unit: Unit) -> None:
        """Take all of a unit's actions for the rest of the melee."""
        unit.actions = 0

    def by_module(self, fight: Fight, unit: Unit) -> list[int]:
        """For the table's display, if there are modules: the actions left in each."""
        return []

    def moment(self, fight: Fight) -> str:
        return f"Melee {fight.melee}"
