"""A campaign as it stands, to be read or changed within one transaction.

The journal and the portraits are read only when asked for, so a change costs no more in a long
campaign than in a short one.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.mecha.campaign.records import (
    Character,
    Deployment,
    Entry,
    Machine,
    Rules,
    Settings,
    new_id,
)
from tiltdodge.mecha.content import lasting
from tiltdodge.mecha.content.characters import ON_FOOT, body_of
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.specs import Blueprint, PilotSpec, UnitSpec, WearSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import find, fold
from tiltdodge.table.store import State, Store

T = TypeVar("T")

RULES = "battlefield"
MOST_ON_ROSTER = 200
"""Of characters, and again of machines."""
_KINDS: dict[str, type] = {
    "settings": Settings,
    RULES: Rules,
    "character": Character,
    "machine": Machine,
    "deployment": Deployment,
    "journal": Entry,
    "portrait": str,
}


class Roster:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._old: State = {}
        self._aside: dict[str, object] = {}
        self.settings = self._read("settings", Settings)[0]
        self.book = self._read(RULES, Rules)[0].book
        characters = sorted(self._read("character ", Character), key=lambda each: each.place)
        self.characters = {each.sheet.id: each for each in characters}
        machines = sorted(self._read("machine ", Machine), key=lambda each: each.place)
        self.machines = {each.id: each for each in machines}
        self.deployments = {each.fight: each for each in self._read("deployment ", Deployment)}

    def changes(self) -> tuple[State, State]:
        """All that was read, as it was and as it now is, once that has been read back."""
        values = self._aside | {"settings": self.settings, RULES: Rules(book=self.book)}
        values |= {f"character {id}": each for id, each in self.characters.items()}
        values |= {f"machine {id}": each for id, each in self.machines.items()}
        values |= {f"deployment {id}": each for id, each in self.deployments.items()}
        new = {key: msgspec.json.encode(value) for key, value in values.items() if value}
        for key, value in new.items():
            if value != self._old.get(key):
                msgspec.json.decode(value, type=_KINDS[key.split()[0]])
        return self._old, new

    def character(self, name: str) -> Character:
        """By id, name or callsign."""
        everyone = self.characters.values()
        named = {c.sheet.name: c for c in everyone} | {c.called: c for c in everyone}
        return self.characters.get(name) or find(name, named, "character")

    def machine(self, name: str) -> Machine:
        """By id, by name, or by its pilot's."""
        named = {machine.name: machine for machine in self.machines.values()}
        for machine in self.machines.values():
            if pilot := self.characters.get(machine.pilot):
                named = {pilot.sheet.name: machine, pilot.called: machine} | named
        return self.machines.get(name) or find(name, named, "machine")

    def machine_of(self, character: Character) -> Machine | None:
        return next((m for m in self.machines.values() if m.pilot == character.sheet.id), None)

    def join(self, character: Character) -> None:
        character.sheet = replace(character.sheet, id=new_id())
        character.place = _next_place(self.characters.values(), "characters")
        self.characters[character.sheet.id] = character

    def acquire(self, machine: Machine) -> None:
        """One with no name is numbered among those of its model."""
        taken = {fold(other.name) for other in self.machines.values()}
        numbered = (f"{machine.model} {number}" for number in range(1, len(taken) + 2))
        machine.name = machine.name or next(name for name in numbered if fold(name) not in taken)
        machine.place = _next_place(self.machines.values(), "machines")
        self.machines[machine.id] = machine

    def lose(self, machine: Machine) -> None:
        del self.machines[machine.id]
        self.settings.queue = [job for job in self.settings.queue if job.machine != machine.id]

    def portrait(self, id: str) -> str:
        return self._one(f"portrait {id}", str) or ""

    def set_portrait(self, id: str, portrait: str) -> None:
        self.portrait(id)
        self._aside[f"portrait {id}"] = portrait

    def entry(self, id: str) -> Entry | None:
        return self._one(f"journal {id}", Entry)

    def set_entry(self, id: str, entry: Entry | None) -> None:
        self.entry(id)
        self._aside[f"journal {id}"] = entry

    def new_entry(self, id: str, title: str, text: str) -> Entry:
        date = self.settings.date
        entry = Entry(id=id, place=self._store.next_id(), date=date, title=title, text=text)
        self.set_entry(id, entry)
        return entry

    def journal(self) -> list[Entry]:
        stored = self._store.state("journal ").values()
        return sorted((msgspec.json.decode(v, type=Entry) for v in stored), key=lambda e: e.place)

    def build(self, sheet: PilotSpec | None, machine: Machine | None) -> Unit:
        """A character in a machine, or either without the other, under the campaign's rules."""
        blueprint = seated(sheet, machine)
        unit = self._yard.add(blueprint)
        lasting.put_on(unit, lasting.fitted(blueprint.unit.wear or WearSpec(), unit))
        self._yard.units.pop()
        return unit

    @cached_property
    def _yard(self) -> Fight:
        return Battlefield(self.book, "atmosphere", 0, {}).empty(FastRoller())

    def _read(self, prefix: str, kind: type[T]) -> list[T]:
        stored = self._store.state(prefix)
        self._old |= stored
        return [msgspec.json.decode(value, type=kind) for value in stored.values()]

    def _one(self, key: str, kind: type[T]) -> T | None:
        if key not in self._aside and (stored := self._store.value(key)):
            self._old[key] = stored
            self._aside[key] = msgspec.json.decode(stored, type=kind)
        found = self._aside.get(key)
        return found if isinstance(found, kind) else None


def seated(sheet: PilotSpec | None, machine: Machine | None) -> Blueprint:
    """With no machine, on foot."""
    if machine is None:
        assert sheet is not None
        spec = UnitSpec(name=sheet.name, side="Ours", mecha=ON_FOOT, pilot=sheet, wear=sheet.wear)
        return Blueprint(unit=spec, mecha=body_of(sheet))
    spec = UnitSpec(name=machine.name, side="Ours", mecha=machine.model, machine=machine.id)
    spec.pilot, spec.wear, spec.mode = sheet or PilotSpec(), machine.wear, machine.stuck_in
    spec.age, spec.traits = machine.age, machine.traits
    return Blueprint(unit=spec, mecha=machine.mecha)


def _next_place(others: Iterable[Character | Machine], kind: str) -> int:
    places = [other.place for other in others]
    if len(places) >= MOST_ON_ROSTER:
        raise InputError(f"a campaign can have at most {MOST_ON_ROSTER} {kind}")
    return max(places, default=0) + 1
