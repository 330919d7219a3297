"""A group of fighters or mecha."""

from __future__ import annotations

from typing import Final, final

from tiltdodge.core.game import Side
from tiltdodge.dice.roller import NOBODY
from tiltdodge.fleet.engine.geometry import Body

FIGHTER: Final = 0
GUARDIAN: Final = 1
BATTLOID: Final = 2
MODES: Final = ["fighter", "guardian", "battloid"]

# Where a group is. All but the first two are inside its `host`.
NOWHERE: Final = 0
SPACE: Final = 1
HANGAR: Final = 2
CORRIDORS: Final = 3
ABOARD: Final = 4
STATIONS: Final = ["out", "space", "hangar", "corridors", "aboard"]

LOST: Final = "lost"
REJOINED: Final = "rejoined"


@final
class Group(Body):
    def __init__(self, id: int, name: str, side: Side, kind: str, armored: bool) -> None:
        super().__init__(id, name, side)
        self.kind = kind
        self.mecha = kind == "mecha"
        self.interceptor = kind == "interceptor"
        self.heavy = armored or kind == "heavy"
        """Command Armor makes mecha heavy (FT-2)."""
        self.origin = id
        """The group that it split from, or else itself."""
        self.home = NOBODY
        """The ship that it came with."""

        self.craft = 0
        self.bloodied = False
        """It has had losses, and so checks its morale (FB-17)."""
        self.ace = False
        self.mode = FIGHTER
        self.station = SPACE
        self.host = NOBODY
        self.endurance = 0
        self.deadline = 0
        """Once it is spent, the last turn in which it can land (FB-16)."""
        self.ready_in = 0
        """The first turn in which it can launch."""
        self.failures = 0
        self.broken = False
        self.foe = NOBODY
        """The group that it is locked in a dogfight with."""

        # For this turn alone.
        self.transforming = False
        self.attacked = False
        self.quarry = NOBODY
        """The ship that it is attacking or boarding."""
        self.boarding = False
        self.needle = NOBODY
        """The place, among its quarry's systems, of the one that its Ace aims at."""
        self.fresh = 0
        """Battloids that came aboard this turn."""
        self.saboteurs = 0
        self.assaulting = False
        self.leaving = False

    def enlisted(self) -> bool:
        return self.origin == self.id

    def acts_as(self, mode: int) -> bool:
        """No mode gives its benefit during the change (D7)."""
        return self.mecha and self.mode == mode and not self.transforming

    def intercepts(self) -> bool:
        return self.interceptor or self.acts_as(GUARDIAN)  # FT-9

    def has_ace(self) -> bool:
        return self.ace or self.acts_as(BATTLOID)  # FT-10, D2

    def idle(self) -> int:
        """Battloids aboard that could still sabotage this turn (D4)."""
        return 0 if self.leaving else max(0, self.craft - self.fresh - self.saboteurs)

    def new_turn(self) -> None:
        self.transforming = self.attacked = self.boarding = False
        self.assaulting = self.leaving = False
        self.quarry = self.needle = NOBODY
        self.fresh = self.saboteurs = 0

    def likeness(self, id: int, name: str, side: Side) -> Group:
        group = Group(id, name, side, self.kind, self.heavy)
        group.origin, group.home = self.origin, self.home
        group.player, group.bot, group.bot_level = self.player, self.bot, self.bot_level
        group.copy_from(self)
        return group

    def copy_from(self, other: Group) -> None:
        self.copy_body(other)
        self.craft = other.craft
        self.bloodied = other.bloodied
        self.ace = other.ace
        self.mode = other.mode
        self.station = other.station
        self.host = other.host
        self.endurance = other.endurance
        self.deadline = other.deadline
        self.ready_in = other.ready_in
        self.failures = other.failures
        self.broken = other.broken
        self.foe = other.foe
        self.transforming = other.transforming
        self.attacked = other.attacked
        self.quarry = other.quarry
        self.boarding = other.boarding
        self.needle = other.needle
        self.fresh = other.fresh
        self.saboteurs = other.saboteurs
        self.assaulting = other.assaulting
        self.leaving = other.leaving
