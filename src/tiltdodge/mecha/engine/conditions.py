"""Conditions: named states that change a unit's rolls or forbid it things, for a time."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import ConditionSpec
from tiltdodge.names import find, pick

NO_ACTIONS: Final = 1
NO_ATTACKS: Final = 2
NO_MISSILES: Final = 4
NO_BEAMS: Final = 8
NO_HANDS: Final = 16
NO_WEAPONS: Final = 32
NO_DODGE: Final = 64
NO_PARRY: Final = 128
NO_ROLL: Final = 256
NO_MOVING: Final = 512
NO_TRANSFORMING: Final = 1024
NO_EJECTING: Final = 2048
NO_LOCK: Final = 4096
NO_STRIKE_BONUS: Final = 8192
NO_INITIATIVE_BONUS: Final = 16384
NO_FLIGHT: Final = 32768
NO_LEAPING: Final = 65536
NO_FIGHTER_MODE: Final = 131072

BANS: Final = {
    "actions": NO_ACTIONS,
    "attacks": NO_ATTACKS,
    "missiles": NO_MISSILES,
    "beams": NO_BEAMS,
    "hands": NO_HANDS,
    "weapons": NO_WEAPONS,
    "dodge": NO_DODGE,
    "parry": NO_PARRY,
    "roll": NO_ROLL,
    "moving": NO_MOVING,
    "transforming": NO_TRANSFORMING,
    "ejecting": NO_EJECTING,
    "lock": NO_LOCK,
    "strike bonus": NO_STRIKE_BONUS,
    "initiative bonus": NO_INITIATIVE_BONUS,
    "flight": NO_FLIGHT,
    "leaping": NO_LEAPING,
    "fighter mode": NO_FIGHTER_MODE,
}

# Besides these, a condition may last until the end of the melee of some number.
LASTING: Final = 0
"""Until it is repaired or removed; it is carried into the next fight."""
NEXT_STRIKE: Final = -1
THIS_FIGHT: Final = -2

FIRST_MARK: Final = 8
"""The lowest of the bits from which each effect takes its `mark`. Those below are other cues."""
_MARKS: Final = 58
_MARKED: Final[dict[str, int]] = {}


def _mark_of(name: str) -> i64:
    """The bits are dealt in turn, so that the conditions of one rule set share none."""
    if name not in _MARKED and len(_MARKED) < 1_000:
        _MARKED[name] = len(_MARKED) % _MARKS
    return FIRST_MARK << _MARKED.get(name, len(name) % _MARKS)


@final
class Effect:
    """What a kind of condition does. `speed` is the percentage of its speed that a unit keeps."""

    def __init__(
        self,
        name: str,
        rule: str,
        changes: dict[str, int] | None = None,
        bans: int = 0,
        speed: int = 100,
        secret: bool = False,
        timed: bool = False,
    ) -> None:
        self.name = name
        self.rule = rule
        by_stat = {pick(stat, STATS, "total"): value for stat, value in (changes or {}).items()}
        self.changes: Final = vec[i64]([by_stat.get(stat, 0) for stat in STATS])
        self.alters: Final[i64] = sum(1 << stat for stat, by in enumerate(self.changes) if by)
        """A bit for each total that it changes."""
        self.bans: i64 = bans
        self.mark: i64 = _mark_of(name)
        """A bit that few other names share, so that a unit can quickly say that it lacks this."""
        self.speed: i64 = speed
        self.secret = secret
        """Only the GM knows of it."""
        self.timed = timed
        """Its condition's `amount` counts down the rounds to whatever comes next."""

    def is_named_as(self, other: Effect) -> bool:
        return self is other or (self.mark == other.mark and self.name == other.name)

    def in_words(self) -> list[str]:
        words = [f"{by:+} {STATS[stat]}" for stat, by in enumerate(self.changes) if by]
        if self.speed < 100 and not self.bans & NO_MOVING:
            words.append(f"{self.speed}% speed")
        return words + [f"no {name}" for name, ban in BANS.items() if self.bans & ban]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Condition:
    """An effect on one unit. It is never changed, only replaced, so copies of a fight share it.

    Its rule may note an `amount`, the id of some `other` unit, and the index of an `item`.
    """

    def __init__(
        self, effect: Effect, until: int, amount: int = 0, other: int = -1, item: int = -1
    ) -> None:
        self.effect: Final = effect
        self.until: i64 = until
        self.amount: i64 = amount
        self.other: i64 = other
        self.item: i64 = item

    def is_same_as(self, other: Condition) -> bool:
        if self.effect is not other.effect or self.until != other.until:
            return False
        return self.amount == other.amount and self.other == other.other and self.item == other.item

    def to_spec(self) -> ConditionSpec:
        effect = self.effect
        return ConditionSpec(
            name=effect.name,
            rule=effect.rule,
            changes={STATS[stat]: value for stat, value in enumerate(effect.changes) if value},
            bans=[name for name, ban in BANS.items() if effect.bans & ban],
            speed=effect.speed,
            secret=effect.secret,
            timed=effect.timed,
            until=self.until,
            amount=self.amount,
            other=self.other,
            item=self.item,
        )


def marks_of(effects: list[Effect]) -> i64:
    return sum({int(effect.mark) for effect in effects})


def bans_named(names: list[str]) -> int:
    return sum({find(name, BANS, "ban") for name in names})


def condition_from(spec: ConditionSpec) -> Condition:
    bans = bans_named(spec.bans)
    effect = Effect(spec.name, spec.rule, spec.changes, bans, spec.speed, spec.secret, spec.timed)
    return Condition(effect, spec.until, spec.amount, spec.other, spec.item)


NO_CONDITIONS: Final[list[Condition]] = []
_ROOM: Final = [Condition(Effect("", ""), LASTING)]


def with_one(conditions: list[Condition], added: Condition) -> list[Condition]:
    """Made at its final size, since to grow a list is slow."""
    longer = conditions + _ROOM
    longer[len(conditions)] = added
    return longer


def without(conditions: list[Condition], gone: Condition) -> list[Condition]:
    if len(conditions) == 1 and conditions[0] is gone:
        return NO_CONDITIONS
    for at in range(len(conditions) - 1, -1, -1):
        if conditions[at] is gone:
            shorter = conditions[: len(conditions) - 1]
            for later in range(at, len(shorter)):
                shorter[later] = conditions[later + 1]
            return shorter
    return conditions
