"""Finds ship designs by name: in the scenario, then in the user's folder, then among the listed."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.specs import Spec
from tiltdodge.errors import InputError
from tiltdodge.files.home import home
from tiltdodge.files.reading import load, within
from tiltdodge.fleet.content import DATA, construction
from tiltdodge.fleet.engine.specs import DesignSpec
from tiltdodge.names import fold, pick, tidy


class DesignFile(Spec):
    designs: dict[str, DesignSpec] = {}


def _read(folder: Path) -> dict[str, DesignSpec]:
    found: dict[str, DesignSpec] = {}
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
        for name, design in load(path, DesignFile).designs.items():
            if (first := files.setdefault(fold(name), path)) != path:
                raise InputError(f'{path}: "{name}" is also defined in {first}')
            found[tidy(name)] = design
    return found


@cache
def listed() -> dict[str, DesignSpec]:
    return _read(DATA / "designs")


def on_offer(
    own: Mapping[str, DesignSpec], needed: Iterable[str] | None = None, library: bool = True
) -> dict[str, DesignSpec]:
    """A scenario that defines all that is `needed` does not depend on any other file."""
    # Unpriced, a scenario's own design is free, so that it never breaks a budget written for it.
    found = {tidy(name): replace(each, points=each.points or 0) for name, each in own.items()}
    if needed is None or not {*map(fold, needed)} <= {*map(fold, found)}:
        for shelf in (_read(home() / "designs") if library else {}, listed()):
            taken = {*map(fold, found)}
            found |= {name: each for name, each in shelf.items() if fold(name) not in taken}
    return found


def priced(book: Rulebook, name: str, offered: Mapping[str, DesignSpec]) -> tuple[str, DesignSpec]:
    """Its proper name, and the design with its points filled in."""
    name = pick(name, offered, "design")
    design = offered[name]
    if design.points is not None:
        return name, design
    with within(f'the design "{name}"'):
        return name, replace(design, points=construction.bill(book, design).points)
