"""The steps that bots have taken toward their targets, since fight after fight they come again."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.grids import slot_for
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.unit import Unit

Chase = tuple[i64, i64, i64, i64, i64, i64]
"""All that the next step depends on."""


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Trail:
    def __init__(self, chase: Chase, step: Place | None) -> None:
        self.chase: Final = chase
        self.step: Final = step


_KEPT: Final = 1 << 15
_TRAILS: Final = vec[Trail | None]([None] * _KEPT)
"""Of every map. A trail is never changed, so threads may share them."""


def chase_of(field: Map, unit: Unit, target: Unit, reach: i64) -> Chase:
    return (
        field.top(unit) ^ field.ruin.signature,
        field.top(target),
        unit.stride(),
        reach,
        (field.cruise << 20 | unit.eye_level) << 20 | target.eye_level,
        field.gait(unit) << 32 ^ field.leap(unit),
    )


def recall(chase: Chase) -> Trail | None:
    trail = _TRAILS[_slot_of(chase)]
    return trail if trail is not None and trail.chase == chase else None


def keep(chase: Chase, step: Place | None) -> Trail:
    trail = _TRAILS[_slot_of(chase)] = Trail(chase, step)
    return trail


def _slot_of(chase: Chase) -> i64:
    return slot_for(chase[0] + (chase[2] << 9), chase[1] + (chase[3] << 7)) & (_KEPT - 1)
