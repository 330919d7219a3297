"""Maps made from a seed: the same kind, seed and size always give the same one."""

import math
from collections.abc import Callable
from random import Random

from tiltdodge.errors import InputError
from tiltdodge.mecha.content.maps import named
from tiltdodge.mecha.engine.specs import MapSpec, TerrainSpec, ZoneSpec
from tiltdodge.names import find

Points = list[list[float]]
SMALLEST, LARGEST = 600, 20_000
_MARGIN = 0.1
"""The share of the width that is left open at each end, for the sides to start in."""


def generate(kind: str, seed: int = 1, size: tuple[int, int] = (2000, 1400)) -> MapSpec:
    """`kind` is one of KINDS. Each map has the zones West, Center and East."""
    width, depth = size
    if not all(SMALLEST <= side <= LARGEST for side in size):
        raise InputError(f"a generated map is from {SMALLEST} to {LARGEST:,} m each way")
    terrain = find(kind, KINDS, "kind of map")(Random(seed), width, depth)
    zones = {
        "West": _box(0, 0, width * _MARGIN, depth),
        "Center": _box(width * 0.42, depth * 0.38, width * 0.58, depth * 0.62),
        "East": _box(width * (1 - _MARGIN), 0, width, depth),
    }
    return MapSpec(
        size=[width, depth],
        terrain=named(terrain),
        zones=[ZoneSpec(name=name, shape=shape) for name, shape in zones.items()],
    )


def _box(west: float, south: float, east: float, north: float) -> Points:
    corners = ((west, south), (east, south), (east, north), (west, north))
    return [[round(x), round(y)] for x, y in corners]


def _lots(
    width: int, depth: int, columns: int, rows: int
) -> list[tuple[float, float, float, float]]:
    """The middle of each, and half its width and depth. What stays in its lot overlaps nothing."""
    across, up = width * (1 - 2 * _MARGIN) / columns, depth / rows
    return [
        (width * _MARGIN + (column + 0.5) * across, (row + 0.5) * up, across / 2, up / 2)
        for column in range(columns)
        for row in range(rows)
    ]


def _blob(
    dice: Random, lot: tuple[float, float, float, float], least: float, most: float
) -> Points:
    """A rough circle that fills from `least` to `most` of its lot's width."""
    x, y, across, up = lot
    size, count, turn = dice.uniform(least, most), dice.randint(6, 9), dice.random()
    x += dice.uniform(-1, 1) * across * (0.95 - size)
    y += dice.uniform(-1, 1) * up * (0.95 - size)
    points: Points = []
    for at in range(count):
        angle, out = (at + turn) * math.tau / count, size * dice.uniform(0.72, 1)
        points.append(
            [round(x + math.cos(angle) * across * out), round(y + math.sin(angle) * up * out)]
        )
    return points


def _city(dice: Random, width: int, depth: int) -> list[TerrainSpec]:
    """Sixty buildings, taller toward the middle, with a few parks and an open square."""
    square, *lots = sorted(
        _lots(width, depth, 9, 7), key=lambda lot: math.dist(lot[:2], (width / 2, depth / 2))
    )
    parks = dice.sample(lots, 2)
    terrain = [TerrainSpec(kind="water", name="Fountain", shape=_blob(dice, square, 0.2, 0.3))]
    for lot in sorted(lots):
        x, y, across, up = lot
        if lot in parks:
            terrain.append(TerrainSpec(kind="woods", height=20, shape=_blob(dice, lot, 0.8, 0.9)))
            continue
        central = 1 - math.hypot(x / width - 0.5, y / depth - 0.5) / 0.65
        height = (
            dice.choice((8, 10, 12))
            if dice.random() < 0.3
            else round(20 + 90 * central * dice.random())
        )
        west, south, east, north = (dice.uniform(0.4, 0.78) for _ in range(4))
        shape = _box(x - across * west, y - up * south, x + across * east, y + up * north)
        mdc = 100 + 10 * height
        terrain.append(TerrainSpec(kind="building", height=height, mdc=mdc, shape=shape))
    return terrain


def _forest(dice: Random, width: int, depth: int) -> list[TerrainSpec]:
    terrain = []
    for lot in _lots(width, depth, 6, 5):
        luck = dice.random()
        if luck < 0.65:
            shape, height = _blob(dice, lot, 0.7, 0.95), dice.randint(18, 35)
            terrain.append(TerrainSpec(kind="woods", height=height, shape=shape))
        elif luck < 0.78:
            shape, height = _blob(dice, lot, 0.25, 0.5), dice.randint(8, 40)
            terrain.append(TerrainSpec(kind="rock", height=height, shape=shape))
        elif luck < 0.88:
            terrain.append(TerrainSpec(kind="water", shape=_blob(dice, lot, 0.5, 0.8)))
    return terrain


def _canyon(dice: Random, width: int, depth: int) -> list[TerrainSpec]:
    """Two cliffs, with boulders and scree on the winding floor between them."""
    steps, phase = 10, dice.uniform(0, math.tau)
    xs = [width * (_MARGIN + (1 - 2 * _MARGIN) * step / steps) for step in range(steps + 1)]
    middles = [depth * (0.5 + 0.14 * math.sin(phase + step * 0.8)) for step in range(steps + 1)]
    terrain = []
    for name, edge, way in (("North Cliff", depth, 1), ("South Cliff", 0, -1)):
        rim: Points = [
            [round(x), round(y + way * depth * dice.uniform(0.15, 0.22))]
            for x, y in zip(xs, middles, strict=True)
        ]
        shape: Points = [[rim[0][0], edge], *rim, [rim[-1][0], edge]]
        terrain.append(
            TerrainSpec(kind="rock", name=name, height=dice.randint(120, 200), shape=shape)
        )
    for x, y in zip(xs[1:-1], middles[1:-1], strict=True):
        for way in (-1, 1):
            lot = (x, y + way * depth * 0.055, width * 0.035, depth * 0.05)
            luck = dice.random()
            if luck < 0.5:
                shape, height = _blob(dice, lot, 0.35, 0.7), dice.randint(8, 45)
                terrain.append(TerrainSpec(kind="rock", height=height, shape=shape))
            elif luck < 0.7:
                terrain.append(TerrainSpec(kind="rough", shape=_blob(dice, lot, 0.7, 0.9)))
    return terrain


def _asteroids(dice: Random, width: int, depth: int) -> list[TerrainSpec]:
    """The small ones can be broken up."""
    terrain: list[TerrainSpec] = []
    for lot in _lots(width, depth, 7, 5):
        if (luck := dice.random()) < 0.8:
            small = luck < 0.4
            shape = _blob(dice, lot, 0.2, 0.35) if small else _blob(dice, lot, 0.45, 0.8)
            name = f"Asteroid {len(terrain) + 1}"
            terrain.append(
                TerrainSpec(kind="rock", name=name, mdc=400 if small else None, shape=shape)
            )
    return terrain


KINDS: dict[str, Callable[[Random, int, int], list[TerrainSpec]]] = {
    "city": _city,
    "forest": _forest,
    "canyon": _canyon,
    "asteroid field": _asteroids,
}
