"""A map as one viewer knows it. Its picture, which never changes, is in `Map.spec`."""

from msgspec import Struct

from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.terrain import SKY_HIGH, UNBREAKABLE, Terrain
from tiltdodge.table.sight import Sight


class TerrainView(Struct):
    name: str
    kind: str
    """What has been destroyed is "rough"."""
    shape: list[list[float]]
    height: int | None
    """None if nothing can pass over it."""
    mdc: int | None
    maximum: int | None
    destroyed: bool


class ZoneView(Struct):
    name: str
    shape: list[list[float]]


class LastSeenView(Struct):
    name: str
    side: str
    position: tuple[int, int]
    altitude: int
    melee: int


class MapView(Struct):
    size: tuple[int, int]
    fog: bool
    has_picture: bool
    terrain: list[TerrainView]
    zones: list[ZoneView]
    last_seen: list[LastSeenView]


def map_view(fight: Fight, sight: Sight) -> MapView | None:
    field = fight.map
    if field is None:
        return None
    return MapView(
        (field.ground.width, field.ground.depth),
        field.fog,
        field.spec.picture is not None,
        [_terrain(field, each) for each in field.ground.terrain],
        [ZoneView(zone.name, zone.spec.shape) for zone in field.zones],
        _last_seen(fight, field, sight),
    )


def _terrain(field: Map, terrain: Terrain) -> TerrainView:
    left = field.ruin.left[terrain.index]
    return TerrainView(
        terrain.name,
        terrain.spec.kind if left else "rough",
        terrain.spec.shape,
        0 if not left else None if terrain.height == SKY_HIGH else terrain.height,
        None if left == UNBREAKABLE else left,
        None if left == UNBREAKABLE else max(left, terrain.spec.mdc or 0),
        not left,
    )


def _last_seen(fight: Fight, field: Map, sight: Sight) -> list[LastSeenView]:
    """Of a viewer's several sides, the latest mark. The public has those that all sides share."""
    found: list[LastSeenView] = []
    for id in sorted({id for _, id in field.marks}):
        unit = fight.units[id]
        marks = [
            field.marks.get((side.index, id)) for side in sight.sides if not side.backs(unit.side)
        ]
        known = [mark for mark in marks if mark is not None]
        shared = len({(m.x, m.y, m.altitude) for m in known}) == 1 and len(known) == len(marks)
        if known and not unit.hidden and not sight.knows(unit) and (sight.viewer.player or shared):
            at = max(known, key=lambda mark: mark.melee)
            found.append(
                LastSeenView(unit.name, unit.side.name, (at.x, at.y), at.altitude, at.melee)
            )
    return found
