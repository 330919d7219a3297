"""The state of a mecha fight."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.core.game import IN_RESERVE, Game, Piece, Side
from tiltdodge.core.missions.mission import NO_MISSION, bit_of
from tiltdodge.dice.roller import NOBODY, Roller
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import fog, turns
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.conditions import NO_ACTIONS, NO_ATTACKS
from tiltdodge.mecha.engine.footing import stand_near
from tiltdodge.mecha.engine.modes import fly_in_space
from tiltdodge.mecha.engine.places import Zone
from tiltdodge.mecha.engine.ruleset import RuleSet
from tiltdodge.mecha.engine.space import Line, Space
from tiltdodge.mecha.engine.specs import Blueprint
from tiltdodge.mecha.engine.tallies import Tallies
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import fold

# The result of an attack, as the GM may force it.
UNFORCED: Final = 0
FORCED_MISS: Final = 1
FORCED_HIT: Final = 2
FORCED_CRITICAL: Final = 3

NEARBY: Final = 200.0
"""MS-3: the meters within which a unit is held."""
_LOSSES_KEPT: Final = 16

# A fight's plain state, as for a unit.
FIGHT_IN_PLAY: Final = (
    "melee",
    "module",
    "under_way",
    "cursor",
    "forced",
    "over",
    "attacks",
    "wound_up",
)


@final
class Fight(Game):
    def __init__(
        self, rules: RuleSet, roller: Roller, in_space: bool, space: Space | None = None
    ) -> None:
        super().__init__(roller)
        self.rules: Final = rules
        self.in_space = in_space
        self.space: Final[Space] = space or Line()
        self.units: list[Unit] = []
        self.map: Final = space if isinstance(space, Map) else None
        if self.map is not None:
            self.map.units = self.units
        else:
            rules.offer([move for move in rules.maneuvers if not move.on_a_map])
        self.pilots: Final[list[Unit]] = []
        """Those of the units that are characters out of their machines, or may come to be."""
        self.melee: i64 = 0
        self.module: i64 = 1
        self.under_way = False
        """An action has been spent in this melee."""
        self.wound_up = False
        """The end of this melee has been played, and the next has yet to roll initiative."""
        self.order: list[Unit] = []
        """This melee's units, by initiative."""
        self.cursor: i64 = -1
        """The place in `order` that the melee has reached."""
        self.turn: Unit | None = None
        self.turn_over = False
        """Whether the order being carried out ends its unit's turn."""
        self.tallies = Tallies()
        self.forced: i64 = UNFORCED
        self.involved: list[Unit] | None = None
        """If set, `copy_from` trusts that the other units and the order have not changed."""
        self.strength: list[int] = []
        """Active units, by side."""
        self.contested = False
        """Two sides that are enemies both have active units."""
        self.revision: i64 = 0
        """Rises whenever the possible targets change, so that a bot may keep an index of them."""
        self._losses: Final = vec[i64]([-1] * _LOSSES_KEPT)
        self.settled: i64 = -1
        """The revision at which pilots were last put where their machines say."""

    def side(self, name: str) -> Side:
        for side in self.sides:
            if fold(side.name) == fold(name):
                return side
        self.sides.append(Side(len(self.sides), name))
        self.strength.append(0)
        return self.sides[-1]

    def add(self, blueprint: Blueprint) -> Unit:
        if len(self.units) - len(self.pilots) >= limits.UNITS and blueprint.pilot_of is None:
            raise InputError(f"a fight can have at most {limits.UNITS:,} units")
        unit = Unit(
            len(self.units), self.side(blueprint.unit.side), blueprint, self.rules.book, self.space
        )
        for rule in self.rules.equip:
            rule.equip(unit)
        for rule in self.rules.mount:
            for weapon in unit.weapons:
                rule.mount(unit, weapon)
        if self.in_space and self.rules.book.flag("all_fly_in_space"):
            fly_in_space(unit.modes)
        unit.defenses = [defense for defense in self.rules.defenses if defense.suits(unit)]
        if unit.is_object:
            unit.defenses = []
        self.units.append(unit)
        if self.map is not None:
            self.map.review()
        if blueprint.pilot_of is not None:
            machine = self.units[blueprint.pilot_of]
            unit.machine, machine.pilot_on_foot = machine, unit
            self.pilots.append(unit)
        self._muster(unit, 1)
        return unit

    def refit(self, unit: Unit) -> None:
        """Call it after setting a unit's parts, ammunition or mode by hand."""
        for rule in self.rules.refit:
            rule.refit(self, unit)

    def align(self, camps: list[int]) -> None:
        super().align(camps)
        if self.map is not None:
            self.map.review()
        self._review()

    def enemies(self, side: Side) -> list[Unit]:
        """All of them: the hidden, the fallen and the reserves too."""
        return [unit for unit in self.units if unit.side.opposes(side)]

    def friends(self, side: Side) -> int:
        """How many active units it and its allies have."""
        count = 0
        for other in self.sides:
            count += self.strength[other.index] if other.backs(side) else 0
        return count

    def streamline(self) -> None:
        """Skip the rules that concern no unit here. Only for a fight that no GM will alter."""
        rules = self.rules
        rules.enlist([r for r in rules.all if any(r.concerns(self, unit) for unit in self.units)])

    def take_out(self, unit: Unit, why: str) -> None:
        if self.map is not None and unit.active:
            self.map.stir(unit)
        elif self.map is not None:
            self.map.review()
        if unit.active:
            self._muster(unit, -1)
            self._losses[self.revision % _LOSSES_KEPT] = self.revision << 16 | unit.id
        unit.active = False
        unit.out = why
        unit.actions = 0

    def lost_at(self, revision: i64) -> i64:
        """The id of the unit whose loss was all of that revision, if it was one of the latest."""
        loss = self._losses[revision % _LOSSES_KEPT]
        return loss & 0xFFFF if loss >> 16 == revision else i64(NOBODY)

    def bring_back(self, unit: Unit) -> None:
        if not unit.active:
            self._muster(unit, 1)
        if self.map is not None:
            self.map.review()
        unit.active = True
        unit.out = ""
        unit.fate = ""

    def _muster(self, unit: Unit, change: int) -> None:
        self.revision += 1
        self.mustered |= bit_of(unit.id)
        # CA-9, MS-2: neither a pilot who got out nor an object keeps a side in the fight.
        if unit.machine is not None or unit.is_object:
            return
        side = unit.side
        before = self.strength[side.index]
        self.strength[side.index] = before + change
        if before == 0 or before + change == 0:
            self._review()

    def _review(self) -> None:
        first: Side | None = None
        self.contested, self.recount = False, True
        for side in self.sides:
            if self.strength[side.index] > 0 and not side.neutral():
                first = first or side
                self.contested = self.contested or side.opposes(first)

    def has_mission(self) -> bool:
        return self.mission is not NO_MISSION

    def pieces(self) -> list[Piece]:
        return cast(list[Piece], self.units)

    def piece(self, id: int) -> Piece:
        return self.units[id]

    def period(self) -> str:
        return "melee"

    def clock(self) -> int:
        return self.melee

    def stands(self, side: Side) -> bool:
        return self.strength[side.index] > 0

    def outlast(self, winner: Side | None) -> None:
        self.end(winner, "G15", "no one is left")

    def able(self, piece: Piece) -> bool:
        unit = self.units[piece.id]
        armed = any(weapon.ammo != 0 and not weapon.lost() for weapon in unit.weapons)
        return armed and unit.machine is None and not unit.bans & (NO_ACTIONS | NO_ATTACKS)

    def could_leave(self, piece: Piece) -> bool:
        moves = self.map is None or any(mode.speed for mode in self.units[piece.id].modes)
        return moves and not piece.is_object

    def features(self) -> list[str]:
        field = self.map
        if field is None:
            return []
        return [each.name for each in field.ground.terrain if field.ruin.left[each.index] > 0]

    def ruined(self, feature: str) -> bool:
        """So is one that the GM has taken off the map."""
        return feature not in self.features()

    def gap(self, piece: Piece, other: Piece) -> float:
        return float(self.units[piece.id].distance_to(self.units[other.id]))

    def nearby(self) -> float:
        return NEARBY

    def hold_back(self, piece: Piece) -> None:
        self.take_out(self.units[piece.id], IN_RESERVE)

    def zones(self) -> list[str]:
        return [] if self.map is None else [zone.name for zone in self.map.zones]

    def zone(self, name: str) -> Zone | None:
        return None if self.map is None else self.map.zone(name)

    def in_zone(self, piece: Piece, zone: str) -> bool:
        field, named = self.map, self.zone(zone)
        return (
            field is not None and named is not None and field.in_zone(self.units[piece.id], named)
        )

    def admit(self, piece: Piece, zone: str) -> None:
        unit, field, named = self.units[piece.id], self.map, self.zone(zone)
        if field is not None and named is not None:
            stand_near(field, unit, field.heart(named))
        self.bring_back(unit)
        fog.refresh(self)
        if self.log is not None:
            place = "" if field is None else field.where(unit)
            self.tell("MS-11", "{unit} arrives" + (place and " at {what}"), unit, what=place)
        turns.join(self, unit)

    def copy_from(self, other: Game) -> None:
        assert isinstance(other, Fight)
        for unit in self.units if self.involved is None else self.involved:
            unit.copy_from(other.units[unit.id])
        if self.map is not None and other.map is not None:
            self.map.copy_from(other.map)
        self.melee = other.melee
        self.module = other.module
        self.under_way = other.under_way
        self.wound_up = other.wound_up
        self.mission = other.mission
        self.recount = True
        if self.involved is None:
            self.order = [self.units[unit.id] for unit in other.order]
        self.cursor = other.cursor
        self.turn = None if other.turn is None else self.units[other.turn.id]
        self.tallies.copy_from(other.tallies)
        self.forced = other.forced
        self.strength = other.strength.copy()
        self.contested = other.contested
        self.over = other.over
        self.winner = None if other.winner is None else self.sides[other.winner.index]
        self.attacks = other.attacks
        self.revision += 1

    def play_out(self) -> None:
        if self.melee == 0:
            turns.begin(self)
        unit = self.turn
        while unit is not None:
            turns.play(self, unit.tactic.act(self, unit))
            unit = self.turn
