"""Scenario files: who fights whom, where, and under which rules."""

from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

import msgspec
from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.core.missions import planning
from tiltdodge.core.missions.specs import Plan
from tiltdodge.core.rulebook import Rulebook, Value
from tiltdodge.core.scenario import Member, Scenario
from tiltdodge.core.specs import Measure
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert, within
from tiltdodge.mecha.bots import doctrines
from tiltdodge.mecha.content import DATA, maps, muster
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.rulebooks import declared, load_rulebook, rule_set
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.specs import Blueprint, MapSpec, MechaSpec, UnitSpec
from tiltdodge.mecha.rules.missions.routes import place_of
from tiltdodge.names import fold

Environment = Literal["atmosphere", "space"]


class ScenarioFile(Plan):
    title: str = ""
    about: str = ""
    rules: str | list[str] = "classic"
    environment: Environment = "atmosphere"
    distance: Measure = 500
    options: dict[str, Value] = {}
    units: Annotated[list[UnitSpec], msgspec.Meta(max_length=limits.UNITS)] = []
    mecha: dict[str, MechaSpec] = {}
    map: MapSpec | None = None


class Battlefield(msgspec.Struct, omit_defaults=True):
    """All of a scenario but its units. A saved fight keeps it."""

    book: Rulebook
    environment: Environment
    distance: int
    mecha: dict[str, MechaSpec]
    map: MapSpec | None = None

    def empty(self, roller: Roller, extra: Iterable[type[Rule]] = ()) -> Fight:
        rules, in_space = rule_set(self.book, extra), self.environment == "space"
        space = None if self.map is None else Map(self.map, self.book, in_space)
        return Fight(rules, roller, in_space, space)


class MechaScenario(Scenario, kw_only=True):
    game: ClassVar[str] = "mecha"
    field: Battlefield
    units: list[Blueprint]

    def build(self, roller: Roller, extra: Iterable[type[Rule]] = ()) -> Fight:
        """`extra` puts rules of your own in force beside the rulebook's."""
        fight = self.mustered(roller, extra)
        muster.hand_to_bots(fight)
        return fight

    def mustered(self, roller: Roller, extra: Iterable[type[Rule]] = ()) -> Fight:
        """Everyone in place, with no bots."""
        fight = self.field.empty(roller, extra)
        for blueprint in self.units:
            muster.enlist(fight, blueprint, self.field.distance)
        muster.seat_pilots(fight)
        planning.prepare(fight, self.plan, [blueprint.unit.arrives for blueprint in self.units])
        return fight

    def rulebook(self) -> Rulebook:
        return self.field.book

    def members(self) -> list[Member]:
        return [Member(blueprint.unit.name, blueprint.unit.side) for blueprint in self.units]

    def with_members(self, originals: Mapping[str, str]) -> Self:
        named = {blueprint.unit.name: blueprint for blueprint in self.units}
        copied = {name: named[original] for name, original in originals.items()}
        units = [replace(b, unit=replace(b.unit, name=name)) for name, b in copied.items()]
        return replace(self, units=units)

    def with_level(self, names: Container[str], level: int) -> Self:
        units = [_promoted(b, level) if b.unit.name in names else b for b in self.units]
        return replace(self, units=units)


def _promoted(blueprint: Blueprint, level: int) -> Blueprint:
    pilot = blueprint.unit.pilot or blueprint.mecha.pilot
    if pilot is None or not pilot.is_sheet:
        raise InputError(
            f"{blueprint.unit.name}'s pilot has finished totals, and so no level to change. "
            "Give it a sheet (level, hand_to_hand, training)."
        )
    return replace(blueprint, unit=replace(blueprint.unit, pilot=replace(pilot, level=level)))


def _sides_in_open_order(units: list[Blueprint]) -> list[Blueprint]:
    """Sides stand in the order in which they first appear, which no unmet unit may decide."""
    opened = sorted(units, key=lambda each: each.unit.unmet)
    listed, due = (list(dict.fromkeys(fold(b.unit.side) for b in us)) for us in (units, opened))
    return units if listed == due else opened


def _spell_doctrines(scenario: MechaScenario, fight: Fight) -> None:
    """Refuse one that names no one, or the wrong side."""
    spelled: dict[tuple[int, str], str] = {}
    for blueprint, unit in zip(scenario.units, fight.units, strict=False):
        if blueprint.unit.doctrine:
            key = unit.side.index, unit.doctrine
            if key not in spelled:
                with within(f"{unit.name}'s doctrine"):
                    spelled[key] = doctrines.checked(fight, unit, unit.doctrine)
            blueprint.unit.doctrine = spelled[key]


def read_scenario(
    data: Mapping[str, Any], folder: Path = Path(), title: str = "Untitled"
) -> MechaScenario:
    """Check a scenario file's contents. House rules are looked for in `folder`."""
    file = convert(dict(data), ScenarioFile)
    if sum(spec.count for spec in file.units) > limits.UNITS:
        raise InputError(f"units: a fight can have at most {limits.UNITS:,} units")
    book = load_rulebook(file.rules, file.options, folder)
    field = Battlefield(book, file.environment, round(file.distance), file.mecha)
    field.map = file.map and maps.checked_map(file.map)
    hangar = Hangar(file.mecha, starters_first=folder.resolve() == (DATA / "scenarios").resolve())
    field.mecha = hangar.to_save()
    trial = field.empty(FastRoller())
    groups: dict[int, list[Blueprint]] = {}
    taken: list[str] = []
    # The unmet are numbered last, or the gaps in their namesakes' numbers would give them away.
    for number, spec in sorted(enumerate(file.units, 1), key=lambda entry: entry[1].unmet):
        with within(f'units[{number}] ("{spec.name}", a {hangar.described(spec.mecha)})'):
            groups[number] = muster.blueprints(spec, hangar, taken)
            maps.check_place(trial, muster.enlist(trial, groups[number][0], field.distance), spec)
            muster.seat_pilots(trial)
            with within("route"):
                for stop in spec.route:
                    place_of(trial, stop)
        taken += [blueprint.unit.name for blueprint in groups[number]]
    units = _sides_in_open_order([each for number in sorted(groups) for each in groups[number]])
    sides = list({fold(blueprint.unit.side): blueprint.unit.side for blueprint in units}.values())
    if len(sides) < 2:
        found = f'only "{sides[0]}" has any' if sides else "there are none"
        raise InputError(f"units: a fight needs units on at least two sides, and {found}")
    idle = [
        f"The option {name} has no effect under {book.name}."
        for name, option in declared().options.items()
        if name not in book.consulted and book.options[name] != option.default
    ]
    scenario = MechaScenario(
        title=file.title or title, about=file.about, plan=file.alone(), field=field, units=units
    )
    of_sides = {fold(name): side.doctrine for name, side in scenario.plan.sides.items()}
    for each in units:
        each.unit.doctrine = each.unit.doctrine or of_sides.get(fold(each.unit.side), "")
    planned = scenario.plan != Plan() or any(spec.arrives or spec.object for spec in file.units)
    if planned or any(each.unit.doctrine for each in units):
        fight = scenario.mustered(FastRoller())
        _spell_doctrines(scenario, fight)
        idle += planning.check(fight, scenario.plan) if planned else []
    return replace(scenario, notes=idle)
