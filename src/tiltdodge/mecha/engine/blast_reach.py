"""BF-10: who is within a missile's blast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.grids import first_of, pages_for

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.unit import Unit


def in_blast(field: Map, center: Unit, meters: float) -> list[Unit]:
    """All who are so near, unless a building or a rock stands between."""
    caught: list[Unit] = []
    reach = i64(min(meters, 1e9))
    for page in range(pages_for(len(field.units))):
        near = field.crowd.near(field.units, page, center.position, center.north, reach + 1)
        while near:
            unit = field.units[first_of(page, near)]
            near &= near - 1
            if unit.active and unit is not center and field.is_within(center, unit, reach):
                screen = field.obstacle(field.middle(center), field.middle(unit))
                if screen is None or not screen.solid:
                    caught.append(unit)
    return caught
