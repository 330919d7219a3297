"""One scenario with something changed: its rules, an option, a count of units, or a level."""

import itertools
import math
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.combat.specs import Blueprint
from tiltdodge.content.files import key_of, read_toml
from tiltdodge.content.library import load_scenario, locate
from tiltdodge.content.rulebooks import sets
from tiltdodge.content.scenario import MechaScenario
from tiltdodge.core.rulebook import Value
from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import InputError
from tiltdodge.names import find, fold

MOST_VARIANTS = 64


def group_of(name: str) -> str:
    """ "Pod" for "Pod 2"."""
    return re.sub(r" [0-9]+$", "", name)


def mecha_only(scenario: Scenario) -> MechaScenario:
    if not isinstance(scenario, MechaScenario):
        raise InputError(f'"{scenario.title}" is a fleet action, and this is for mecha fights')
    return scenario


def groups(scenario: Scenario) -> dict[str, list[Blueprint]]:
    found: dict[str, list[Blueprint]] = {}
    for blueprint in mecha_only(scenario).units:
        found.setdefault(group_of(blueprint.unit.name), []).append(blueprint)
    return found


def with_count(scenario: Scenario, group: str, count: int) -> MechaScenario:
    """So many of the units called `group`. More are copies of those that it has, in turn."""
    units, members = mecha_only(scenario).units, find(group, groups(scenario), "unit")
    name, place = group_of(members[0].unit.name), units.index(members[0])
    others = [blueprint for blueprint in units if group_of(blueprint.unit.name) != name]
    if not 0 <= count <= limits.UNITS - len(others):
        raise InputError(f"the number of {name} must be from 0 to {limits.UNITS - len(others):,}")
    copies = [
        replace(member, unit=replace(member.unit, name=f"{name} {number}"))
        for number, member in zip(range(1, count + 1), itertools.cycle(members))
    ]
    changed = others[:place] + copies + others[place:]
    if _sides(changed) != _sides(units):
        raise InputError(f"with no {name}, the side {members[0].unit.side} would be empty")
    return replace(mecha_only(scenario), units=changed)


def with_level(scenario: Scenario, members: list[Blueprint], level: int) -> MechaScenario:
    def promoted(blueprint: Blueprint) -> Blueprint:
        pilot = blueprint.unit.pilot or blueprint.mecha.pilot
        if pilot is None or not pilot.is_sheet:
            raise InputError(
                f"{blueprint.unit.name}'s pilot has finished totals, and so no level to change. "
                "Give it a sheet (level, hand_to_hand, training)."
            )
        return replace(blueprint, unit=replace(blueprint.unit, pilot=replace(pilot, level=level)))

    names = {member.unit.name for member in members}
    units = [promoted(b) if b.unit.name in names else b for b in mecha_only(scenario).units]
    return replace(mecha_only(scenario), units=units)


def variants(
    source: str | Path,
    rules: Sequence[str | list[str]] = (),
    options: Mapping[str, Sequence[Value]] | None = None,
    counts: Mapping[str, Sequence[int]] | None = None,
) -> dict[str, Scenario]:
    """A scenario file under every combination of the given rules, option values and counts.

    With none given, it is under each rule set.
    """
    options, counts, written = options or {}, counts or {}, load_scenario(source)
    if not (rules or options or counts):
        if not isinstance(written, MechaScenario):
            raise InputError("a fleet action has one rule set, so name the options to compare")
        rules = [name for name, file in sets().items() if not file.add_on]
    stacks = [[book] if isinstance(book, str) else book for book in rules] or [[]]
    axes: list[Sequence[object]] = [stacks, *options.values(), *counts.values()]
    if not 1 <= math.prod(map(len, axes)) <= MOST_VARIANTS:
        raise InputError(f"from 1 to {MOST_VARIANTS} variants can be compared at once")
    file = {key_of(key): value for key, value in read_toml(locate(source)).items()}
    own = {key_of(name): value for name, value in file.get("options", {}).items()}
    found: dict[str, Scenario] = {}
    for stack, values in itertools.product(stacks, itertools.product(*options.values())):
        picked = dict(zip(map(key_of, options), values, strict=True))
        changes = ({"options": own | picked} if picked else {}) | (
            {"rules": stack} if stack else {}
        )
        loaded = load_scenario(source, **changes)
        labels = [" + ".join(Path(name).stem for name in stack)] if stack else []
        labels += [f"{name} = {_written(value)}" for name, value in picked.items()]
        for numbers in itertools.product(*counts.values()):
            scenario, sized = loaded, list(zip(counts, numbers, strict=True))
            for group, count in sized:
                scenario = with_count(scenario, group, count)
            label = ", ".join(labels + [f"{count} x {group}" for group, count in sized])
            while label in found:
                label += "'"
            found[label] = scenario
    return found


def _written(value: Value) -> str:
    return " + ".join(map(str, value)) if isinstance(value, list) else str(value)


def _sides(units: list[Blueprint]) -> set[str]:
    return {fold(blueprint.unit.side) for blueprint in units}
