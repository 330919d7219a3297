"""One attack on its way from the strike roll to the damage."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from tiltdodge.core.english import agreeing
from tiltdodge.core.events import Modifier
from tiltdodge.mecha.engine.moves import INTERCEPT, MEASURED, Defense
from tiltdodge.mecha.engine.rule import ON_AIMING, ON_MISSILES

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.parts import Part
    from tiltdodge.mecha.engine.unit import Unit
    from tiltdodge.mecha.engine.weapons import Burst, Weapon

LOWEST_HIT: Final = 5
UNAIMED: Final = 14
"""What a defense must match when there was no strike roll (CL-10)."""
_BITS: Final[dict[str, int]] = {}


@final
class Mark:
    """Something that a rule notes on an attack. It is declared once, in that rule's module."""

    def __init__(self, name: str) -> None:
        self.bit: i64 = _BITS.setdefault(name, 1 << len(_BITS))


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Handicap:
    """A change to a strike, for a reason that only the order knows."""

    def __init__(self, value: i64, label: str, rule: str) -> None:
        self.value: Final = value
        self.label: Final = label
        self.rule: Final = rule


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attack:
    """A shot, a burst, a blow or a volley."""

    def __init__(
        self, unit: Unit, target: Unit, weapon: Weapon, burst: Burst, count: i64, meters: i64
    ) -> None:
        self.unit: Final = unit
        self.target: Final = target
        self.weapon: Final = weapon
        self.burst = burst
        self.count: i64 = count
        self.meters: i64 = meters
        self.aim: Part | None = None
        """The part that was called."""
        self.others: list[Unit] | None = None
        """Those whom the GM says that the blast catches."""
        self.cover: i64 = MEASURED
        self.intercepting = False
        """It is a shot at missiles, and `target` is only the unit that fired them."""

        self._marks: i64 = 0

        self.handicap: Handicap | None = None
        self.lowest_natural: i64 = LOWEST_HIT
        self.lowest_total: i64 = LOWEST_HIT
        self.natural: i64 = 0
        self.total: i64 = 0
        self.remark = ""
        """Added to the strike's line in the log."""
        self.location: Part | None = None
        """Where it will hit, if not the main body."""
        self.scattered = False
        """Unless it has a location, it hits a random one (G8)."""

        # Each of `count` is incoming, blocked, evaded, or else destroyed.
        self.incoming: i64 = count
        self.untried: i64 = count
        """Those of `incoming` that no dodge or parry has been tried against."""
        self.evaded: i64 = 0
        self.blocked: i64 = 0
        self.block: Defense | None = None
        """The defense that will absorb what it blocked."""
        self.guard: Part | None = None
        """The part that the defender blocks with."""
        self.stage: i64 = INTERCEPT
        self.defenses: i64 = 0
        """Defenses made against it so far."""
        self.intercepts: i64 = 0
        """Tries made at shooting it down."""

        self.critical: i64 = 1
        self.critical_rule = ""
        self.times: i64 = 1
        self.over: i64 = 1
        self.defended_times: i64 = 1
        self.defended_over: i64 = 1
        """The share of `times` / `over` that defenses brought about."""
        self.factors: list[Modifier] | None = None
        """`times` and `over`, itemized while there is a log."""
        self.rolled: i64 = 0
        """The damage dice, before any factor."""
        self.shared = False
        """`rolled` was rolled for several targets at once, and stands."""

    def at(self, other: Unit) -> Attack:
        """The same shot, at another target."""
        return Attack(self.unit, other, self.weapon, self.burst, self.count, self.meters)

    def cues(self) -> i64:
        cues = self.unit.marks | self.target.marks
        if self.aim is not None:
            cues |= ON_AIMING
        return cues if self.weapon.missile is None else cues | ON_MISSILES

    def has(self, mark: Mark) -> bool:
        return self._marks & mark.bit != 0

    def mark(self, mark: Mark, on: bool = True) -> None:
        self._marks = self._marks | mark.bit if on else self._marks & ~mark.bit

    def raise_critical(self, times: i64, rule: str) -> None:
        """G7: only the highest multiplier counts."""
        if times > self.critical:
            self.critical = times
            self.critical_rule = rule

    def itemize(self, fight: Fight) -> None:
        if fight.log is not None and self.factors is None:
            self.factors = []

    def share_strike(self, other: Attack) -> None:
        """Take the result of another attack's strike roll."""
        self.natural = other.natural
        self.total = other.total

    def share_fate(self, other: Attack) -> None:
        """Take the result of another attack's strike, and of the defenses against it."""
        self.share_strike(other)
        self.raise_critical(other.critical, other.critical_rule)
        self.incoming, self.blocked = other.incoming, other.blocked
        self.block, self.guard = other.block, other.guard
        if other.defended_times != other.defended_over:
            self.scale(other.defended_times, other.defended_over, "defended", "G7")

    def evade(self, count: i64) -> None:
        """So many miss or are dodged."""
        self.evaded += count
        self.destroy(count)

    def destroy(self, count: i64) -> None:
        self.incoming = max(0, self.incoming - count)
        self.untried = min(self.untried, self.incoming)

    def divert(self, count: i64, block: Defense, guard: Part | None) -> None:
        self.blocked += count
        self.block = block
        self.guard = guard
        self.destroy(count)

    def miss(self) -> None:
        self.evade(self.incoming)

    def scale(self, times: i64, over: i64, label: str, rule: str) -> None:
        self.times *= times
        self.over *= over
        if self.defenses > 0:
            self.defended_times *= times
            self.defended_over *= over
        if self.factors is not None:
            self.factors.append(Modifier(label, rule, 0, times, over))

    def scaled(self, amount: i64) -> i64:
        return rounded(amount * self.critical * self.times, self.over)

    def unrounded(self, amount: i64) -> i64:
        """The damage that was rounded to `amount`, times `over`, for rules that scale it again."""
        exact = self.rolled * self.critical * self.times
        return exact if rounded(exact, self.over) == amount else amount * self.over

    def describe(self) -> str:
        """What was fired: "4 missiles", "gun pod (long burst)"."""
        if self.weapon.missile is not None:
            return agreeing(f"{self.count} {self.weapon.name}", self.weapon.name)
        return self.weapon.name + (f" ({self.burst.name} burst)" if self.burst.name else "")


def rounded(times: i64, over: i64) -> i64:
    """G7: to the nearest whole number, halves down."""
    return times if over == 1 else (2 * times + over - 1) // (2 * over)
