"""The steps that bots have taken toward their targets, since fight after fight they come again."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.grids import slot_for
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.terrain import Terrain
from tiltdodge.mecha.engine.unit import Unit

_KEPT: Final = 1 << 12

Chase = tuple[i64, i64, i64, i64, i64, i64, i64, i64]
"""All that the next step depends on, but for the terrain."""


def chase_of(field: Map, unit: Unit, target: Unit, reach: i64) -> Chase:
    return (
        field.top(unit),
        field.top(target),
        unit.stride(),
        reach,
        unit.eye_level,
        target.eye_level,
        field.gait(unit),
        field.leap(unit),
    )


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Trail:
    def __init__(self, chase: Chase, fallen: list[Terrain], step: Place | None) -> None:
        self.chase: Final = chase
        self.fallen: Final = fallen
        self.step: Final = step


def no_trails() -> vec[Trail | None]:
    return vec[Trail | None]([None] * _KEPT)


def slot_of(chase: Chase) -> i64:
    return slot_for(chase[0] + (chase[2] << 9), chase[1] + (chase[3] << 7)) & (_KEPT - 1)
