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


class NotAdmittedError(TiltdodgeError):
    """The token is unknown or revoked, or does not allow this."""


class Holder(NamedTuple):
    """The GM has no `fight`, and comes to all of them. The shared screen has no `player`."""

    fight: str = ""
    player: str = ""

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

    def of(self, holder: Holder) -> str:
        """The holder's token, made on first use."""
        key = (holder.fight, fold(holder.player))
        self._run("INSERT OR IGNORE INTO tokens VALUES (?, ?, ?)", secrets.token_urlsafe(24), *key)
        return self._run("SELECT token FROM tokens WHERE fight = ? AND player = ?", *key)[0][0]

    def holder(self, token: str) -> Holder:
        rows = self._run("SELECT fight, player FROM tokens WHERE token = ?", ascii(token)[1:-1])
        if not rows:
            raise NotAdmittedError(
                "This link is not valid, or no longer. Ask the GM for a new one."
            )
        return Holder(*rows[0])

    def revoke(self, holder: Holder) -> None:
        self._run(
            "DELETE FROM tokens WHERE fight = ? AND player = ?", holder.fight, fold(holder.player)
        )

    def revoke_all(self, fight: str) -> None:
        self._run("DELETE FROM tokens WHERE fight = ?", fight)

    def _run(self, query: str, *parameters: str) -> list[tuple[str, ...]]:
        with self._lock:
            return self._db.execute(query, parameters).fetchall()
