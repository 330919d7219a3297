"""More or fewer of a battle's ships and groups, for balancing."""

import itertools
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from tiltdodge.core.missions.planning import covering
from tiltdodge.fleet.engine.specs import DesignSpec, GroupSpec, ShipSpec
from tiltdodge.names import fold


def copied(
    fleet: list[ShipSpec],
    wings: list[GroupSpec],
    designs: Mapping[str, DesignSpec],
    originals: Mapping[str, str],
) -> tuple[list[ShipSpec], list[GroupSpec]]:
    """A ship's groups come and go with it. A group for which there is no bay starts launched."""
    by_name = {spec.name: spec for spec in (*fleet, *wings)}
    ships: list[ShipSpec] = []
    heirs: dict[str, list[ShipSpec]] = {}
    for name, original in originals.items():
        if isinstance(spec := by_name[original], ShipSpec):
            ships.append(replace(spec, name=name))
            heirs.setdefault(fold(original), []).append(ships[-1])
    groups: list[GroupSpec] = []
    taken, berthed = {*map(fold, originals)}, Counter[str]()
    for name, original in originals.items():
        spec = by_name[original]
        if not isinstance(spec, GroupSpec) or (spec.aboard and fold(spec.aboard) not in heirs):
            continue
        spec = replace(spec, name=name, aboard=spec.aboard and heirs[fold(spec.aboard)][0].name)
        if not spec.ship:
            groups.append(spec)
        for at, home in enumerate(heirs.get(fold(spec.ship), [])):
            berthed[home.name] += not (spec.launched or spec.aboard or spec.position)
            full = berthed[home.name] > designs[home.design].bays
            called = _vacant(covering(name)[0], taken) if at else name
            groups.append(
                replace(spec, name=called, ship=home.name, launched=spec.launched or full)
            )
    return ships, groups


def _vacant(stem: str, taken: set[str]) -> str:
    name = next(n for i in itertools.count(2) if fold(n := f"{stem} {i}") not in taken)
    taken.add(fold(name))
    return name
