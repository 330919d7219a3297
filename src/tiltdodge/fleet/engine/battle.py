"""A battle's state: its ships, its groups, and where it stands in the turn."""

from __future__ import annotations

from typing import Final

from tiltdodge.core.game import Game, Piece, Side
from tiltdodge.dice.roller import Roller
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import Group
from tiltdodge.fleet.engine.numbers import Numbers
from tiltdodge.fleet.engine.ships import Ship
from tiltdodge.names import fold

PLOTTING: Final = 0
GROUP_MOVES: Final = 1
GROUP_ATTACKS: Final = 2
SHIP_FIRE: Final = 3
BOARDING: Final = 4
REPELLING: Final = 5
TABLETOP: Final = 6
"""The only phase of a battle without a map, whose players keep the sequence themselves."""
PHASES: Final = [
    "plotting",
    "groups move",
    "groups attack",
    "ships fire",
    "boarders act",
    "crews repel boarders",
    "on the tabletop",
]


class Battle(Game):
    """Ships come first among the pieces, so a ship's id is its place in `ships`."""

    def __init__(self, numbers: Numbers, roller: Roller) -> None:
        super().__init__(roller)
        self.numbers = numbers
        self.ships: list[Ship] = []
        self.groups: list[Group] = []
        self.turn = 0
        self.phase = PLOTTING
        self.to_act = 0
        """The index of the side to act, in a phase in which sides alternate."""
        self.firing: Ship | None = None
        """The ship that has begun to fire, and must finish before another starts."""
        self.checks_thresholds = True
        """The odds of an attack stop short of them."""

    def pieces(self) -> list[Piece]:
        return [*self.ships, *self.groups]

    def bodies(self) -> list[Body]:
        return [*self.ships, *self.groups]

    def group(self, id: int) -> Group:
        return self.groups[id - len(self.ships)]

    def side_named(self, name: str) -> Side:
        for side in self.sides:
            if fold(side.name) == fold(name):
                return side
        self.sides.append(Side(len(self.sides), name))
        return self.sides[-1]

    def inside(self, ship: Ship, station: int) -> list[Group]:
        return [g for g in self.groups if g.station == station and g.host == ship.id]

    def craft_inside(self, ship: Ship, station: int) -> int:
        craft = 0
        for group in self.groups:
            if group.station == station and group.host == ship.id:
                craft += group.craft
        return craft

    def detach(self, parent: Group, name: str) -> Group:
        """A new group in the likeness of `parent`."""
        id = len(self.ships) + len(self.groups)
        group = Group(id, name, parent.side, parent.kind, parent.heavy)
        group.origin = parent.origin
        group.player = parent.player
        group.bot = parent.bot
        group.copy_from(parent)
        self.groups.append(group)
        return group

    def copy_from(self, other: Game) -> None:
        assert isinstance(other, Battle)
        for at, ship in enumerate(self.ships):
            ship.copy_from(other.ships[at])
        while len(self.groups) > len(other.groups):
            self.groups.pop()
        for at, theirs in enumerate(other.groups):
            if at == len(self.groups):
                self.detach(self.group(theirs.origin), theirs.name)
            self.groups[at].copy_from(theirs)
        self.turn = other.turn
        self.phase = other.phase
        self.to_act = other.to_act
        self.firing = None if other.firing is None else self.ships[other.firing.id]
        self.recount = True
        self.over = other.over
        self.winner = None if other.winner is None else self.sides[other.winner.index]
        self.attacks = other.attacks
