"""A saved file, such as a fight: its present state, and every step that led there.

State is a set of keyed values. A step stores those that it changed, as they were before and
after, so undo and redo move between stored states and never rerun a rule.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import msgspec

from tiltdodge.build import VERSION
from tiltdodge.core.events import Event
from tiltdodge.errors import GoneError, SaveError
from tiltdodge.names import hint
from tiltdodge.table.database import Database, ReadOnlyError, shown

T = TypeVar("T")

_SCHEMA = (
    "CREATE TABLE facts (key TEXT PRIMARY KEY, value) WITHOUT ROWID",
    "CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB NOT NULL)",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, undone INTEGER NOT NULL, opener INTEGER NOT NULL,
        kind TEXT NOT NULL, text TEXT NOT NULL, by TEXT NOT NULL,
        events BLOB NOT NULL, before BLOB NOT NULL, after BLOB NOT NULL)""",
    """CREATE TABLE copies (
        folder TEXT NOT NULL, step INTEGER NOT NULL, value BLOB NOT NULL,
        PRIMARY KEY (folder, step)) WITHOUT ROWID""",
    "CREATE INDEX standing ON steps (undone, id)",
)

State = dict[str, bytes]
Changes = dict[str, bytes | None]
Migration = Callable[["Store"], None]


class Format(NamedTuple):
    """One kind of saved file."""

    noun: str
    application_id: bytes
    """Four letters, by which SQLite tells one program's files from another's."""
    number: int
    """Raised in each release that writes what the one before could not read."""
    migrations: Callable[["Store"], Mapping[str, Migration]] = lambda store: {}
    """In order, by names that never change. A file gets each once, and a new file needs none."""
    top_up: Callable[["Store"], Migration | None] = lambda store: None
    """What supplies anything that the file is seen to lack, once it has had its migrations."""


class Step(NamedTuple):
    id: int
    undone: int
    """0, or else a number shared by the steps that one undo took back."""
    opener: int
    """The step with which an undo of this one stops: for an answer, its order."""
    kind: str
    text: str
    by: str
    events: list[Event]


def is_save(path: Path) -> bool:
    """Whether a file is meant as a saved fight, even a damaged one, and not as a scenario."""
    try:
        with path.open("rb") as file:
            return path.suffix == ".fight" or file.read(6) == b"SQLite"
    except OSError:
        return path.suffix == ".fight"


def difference(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> Changes:
    """What turns `old` into `new`."""
    return {key: new.get(key) for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


def changed(state: Mapping[str, bytes], changes: Changes) -> State:
    return {key: value for key, value in {**state, **changes}.items() if value is not None}


def edited(changes: Mapping[str, bytes | None], edit: Callable[[str, bytes], bytes]) -> Changes:
    return {key: None if value is None else edit(key, value) for key, value in changes.items()}


def _token() -> str:
    return os.urandom(16).hex()


class Store(Database):
    """Begin with `new` or `open`, and read and write inside a `transaction`."""

    def __init__(self, path: Path | None, format: Format) -> None:
        super().__init__(path, format.noun)
        self.format = format
        self.id = ""
        """Shared by the file's copies and backups, and by nothing else. It is no secret."""
        self._checked: str | None = None
        """The stamp at which the file was last known to be up to date."""

    @classmethod
    def new(cls, format: Format, state: State, **facts: int | str | bytes) -> Self:
        """In memory until `move_to`, with the state from which its first step will run."""
        store = cls(None, format)
        for statement in _SCHEMA:
            store._db.execute(statement)
        store._db.execute(f"PRAGMA application_id = {int.from_bytes(format.application_id)}")
        store.id = _token()
        for key, value in {"id": store.id, **facts}.items():
            store.set_fact(key, value)
        store._apply(dict(state))
        store._mark_current()
        return store

    @classmethod
    def open(cls, path: Path, format: Format) -> Self:
        """An older file is migrated: in place or, if it is read-only, in memory."""
        if not path.is_file():
            # A server's paths are absolute, and its guests must not hear of its other files.
            files = () if path.is_absolute() else path.parent.glob("*")
            nearby = [str(near) for near in files if near.suffix == path.suffix and near.is_file()]
            name = shown(path)
            raise SaveError(f'there is no saved {format.noun} "{name}".{hint(name, nearby)}')
        store = cls(path, format)
        try:
            with store.transaction():
                store.id = store.fact("id")
        except BaseException:
            store.close()
            raise
        return store

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """On whatever history the file now holds. If it has become another's, a GoneError."""
        with self._plain_errors():
            inner = self._db.in_transaction
        while True:
            with super().transaction(write):
                if inner or self._is_current():
                    yield
                    return
            try:
                self._migrate()
            except ReadOnlyError:
                with self._in_memory():
                    self._migrate()

    def gone(self) -> bool:
        """Whether the file was deleted, or one with another id has taken its place."""
        try:
            with self.transaction():
                return False
        except GoneError:
            return True

    def stamp(self) -> str:
        """Names this point of this history: each step, undo and redo draws a new one at random."""
        return str(self.fact("stamp", ""))

    def rewrite(self, edit: Callable[[str, bytes], bytes]) -> None:
        """For migrations: put each stored value, past or present, through `edit(key, value)`."""
        for id, *blobs in self._db.execute("SELECT id, before, after FROM steps").fetchall():
            both = (edited(msgspec.msgpack.decode(blob, type=Changes), edit) for blob in blobs)
            row = (*map(msgspec.msgpack.encode, both), id)
            self._db.execute("UPDATE steps SET before = ?, after = ? WHERE id = ?", row)
        self._write(edited(self.state(), edit))

    def fact(self, key: str, default: Any = None) -> Any:
        """Facts are what undo leaves alone, such as the secret."""
        value = self._one("SELECT value FROM facts WHERE key = ?", key)
        return default if value is None else value

    def set_fact(self, key: str, value: int | str | bytes) -> None:
        self._db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (key, value))

    def record(self, key: str, kind: type[T], default: T) -> T:
        """A fact with a structure."""
        value = self.fact(key)
        return default if value is None else msgspec.msgpack.decode(value, type=kind)

    def set_record(self, key: str, value: object) -> None:
        self.set_fact(key, msgspec.msgpack.encode(value))

    def copied(self, folder: str) -> set[int]:
        """The steps under which something was filed, such as the words that were posted."""
        rows = self._db.execute("SELECT step FROM copies WHERE folder = ?", (folder,))
        return {step for (step,) in rows}

    def copy(self, folder: str, step: int, kind: type[T]) -> T:
        value = self._one("SELECT value FROM copies WHERE folder = ? AND step = ?", folder, step)
        return msgspec.msgpack.decode(value or b"", type=kind)

    def file_copy(self, folder: str, step: int, value: object | None) -> None:
        self._db.execute("DELETE FROM copies WHERE folder = ? AND step = ?", (folder, step))
        if value is not None:
            row = (folder, step, msgspec.msgpack.encode(value))
            self._db.execute("INSERT INTO copies VALUES (?, ?, ?)", row)

    def revision(self) -> int:
        """Rises with each step, undo and redo."""
        return int(self.fact("revision", 0))

    def state(self, prefix: str = "") -> State:
        """All of it, or the values whose keys begin with `prefix`."""
        if not prefix:
            return dict(self._db.execute("SELECT key, value FROM state"))
        query = "SELECT key, value FROM state WHERE key >= ? AND key < ?"
        return dict(self._db.execute(query, (prefix, prefix + "\uffff")))

    def value(self, key: str) -> bytes:
        return bytes(self._one("SELECT value FROM state WHERE key = ?", key) or b"")

    def changed_by(self, step: int) -> Changes:
        after = self._one("SELECT after FROM steps WHERE id = ?", step)
        return msgspec.msgpack.decode(after, type=Changes)

    def replaced_by(self, step: int) -> Changes:
        before = self._one("SELECT before FROM steps WHERE id = ?", step)
        return msgspec.msgpack.decode(before, type=Changes)

    def next_id(self) -> int:
        return int(self._one("SELECT coalesce(max(id), 0) + 1 FROM steps"))

    def append(self, step: Step, old: State, new: State) -> None:
        after = difference(old, new)
        before = {key: old.get(key) for key in after}
        blobs = map(msgspec.msgpack.encode, (step.events, before, after))
        self._db.execute("INSERT INTO steps VALUES (?,?,?,?,?,?,?,?,?)", (*step[:-1], *blobs))
        self._apply(after)
        self.set_fact("last step", self.revision())

    def steps(
        self, after: int = 0, undone: bool = False, newest_first: bool = False
    ) -> Iterator[Step]:
        """The steps that stand, or with `undone` all that were ever taken."""
        rows = self._db.execute(
            "SELECT id, undone, opener, kind, text, by, events FROM steps WHERE id > ?"
            + ("" if undone else " AND undone = 0")
            + (" ORDER BY id DESC" if newest_first else " ORDER BY id"),
            (after,),
        )
        for *head, events in rows:
            yield Step._make([*head, msgspec.msgpack.decode(events, type=list[Event])])

    def standing(self) -> set[int]:
        return {id for (id,) in self._db.execute("SELECT id FROM steps WHERE undone = 0")}

    def history(self) -> Iterator[tuple[int, State]]:
        """The id of each step that stands, with the whole state after it."""
        query = "SELECT id, before, after FROM steps WHERE undone = 0 ORDER BY id"
        rows, state = self._db.execute(query).fetchall(), self.state()
        for _, before, _ in reversed(rows):
            state = changed(state, msgspec.msgpack.decode(before, type=Changes))
        for id, _, after in rows:
            state = changed(state, msgspec.msgpack.decode(after, type=Changes))
            yield id, state

    def undo(self, first: int) -> None:
        """Take back every step from `first` on."""
        mark = self.revision()
        standing = "undone = 0 AND id >= ?"
        self._replay(f"SELECT before FROM steps WHERE {standing} ORDER BY id DESC", first)
        self._db.execute(f"UPDATE steps SET undone = ? WHERE {standing}", (mark, first))

    def redo(self) -> bool:
        """Restore what the last undo took back, unless a new step has been taken since."""
        last = self._one("SELECT max(id) FROM steps WHERE undone = 0")
        mark = self._one("SELECT max(undone) FROM steps WHERE id > ?", last)
        if not mark or mark < self.fact("last step", 0):
            return False
        self._replay("SELECT after FROM steps WHERE undone = ? ORDER BY id", mark)
        self._db.execute("UPDATE steps SET undone = 0 WHERE undone = ?", (mark,))
        return True

    def _is_current(self) -> bool:
        self._check_whole()
        if self._one("PRAGMA application_id") != int.from_bytes(self.format.application_id):
            raise self.refusal(f"this is not a saved {self.noun}")
        number = self._one("PRAGMA user_version")
        if number > self.format.number:
            raise self._too_new()
        if self.stamp() == self._checked:
            return True
        with self._as_damage():
            had, known = set(self._migrated()), set(self.format.migrations(self))
            if had - known:
                raise self._too_new()
            if number < self.format.number or had != known or self.format.top_up(self):
                return False
        if self.id and self.id != self.fact("id"):
            raise GoneError(f"This {self.noun} has been replaced by another.")
        self._checked = self.stamp()
        return True

    def _migrate(self) -> None:
        with super().transaction(write=True), self._as_damage():
            # Another process may have done it while this one waited for the lock.
            if self._is_current():
                return
            had = self._migrated()
            for name, migration in self.format.migrations(self).items():
                if name not in had:
                    migration(self)
            if (top_up := self.format.top_up(self)) is not None:
                top_up(self)
            if self.format.top_up(self) is not None:
                raise self.damaged("it cannot be brought up to date")
            self._mark_current()
            self.set_fact("stamp", _token())

    def _migrated(self) -> list[str]:
        return self.record("migrations", list[str], [])

    def _mark_current(self) -> None:
        self._db.execute(f"PRAGMA user_version = {self.format.number}")
        self.set_record("migrations", list(self.format.migrations(self)))
        self.set_fact("version", VERSION)

    def _too_new(self) -> SaveError:
        return self.refusal(
            f"saved by a newer tiltdodge ({self.fact('version')}; this is {VERSION}). "
            "Upgrade to open it."
        )

    @contextmanager
    def _as_damage(self) -> Iterator[None]:
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise self.damaged(error) from None

    def _replay(self, query: str, parameter: int) -> None:
        for (changes,) in self._db.execute(query, (parameter,)).fetchall():
            self._apply(msgspec.msgpack.decode(changes, type=Changes))

    def _apply(self, changes: Changes) -> None:
        self._write(changes)
        self._checked = _token()
        self.set_fact("stamp", self._checked)
        self.set_fact("revision", self.revision() + 1)
        self.set_fact("version", VERSION)

    def _write(self, changes: Changes) -> None:
        for key, value in changes.items():
            if value is None:
                self._db.execute("DELETE FROM state WHERE key = ?", (key,))
            else:
                self._db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (key, value))
