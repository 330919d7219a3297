"""One mecha with its pilot, or one person on foot."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from tiltdodge.core.game import IN_RESERVE, REMOVED, UNSTATED, Piece, Side
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.roller import NOBODY
from tiltdodge.mecha.engine.conditions import (
    NO_FLIGHT,
    NO_LEAPING,
    NO_MOVING,
    Condition,
    Effect,
    with_one,
    without,
)
from tiltdodge.mecha.engine.limbs import ends, join_limbs
from tiltdodge.mecha.engine.modes import build_modes
from tiltdodge.mecha.engine.parts import bits_of, body_locations, build_parts
from tiltdodge.mecha.engine.pilot import ATTACKS, Pilot
from tiltdodge.mecha.engine.space import Line, Space
from tiltdodge.mecha.engine.specs import Blueprint
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.tallies import Tallies
from tiltdodge.mecha.engine.weapons import WEAPON_IN_PLAY, build_weapons

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.moves import Defense

SECONDS_IN_MELEE: Final = 15

# Why a unit is out of the fight. Rules may give other reasons, such as "shut down".
DESTROYED: Final = "destroyed"
ABOARD: Final = "aboard"
"""A pilot who has not got out."""

# A unit's plain state, which is saved under these names. A test holds `copy_from` to the first.
UNIT_AIMS: Final = ("last_target", "has_aimed", "last_attacker", "fired_on")
UNIT_IN_PLAY: Final = (
    *UNIT_AIMS,
    "fate",
    "spotted",
    "position",
    "north",
    "altitude",
    "fogged",
    "initiative",
    "actions",
    "borrowed",
    "taken",
    "hit_by",
    "carried_by",
    "ruled_fate",
)
UNIT_SET_BY_GM: Final = (
    "doctrine",
    "player",
    "hidden",
    "unseen_by",
    "open",
    "bot",
    "bot_level",
    "standing_orders",
    "pinned",
)
_OF_UNIT: Final = attrgetter("out", "mode", "conditions", *UNIT_IN_PLAY)
_OF_WEAPON: Final = attrgetter(*WEAPON_IN_PLAY)


@final
class Unit(Piece):
    def __init__(
        self, id: i64, side: Side, blueprint: Blueprint, book: Rulebook, space: Space
    ) -> None:
        spec, mecha = blueprint.unit, blueprint.mecha
        super().__init__(id, spec.name, side)
        parts, modes = build_parts(mecha), build_modes(mecha)
        join_limbs(parts)
        stature = space.stature(mecha.height, mecha.person is not None)

        self.active = True
        self.out = ""
        """Why it is no longer active."""
        self.spotted = False
        """It has attacked, so its enemies' bots know of it even if it is hidden."""
        self.has_aimed = False
        """An order of its own has had a target in this melee."""
        self.on_foot: Final = mecha.person is not None
        self.autododges = "autododge" in mecha.traits + spec.traits
        self.position: i64 = 0
        """Along the line; or on a map, its x."""
        self.north: i64 = 0
        self.altitude: i64 = 0
        self.eye_level: Final[i64] = i64(stature * 10.0)
        """Its `stature`, in decimeters."""
        self.body: Final = parts[0]
        self.fired_on: i64 = 0
        """The orders of this melee that had it for their target."""
        self.initiative: i64 = 0
        self.actions: i64 = 0
        self.borrowed: i64 = 0
        """Actions spent ahead of time on defense (G2)."""
        self.marks: i64 = 0
        self.bans: i64 = 0
        self._altered: i64 = 0
        self._speed_kept: i64 = 100
        self.conditions: list[Condition] = []
        self.mode = modes[0]
        self.last_target: i64 = NOBODY
        self.last_attacker: i64 = NOBODY
        """The last to hit it."""
        self.tallies: Final = Tallies()
        self.tactic = Tactic()
        self.space: Final = space
        self.pilot = Pilot(blueprint.pilot, blueprint)
        self.weapons: Final = build_weapons(mecha, parts, modes, book)
        self.pinned: i64 = UNSTATED
        """An initiative that the GM has fixed."""
        self.surface = self.body
        """What a hit on the main body meets first: for a person, the outermost layer."""
        for part in parts:
            if part.behind is self.surface:
                self.surface = part
        self.taken: i64 = 0
        """All damage dealt to it, even past what its parts had left."""
        self.hit_by: i64 = NOBODY
        """The id of the last unit to harm it."""
        self.carried_by: i64 = NOBODY
        self.fate = ""
        """What became of the pilot, if a rule has said: "ejected", "killed", "spared"."""
        self.ruled_fate = ""
        """How the GM says that its character ends the fight (CA-10)."""
        self.pilot_on_foot: Unit | None = None
        """The unit that its character becomes on getting out (CA-8)."""
        self.machine: Unit | None = None
        """For such a unit, the one that they came in."""

        self.parts: Final = parts
        self.modes: Final = modes
        self.blueprint = blueprint
        self.is_object = spec.object
        self.route: Final[list[str | float | tuple[float, float]]] = spec.route
        self.traits = set(mecha.traits + spec.traits)
        self.height: float = mecha.height
        self.stature: Final = stature
        """Its height on a map, which has stand-ins for one that is not stated."""
        self.leap: i64 = mecha.leap
        self.body_weight: int = self.body.spec.weight or 0
        """The main body's share of random hits, if the mecha states one (G8)."""
        self.locations = body_locations(self.surface) if self.on_foot else parts
        """Where it can be hit, the main body first."""
        self.arms: Final = [part for part in parts if part.role == "arm"]
        self.legs: Final = ends(parts, "leg")
        self.shields: Final = [part for part in parts if part.role == "shield"]
        self.arms_inward: Final = (
            self.shields
            + [part for part in parts if part.role == "hand"]
            + sorted(self.arms, key=lambda arm: "fore" not in arm.name.lower())
        )
        """Shields, hands, forearms, then the rest of the arms."""
        self.barriers: Final = [part for part in parts if part.role == "barrier"]
        self.hindering: Final = bits_of(
            [p for p in parts if p.if_lost is not None or p.role in ("wing", "thruster", "leg")]
        )
        """The parts whose loss may cost more than a weapon (G17)."""
        self.defenses: list[Defense] = []
        """Those in force that it could ever make."""
        self.crippled: Final[dict[int, list[Condition]]] = {}
        """What each set of lost parts was found to cost it (G17)."""
        self.doctrine = "spread"
        """How its bot picks targets (MS-13)."""

    def copy_from(self, other: Unit) -> None:
        """Take on all that a rule can change. What only a GM changes is left alone."""
        self.active = other.active
        self.out = other.out
        self.fate = other.fate
        self.ruled_fate = other.ruled_fate
        self.spotted = other.spotted
        self.mode = self.modes[other.mode.index]
        self.position = other.position
        self.north = other.north
        self.altitude = other.altitude
        self.fogged = other.fogged
        self.initiative = other.initiative
        self.actions = other.actions
        self.borrowed = other.borrowed
        self.taken = other.taken
        self.last_target = other.last_target
        self.has_aimed = other.has_aimed
        self.last_attacker = other.last_attacker
        self.fired_on = other.fired_on
        self.hit_by = other.hit_by
        self.carried_by = other.carried_by
        self.conditions = other.conditions
        self.bans = other.bans
        self.marks = other.marks
        self._altered = other._altered
        self._speed_kept = other._speed_kept
        self.tallies.copy_from(other.tallies)
        for part in self.parts:
            part.left = other.parts[part.index].left
        for weapon in self.weapons:
            weapon.copy_from(other.weapons[weapon.index])

    def fingerprint(self) -> list[object]:
        """All that `copy_from` takes on, to tell cheaply whether a step has changed the unit."""
        parts, weapons = [part.left for part in self.parts], list(map(_OF_WEAPON, self.weapons))
        return [_OF_UNIT(self), self.tallies.by_name(), parts, weapons]

    def exists(self) -> bool:
        """Whether anyone may be shown it or name it. A wreck does."""
        # Most are in the fight, and are spared the comparing of words.
        return not self.out or self.out not in (REMOVED, IN_RESERVE, ABOARD)

    def enlisted(self) -> bool:
        return self.machine is None

    def condition(self, effect: Effect) -> Condition | None:
        return self._find(effect) if self.marks & effect.mark else None

    def _find(self, effect: Effect) -> Condition | None:
        for condition in self.conditions:
            if condition.effect.is_named_as(effect):
                return condition
        return None

    def add_condition(self, condition: Condition) -> None:
        self.conditions = with_one(self.conditions, condition)
        self._suffer(condition.effect)

    def renew_condition(self, condition: Condition) -> None:
        """Add it in place of any of the same name."""
        if not self.marks & condition.effect.mark:
            self.add_condition(condition)
        elif not self.conditions[-1].is_same_as(condition):
            others = self.conditions
            for old in self.conditions:
                if old.effect.is_named_as(condition.effect):
                    others = without(others, old)
            self.set_conditions(with_one(others, condition))

    def end_condition(self, effect: Effect) -> None:
        condition = self.condition(effect)
        if condition is not None:
            self.remove_condition(condition)

    def remove_condition(self, condition: Condition) -> None:
        self.set_conditions(without(self.conditions, condition))

    def end_conditions(self, until: i64) -> None:
        """Given a melee's number, it also ends any that were due sooner."""
        for condition in self.conditions:
            if condition.until == until or 0 < condition.until < until:
                self.remove_condition(condition)

    def set_conditions(self, conditions: list[Condition]) -> None:
        """The list is replaced and never edited, so loops and copies may keep the old one."""
        self.conditions = conditions
        self.bans = self.marks = self._altered = 0
        self._speed_kept = 100
        for condition in conditions:
            self._suffer(condition.effect)

    def _suffer(self, effect: Effect) -> None:
        self.marks |= effect.mark
        self.bans |= effect.bans
        self._altered |= effect.alters
        self._speed_kept = min(self._speed_kept, effect.speed)
        if effect.bans & NO_MOVING:
            self._speed_kept = 0

    def is_altered(self, stat: i64) -> bool:
        """Whether any condition changes that total."""
        return self._altered >> stat & 1 == 1

    def attacks(self) -> i64:
        """Attacks per melee. Conditions never take the last one."""
        attacks = self.pilot.totals[ATTACKS]
        if self.is_altered(ATTACKS):
            for condition in self.conditions:
                attacks += condition.effect.changes[ATTACKS]
        return max(1, attacks)

    def speed(self) -> i64:
        """In km/h. Of several slowing conditions only the worst counts."""
        return self.mode.speed * self._speed_kept // 100

    def can_move(self) -> bool:
        """Whether its `speed` is more than 0."""
        return self.mode.speed * self._speed_kept >= 100

    def stride(self) -> i64:
        """The meters that it can move with one action (G14)."""
        if not self.can_move():
            return 0
        return max(1, self.speed() * 1000 * SECONDS_IN_MELEE // (3600 * self.attacks()))

    def distance_to(self, other: Unit) -> i64:
        if isinstance(self.space, Line):
            # Known to be a line, the call is compiled into a subtraction.
            return self.space.distance(self, other)
        return self.space.distance(self, other)

    def flies(self) -> bool:
        """Whether it is a flyer now: its mode is one (G16), and it is not crippled (G17)."""
        return self.mode.flies and not self.bans & NO_FLIGHT

    def jumps(self) -> bool:
        return self.mode.jumps and not self.bans & NO_LEAPING

    def can_fly(self) -> bool:
        return any(mode.flies for mode in self.modes)

    def can_raise_arms(self) -> bool:
        if self.mode.fighter:
            return False
        for arm in self.arms:
            if arm.left > 0:
                return True
        return False
