"""BF-6, BF-7: what stands on a map, and what can be seen past it."""

from __future__ import annotations

from math import ceil, sqrt
from secrets import randbits
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.grids import Grid, first_of, set_of
from tiltdodge.mecha.engine.shapes import Shape, span
from tiltdodge.mecha.engine.specs import TerrainSpec

UNBREAKABLE: Final = -1
SKY_HIGH: Final = 1_000_000
"""The height of an asteroid."""
_SIGNATURE_BITS: Final = 62


def point(x: i64, y: i64, decimeters: i64) -> i64:
    """A place in the air as one number. `limits.MAP_METERS` keeps each part in its bits."""
    return x << 38 | y << 21 | decimeters


def parts_of(point: i64) -> tuple[i64, i64, i64]:
    return point >> 38, point >> 21 & 0x1FFFF, point & 0x1FFFFF


@final
class Terrain:
    """As it was at first. What has become of it is in a `Ruin`."""

    def __init__(self, index: i64, spec: TerrainSpec, usual_height: int) -> None:
        self.index: Final = index
        self.spec: Final = spec
        self.signature: Final[i64] = randbits(_SIGNATURE_BITS)
        self.name: Final = spec.name
        self.shape: Final = Shape(spec.shape)
        self.solid: Final = spec.kind in ("building", "rock")
        self.hazy: Final = spec.kind in ("woods", "smoke")
        self.slow: Final = spec.kind in ("woods", "rough", "water")
        height = SKY_HIGH if spec.kind == "rock" else usual_height
        height = height if spec.height is None else ceil(spec.height)
        self.height: Final[i64] = 0 if spec.kind in ("rough", "water") else height


@final
@mypyc_attr(acyclic=True)
class Ruin:
    """The M.D.C. that each piece of terrain has left. It is never changed, only replaced."""

    def __init__(self, left: list[int], fallen: list[Terrain], signature: i64) -> None:
        self.left: Final = left
        self.fallen: Final = fallen
        self.signature: Final = signature
        """The same whenever the same pieces of one map are down, so it keys what is remembered."""

    def stands(self, terrain: Terrain) -> bool:
        return len(self.fallen) == 0 or self.left[terrain.index] != 0

    def with_left(self, terrain: Terrain, mdc: int) -> Ruin:
        left, fallen = self.left.copy(), self.fallen
        left[terrain.index] = mdc
        if (mdc != 0) == self.stands(terrain):
            return Ruin(left, fallen, self.signature)
        fallen = [*fallen, terrain] if mdc == 0 else [t for t in fallen if t is not terrain]
        return Ruin(left, fallen, self.signature ^ terrain.signature)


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
        left = [spec.mdc or UNBREAKABLE for spec in specs]
        self.intact: Final = Ruin(left, [], randbits(_SIGNATURE_BITS))
        self.pieces: Final = vec[Terrain](terrain)
        """The same, for compiled loops."""
        self.grid: Final = Grid([each.shape for each in terrain], width, depth)
        self.tallest: Final[i64] = max([0, *[int(each.height) for each in terrain]])
        pages = self.grid.pages
        self._solids: Final = set_of([int(t.index) for t in terrain if t.solid], pages)
        self._breakable: Final = set_of([int(t.index) for t in terrain if t.spec.mdc], pages)
        self._screens: Final = set_of([int(t.index) for t in terrain if t.solid or t.hazy], pages)

    def ruined(self, left: list[int]) -> Ruin:
        ruin = self.intact
        for terrain in self.terrain:
            if left[terrain.index] != ruin.left[terrain.index]:
                ruin = ruin.with_left(terrain, left[terrain.index])
        return ruin

    def holds(self, x: i64, y: i64) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.depth

    def roof(self, x: i64, y: i64, ruin: Ruin) -> Terrain | None:
        """The tallest building or rock that stands there."""
        found: Terrain | None = None
        for page in range(self.grid.pages):
            near = self._solids[page] & self.grid.in_box(page, x, y, x, y)
            while near:
                terrain = self.pieces[first_of(page, near)]
                near &= near - 1
                if terrain.shape.covers(float(x), float(y)) and ruin.stands(terrain):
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
        reach = i64(min(meters, 1e9)) + 1
        for page in range(self.grid.pages):
            near = self.grid.in_box(page, x - reach, y - reach, x + reach, y + reach)
            near &= self._breakable[page]
            while near:
                terrain = self.pieces[first_of(page, near)]
                near &= near - 1
                if ruin.stands(terrain) and gap(terrain, x, y, z) <= meters:
                    found.append(terrain)
        return found

    def trace(self, start: i64, end: i64, ruin: Ruin, first: bool = False) -> Terrain | None:
        """What keeps one `point` from the sight of another: of several, the nearest to `end`.

        A wall comes before woods or smoke. If the `first` wall will do, it stops there.
        """
        x, y, up = parts_of(start)
        end_x, end_y, end_up = parts_of(end)
        if min(up, end_up) >= self.tallest * 10:
            return None
        east, north, dx, dy = float(x), float(y), float(end_x - x), float(end_y - y)
        z = float(up) / 10.0
        dz = float(end_up) / 10.0 - z
        wall: Terrain | None = None
        veil: Terrain | None = None
        nearest = veiled = 0.0
        for page in range(self.grid.pages):
            near = self.grid.along(page, self._screens[page], x, y, end_x, end_y)
            while near:
                terrain = self.pieces[first_of(page, near)]
                near &= near - 1
                shape = terrain.shape
                if shape.is_wide_of(east, north, dx, dy):
                    continue
                share = _share_below(shape, float(terrain.height), east, north, z, dx, dy, dz)
                if share == 0.0 or not ruin.stands(terrain):
                    continue
                if not terrain.solid:
                    veil, veiled = terrain, veiled + share
                    continue
                if first:
                    return terrain
                away = span(shape.x - float(end_x), shape.y - float(end_y)) - shape.radius
                if wall is None or away < nearest:
                    wall, nearest = terrain, away
        if wall is None and veiled * sqrt(dx * dx + dy * dy + dz * dz) > self.haze - 1e-6:
            return veil
        return wall


def gap(terrain: Terrain, x: i64, y: i64, z: i64) -> float:
    """The meters from a place to the nearest part of it."""
    return span(terrain.shape.gap(float(x), float(y)), max(0.0, float(z - terrain.height)))


def _share_below(
    shape: Shape, height: float, x: float, y: float, z: float, dx: float, dy: float, dz: float
) -> float:
    if z >= height and z + dz >= height:
        return 0.0
    low = (height - z) / dz if z > height else 0.0
    high = (height - z) / dz if z + dz > height else 1.0
    return shape.share(x, y, dx, dy, low, high)
