"""Writes a user's TOML file whole or not at all, and keeps the comments and layout that it has."""

import os
import shutil
import sqlite3
import tomllib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.items import AoT, Table

from tiltdodge.errors import InputError, SaveError
from tiltdodge.files.reading import key_of, read_text
from tiltdodge.names import fold

_BUSY_SECONDS = 15
_LONGEST_LINE = 80


def plain(value: Any) -> Any:
    """As built-in types, with 1200 for 1200.0."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def table_of(data: dict[str, Any]) -> dict[str, Any]:
    """Laid out to be read: each table in it has a heading, and what is deeper has one line."""
    items = {key: _item(value, headed=True) for key, value in data.items()}
    return dict(sorted(items.items(), key=lambda entry: isinstance(entry[1], Table | AoT)))


def edited(path: Path, edit: Callable[[Any], None], is_right: Callable[[Any], bool]) -> str:
    """The file's text after an edit, once it has been read back and found right."""
    document = tomlkit.parse(read_text(path))
    with suppress(ValueError, LookupError, InputError):
        edit(document)
        if is_right(tomllib.loads(text := tomlkit.dumps(document))):
            return text
    raise SaveError(f"{path}: this change does not fit the file's layout; make it in an editor")


def spelling(table: Any, key: str) -> str:
    """How the file writes this key."""
    return key if key in table else next((k for k in table if key_of(k) == key_of(key)), key)


def update(table: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    for key in old.keys() - new.keys():
        del table[spelling(table, key)]
    for key, value in new.items():
        before, written = old.get(key), spelling(table, key)
        # A mecha starts in its first mode, so their order counts.
        if key == "modes" and isinstance(before, dict) and list(before) != list(value):
            table[written] = _item(value, isinstance(table[written], Table))
        elif isinstance(before, dict) and isinstance(value, dict):
            update(table[written], before, value)
        elif _lists_tables(before) and _lists_tables(value):
            _update_list(table[written], old[key], value)
        elif value != before:
            table[written] = _item(value)


def _lists_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _update_list(tables: Any, old: list[Any], new: list[Any]) -> None:
    """Weapons and units are matched by name, so that each keeps its own comments."""
    was, now = ([fold(str(table.get("name"))) for table in each] for each in (old, new))
    for _, start, end, first, last in reversed(SequenceMatcher(None, was, now).get_opcodes()):
        paired = min(end - start, last - first)
        for step in range(paired):
            update(tables[start + step], old[start + step], new[first + step])
        for at in reversed(range(start + paired, end)):
            del tables[at]
        for step in range(paired, last - first):
            tables.insert(start + step, _item(new[first + step], isinstance(tables, AoT)))


def _item(value: Any, headed: bool = False) -> Any:
    if isinstance(value, dict):
        table = tomlkit.table() if headed else tomlkit.inline_table()
        table.update({key: _item(item) for key, item in value.items()})
        return table
    if headed and _lists_tables(value):
        return AoT([_item(table, headed) for table in value])
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(len(array.as_string()) > _LONGEST_LINE)
    return value


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with a process that is killed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / ".lock", _BUSY_SECONDS)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise SaveError(f"{folder}: {reason}. Nothing was changed.") from None


def replace_file(path: Path, text: str) -> None:
    """Only for the folder's sole writer."""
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
