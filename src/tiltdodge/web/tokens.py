"""Who may come to the table. Each person holds one unguessable token, which the GM can revoke.

Tokens are kept apart from the fights, so that a downloaded fight carries none.
"""

import secrets
import sqlite3
import threading
from pathlib import Path
from typing import NamedTuple

from tiltdodge.errors import TiltdodgeError
from tiltdodge.names import fold
from tiltdodge.table.sight import GM, Viewer
from tiltdodge.table.table import Table

NOT_VALID = "This link is not valid, or no longer. Ask the GM for a new one."


class NotAdmittedError(TiltdodgeError):
    """The token is unknown or revoked, or does not allow this."""


class Holder(NamedTuple):
    """The GM has no `fight`, and comes to all of them. The shared screen has no `player`."""

    fight: str = ""
    """Where its file was when the link was made. The `id` says which fight it is."""
    player: str = ""
    id: str = ""

    def bound(self) -> "Holder":
        """With the id of the fight that its file holds now."""
        if self.id or not self.fight:
            return self
        with Table.open(self.fight) as table:
            return self._replace(id=table.id)

    @property
    def of_campaign(self) -> bool:
        """Its `fight` is a campaign, and it comes to each of that campaign's missions."""
        return self.fight.endswith(".campaign")

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.player) if self.fight else GM


THE_GM = Holder()


class Tokens:
    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._lock = threading.Lock()
        self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._run(
            "CREATE TABLE IF NOT EXISTS tokens"
            " (token TEXT PRIMARY KEY, fight TEXT, player TEXT, UNIQUE (fight, player))"
        )
        if not self._run("SELECT 1 FROM pragma_table_info('tokens') WHERE name = 'id'"):
            self._run("ALTER TABLE tokens ADD COLUMN id TEXT NOT NULL DEFAULT ''")

    def of(self, holder: Holder) -> str:
        """The holder's token, made on first use."""
        fight, player, id = holder.fight, fold(holder.player), holder.bound().id
        self._run("DELETE FROM tokens WHERE fight = ? AND id != ?", fight, id)
        row = (secrets.token_urlsafe(24), fight, player, id)
        self._run("INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?)", *row)
        query = "SELECT token FROM tokens WHERE fight = ? AND player = ?"
        return self._run(query, fight, player)[0][0]

    def holder(self, token: str) -> Holder:
        query = "SELECT fight, player, id FROM tokens WHERE token = ?"
        rows = self._run(query, ascii(token)[1:-1])
        if not rows:
            raise NotAdmittedError(NOT_VALID)
        return Holder(*rows[0])

    def revoke(self, holder: Holder) -> None:
        """Wherever the fight's file was when the links were made."""
        query = "DELETE FROM tokens WHERE id = ? AND player = ? AND (id != '' OR fight = '')"
        self._run(query, holder.bound().id, fold(holder.player))

    def revoke_all(self, fight: str) -> None:
        self._run("DELETE FROM tokens WHERE fight = ?", fight)

    def unbound(self) -> list[str]:
        """The paths whose tokens were made before fights had ids."""
        rows = self._run("SELECT DISTINCT fight FROM tokens WHERE fight != '' AND id = ''")
        return [fight for (fight,) in rows]

    def bind(self, fight: str, id: str) -> None:
        self._run("UPDATE tokens SET id = ? WHERE fight = ? AND id = ''", id, fight)

    def _run(self, query: str, *parameters: str) -> list[tuple[str, ...]]:
        with self._lock:
            return self._db.execute(query, parameters).fetchall()
