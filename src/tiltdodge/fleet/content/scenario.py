"""Fleet scenario files: ships, groups, a player's own designs, and changes to the numbers."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from tiltdodge.core.missions import planning
from tiltdodge.core.missions.specs import Plan
from tiltdodge.core.rulebook import Rulebook, Value
from tiltdodge.core.scenario import Member, Scenario
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert, load, within
from tiltdodge.files.rule_sets import Declarations, TableEdit, adjust, default_rulebook
from tiltdodge.fleet.bots.admiral import BotBattle
from tiltdodge.fleet.content import DATA, RULES, designs, shipyard
from tiltdodge.fleet.content.copies import copied
from tiltdodge.fleet.engine.numbers import Numbers
from tiltdodge.fleet.engine.specs import (
    FARTHEST,
    MOST_PIECES,
    DesignSpec,
    GroupSpec,
    PieceSpec,
    Points,
    ShipSpec,
)
from tiltdodge.names import find, fold, tidy

P = TypeVar("P", bound=PieceSpec)


class FleetFile(Plan):
    title: str = ""
    about: str = ""
    rules: str | list[str] = ""
    """Not RULES by default, or it would be left out when the file is written."""
    map: bool = True
    distance: Annotated[float, Meta(ge=0, le=FARTHEST)] = 60.0
    points: Points | None = None
    options: dict[str, Value] = {}
    tables: dict[str, TableEdit] = {}
    designs: dict[str, DesignSpec] = {}
    ships: list[ShipSpec] = []
    groups: list[GroupSpec] = []


class FleetScenario(Scenario, kw_only=True):
    game: ClassVar[str] = "fleet"
    book: Rulebook
    map: bool
    distance: float
    designs: dict[str, DesignSpec]
    ships: list[ShipSpec]
    groups: list[GroupSpec]

    def build(self, roller: Roller) -> BotBattle:
        battle = BotBattle(Numbers(self.book), roller)
        for ship in self.ships:
            with within(f'the ship "{ship.name}", a "{ship.design}"'):
                shipyard.add_ship(battle, ship, self.designs[ship.design])
        for group in self.groups:
            with within(f'the group "{group.name}"'):
                shipyard.add_group(battle, group)
        shipyard.deploy(battle, self.ships, self.groups, self.distance)
        planning.prepare(battle, self.plan, [spec.arrives for spec in (*self.ships, *self.groups)])
        return battle

    def solo(self, side: str) -> "FleetScenario":
        """With every other side handed to bots."""

        def handed(spec: P) -> P:
            ours = fold(spec.side) == fold(side)
            return replace(spec, bot=not ours, player=spec.player if ours else "")

        return replace(self, ships=[*map(handed, self.ships)], groups=[*map(handed, self.groups)])

    def rulebook(self) -> Rulebook:
        return self.book

    def members(self) -> list[Member]:
        return [Member(spec.name, spec.side) for spec in (*self.ships, *self.groups)]

    def room_for(self, members: Sequence[Member]) -> int:
        """Each ship is counted with as many groups as the best stocked of them has."""
        carried = Counter(fold(group.ship) for group in self.groups)
        sizes = [1 + carried[fold(member.name)] for member in members]
        return max(len(members), (MOST_PIECES - len(self.members()) + sum(sizes)) // max(sizes))

    def with_members(self, originals: Mapping[str, str]) -> Self:
        ships, groups = copied(self.ships, self.groups, self.designs, originals)
        return replace(self, ships=ships, groups=groups)

    def with_level(self, names: Container[str], level: int) -> Self:
        raise InputError("ships and groups have no level, so vary their count")


@cache
def game_file() -> Declarations:
    """The options and tables."""
    return load(DATA / f"{RULES}.toml", Declarations)


def plain_rulebook() -> Rulebook:
    return default_rulebook(RULES, game_file())


def rulebook_of(file: FleetFile) -> Rulebook:
    book = plain_rulebook()
    adjust(book, game_file(), file.options, file.tables)
    return book


def read_fleet_scenario(
    data: Mapping[str, Any], title: str = "Untitled", bundled: bool = False
) -> FleetScenario:
    """The user's designs replace listed namesakes, except in a `bundled` scenario."""
    file = convert(dict(data), FleetFile)
    if sum(spec.count for spec in (*file.ships, *file.groups)) > MOST_PIECES:
        raise InputError(f"a battle can have at most {MOST_PIECES} ships and groups")
    book = rulebook_of(file)
    offered = designs.on_offer(file.designs, (ship.design for ship in file.ships), not bundled)
    used: dict[str, DesignSpec] = {}

    taken: set[str] = set()
    ships: list[ShipSpec] = []
    for number, ship in enumerate(file.ships, 1):
        with within(f"ships[{number}]"):
            proper, design = designs.priced(book, ship.design, offered)
            used[proper] = design
            ships += _each(replace(ship, design=proper), taken)
    groups: list[GroupSpec] = []
    for number, group in enumerate(file.groups, 1):
        with within(f"groups[{number}]"):
            groups += _each(_with_its_ship(group, ships), taken)

    scenario = FleetScenario(
        title=file.title or title,
        about=file.about,
        plan=file.alone(),
        book=book,
        map=file.map,
        distance=file.distance,
        designs=used,
        ships=ships,
        groups=groups,
    )
    battle = scenario.build(Roller())
    _check_sides(battle, file.points)
    for name, side in file.sides.items():
        if side.doctrine:
            raise InputError(f"sides.{name}.doctrine: only mecha have doctrines")
    scenario.notes = planning.check(battle, scenario.plan)
    if len(battle.sides) > 2 and all(side.camp == side.index for side in battle.sides):
        names = ", ".join(side.name for side in battle.sides)
        scenario.notes = [f"Each of these sides fights all the others: {names}."]
    return scenario


def _each(spec: P, taken: set[str]) -> list[P]:
    """One for each of `count`, with names that nothing else has."""
    if not spec.side.strip():
        raise InputError("missing the key `side`")
    name, side = tidy(spec.name), tidy(spec.side)
    player = tidy(spec.player) if spec.player.strip() else ""
    names = [name] if spec.count == 1 else [f"{name} {n}" for n in range(1, spec.count + 1)]
    for each in names:
        if fold(each) in taken:
            raise InputError(f'two pieces are called "{each}"')
        taken.add(fold(each))
    return [replace(spec, name=each, side=side, player=player, count=1) for each in names]


def _with_its_ship(group: GroupSpec, ships: list[ShipSpec]) -> GroupSpec:
    """A group takes the side, the player, the bot and the arrival of its ship."""
    if not group.ship:
        return group
    home = find(group.ship, {ship.name: ship for ship in ships}, "ship")
    if group.side and fold(group.side) != fold(home.side):
        raise InputError(f'its ship "{home.name}" is on the side "{home.side}", not "{group.side}"')
    player, bot = (
        (group.player, group.bot) if group.player else (home.player, group.bot or home.bot)
    )
    tactics = "ace" if home.tactics == "ace" else group.tactics
    arrives = group.arrives or home.arrives
    return replace(group, side=home.side, player=player, bot=bot, tactics=tactics, arrives=arrives)


def _check_sides(battle: BotBattle, budget: int | None) -> None:
    if len(battle.sides) < 2:
        found = f'only "{battle.sides[0].name}" has any' if battle.sides else "there are none"
        raise InputError(f"a battle needs ships or groups on at least two sides, and {found}")
    spellings: dict[str, str] = {}
    for side in battle.sides:
        twin = spellings.setdefault(re.sub(r"\W", "", fold(side.name)) or side.name, side.name)
        if twin != side.name:
            raise InputError(f'the sides "{twin}" and "{side.name}" are one, spelled two ways')
        spent = sum(body.points for body in battle.bodies() if body.side is side)
        if budget is not None and spent > budget:
            raise InputError(f'points: "{side.name}" spends {spent:,}, and may spend {budget:,}')
