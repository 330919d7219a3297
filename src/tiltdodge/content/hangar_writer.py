"""Saves a mecha in the user's own hangar, and leaves the rest of its file as it was written."""

import os
import re
import shutil
import sqlite3
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from tiltdodge.combat.specs import MechaSpec
from tiltdodge.content.files import convert, key_of, read_text
from tiltdodge.content.hangar import Entry, HangarFile, entries, own_folder, starters
from tiltdodge.content.scenario import read_scenario
from tiltdodge.errors import InputError, SaveError
from tiltdodge.names import find, fold, tidy

_BUSY_SECONDS = 15
_LONGEST_STEM = 40


def own_entry(name: str) -> Entry | None:
    """The user's own mecha of that name, as it is written."""
    return next((entry for entry in entries(own_folder()) if fold(entry.name) == fold(name)), None)


def vacant_name(name: str, mecha: MechaSpec) -> str:
    """The name, numbered if need be so that saving this mecha overwrites no other."""
    others = {fold(entry.name) for entry in entries(own_folder()) if entry.mecha != mecha}
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if fold(each) not in others)


def check_mecha(name: str, mecha: MechaSpec) -> None:
    """Raise InputError unless it can be put into a fight."""
    units = [{"name": side, "side": side, "mecha": name} for side in ("one", "two")]
    try:
        read_scenario({"units": units, "mecha": {tidy(name): _plain(mecha)}})
    except InputError as error:
        trial = f'units[1] ("one", a "{name}"): '
        raise InputError(str(error).removeprefix(trial)) from None


def save_mecha(
    name: str, mecha: MechaSpec, replace: bool = False, remarks: Iterable[str] = ()
) -> Path:
    """Check and save it, whole or not at all, and return its file.

    A different mecha of the same name is refused, unless it is to be replaced. `remarks` head a new
    file as comments.
    """
    name = tidy(name)
    check_mecha(name, mecha)
    mecha = convert(_plain(mecha), MechaSpec)
    with _sole_writer(own_folder()):
        old = own_entry(name)
        if old is None or old.path is None:
            comments = "".join(f"# {' '.join(remark.split())}\n" for remark in remarks)
            path, text = _unused_path(name), comments + mecha_toml(name, mecha)
        elif replace or old.mecha == mecha:
            path, text = old.path, _edited(old.path, old, mecha)
        else:
            raise InputError(
                f'{old.path} already has a different "{old.name}". '
                "Choose another name, or replace it."
            )
        _write(path, text)
    return path


def delete_mecha(name: str) -> Path:
    """Take it out of its file, which is returned. One that another is based on is refused."""
    with _sole_writer(own_folder()):
        own = entries(own_folder())
        old = find(name, {entry.name: entry for entry in own}, "mecha of your own")
        assert old.path is not None
        names = set(map(fold, [old.name, *old.mecha.aliases])) - set(map(fold, starters()))
        for entry in own:
            if entry != old and fold(entry.mecha.based_on or "") in names:
                raise InputError(f'"{entry.name}" is based on "{old.name}"; change that first')
        _write(old.path, _edited(old.path, old, None))
    return old.path


def mecha_toml(name: str, mecha: MechaSpec) -> str:
    """A hangar file with this one mecha."""
    table = tomlkit.table()
    for key, value in _plain(mecha).items():
        table[key] = _item(value, in_full=key in ("parts", "modes", "weapons"))
    return tomlkit.dumps({"mecha": {name: table}})


def _plain(value: Any) -> Any:
    """As built-in types, with 1200 for 1200.0."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _item(value: Any, in_full: bool = False) -> Any:
    """A value to write: on one line, or `in_full` under a heading of its own."""
    if isinstance(value, dict):
        table = tomlkit.table() if in_full else tomlkit.inline_table()
        table.update({key: _item(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        items: Any = tomlkit.aot() if in_full else tomlkit.array()
        items.extend(_item(item, in_full) for item in value)
        return items if in_full else items.multiline(len(items.as_string()) > 80)
    return value


def _edited(path: Path, old: Entry, mecha: MechaSpec | None) -> str:
    """The file with this entry changed or, given no mecha, taken out."""
    document = tomlkit.parse(read_text(path))
    expected = convert(document.unwrap(), HangarFile).mecha
    shelf: Any = document[_spelling(document, "mecha")]
    if mecha is None:
        del shelf[old.name], expected[old.name]
    else:
        expected[old.name] = mecha
        _update_table(shelf[old.name], _plain(old.mecha), _plain(mecha))
    text = tomlkit.dumps(document)
    try:
        if convert(tomllib.loads(text), HangarFile).mecha == expected:
            return text
    except (ValueError, InputError):
        pass
    raise SaveError(f"{path}: this change does not fit the file's layout; make it in an editor")


def _spelling(table: Any, key: str) -> str:
    """How the file writes this key."""
    return key if key in table else next((k for k in table if key_of(k) == key_of(key)), key)


def _update_table(table: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Touch only what differs, so that comments and layout stay."""
    for key in old.keys() - new.keys():
        del table[_spelling(table, key)]
    for key, value in new.items():
        before, written = old.get(key), _spelling(table, key)
        # A mecha starts in its first mode, so their order counts.
        if key == "modes" and isinstance(before, dict) and list(before) != list(value):
            table[written] = _item(value, isinstance(table[written], tomlkit.items.Table))
        elif isinstance(before, dict) and isinstance(value, dict):
            _update_table(table[written], before, value)
        elif key == "weapons" and isinstance(before, list):
            _update_weapons(table[written], before, value)
        elif value != before:
            table[written] = _item(value)


def _update_weapons(weapons: Any, old: list[Any], new: list[Any]) -> None:
    was, now = ([fold(weapon["name"]) for weapon in each] for each in (old, new))
    for _, start, end, first, last in reversed(SequenceMatcher(None, was, now).get_opcodes()):
        paired = min(end - start, last - first)
        for step in range(paired):
            _update_table(weapons[start + step], old[start + step], new[first + step])
        for at in reversed(range(start + paired, end)):
            del weapons[at]
        for step in range(paired, last - first):
            in_full = isinstance(weapons, tomlkit.items.AoT)
            weapons.insert(start + step, _item(new[first + step], in_full))


def _unused_path(name: str) -> Path:
    stem = "-".join(re.findall(r"\w+", fold(name)))[:_LONGEST_STEM] or "mecha"
    paths = (own_folder() / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
    return next(path for path in paths if not path.exists())


@contextmanager
def _sole_writer(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with a process that is killed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / ".lock", _BUSY_SECONDS)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise SaveError(f"{folder}: {reason}. Nothing was changed.") from None


def _write(path: Path, text: str) -> None:
    path = path.resolve()
    unfinished = path.with_name(".unfinished")
    try:
        with unfinished.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
