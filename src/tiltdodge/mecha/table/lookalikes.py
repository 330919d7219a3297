"""Finds the units that an attack cannot tell apart, so that they can share their odds."""

from msgspec.json import encode
from msgspec.structs import replace

from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import UNIT_AIMS
from tiltdodge.mecha.table.state import unit_state


def first_alike(fight: Fight) -> list[int]:
    """For each unit, the id of the first that differs from it only in name, initiative and aims."""
    # Rules note another unit in a condition, or in a tally as its id plus one.
    noted = {condition.other for unit in fight.units for condition in unit.conditions}
    for holder in (fight.tallies, *[unit.tallies for unit in fight.units]):
        noted |= {count - 1 for count in holder.by_name().values()}
    firsts: dict[object, int] = {}
    found = []
    for unit in fight.units:
        state = unit_state(unit)
        for name in ("initiative", "doctrine", *UNIT_AIMS):
            del state.plain[name]
        figures = encode([replace(unit.blueprint.unit, name=""), unit.blueprint.mecha, state])
        found.append(unit.id if unit.id in noted else firsts.setdefault(figures, unit.id))
    return found
