"""Finds mecha by name: in the scenario, then in the user's own folder, then among the starters."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec

from tiltdodge.core.specs import Spec
from tiltdodge.errors import InputError
from tiltdodge.files.home import home
from tiltdodge.files.reading import load, stated, within
from tiltdodge.mecha.content import DATA
from tiltdodge.mecha.content.rulebooks import declared
from tiltdodge.mecha.engine.specs import MechaSpec, PilotSpec, WeaponSpec
from tiltdodge.names import fold, hint, pick

_DEEPEST_VARIANT = 20


class HangarFile(Spec):
    mecha: dict[str, MechaSpec] = {}


def own_folder() -> Path:
    return home() / "hangar"


class Entry(NamedTuple):
    """A mecha as it is written, and the file that holds it unless a scenario does."""

    name: str
    mecha: MechaSpec
    path: Path | None = None


def entries(folder: Path) -> list[Entry]:
    found: dict[str, Entry] = {}
    for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")):
        for name, mecha in load(path, HangarFile).mecha.items():
            first = found.setdefault(fold(name), Entry(name, mecha, path))
            if first.path != path:
                raise InputError(f'{path}: "{name}" is also defined in {first.path}')
    return list(found.values())


@cache
def _starter_entries() -> list[Entry]:
    return entries(DATA / "hangar")


def starters() -> dict[str, MechaSpec]:
    return {entry.name: entry.mecha for entry in _starter_entries()}


def _index(*shelves: list[Entry]) -> dict[str, list[Entry]]:
    """All that answer to each name: nearer shelves first, and on each, names before aliases."""
    index: dict[str, list[Entry]] = {}
    for shelf in shelves:
        named = [(entry.name, entry) for entry in shelf]
        named += [(alias, entry) for entry in shelf for alias in entry.mecha.aliases]
        for name, entry in named:
            index.setdefault(fold(name), []).append(entry)
    return index


class Hangar:
    def __init__(
        self, own: Mapping[str, MechaSpec] | None = None, starters_first: bool = False
    ) -> None:
        """With `starters_first`, as for a bundled scenario, no namesake replaces a starter."""
        self._starters_first = starters_first
        self._own = [Entry(name, mecha) for name, mecha in (own or {}).items()]
        self._own_index = _index(self._own)

    @cached_property
    def _shelves(self) -> list[list[Entry]]:
        shelves = [entries(own_folder()), _starter_entries()]
        return [self._own, *(reversed(shelves) if self._starters_first else shelves)]

    @cached_property
    def _whole_index(self) -> dict[str, list[Entry]]:
        return _index(*self._shelves)

    def names(self) -> list[str]:
        return list(dict.fromkeys(entry.name for shelf in self._shelves for entry in shelf))

    def has(self, name: str) -> bool:
        return fold(name) in self._whole_index

    def mecha(self, name: str) -> tuple[str, MechaSpec]:
        """Its proper name and its whole definition, with `based_on` filled in."""
        # A scenario that defines all of its mecha does not depend on any other file.
        entry = (self._own_index.get(fold(name)) or self._called(name))[0]
        with within(f"{entry.path}: mecha.{entry.name}" if entry.path else f"mecha.{entry.name}"):
            return entry.name, _normalized(self._completed([entry]))

    def to_save(self) -> dict[str, MechaSpec]:
        """The scenario's own. A save omits defaults, so a variant that states one is made whole."""
        return {
            name: spec
            if not spec.based_on or stated(spec) == set(msgspec.to_builtins(spec))
            else self.mecha(name)[1]
            for name, spec, _ in self._own
        }

    def base_of(self, name: str, based_on: str) -> MechaSpec:
        """All that the user's mecha `name` would inherit."""
        itself = [entry for entry in entries(own_folder()) if fold(entry.name) == fold(name)]
        bases = [entry for entry in self._called(based_on) if entry not in itself]
        if not bases:
            raise InputError("a mecha cannot be based on itself")
        return _normalized(self._completed([*itself, bases[0]]))

    def described(self, name: str) -> str:
        """For a message about a mecha: its name, and its file if that is in the user's hangar."""
        found = self._own_index.get(fold(name)) or self._whole_index.get(fold(name))
        path = found[0].path if found else None
        return f'"{name}" of {path}' if path and path.parent == own_folder() else f'"{name}"'

    def _called(self, name: str) -> list[Entry]:
        if not self.has(name):
            raise InputError(f'there is no mecha "{name}".{hint(name, self.names())}')
        return self._whole_index[fold(name)]

    def _completed(self, lineage: list[Entry]) -> MechaSpec:
        """The last of a line of variants. Its base may be a namesake on a farther shelf."""
        mecha = lineage[-1].mecha
        if mecha.based_on is None:
            return mecha
        with within("based_on"):
            near = [e for e in self._own_index.get(fold(mecha.based_on), []) if e not in lineage]
            bases = near or [e for e in self._called(mecha.based_on) if e not in lineage]
            if lineage[-1] in _starter_entries():
                # It follows the user's edits to its base. A mere namesake might lack its parts.
                bases = [e for e in bases if e in _starter_entries() or _edits_a_starter(e)]
            if not bases:
                raise InputError("a mecha cannot be based on itself, even by way of others")
            if len(lineage) > _DEEPEST_VARIANT:
                raise InputError(f"variants can be at most {_DEEPEST_VARIANT} deep")
        return variant(self._completed([*lineage, bases[0]]), mecha)


def _edits_a_starter(entry: Entry) -> bool:
    return entry.path is not None and fold(entry.mecha.based_on or "") == fold(entry.name)


def variant(base: MechaSpec, changes: MechaSpec) -> MechaSpec:
    """Parts and weapons replace those of the same name. Any other key replaces the base's."""
    own = {key: getattr(changes, key) for key in stated(changes)}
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
    return msgspec.structs.replace(base, **(own | merged))


def known_words(given: list[str], known: Iterable[str], kind: str) -> list[str]:
    return [pick(word.replace("-", " ").replace("_", " "), known, kind) for word in given]


def normalized_pilot(pilot: PilotSpec | None) -> PilotSpec | None:
    if pilot is None:
        return None
    skills = [
        known_words([skill], declared().skills, "skill")[0] if isinstance(skill, str) else skill
        for skill in pilot.skills
    ]
    traits = known_words(pilot.traits, declared().traits, "trait")
    weapons = _normalized_weapons(pilot.weapons)
    return msgspec.structs.replace(pilot, skills=skills, traits=traits, weapons=weapons)


def _normalized_weapons(weapons: list[WeaponSpec]) -> list[WeaponSpec]:
    names = [fold(weapon.name) for weapon in weapons]
    if len(set(names)) < len(names):
        raise InputError(f'two weapons are called "{max(names, key=names.count)}"')
    known = declared().weapon_traits
    return [
        msgspec.structs.replace(w, traits=known_words(w.traits, known, "trait")) for w in weapons
    ]


def _normalized(mecha: MechaSpec) -> MechaSpec:
    return msgspec.structs.replace(
        mecha,
        traits=known_words(mecha.traits, declared().traits, "trait"),
        pilot=normalized_pilot(mecha.pilot),
        weapons=_normalized_weapons(mecha.weapons),
    )
