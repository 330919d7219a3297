"""A fight's SQLite file: its present state, and every step that led there.

State is a set of keyed values. A step stores those that it changed, as they were before and
after, so undo and redo move between stored states and never rerun a rule.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from tiltdodge.core.events import Event
from tiltdodge.errors import SaveError

T = TypeVar("T")

FORMAT = 1
EMPTY = "not a saved fight but an empty file, perhaps of one that never began; it can be deleted"
_APPLICATION_ID = int.from_bytes(b"TILT", "big")
_BUSY_SECONDS = 15
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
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


class Store:
    def __init__(self, path: Path | None) -> None:
        """Connect to a file that exists or, with no path, to memory."""
        self.path = path
        address = ":memory:" if path is None else f"{path.resolve().as_uri()}?mode=rw"
        with self._plain_errors():
            # The rollback journal, not WAL: older SQLite can corrupt a WAL under two writers.
            self._db = sqlite3.connect(
                address, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
            )
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA trusted_schema = OFF")

    def close(self) -> None:
        self._db.close()

    def lay_out(self, state: State) -> None:
        """Make the tables of a new file, with the state from which its first step will run."""
        for statement in _SCHEMA:
            self._db.execute(statement)
        self._apply(dict(state))

    def check(self) -> None:
        if self._one("PRAGMA page_count") == 0:
            raise SaveError(f"{self.path}: {EMPTY}")
        if self._one("PRAGMA application_id") != _APPLICATION_ID:
            raise SaveError(f"{self.path}: this is not a saved fight")
        version = self._one("PRAGMA user_version")
        if version > FORMAT:
            raise SaveError(
                f"{self.path}: saved by a newer tiltdodge (format {version}, and this one reads "
                f"up to {FORMAT}). Upgrade to open it."
            )
        size = self._one("PRAGMA page_count") * self._one("PRAGMA page_size")
        if self.path is not None and self.path.stat().st_size < size:
            raise SaveError(f"{self.path}: the saved fight is damaged: the file was cut short")

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing, against one version of the file, even inside another transaction."""
        with self._plain_errors():
            inner = self._db.in_transaction
            self._db.execute("SAVEPOINT part" if inner else "BEGIN" + " IMMEDIATE" * write)
            try:
                yield
                self._db.execute("RELEASE part" if inner else "COMMIT")
            except BaseException:
                # After some errors, such as a full disk, SQLite has rolled back by itself.
                if self._db.in_transaction:
                    for statement in (
                        ("ROLLBACK TO part", "RELEASE part") if inner else ["ROLLBACK"]
                    ):
                        self._db.execute(statement)
                raise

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

    def state(self) -> State:
        return dict(self._db.execute("SELECT key, value FROM state"))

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

    def copy_to(self, path: Path) -> None:
        with self._plain_errors():
            self._db.execute("VACUUM INTO ?", (str(path),))

    def damaged(self, cause: Exception) -> SaveError:
        return SaveError(f"{self.path}: not a saved fight, or a damaged one ({cause})")

    def _replay(self, query: str, parameter: int) -> None:
        for (changes,) in self._db.execute(query, (parameter,)).fetchall():
            self._apply(msgspec.msgpack.decode(changes, type=Changes))

    def _apply(self, changes: Changes) -> None:
        for key, value in changes.items():
            if value is None:
                self._db.execute("DELETE FROM state WHERE key = ?", (key,))
            else:
                self._db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (key, value))
        self.set_fact("revision", self.revision() + 1)

    def _one(self, query: str, *parameters: object) -> Any:
        row = self._db.execute(query, parameters).fetchone()
        return None if row is None else row[0]

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            cause = f"{error}; is the disk full?" if "I/O" in str(error) else f"{error}."
            raise SaveError(f"{self.path}: {cause} Every step before this one is saved.") from None
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.damaged(error) from None
