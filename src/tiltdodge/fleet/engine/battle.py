"""A battle's state: its ships, its groups, and where it stands in the turn."""

from __future__ import annotations

from typing import Final

from tiltdodge.core.game import IN_RESERVE, Game, Piece, Side
from tiltdodge.core.missions import objectives
from tiltdodge.dice.roller import NOBODY, Roller
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import ABOARD, HANGAR, NOWHERE, SPACE, Group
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
NEARBY: Final = 12.0
"""MS-3: the inches within which a piece is held."""


class Battle(Game):
    def __init__(self, numbers: Numbers, roller: Roller) -> None:
        super().__init__(roller)
        self.numbers = numbers
        self.roster: list[Body] = []
        """Every piece, by id."""
        self.ships: list[Ship] = []
        self.groups: list[Group] = []
        self.turn = 0
        self.phase = PLOTTING
        self.to_act = 0
        """The index of the side to act, in a phase in which sides alternate."""
        self.firing: Ship | None = None
        """The ship that has begun to fire, and must finish before another starts."""
        self.wound_up = False
        """The end of this turn has been played."""
        self.checks_thresholds = True
        """The odds of an attack stop short of them."""

    def enlist(self, body: Body) -> None:
        self.roster.append(body)
        if isinstance(body, Ship):
            self.ships.append(body)
        elif isinstance(body, Group):
            self.groups.append(body)

    def pieces(self) -> list[Piece]:
        return [*self.roster]

    def bodies(self) -> list[Body]:
        return [*self.roster]

    def ship(self, id: int) -> Ship:
        ship = self.roster[id]
        assert isinstance(ship, Ship)
        return ship

    def group(self, id: int) -> Group:
        group = self.roster[id]
        assert isinstance(group, Group)
        return group

    def piece(self, id: int) -> Piece:
        return self.roster[id]

    def hostile(self, piece: Piece, other: Piece) -> bool:
        """MS-1: it knows of the other, as an enemy or a neutral that it is there to destroy."""
        if other.side.neutral():
            return not other.hidden and other in objectives.sought(self, piece.side)
        return piece.side.opposes(other.side) and not other.hidden

    def period(self) -> str:
        return "turn"

    def clock(self) -> int:
        return self.turn

    def stands(self, side: Side) -> bool:
        """A side is beaten with its last ship or, if it brought none, with its last group (D16)."""
        brought_ships = False
        for ship in self.ships:
            if ship.side is side:
                if not ship.out:
                    return True
                brought_ships = brought_ships or ship.out != IN_RESERVE
        for group in self.groups:
            if group.side is side and not group.out:
                return not brought_ships
        return False

    def outlast(self, winner: Side | None) -> None:
        self.end(winner, "D16", "no side is left")

    def able(self, piece: Piece) -> bool:
        return not isinstance(piece, Ship) or piece.bays > 0 or any(gun.left for gun in piece.guns)

    def could_leave(self, piece: Piece) -> bool:
        return not isinstance(piece, Ship) or piece.thrust > 0

    def gap(self, piece: Piece, other: Piece) -> float:
        return self._whereabouts(piece).range_to(self._whereabouts(other))

    def _whereabouts(self, piece: Piece) -> Body:
        assert isinstance(piece, Body)
        inside = isinstance(piece, Group) and piece.station > SPACE
        return self.ship(self.group(piece.id).host) if inside else piece

    def nearby(self) -> float:
        return NEARBY

    def hold_back(self, piece: Piece) -> None:
        piece.out = IN_RESERVE
        if isinstance(piece, Group):
            piece.station = NOWHERE

    def admit(self, piece: Piece, zone: str) -> None:
        piece.out = ""
        self.recount = True
        if isinstance(piece, Ship):
            piece.due = self.phase == PLOTTING
        elif isinstance(piece, Group):
            if piece.host == NOBODY or self.ship(piece.host).out:
                piece.station = SPACE
            else:
                piece.station = HANGAR if self.ship(piece.host).side is piece.side else ABOARD
        self.tell("MS-11", "{unit} arrives", piece)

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
        group = parent.likeness(len(self.roster), name, parent.side)
        self.enlist(group)
        return group

    def clone(self, roller: Roller) -> Battle:
        twin = Battle(self.numbers, roller)
        twin.sides = self.sides
        for body in self.roster:
            if isinstance(body, Ship):
                twin.enlist(body.likeness())
            elif isinstance(body, Group):
                twin.enlist(body.likeness(body.id, body.name, body.side))
        twin.copy_from(self)
        return twin

    def copy_from(self, other: Game) -> None:
        assert isinstance(other, Battle)
        for at, ship in enumerate(self.ships):
            ship.copy_from(other.ships[at])
        while len(self.groups) > len(other.groups):
            self.groups.pop()
            self.roster.pop()
        for at, theirs in enumerate(other.groups):
            if at == len(self.groups):
                self.detach(self.group(theirs.origin), theirs.name)
            self.groups[at].copy_from(theirs)
        self.turn = other.turn
        self.phase = other.phase
        self.to_act = other.to_act
        self.firing = None if other.firing is None else self.ship(other.firing.id)
        self.recount = True
        self.mission = other.mission
        self.wound_up = other.wound_up
        self.over = other.over
        self.winner = None if other.winner is None else self.sides[other.winner.index]
        self.attacks = other.attacks
