"""The parts of a unit, each with its own capacity for damage."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.conditions import Condition
from tiltdodge.mecha.engine.specs import MechaSpec, PartSpec, PersonSpec
from tiltdodge.names import find, fold, tidy

# The first match wins, so "head lasers" are no head and an "arm shield" is no arm.
_ROLES: Final = (
    ("main body", r"^main body\b"),
    ("barrier", r"\b(barriers?|ppbs?|force fields?)\b"),
    ("shield", r"\bshields?\b"),
    ("pilot", r"\bcockpit\b|\b(pilot|crew)\S* (compartment|cabin|area|section)|^compartment$"),
    ("other", r"\b(lasers?|cannons?|guns?|pods?|launchers?|missiles?|turrets?|rifles?)\b"),
    ("other", r"lights?\b|\b(mounts?|antenna\w*|sensors?(?! head)|cameras?|hatch(es)?|joints?)\b"),
    ("other", r"\b(blades?|swords?)\b"),
    ("head", r"\b(heads?|helmets?)\b"),
    ("hand", r"\b(hands?|claws?|pincers?|manipulators?)\b"),
    ("arm", r"\b(arms?|forearms?|shoulders?)\b"),
    ("leg", r"\b(legs?|foot|feet)\b"),
    ("wing", r"\bwings?\b"),
    ("tail", r"\b(tails?|fins?|tailerons?|rudders?|stabili[sz]ers?)\b"),
    ("other", r"\b(verniers?|maneuver\w*|secondary|auxiliary|guidance|directional)\b"),
    ("thruster", r"\b(thrusters?|jet ?packs?)\b"),
)


@lru_cache(maxsize=1024)
def role_of(name: str) -> str:
    """What a part is for, judged by its name."""
    bare = re.sub(r"\(.*?\)", "", fold(name)).strip()
    for role, words in _ROLES:
        if re.search(words, bare):
            return role
    return "other"


@final
class Part:
    def __init__(self, name: str, spec: PartSpec) -> None:
        if (spec.mdc == 0) == (spec.sdc == 0):
            raise InputError(f'the part "{name}" needs either `mdc` or `sdc`')
        self.maximum: i64 = spec.mdc or spec.sdc
        self.left: i64 = self.maximum
        self.had: i64 = self.maximum
        """What was left before its latest wound."""
        self.index: i64 = 0
        """Its place among its unit's parts."""
        self.bit = 1
        """Stands for it in a set of its unit's parts."""
        self.behind: Part | None = None
        """The layer of a person that takes what this one cannot (CL-16)."""
        self.mega = spec.sdc == 0
        """Whether it counts M.D.C.; otherwise S.D.C. or hit points."""
        self.role: str = spec.role or role_of(name)
        self.name = tidy(name)
        self.spec = spec
        self.if_lost = spec.if_lost
        self.penalty: i64 = abs(spec.penalty)
        """Taken from a strike that is called on it."""
        self.called_on: i64 = 0
        """What a shot that is called on it needs, where that goes by its size."""
        outlying = self.role not in ("main body", "pilot", "barrier")
        self.weight: int = (1 if spec.weight is None else spec.weight) if outlying else 0
        """Its share of the random hits that miss the main body (G8)."""
        self.adjoining: list[Part] = []
        self.carries: list[Part] = []
        """The parts farther out on its limb, which are lost with it (G17)."""
        self.disabling: Condition | None = None
        """What puts it out of use, once a rule has had need of that."""

    def exposed(self) -> Part:
        """This part or, once it is gone, the first layer behind it that is not."""
        part = self
        while part.left == 0 and part.behind is not None:
            part = part.behind
        return part


def bits_of(parts: list[Part]) -> int:
    bits = 0
    for part in parts:
        bits |= part.bit
    return bits


def build_parts(mecha: MechaSpec) -> list[Part]:
    """The main body first. A person's hit points serve as one."""
    parts = [
        Part(name, PartSpec(mdc=spec) if isinstance(spec, int) else spec)
        for name, spec in mecha.parts.items()
    ]
    if mecha.person is not None:
        parts = _layers(mecha.person) + parts
    bodies = [part for part in parts if part.role == "main body"]
    if len(bodies) != 1:
        raise InputError('`parts` needs exactly one "main body"')
    for part in parts:
        part.adjoining = _adjoining(part, parts)
    parts = bodies + [part for part in parts if part.role != "main body"]
    for index, part in enumerate(parts):
        part.index, part.bit = index, 1 << index
    return parts


def _adjoining(part: Part, parts: list[Part]) -> list[Part]:
    """As listed; or else, as our stand-in, the head, arms, legs and wings adjoin the main body."""
    if part.spec.adjoins is not None:
        by_name = {other.name: other for other in parts if other is not part}
        return [find(name, by_name, "other part") for name in part.spec.adjoins]
    around = ("head", "arm", "leg", "wing") if part.role == "main body" else ()
    return [other for other in parts if other.role in around]


def _layers(person: PersonSpec) -> list[Part]:
    if person.mdc:
        layers = [Part("M.D.C.", PartSpec(mdc=person.mdc, role="main body"))]
    elif person.hit_points:
        layers = [Part("hit points", PartSpec(sdc=person.hit_points, role="main body"))]
    else:
        raise InputError("a `person` needs `hit_points` or `mdc`")
    for name, mdc, sdc in (
        ("S.D.C.", 0, 0 if person.mdc else person.sdc),
        ("light armor", 0, person.armor_sdc),
        ("armor", person.armor, 0),
    ):
        if mdc or sdc:
            layer = Part(name, PartSpec(mdc=mdc, sdc=sdc, role="other"))
            layer.behind = layers[-1]
            layers.append(layer)
    return layers


def body_locations(surface: Part) -> list[Part]:
    """Where a person can be hit (our stand-in). Each passes all damage on to `surface`."""
    locations: list[Part] = []
    for name in ("torso", "head", "left arm", "right arm", "left leg", "right leg"):
        location = Part(name, PartSpec(sdc=1, role="other" if locations else "main body"))
        location.left = 0
        location.behind = surface
        locations.append(location)
    return locations
