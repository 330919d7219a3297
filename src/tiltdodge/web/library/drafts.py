"""Unsaved work. Each piece is a file of its own, so that it outlasts its page and the server."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from tiltdodge.files.home import home
from tiltdodge.files.writing import replace_file, sole_writer


def new_id() -> str:
    return secrets.token_hex(6)


class Draft(msgspec.Struct):
    kind: str
    name: str
    data: dict[str, Any]
    opened: str = ""
    """The key of the document that it began as, and then that document's version."""
    version: str = ""
    notes: dict[str, Any] = {}
    """What its editor must remember, but is no part of the document."""
    id: str = msgspec.field(default_factory=new_id)
    unchanged: str = ""
    """Its fingerprint before any edit."""
    kept: str = ""
    """Its fingerprint when it was last written to its file."""

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(msgspec.json.encode([self.name, self.data])).hexdigest()

    @property
    def is_changed(self) -> bool:
        return self.fingerprint != self.unchanged


def of_kind(kind: str) -> list[Draft]:
    """The one edited last comes first."""
    paths = sorted(_folder().glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
    return [draft for draft in map(_read, paths) if draft and draft.kind == kind]


def keep(draft: Draft) -> None:
    """If another page has written this draft since, that work stays, and this gets a new id."""
    if not draft.is_changed:
        discard(draft)
        return
    with sole_writer(_folder()):
        if not _is_ours(draft):
            draft.id = new_id()
        draft.kept = draft.fingerprint
        replace_file(_path(draft), msgspec.json.encode(draft).decode())


def discard(draft: Draft) -> None:
    if _is_ours(draft):
        _path(draft).unlink(missing_ok=True)


def _is_ours(draft: Draft) -> bool:
    stored = _read(_path(draft))
    return stored is None or stored.kept == draft.kept


def _read(path: Path) -> Draft | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(path.read_bytes(), type=Draft)
    return None


def _folder() -> Path:
    return home() / "unsaved"


def _path(draft: Draft) -> Path:
    return _folder() / f"{draft.id}.json"
