"""Which saved fight is played in which channel, and who sits at it."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from tiltdodge.errors import SaveError
from tiltdodge.table.migrations import began_in_format_1
from tiltdodge.table.sight import GM, PUBLIC, Viewer
from tiltdodge.table.table import Table


class Seats(msgspec.Struct):
    file: str
    gm: int
    channel: int | None = None
    side: str = ""
    """The side whose units anyone may join, beside those that the scenario gives a player."""
    players: dict[int, str] = {}
    """The name in the fight of each Discord user who has joined it."""
    tag: str = msgspec.field(default_factory=lambda: secrets.token_hex(4))
    """In every button, so that one from an earlier fight in the channel answers nothing."""
    id: str = ""
    """The fight's. It is empty in seats that were taken before fights had ids."""

    def are_at(self, table: Table) -> bool:
        """False if another fight has taken the place of theirs."""
        with table.session():
            return self.id == table.id if self.id else began_in_format_1(table.store)

    def viewer(self, user: int) -> Viewer:
        if user == self.gm:
            return GM
        return Viewer(self.players[user]) if user in self.players else PUBLIC


class Register:
    """Kept beside the fights and not in them, so that a fight can be shared without it."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "discord.sqlite"
        with self._open() as db:
            db.execute(
                "CREATE TABLE IF NOT EXISTS seats (file TEXT PRIMARY KEY, channel UNIQUE, seats)"
            )

    def in_channel(self, channel: int) -> Seats | None:
        return self._find("channel", channel)

    def of_file(self, file: str) -> Seats | None:
        return self._find("file", file)

    def in_channels(self) -> list[Seats]:
        with self._open() as db:
            rows = db.execute("SELECT seats FROM seats WHERE channel IS NOT NULL").fetchall()
        return [msgspec.json.decode(row[0], type=Seats) for row in rows]

    def keep(self, seats: Seats) -> None:
        row = (seats.file, seats.channel, msgspec.json.encode(seats))
        with self._open() as db:
            db.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?)", row)

    def _find(self, column: str, value: int | str) -> Seats | None:
        with self._open() as db:
            row = db.execute(f"SELECT seats FROM seats WHERE {column} = ?", (value,)).fetchone()
        return None if row is None else msgspec.json.decode(row[0], type=Seats)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path)) as db, db:
                yield db
        except (OSError, sqlite3.Error) as error:
            raise SaveError(f"{self._path}: {error}") from None
