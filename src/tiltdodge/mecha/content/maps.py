"""BF-1: checks the map that a file gives, and stands its units on it."""

from collections import Counter
from typing import TypeVar

from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.core.specs import Spec
from tiltdodge.errors import InputError
from tiltdodge.files.reading import within
from tiltdodge.mecha.engine import fog
from tiltdodge.mecha.engine.battle_map import Map, off_the_map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.footing import altitude_at, stand_near
from tiltdodge.mecha.engine.places import LEVEL, Place
from tiltdodge.mecha.engine.specs import MapSpec, TerrainSpec, UnitSpec, ZoneSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import fold, tidy

Shaped = TypeVar("Shaped", TerrainSpec, ZoneSpec)


class MapFile(Spec):
    """A map by itself, as the library keeps it."""

    map: MapSpec
    title: str = ""


def checked_map(spec: MapSpec) -> MapSpec:
    """With a name for each piece of terrain, and its picture re-encoded."""
    if spec.picture is not None and spec.picture.image:
        # Imported late: Pillow is slow to load.
        from tiltdodge.files.pictures import fit_to_serve

        with within("map.picture"):
            picture = replace(spec.picture, image=fit_to_serve(spec.picture.image).address)
        spec = replace(spec, picture=picture)
    terrain = _checked(spec, "terrain", named(spec.terrain))
    return replace(spec, terrain=terrain, zones=_checked(spec, "zones", spec.zones))


def named(terrain: list[TerrainSpec]) -> list[TerrainSpec]:
    """What has no name is numbered by its kind: "Building 3"."""
    taken, counts, found = {fold(each.name) for each in terrain}, Counter[str](), []
    for each in terrain:
        name = each.name.strip()
        while not name or (not each.name.strip() and fold(name) in taken):
            counts[each.kind] += 1
            name = f"{each.kind.title()} {counts[each.kind]}"
        found.append(replace(each, name=name))
    return found


def _checked(spec: MapSpec, key: str, shapes: list[Shaped]) -> list[Shaped]:
    if len(shapes) > limits.SHAPES:
        raise InputError(
            f"map.{key}: there are {len(shapes):,} shapes, and the limit is {limits.SHAPES:,}"
        )
    if (corners := sum(len(each.shape) for each in shapes)) > limits.CORNERS:
        raise InputError(
            f"map.{key}: the shapes have {corners:,} corners, and the limit is {limits.CORNERS:,}"
        )
    found: dict[str, Shaped] = {}
    for number, each in enumerate(shapes, 1):
        with within(f'map.{key}[{number}] ("{each.name}")'):
            if fold(each.name) in found:
                raise InputError("another shape has that name")
            check_shape(spec, each.shape)
            found[fold(each.name)] = replace(each, name=tidy(each.name))
    return list(found.values())


def check_shape(spec: MapSpec, shape: list[list[float]]) -> None:
    # Imported late: it is slow to load, and a saved fight's map was checked already.
    from shapely import Polygon, is_valid_reason

    for x, y in shape:
        if not (0 <= x <= spec.size[0] and 0 <= y <= spec.size[1]):
            raise InputError(f"its corner {x:g}, {y:g} is {off_the_map(spec)}")
    if len({(x, y) for x, y in shape}) < 3 or Polygon(shape).convex_hull.area == 0:
        raise InputError("its shape needs at least three corners that are not in one line")
    if not Polygon(shape).is_valid:
        near = is_valid_reason(Polygon(shape)).partition("[")[2].rstrip("]").split()
        where = f" near {float(near[0]):.0f}, {float(near[1]):.0f}" if near else ""
        raise InputError(f"its outline crosses itself{where}; list its corners in order, around it")


def check_place(fight: Fight, unit: Unit, spec: UnitSpec) -> None:
    """`deploy` finds room for anyone, but a file that says where must be right."""
    if fight.map is not None:
        x, y = (
            spec.position
            if isinstance(spec.position, list)
            else (int(unit.position), int(unit.north))
        )
        altitude = LEVEL if spec.altitude is None else round(spec.altitude)
        altitude_at(fight.map, unit, Place(round(x), round(y), altitude))


def deploy(fight: Fight, unit: Unit, spec: UnitSpec, distance: int) -> None:
    """With no position, the sides stand `distance` apart across the middle of the map."""
    field, stated = fight.map, spec.position
    if field is None:
        if isinstance(stated, list) or spec.altitude is not None:
            raise InputError("a position of [x, y], or an altitude, needs a [map]")
        unit.position = unit.side.index * distance if stated is None else round(stated)
        return
    altitude = LEVEL if spec.altitude is None else round(spec.altitude)
    if isinstance(stated, list):
        place = Place(round(stated[0]), round(stated[1]), altitude)
        if not field.ground.holds(place.x, place.y):
            altitude_at(field, unit, place)
    elif stated is None:
        place = _muster_point(field, unit.side.index, distance, altitude)
    else:
        raise InputError("on a map a position is [x, y], in meters")
    if altitude != LEVEL and not field.flies(unit):
        # It may have taken a flyer's place in the scenario.
        floor = field.ground.floor(place.x, place.y, field.ruin)
        place = Place(place.x, place.y, floor if floor <= altitude else 0)
    stand_near(field, unit, place)
    fog.enters(fight, field, unit)


def _muster_point(field: Map, side: int, distance: int, altitude: int) -> Place:
    """West, east, north and south of the middle, in turn."""
    width, depth = field.ground.width, field.ground.depth
    east, north = ((-1, 0), (1, 0), (0, 1), (0, -1))[side % 4]
    out = distance // 2 * (1 + side // 4)
    x, y = width // 2 + east * out, depth // 2 + north * out
    return Place(max(1, min(width - 1, x)), max(1, min(depth - 1, y)), altitude)
