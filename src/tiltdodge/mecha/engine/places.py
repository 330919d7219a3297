"""Where an order sends a unit."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.shapes import BERTH, Shape, whole
from tiltdodge.mecha.engine.specs import ZoneSpec
from tiltdodge.mecha.engine.terrain import Ground, Ruin

LEVEL: Final = -1
"""As an altitude: none was stated."""


def whereabouts(x: int, y: int, altitude: int, zone: str) -> str:
    """ "300, 450 (Bridge, 40 m up)"."""
    notes = ", ".join(filter(None, [zone, f"{altitude:,} m up" if altitude else ""]))
    return f"{x}, {y} ({notes})" if notes else f"{x}, {y}"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Place:
    def __init__(
        self, x: i64, y: i64, altitude: i64 = LEVEL, words: str = "", short: i64 = 0
    ) -> None:
        self.x: Final = x
        self.y: Final = y
        self.altitude: Final = altitude
        self._words: Final = words
        self.short: Final = short
        """The meters by which to stop before it, as when a unit stands there."""

    def words(self) -> str:
        """As an order says it."""
        height = "" if self.altitude == LEVEL else f" at altitude {self.altitude}"
        return self._words or f"{self.x}, {self.y}{height}"


@final
class Zone:
    """BF-13."""

    def __init__(self, spec: ZoneSpec) -> None:
        self.name: Final = spec.name
        self.spec: Final = spec
        self.shape: Final = Shape(spec.shape)
        self._heart = Place(0, 0)
        self._found_in: i64 = -1
        """The signature of the ruin in which `_heart` was found."""

    def heart(self, ground: Ground, ruin: Ruin) -> Place:
        if ruin.signature != self._found_in:
            self._heart, self._found_in = _heart_of(self.shape, ground, ruin), ruin.signature
        return self._heart


@final
class LastSeen:
    """BF-12: the mark that a side keeps of a unit that it has lost from sight."""

    def __init__(self, x: i64, y: i64, altitude: i64, melee: i64) -> None:
        self.x: Final = x
        self.y: Final = y
        self.altitude: Final = altitude
        self.melee: Final = melee


def _heart_of(shape: Shape, ground: Ground, ruin: Ruin) -> Place:
    """Where a move to a zone ends: the open ground that is nearest to its middle, if any is."""
    across, up = (shape.east - shape.west) / 32.0, (shape.north - shape.south) / 32.0
    for ring in range(17):
        for column in range(-ring, ring + 1):
            row = -ring
            while row <= ring:
                x, y = whole(shape.x + column * across), whole(shape.y + row * up)
                if shape.covers(float(x), float(y)) and ground.roof(x, y, ruin) is None:
                    return Place(x, y)
                row += 1 if abs(column) == ring else 2 * ring
    east, north = shape.x, shape.y
    if not shape.covers(east, north):
        east, north = shape.nearest(east, north, -BERTH)
    return Place(whole(east), whole(north))
