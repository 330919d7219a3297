"""One SQLite file, which others may lock, overwrite, replace or delete while it is open."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

import msgspec

from tiltdodge.errors import BusyError, GoneError, SaveError

_BUSY_SECONDS = 15


class ReadOnlyError(SaveError):
    pass


def shown(path: Path) -> str:
    """A file as errors name it. Guests read them, and must not learn the GM's folders."""
    return path.name if path.is_absolute() else str(path)


class Database:
    def __init__(self, path: Path | None, noun: str) -> None:
        """Connect to a file that exists or, with no path, to memory. `noun` is what it holds."""
        self.noun = noun
        self._attach(path)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """All or nothing, against one version of the file, even inside another transaction."""
        with self._plain_errors():
            inner = self._db.in_transaction
            if not inner:
                self._follow_path()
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

    def move_to(self, path: Path) -> None:
        """Go on in a new file, which appears whole or not at all."""
        draft = path.parent / f".{os.urandom(8).hex()}.tmp"
        try:
            # Private, since it may hold the secret of the dice.
            draft.touch(mode=0o600, exist_ok=False)
            try:
                with draft.open("wb") as file:
                    file.write(self._contents())
                    file.flush()
                    os.fsync(file.fileno())
                _rename_if_free(draft, path)
            finally:
                draft.unlink(missing_ok=True)
        except FileExistsError:
            empty = path.is_file() and path.stat().st_size == 0
            advice = self._empty if empty else f"choose another name for the new {self.noun}"
            raise SaveError(f"{shown(path)} already exists: {advice}") from None
        except OSError as error:
            raise SaveError(f"{shown(path)} was not written to disk: {error.strerror}") from None
        self.close()
        self._attach(path)

    def copy_to(self, path: Path) -> None:
        path.write_bytes(self._contents())

    def refusal(self, reason: str, kind: type[SaveError] = SaveError) -> SaveError:
        return kind(reason if self.path is None else f"{shown(self.path)}: {reason}")

    def damaged(self, cause: Exception | str) -> SaveError:
        return self.refusal(f"not a saved {self.noun}, or a damaged one ({cause})")

    @property
    def _empty(self) -> str:
        return f"not a saved {self.noun} but an empty file; it can be deleted"

    def _check_whole(self) -> None:
        if self._file is not None and not self._detached:
            # Reading first takes the lock, so that no writer grows the file between the two.
            whole = self._one("PRAGMA page_count") * self._one("PRAGMA page_size")
            size = self._stat().st_size
            if size == 0:
                raise self.refusal(self._empty)
            if size < whole:
                raise self.damaged("the file was cut short")

    @contextmanager
    def _in_memory(self) -> Iterator[None]:
        """Change a copy of a file that cannot be written, and read that copy from then on."""
        copy = _connect(None)
        copy.deserialize(self._contents())
        self.close()
        self._db, self._detached = copy, True
        self._known = self._identity()
        yield
        copy.execute("PRAGMA query_only = ON")

    def _contents(self) -> bytes:
        # Not a subclass's transaction, which may want to migrate.
        with Database.transaction(self):
            self._check_whole()
            return self._db.serialize()

    def _attach(self, path: Path | None) -> None:
        self.path = path
        self._file = None if path is None else path.resolve()
        self._reconnect()

    def _reconnect(self) -> None:
        self._detached = False
        self._known = self._identity()
        with self._plain_errors():
            self._db = _connect(self._file)

    def _follow_path(self) -> None:
        # SQLite trusts its cache while a count of writes is the same, as a copy's can be.
        self._db.execute("PRAGMA shrink_memory")
        if self._identity() != self._known:
            stale = self._db
            self._reconnect()
            stale.close()

    def _identity(self) -> tuple[int, ...]:
        if self._file is None:
            return ()
        found = self._stat()
        return found.st_dev, found.st_ino, found.st_ctime_ns * self._detached

    def _stat(self) -> os.stat_result:
        assert self._file is not None
        try:
            return self._file.stat()
        except OSError:
            raise GoneError(f"This {self.noun} has been deleted or moved.") from None

    def _one(self, query: str, *parameters: object) -> Any:
        row = self._db.execute(query, parameters).fetchone()
        return None if row is None else row[0]

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise BusyError(f"Another program is using this {self.noun}. Try again.") from None
            if code == sqlite3.SQLITE_READONLY:
                raise self.refusal("read-only, so nothing was changed.", ReadOnlyError) from None
            cause = f"{error}; is the disk full?" if code == sqlite3.SQLITE_IOERR else f"{error}."
            raise self.refusal(f"{cause} Every step before this one is saved.") from None
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise self.damaged(error) from None


def address_of(file: PurePath) -> str:
    """With no host in it, which SQLite would refuse, even for a file on a network drive."""
    return re.sub("^file://(?!/)", "file:////", file.as_uri()) + "?mode=rw"


def _connect(file: Path | None) -> sqlite3.Connection:
    address = ":memory:" if file is None else address_of(file)
    # The rollback journal, not WAL: older SQLite can corrupt a WAL under two writers.
    db = sqlite3.connect(
        address, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA trusted_schema = OFF")
    return db


def _rename_if_free(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)
    except OSError:
        # Memory sticks have no links. There the name is taken first, for an instant empty.
        path.touch(exist_ok=False)
        draft.replace(path)
