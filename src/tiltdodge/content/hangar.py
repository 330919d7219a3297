"""Finds mecha by name: in the scenario, then in the user's own folder, then among the starters."""

import os
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path

import msgspec

from tiltdodge.combat.specs import MechaSpec, PilotSpec, Spec
from tiltdodge.content.files import DATA, load, within
from tiltdodge.content.rulebooks import declared
from tiltdodge.errors import InputError
from tiltdodge.names import find, fold, pick

_DEEPEST_VARIANT = 20


class HangarFile(Spec):
    mecha: dict[str, MechaSpec] = {}


def home() -> Path:
    """The user's own folder, which holds their hangar."""
    return Path(os.environ.get("TILTDODGE_HOME") or Path.home() / "tiltdodge")


def _shelf(folder: Path) -> dict[str, MechaSpec]:
    found: dict[str, MechaSpec] = {}
    origins: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
        for name, mecha in load(path, HangarFile).mecha.items():
            if origins.setdefault(fold(name), path) != path:
                raise InputError(f'{path}: "{name}" is also defined in {origins[fold(name)]}')
            found[name] = mecha
    return found


@cache
def starters() -> dict[str, MechaSpec]:
    return _shelf(DATA / "hangar")


class Hangar:
    def __init__(self, own: Mapping[str, MechaSpec] | None = None) -> None:
        self._own = dict(own or {})

    @cached_property
    def _shelves(self) -> list[dict[str, MechaSpec]]:
        return [self._own, _shelf(home() / "hangar"), starters()]

    def names(self) -> list[str]:
        return list(dict.fromkeys(name for shelf in self._shelves for name in shelf))

    def has(self, name: str) -> bool:
        return _lookup(name, self._shelves) is not None

    def mecha(self, name: str) -> tuple[str, MechaSpec]:
        """Its proper name and its whole definition, with `based_on` filled in."""
        # A scenario that defines all of its mecha does not depend on any other file.
        own = _lookup(name, [self._own])
        name, mecha = own or _lookup(name, self._shelves) or find(name, self._all(), "mecha")
        with within(f"mecha.{name}"):
            return name, _normalized(self._completed(mecha, []))

    def _all(self) -> dict[str, tuple[str, MechaSpec]]:
        return {name: (name, mecha) for shelf in self._shelves for name, mecha in shelf.items()}

    def _completed(self, mecha: MechaSpec, variants: list[MechaSpec]) -> MechaSpec:
        if mecha.based_on is None:
            return mecha
        seen = [*variants, mecha]
        shelves = [
            {name: other for name, other in shelf.items() if all(other is not s for s in seen)}
            for shelf in self._shelves
        ]
        found = _lookup(mecha.based_on, shelves)
        if found is None or len(seen) > _DEEPEST_VARIANT:
            with within("based_on"):
                find(mecha.based_on, self._all(), "mecha")
                raise InputError("a mecha cannot be based on itself, even by way of others")
        return _variant(self._completed(found[1], seen), mecha)


def _lookup(name: str, shelves: Iterable[dict[str, MechaSpec]]) -> tuple[str, MechaSpec] | None:
    for shelf in shelves:
        for proper, mecha in shelf.items():
            if fold(name) in map(fold, [proper, *mecha.aliases]):
                return proper, mecha
    return None


def _variant(base: MechaSpec, changes: MechaSpec) -> MechaSpec:
    """Parts and weapons replace those of the same name. Any other key replaces the base's."""
    stated = {key: getattr(changes, key) for key in msgspec.to_builtins(changes)}
    parts = {
        fold(name): (name, part) for name, part in [*base.parts.items(), *changes.parts.items()]
    }
    weapons = {fold(weapon.name): weapon for weapon in base.weapons + changes.weapons}
    merged = {
        "parts": dict(parts.values()),
        "weapons": list(weapons.values()),
        "aliases": changes.aliases,
        "based_on": None,
    }
    return msgspec.structs.replace(base, **(stated | merged))


def known_words(given: list[str], known: Iterable[str], kind: str) -> list[str]:
    return [pick(word.replace("-", " ").replace("_", " "), known, kind) for word in given]


def normalized_pilot(pilot: PilotSpec | None) -> PilotSpec | None:
    if pilot is None:
        return None
    return msgspec.structs.replace(
        pilot, skills=known_words(pilot.skills, declared().skills, "skill")
    )


def _normalized(mecha: MechaSpec) -> MechaSpec:
    names = [fold(weapon.name) for weapon in mecha.weapons]
    if len(set(names)) < len(names):
        raise InputError(f'two weapons are called "{max(names, key=names.count)}"')
    replace = msgspec.structs.replace
    return replace(
        mecha,
        traits=known_words(mecha.traits, declared().traits, "trait"),
        pilot=normalized_pilot(mecha.pilot),
        weapons=[
            replace(weapon, traits=known_words(weapon.traits, declared().weapon_traits, "trait"))
            for weapon in mecha.weapons
        ],
    )
