"""The steps that bots have taken toward their targets, since fight after fight they come again."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.places import LEVEL, Place
from tiltdodge.mecha.engine.terrain import parts_of, point
from tiltdodge.mecha.engine.unit import Unit

UNTRODDEN: Final = -2
_NO_STEP: Final = -1
_DIGEST: Final = (1 << 62) - 1
_KEPT: Final = 1 << 15
_TRAILS: Final = vec[i64]([0] * (2 * _KEPT))
"""Of every map, as plain numbers so that they fit a processor's cache: `chase ^ step`, and `step`.

A pair that another thread has half written matches no chase.
"""


def chase_of(field: Map, unit: Unit, target: Unit, reach: i64) -> i64:
    """A digest of all that the next step depends on."""
    chase = _mixed(_mixed(field.ruin.signature, field.top(unit)), field.top(target))
    chase = _mixed(_mixed(chase, unit.stride()), reach)
    chase = _mixed(chase, (field.cruise << 20 | unit.eye_level) << 20 | target.eye_level)
    return _mixed(chase, field.gait(unit) << 32 ^ field.leap(unit))


def _mixed(digest: i64, number: i64) -> i64:
    digest = (digest ^ number) * 0x1E3779B97F4A7C15 & _DIGEST
    return digest ^ digest >> 31


def recall(chase: i64) -> i64:
    at = (chase & (_KEPT - 1)) * 2
    step = _TRAILS[at + 1]
    return step if _TRAILS[at] ^ step == chase else i64(UNTRODDEN)


def keep(chase: i64, place: Place | None) -> i64:
    at = (chase & (_KEPT - 1)) * 2
    step = i64(_NO_STEP) if place is None else point(place.x, place.y, place.altitude - LEVEL)
    _TRAILS[at], _TRAILS[at + 1] = chase ^ step, step
    return step


def place_of(step: i64) -> Place | None:
    x, y, above = parts_of(step)
    return None if step == _NO_STEP else Place(x, y, above + LEVEL)
