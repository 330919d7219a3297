"""BF-6, BF-7: what stands on a map, and what can be seen past it."""

from __future__ import annotations

from math import ceil, sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.engine.shapes import Shape, span
from tiltdodge.mecha.engine.specs import TerrainSpec

UNBREAKABLE: Final = -1
SKY_HIGH: Final = 1_000_000
"""The height of an asteroid."""
_REMEMBERED: Final = 1 << 16


def point(x: i64, y: i64, decimeters: i64) -> i64:
    """A place in the air as one number. `limits.MAP_METERS` keeps each part in its bits."""
    return x << 38 | y << 21 | decimeters


@final
class Terrain:
    """As it was at first. What has become of it is in a `Ruin`."""

    def __init__(self, index: i64, spec: TerrainSpec, usual_height: int) -> None:
        self.index: Final = index
        self.spec: Final = spec
        self.name: Final = spec.name
        self.shape: Final = Shape(spec.shape)
        self.solid: Final = spec.kind in ("building", "rock")
        self.hazy: Final = spec.kind in ("woods", "smoke")
        self.slow: Final = spec.kind in ("woods", "rough", "water")
        height = SKY_HIGH if spec.kind == "rock" else usual_height
        height = height if spec.height is None else ceil(spec.height)
        self.height: Final[i64] = 0 if spec.kind in ("rough", "water") else height


@final
class Ruin:
    """The M.D.C. that each piece of terrain has left. It is never changed, only replaced."""

    def __init__(self, left: list[int], fallen: list[Terrain]) -> None:
        self.left: Final = left
        self.fallen: Final = fallen

    def stands(self, terrain: Terrain) -> bool:
        return self.left[terrain.index] != 0

    def with_left(self, terrain: Terrain, mdc: int) -> Ruin:
        left, fallen = self.left.copy(), self.fallen
        left[terrain.index] = mdc
        if (mdc != 0) != self.stands(terrain):
            fallen = [*fallen, terrain] if mdc == 0 else [t for t in fallen if t is not terrain]
        return Ruin(left, fallen)


@final
class Sighting:
    def __init__(self, start: i64, end: i64, obstacle: Terrain | None) -> None:
        self.start: Final = start
        self.end: Final = end
        self.obstacle: Final = obstacle


@final
class Ground:
    """All the terrain of one map. It never changes, so every fight on that map shares it."""

    def __init__(
        self, width: i64, depth: i64, specs: list[TerrainSpec], usual_height: int, haze: int
    ) -> None:
        self.width: Final = width
        self.depth: Final = depth
        self.haze: Final = float(haze)
        """The meters of woods or smoke that no one sees through."""
        terrain = [Terrain(at, spec, usual_height) for at, spec in enumerate(specs)]
        self.terrain: Final = terrain
        self.intact: Final = Ruin([spec.mdc or UNBREAKABLE for spec in specs], [])
        self._solids: Final = vec[Terrain]([each for each in terrain if each.solid])
        self._breakable: Final = vec[Terrain]([each for each in terrain if each.spec.mdc])
        self._screens: Final = vec[Terrain]([each for each in terrain if each.solid or each.hazy])
        self._tallest: Final[i64] = max([0, *[int(each.height) for each in terrain]])
        self._sightings: Final = [Sighting(-1, -1, None)] * _REMEMBERED

    def holds(self, x: i64, y: i64) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.depth

    def roof(self, x: i64, y: i64, ruin: Ruin) -> Terrain | None:
        """The tallest building or rock that stands there."""
        found: Terrain | None = None
        east, north = float(x), float(y)
        for terrain in self._solids:
            if terrain.shape.covers(east, north) and ruin.stands(terrain):
                if found is None or terrain.height > found.height:
                    found = terrain
        return found

    def floor(self, x: i64, y: i64, ruin: Ruin) -> i64:
        roof = self.roof(x, y, ruin)
        if roof is None:
            return 0
        return roof.height

    def breakable_near(self, x: i64, y: i64, z: i64, meters: float, ruin: Ruin) -> list[Terrain]:
        found: list[Terrain] = []
        east, north = float(x), float(y)
        if float(z - self._tallest) > meters:
            return found
        for terrain in self._breakable:
            shape = terrain.shape
            if shape.west - meters <= east <= shape.east + meters:
                if shape.south - meters <= north <= shape.north + meters and ruin.stands(terrain):
                    if gap(terrain, x, y, z) <= meters:
                        found.append(terrain)
        return found

    def obstacle(self, start: i64, end: i64, ruin: Ruin) -> Terrain | None:
        """What keeps one `point` from the sight of another: of several, the nearest to `end`.

        Only the intact map's answers are remembered. They hold until what they name has fallen.
        """
        slot = (start % 1_000_003 * 40_503 + end % 999_983) & (_REMEMBERED - 1)
        known = self._sightings[slot]
        if known.start != start or known.end != end:
            known = Sighting(start, end, self.trace(start, end, self.intact, True))
            self._sightings[slot] = known
        found = known.obstacle
        if found is None or len(ruin.fallen) == 0 or (found.solid and ruin.stands(found)):
            return found
        return self.trace(start, end, ruin, True)

    def trace(self, start: i64, end: i64, ruin: Ruin, hazy: bool) -> Terrain | None:
        """As `obstacle`, worked out afresh. Woods and smoke count only if it is `hazy`."""
        x, y, z = _unpacked(start)
        end_x, end_y, end_z = _unpacked(end)
        if min(z, end_z) >= float(self._tallest):
            return None
        dx, dy, dz = end_x - x, end_y - y, end_z - z
        west, east, south, north = min(x, end_x), max(x, end_x), min(y, end_y), max(y, end_y)
        wall: Terrain | None = None
        veil: Terrain | None = None
        nearest = veiled = 0.0
        for terrain in self._screens:
            shape = terrain.shape
            if shape.east < west or shape.west > east or shape.north < south or shape.south > north:
                continue
            share = _share_below(shape, float(terrain.height), x, y, z, dx, dy, dz)
            if share == 0.0 or not ruin.stands(terrain):
                continue
            if terrain.solid:
                away = span(shape.x - end_x, shape.y - end_y) - shape.radius
                if wall is None or away < nearest:
                    wall, nearest = terrain, away
            elif hazy:
                veil, veiled = terrain, veiled + share
        if wall is None and veiled * sqrt(dx * dx + dy * dy + dz * dz) > self.haze - 1e-6:
            return veil
        return wall


def gap(terrain: Terrain, x: i64, y: i64, z: i64) -> float:
    """The meters from a place to the nearest part of it."""
    return span(terrain.shape.gap(float(x), float(y)), max(0.0, float(z - terrain.height)))


def _unpacked(packed: i64) -> tuple[float, float, float]:
    return float(packed >> 38), float(packed >> 21 & 0x1FFFF), float(packed & 0x1FFFFF) / 10.0


def _share_below(
    shape: Shape, height: float, x: float, y: float, z: float, dx: float, dy: float, dz: float
) -> float:
    if z >= height and z + dz >= height:
        return 0.0
    low = (height - z) / dz if z > height else 0.0
    high = (height - z) / dz if z + dz > height else 1.0
    return shape.share(x, y, dx, dy, low, high)
