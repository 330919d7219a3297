"""MS-13: how a unit's bot picks its targets. A unit keeps its doctrine as words: "hunt Ash"."""

from typing import Final

from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import find, fold, pick, tidy

SPREAD: Final = "spread"
FOCUS: Final = "focus"
NEAREST: Final = "nearest"
HUNT: Final = "hunt"
GUARD: Final = "guard"
KINDS: Final = (SPREAD, FOCUS, NEAREST, HUNT, GUARD)


def names_of(unit: Unit) -> list[str]:
    """Its own, its side's, and the one that it is numbered from. A pilot on foot has one."""
    if unit.machine is not None:
        return [unit.name]
    stem, _, number = unit.name.rpartition(" ")
    return [unit.name, unit.side.name, *([stem] if stem and number.isdigit() else [])]


def names(units: list[Unit]) -> dict[str, str]:
    return {name: name for unit in units for name in names_of(unit)}


def named(fight: Fight, name: str) -> list[Unit]:
    return [unit for unit in fight.units if fold(name) in map(fold, names_of(unit))]


def checked(fight: Fight, unit: Unit, text: str) -> str:
    """The doctrine in its proper spelling, if this unit could follow it."""
    word, _, name = tidy(text).partition(" ")
    kind = pick(word, KINDS, "doctrine")
    if kind not in (HUNT, GUARD):
        if name:
            raise InputError(f'the doctrine "{kind}" names no one; "hunt" and "guard" do')
        return kind
    if not name:
        raise InputError(f'say whom to {kind}: "{kind} NAME", with a unit or a side')
    name = find(name, names(fight.units), "unit or side")
    if not any(other.side.opposes(unit.side) == (kind == HUNT) for other in named(fight, name)):
        relation = "no" if kind == HUNT else "an"
        raise InputError(f"{unit.name} cannot {kind} {name}, which is {relation} enemy")
    return f"{kind} {name}"
