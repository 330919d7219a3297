"""What has become of a map, as stored values."""

import msgspec
from msgspec import Struct

from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.places import LastSeen
from tiltdodge.mecha.engine.specs import TerrainSpec
from tiltdodge.table.store import State


class MapState(Struct):
    left: list[int]
    fog: bool
    marks: list[tuple[int, int, int, int, int, int]]
    """A side, a unit, and the x, y, altitude and melee at which the one last saw the other."""
    exposed: dict[int, int]


def save(field: Map) -> State:
    marks = [(*key, at.x, at.y, at.altitude, at.melee) for key, at in sorted(field.marks.items())]
    exposed = dict(sorted(field.exposed.items()))
    state = {"map": msgspec.json.encode(MapState(field.ruin.left, field.fog, marks, exposed))}
    terrain = [each.spec for each in field.ground.terrain]
    return state | (
        {} if terrain == field.spec.terrain else {"terrain": msgspec.json.encode(terrain)}
    )


def restore(field: Map, state: State) -> None:
    saved, terrain = msgspec.json.decode(state["map"], type=MapState), field.spec.terrain
    if "terrain" in state:
        terrain = msgspec.json.decode(state["terrain"], type=list[TerrainSpec])
    field.lay(terrain, saved.left)
    field.fog, field.exposed = saved.fog, saved.exposed
    field.marks = {(side, unit): LastSeen(*at) for side, unit, *at in saved.marks}
