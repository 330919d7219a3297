"""One scenario with something changed: its rules, an option, a count of units, or a level."""

import itertools
import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from tiltdodge.core.rulebook import Value
from tiltdodge.core.scenario import Member, Scenario
from tiltdodge.errors import InputError
from tiltdodge.files.library import load_scenario, locate
from tiltdodge.files.reading import key_of, read_toml
from tiltdodge.games import game_named
from tiltdodge.names import find, fold

MOST_VARIANTS = 64


def group_of(name: str) -> str:
    """ "Pod" for "Pod 2"."""
    return re.sub(r" [0-9]+$", "", name)


def groups(scenario: Scenario) -> dict[str, list[Member]]:
    """Namesakes of one side. A name that is on several sides is given as "Pod (Raiders)"."""
    found: dict[tuple[str, str], list[Member]] = {}
    for member in scenario.members():
        found.setdefault((fold(group_of(member.name)), fold(member.side)), []).append(member)
    sides = Counter(name for name, _ in found)
    return {
        group_of(group[0].name) + f" ({group[0].side})" * (sides[name] > 1): group
        for (name, _), group in found.items()
    }


def copies(scenario: Scenario, group: str, count: int) -> dict[str, int]:
    """How many of each member, by name, make a group of `count`. Each is taken in turn."""
    members = find(group, groups(scenario), "unit")
    room = scenario.room_for(members)
    if not 0 <= count <= room:
        raise InputError(f"the number of {group_of(members[0].name)} must be from 0 to {room:,}")
    each, more = divmod(count, len(members))
    return {member.name: each + (at < more) for at, member in enumerate(members)}


def with_count(scenario: Scenario, group: str, count: int) -> Scenario:
    """So many of the units called `group`. More are copies of those that it has."""
    everyone, members = scenario.members(), find(group, groups(scenario), "unit")
    name, place = group_of(members[0].name), everyone.index(members[0])
    others = [(other.name, other.name) for other in everyone if other not in members]
    taken = {fold(other) for other, _ in others}
    numbered = (f"{name} {n}" for n in itertools.count(1) if fold(f"{name} {n}") not in taken)
    made = list(zip(numbered, Counter(copies(scenario, group, count)).elements(), strict=False))
    changed = scenario.with_members(dict(others[:place] + made + others[place:]))
    if _sides(changed) != _sides(scenario):
        raise InputError(f"with no {name}, the side {members[0].side} would be empty")
    return changed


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
        sets = game_named(written.game).rule_sets()
        rules = [name for name, file in sets.items() if not file.add_on]
        if len(rules) == 1:
            raise InputError(
                f"a {written.game} action has one rule set, so name the options to compare"
            )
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


def _sides(scenario: Scenario) -> set[str]:
    return {fold(member.side) for member in scenario.members()}
