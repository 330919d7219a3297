"""From the parts that a block lists to those of a hangar entry, one for each arm and leg."""

import re

import msgspec

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.mecha.content.statblock.parts import ListedPart
from tiltdodge.mecha.content.statblock.passage import Block
from tiltdodge.mecha.content.statblock.words import lowered, singular, stems, unique
from tiltdodge.mecha.engine.parts import role_of
from tiltdodge.mecha.engine.specs import PartSpec
from tiltdodge.names import fold

_PAIRED = ("arm", "hand", "leg", "wing")
_MOST_TOLD_APART = 12


class Frame:
    def __init__(self, block: Block, listed: list[ListedPart]) -> None:
        self.parts: dict[str, int | PartSpec] = {}
        self._block = block
        self._single: list[str] = []
        self._taken: set[str] = set()
        _choose_main_body(block, listed)
        for at, part in enumerate(listed, 1):
            names = self._names(part, room=limits.PARTS - len(self.parts) - len(listed) + at)
            for name in names:
                self._add(unique(name, self._taken), part, alone=len(names) == 1)

    def mount_for(self, weapon: str) -> str | None:
        """The one part whose name says that it carries the weapon, if there is one."""
        wanted = stems(weapon)
        fitting = [
            n for n in self._single if stems(n) and (stems(n) <= wanted or wanted <= stems(n))
        ]
        fitting.sort(key=lambda name: len(stems(name) ^ wanted))
        return fitting[0] if fitting and wanted else None

    def _names(self, part: ListedPart, room: int) -> list[str]:
        name = lowered(part.name)
        one, count = singular(name), part.count
        if part.role == "main body":
            return [name]
        if not part.counted and part.role in _PAIRED and one != name:
            count = 2
            self._block.guess(f"{part.name}: no count is given, so they are taken as a pair.")
        if count > min(room, _MOST_TOLD_APART):
            self._block.guess(f"{part.name}: the {count} are kept as one part.")
            return [name]
        if count == 2 and not re.search(r"\b(left|right)\b", name):
            return [f"left {one}", f"right {one}"]
        return [f"{one} {n}" for n in range(1, count + 1)] if count > 1 else [name]

    def _add(self, name: str, part: ListedPart, alone: bool) -> None:
        role = None if role_of(name) == part.role else part.role
        figures = {"mdc": part.mdc, "sdc": part.sdc, "penalty": part.penalty, "role": role}
        spec = msgspec.convert(figures, PartSpec)
        spec.if_lost = part.if_lost
        self.parts[name] = part.mdc if spec == PartSpec(mdc=part.mdc) else spec
        self._single += [name] if alone and part.role != "main body" else []


def _choose_main_body(block: Block, listed: list[ListedPart]) -> None:
    bodies = [part for part in listed if part.role == "main body"]
    if len(bodies) == 1:
        return
    if len({(fold(part.name), part.footnote) for part in bodies}) < len(bodies):
        raise InputError(
            "the main body is listed twice. If these are two mecha, head each with its name"
        )
    trunks = [
        p for p in listed if re.search(r"\b(body|hull|torso|fuselage|chassis)\b", fold(p.name))
    ]
    body = max(bodies[:1] or trunks or listed, key=lambda part: (part.mdc, part.sdc))
    for part in bodies:
        part.role = "other"
    body.role = "main body"
    block.guess(f'"{body.name}" is taken as the main body, at {body.mdc or body.sdc:,}.')
