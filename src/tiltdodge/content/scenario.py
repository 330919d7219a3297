"""Scenario files: who fights whom, where, and under which rules."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from tiltdodge import limits
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.rule import Rule
from tiltdodge.combat.ruleset import RuleSet
from tiltdodge.combat.specs import Blueprint, Measure, MechaSpec, Spec, UnitSpec
from tiltdodge.content import muster
from tiltdodge.content.files import convert, within
from tiltdodge.content.hangar import Hangar
from tiltdodge.content.rulebooks import declared, load_rulebook
from tiltdodge.core.rulebook import Rulebook, Value
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import InputError
from tiltdodge.names import fold

Environment = Literal["atmosphere", "space"]


class ScenarioFile(Spec):
    title: str = ""
    about: str = ""
    rules: str | list[str] = "classic"
    environment: Environment = "atmosphere"
    distance: Measure = 500
    options: dict[str, Value] = {}
    units: Annotated[list[UnitSpec], msgspec.Meta(max_length=limits.UNITS)] = []
    mecha: dict[str, MechaSpec] = {}


class Battlefield(msgspec.Struct):
    """All of a scenario but its units. A saved fight keeps it."""

    book: Rulebook
    environment: Environment
    distance: int
    mecha: dict[str, MechaSpec]

    def empty(self, roller: Roller, extra: Iterable[type[Rule]] = ()) -> Fight:
        return Fight(RuleSet(self.book, extra), roller, self.environment == "space")


class MechaScenario(Scenario, kw_only=True):
    game: ClassVar[str] = "mecha"
    field: Battlefield
    units: list[Blueprint]

    def build(self, roller: Roller, extra: Iterable[type[Rule]] = ()) -> Fight:
        """`extra` puts rules of your own in force beside the rulebook's."""
        fight = self.field.empty(roller, extra)
        for blueprint in self.units:
            muster.enlist(fight, blueprint, self.field.distance)
        muster.hand_to_bots(fight)
        return fight


def read_scenario(
    data: Mapping[str, Any], folder: Path = Path(), title: str = "Untitled"
) -> MechaScenario:
    """Check a scenario file's contents. House rules are looked for in `folder`."""
    file = convert(dict(data), ScenarioFile)
    if sum(spec.count for spec in file.units) > limits.UNITS:
        raise InputError(f"units: a fight can have at most {limits.UNITS:,} units")
    book = load_rulebook(file.rules, file.options, folder)
    field = Battlefield(book, file.environment, round(file.distance), file.mecha)
    hangar = Hangar(file.mecha)
    trial = field.empty(FastRoller())
    groups: dict[int, list[Blueprint]] = {}
    taken: list[str] = []
    # The hidden are numbered last, or the gaps in their namesakes' numbers would give them away.
    for number, spec in sorted(enumerate(file.units, 1), key=lambda entry: entry[1].hidden):
        with within(f'units[{number}] ("{spec.name}", a {hangar.described(spec.mecha)})'):
            groups[number] = muster.blueprints(spec, hangar, taken)
            muster.enlist(trial, groups[number][0], field.distance)
        taken += [blueprint.unit.name for blueprint in groups[number]]
    units = [blueprint for number in sorted(groups) for blueprint in groups[number]]
    sides = list({fold(blueprint.unit.side): blueprint.unit.side for blueprint in units}.values())
    if len(sides) < 2:
        found = f'only "{sides[0]}" has any' if sides else "there are none"
        raise InputError(f"units: a fight needs units on at least two sides, and {found}")
    idle = [
        f"The option {name} has no effect under {book.name}."
        for name, option in declared().options.items()
        if name not in book.consulted and book.options[name] != option.default
    ]
    return MechaScenario(
        title=file.title or title, about=file.about, notes=idle, field=field, units=units
    )
