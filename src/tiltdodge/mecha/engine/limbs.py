"""G17: which parts make up one limb, and which limbs a weapon needs. Both go by the names."""

import re
from typing import Final

from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.specs import WeaponSpec
from tiltdodge.names import fold

_LIMB_OF: Final = {"arm": "arm", "hand": "arm", "leg": "leg"}
_PLATING: Final = re.compile(r"\b(plates?|plating|armor|pads?|guards?)\b")
_SIDE: Final = r"\b(?:left|right|port|starboard|front|rear|hind|middle|[0-9]+)\b"


def _limb(part: Part) -> str:
    """Plating carries nothing."""
    if part.role not in _LIMB_OF or _PLATING.search(fold(part.name)):
        return ""
    return _LIMB_OF[part.role]


def _joint(part: Part) -> int:
    """How far from the body it is."""
    name = fold(part.name)
    if part.role == "hand" or re.search(r"\b(foot|feet)\b", name):
        return 3
    return 2 if re.search("fore|lower", name) else 0 if "shoulder" in name else 1


def join_limbs(parts: list[Part]) -> None:
    limbs = [
        (p, _limb(p), _joint(p), set(re.findall(_SIDE, fold(p.name)))) for p in parts if _limb(p)
    ]
    for part, limb, joint, side in limbs:
        part.carries = [p for p, its, at, on in limbs if its == limb and at > joint and side <= on]


def ends(parts: list[Part], role: str) -> list[Part]:
    """One part for each arm, hand or leg: the outermost, which goes whenever another does."""
    own = [part for part in parts if part.role == role and _limb(part)]
    return [part for part in own if not any(other in own for other in part.carries)]


def needed_by(spec: WeaponSpec, parts: list[Part]) -> tuple[list[Part], int]:
    """The parts with which a weapon can be used, and how many of them it takes."""
    name = fold(spec.name)
    found: list[Part] = []
    if spec.kind == "blow" and re.search("kick|stomp", name):
        legs = ends(parts, "leg")
        return legs, len(legs) // 2 + 1 if legs else 0
    if "hand held" in spec.traits or (spec.kind == "blade" and spec.part is None):
        found = ends(parts, "hand") or ends(parts, "arm")
    elif spec.kind == "blow" and re.search("punch|fist|slap|claw", name):
        found = ends(parts, "arm")
    elif "wing mounted" in spec.traits and spec.part is None:
        found = [part for part in parts if part.role == "wing"]
    return found, min(1, len(found))
