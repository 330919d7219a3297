"""BF-14: the GM's overrides on a map. docs/maps.md lists them."""

from typing import get_args

from tiltdodge import limits
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.errors import InputError
from tiltdodge.mecha.content import maps
from tiltdodge.mecha.engine import fog, footing
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.places import LEVEL, Place
from tiltdodge.mecha.engine.specs import MapSpec, TerrainKind, TerrainSpec
from tiltdodge.mecha.engine.terrain import UNBREAKABLE, Terrain
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.places import coordinates
from tiltdodge.mecha.rules.battlefield import demolition, falls
from tiltdodge.table.overrides import Override, note


def _map(fight: Fight) -> Map:
    assert fight.map is not None
    return fight.map


def place_unit(fight: Fight, unit: Unit, place: Place) -> None:
    """With no altitude stated, a flyer keeps its own, and anyone else stands on what is there."""
    field = _map(fight)
    if place.altitude == LEVEL or place.short:
        floor = field.ground.floor(place.x, place.y, field.ruin)
        own = unit.altitude if field.flies(unit) and field.aloft(unit) else 0
        place = Place(place.x, place.y, max(own, floor if floor <= limits.MAP_METERS else 0))
    fog.shift(fight, field, unit, place.x, place.y, footing.altitude_at(field, unit, place))
    note(fight, "places {unit} at {what}", unit, field.where(unit))


def add_terrain(
    fight: Fight,
    kind: TerrainKind,
    corners: list[list[float]],
    name: str = "",
    height: int | None = None,
    mdc: int | None = None,
) -> None:
    field = _map(fight)
    specs = [each.spec for each in field.ground.terrain]
    specs.append(TerrainSpec(kind=kind, name=name, shape=corners, height=height, mdc=mdc))
    try:
        specs = maps.checked_map(MapSpec(size=field.spec.size, terrain=specs)).terrain
    except InputError as error:
        raise InputError(f"That terrain cannot be added: {str(error).partition(': ')[2]}") from None
    field.lay(specs, [*field.ruin.left, mdc or UNBREAKABLE])
    note(fight, "adds {what} to the map", what=specs[-1].name)


def remove_terrain(fight: Fight, terrain: Terrain) -> None:
    """Whoever stood on it is set down unharmed."""
    field = _map(fight)
    kept = [each for each in field.ground.terrain if each is not terrain]
    field.lay([each.spec for each in kept], [field.ruin.left[each.index] for each in kept])
    note(fight, "takes {what} off the map", what=terrain.name)
    for unit in fight.units:
        if not unit.flies():
            falls.land(fight, unit)


def set_terrain(fight: Fight, terrain: Terrain, mdc: int) -> None:
    note(fight, "sets the M.D.C. of {what}", what=terrain.name, figures=f"to {mdc:,}")
    demolition.set_left(fight, terrain, mdc)


def set_fog(fight: Fight, switch: str) -> None:
    note(fight, "turns fog {what}", what=switch)
    fog.switch(fight, _map(fight), switch == "on")


def settle(fight: Fight) -> None:
    """After any override: no one is left inside terrain, or in the air with no means to fly."""
    field = fight.map
    if field is None:
        return
    field.review()
    for unit in fight.units:
        floor = field.floor(unit)
        if floor > limits.MAP_METERS:
            footing.stand_near(field, unit, field.spot(unit))
        elif unit.altitude < floor:
            fog.shift(fight, field, unit, unit.position, unit.north, floor)
    fog.refresh(fight)
    falls.settle(fight)


def _corners(reader: Reader, at: int, values: Values) -> Readings:
    """Three or more; or two, for the opposite corners of a rectangle."""
    points: list[list[float]] = []
    end = after = at
    while found := next(coordinates(reader, after), None):
        points.append(list(found[0]))
        end = found[1]
        after = end + (reader.words[end : end + 1] in ((",",), ("to",), ("and",)))
    if len(points) == 2:
        (west, south), (east, north) = points
        points = [[west, south], [east, south], [east, north], [west, north]]
    if len(points) > 2:
        yield points, end


SLOTS: dict[str, Slot] = {
    "kind": lambda reader, at, _: reader.slot("|".join(get_args(TerrainKind)), at),
    "corners": _corners,
    "height": lambda reader, at, _: reader.number(at, 0, limits.MAP_METERS),
    "mdc": lambda reader, at, values: reader.number(at, int("kind" in values)),
    "switch": lambda reader, at, _: reader.slot("on|off", at),
}
PLACE = Override("place {unit} [at] [in] {place}", place_unit, "place")
ADD_TERRAIN = Override(
    "add terrain {kind} [as {name}] at {corners} [height {height}] [mdc {mdc}]", add_terrain
)
REMOVE_TERRAIN = Override("remove terrain {terrain}", remove_terrain, "Remove terrain")
SET_TERRAIN = Override(
    "set terrain {terrain} [mdc] [to] {mdc}", set_terrain, "Set terrain's M.D.C."
)
ON_A_MAP = (
    PLACE,
    ADD_TERRAIN,
    REMOVE_TERRAIN,
    SET_TERRAIN,
    Override("fog {switch}", set_fog),
)
