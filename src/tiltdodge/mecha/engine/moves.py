"""What a unit can be told to do: maneuvers on its turn, and defenses when attacked."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.conditions import NO_ACTIONS, NO_ATTACKS
from tiltdodge.mecha.engine.rule import ON_AIMING, Rule

if TYPE_CHECKING:
    from tiltdodge.core.rulebook import Rulebook
    from tiltdodge.dice.notation import Dice
    from tiltdodge.mecha.engine.attack import Attack
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.modes import Mode
    from tiltdodge.mecha.engine.parts import Part
    from tiltdodge.mecha.engine.places import Place
    from tiltdodge.mecha.engine.terrain import Terrain
    from tiltdodge.mecha.engine.unit import Unit
    from tiltdodge.mecha.engine.weapons import Burst, Weapon

# G12: the stages of a defense. Once one is reached, those before it are closed.
INTERCEPT: Final = 0
EVADE: Final = 1
BLOCK: Final = 2
BRACE: Final = 3
CLOSED: Final = 4

CLOSING: Final = 1
OPENING: Final = -1
TO_A_PLACE: Final = 2
ACTUAL_RANGE: Final = -1

# A target's cover, as the GM may state it (BF-14). Either ruling also grants sight.
MEASURED: Final = 0
IN_COVER: Final = 1
IN_THE_OPEN: Final = 2


@final
class Order:
    """A move with its details, one for each slot that a syntax may hold."""

    def __init__(self, move: Move, unit: Unit) -> None:
        self.move: Final = move
        # Told apart once, since `isinstance` is slow on a class that users may extend.
        self.maneuver: Final = move if isinstance(move, Maneuver) else None
        self.defense: Final = move if isinstance(move, Defense) else None
        self.unit: Final = unit
        self.target: Unit | None = None
        self.weapon: Weapon | None = None
        self.burst: Burst | None = None
        self.count: i64 = 0
        """0 if unstated."""
        self.aim: Part | None = None
        """A part of the target."""
        self.heading: i64 = 0
        self.place: Place | None = None
        self.cover: i64 = MEASURED
        self.range: i64 = ACTUAL_RANGE
        """The range as the GM states it (G14)."""
        self.others: list[Unit] | None = None
        self.meters: i64 = 0
        self.weapons: list[tuple[Weapon, Burst]] | None = None
        self.guard: Part | None = None
        """A part of the unit itself."""
        self.guards: list[Part] | None = None
        self.mode: Mode | None = None
        self.terrain: Terrain | None = None
        self.amount = 0.0
        self.dice: Dice | None = None
        self.choice = ""
        """The word given for a slot such as {guard|counter}, or the words of a {stunt}."""

    def cues(self) -> i64:
        cues = self.unit.marks
        if self.target is not None:
            cues |= self.target.marks
            if self.aim is not None:
                cues |= ON_AIMING
        return cues

    def firing_cost(self) -> i64:
        if self.burst is None:
            return 1
        return self.burst.actions(self.unit)

    def count_or(self, default: i64) -> i64:
        if self.count == 0:
            return default
        return self.count


@mypyc_attr(allow_interpreted_subclasses=True)
class Move(Rule):
    syntax: ClassVar[list[str]] = []
    """Its wordings, in the terms of `core.grammar`. The first word of the first is its verb."""
    offers: ClassVar[list[str]] = []
    """Optional slots whose values are worth listing as options of their own."""
    rule: ClassVar[str] = ""
    banned_by: ClassVar[int] = 0
    for_gm: ClassVar[bool] = False
    """Only the GM may give it."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        # Class attributes are slow to read in compiled code.
        self.verb = self.syntax[0].split()[0]
        self.rule_id = self.rule
        self.bans: i64 = self.banned_by
        self.attacks = self.banned_by & NO_ATTACKS != 0
        self.launches = False
        """It fires missiles, even if the order names no weapon."""
        self.only_moves = False

    def wordings(self, order: Order) -> list[str]:
        """The syntaxes in which to write this order, the best first."""
        return self.syntax


@mypyc_attr(allow_interpreted_subclasses=True)
class Maneuver(Move):
    any_time: ClassVar[bool] = False
    """It does not wait for the unit's turn, and does not end anyone's."""
    on_a_map: ClassVar[bool] = False
    """A fight on the line does without it."""
    for_friends: ClassVar[bool] = False
    """Its target is an ally."""

    def offered(self, unit: Unit) -> bool:
        """Whether to list it among the unit's options. One that is not listed can be typed."""
        return True

    def changes_nothing(self, order: Order) -> bool:
        """Such an order is legal, as one written ahead may come to be, but is not offered."""
        return False

    def refusal(self, fight: Fight, order: Order) -> str | None:
        """Why the order is illegal, with its rule id, or None.

        Bots ask often, so the reason is a constant: a template over {unit}, {target}, {weapon},
        {ammo}, {count}, {volley}, {reach}, {distance}, {stride}, {mode} and {condition}.
        """
        return None

    def cost(self, fight: Fight, order: Order) -> int:
        return 1

    def percent_chance(self, fight: Fight, order: Order) -> int:
        """For bots: how likely the roll that it calls for is to succeed. See `prospects`."""
        return 100

    def perform(self, fight: Fight, order: Order) -> None:
        """Its cost has been paid. It may change `fight.turn_over`."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class Defense(Move):
    stage: ClassVar[int] = EVADE
    repeatable: ClassVar[bool] = False
    """It leaves its stage open, for itself and for others."""

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.bans |= NO_ACTIONS
        self.rank: i64 = self.stage
        self.leaves: i64 = self.stage if self.repeatable else self.stage + 1

    def suits(self, unit: Unit) -> bool:
        """Whether this unit could ever make it. Asked once, when the unit is built."""
        return True

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        """As `Maneuver.refusal`."""
        return None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        return 1

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        """For bots: how much of the damage of each hit that it meets it can expect to stop."""
        return 0

    def hits_met(self, attack: Attack, order: Order) -> int:
        return attack.incoming

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        raise NotImplementedError

    def absorb(self, fight: Fight, attack: Attack, amount: int) -> int:
        """Take the damage of what this defense blocked, and return what passes through."""
        return amount
