"""Reads the documents that a folder or a file holds."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert, key_of, read_toml
from tiltdodge.web.library.kinds import OWN, Data, Document, Kind


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))


def claimant(path: Path, kinds: Iterable[Kind]) -> Kind | None:
    try:
        keys = {key_of(key): value for key, value in read_toml(path).items()}
    except InputError:
        return None
    return next((kind for kind in kinds if kind.claims(keys)), None)


@cache
def starters(kind: Kind) -> list[Document]:
    paths = files_in(kind.starters) if kind.starters else []
    return [document for path in paths for document in read(kind, path)]


def read(kind: Kind, path: Path) -> list[Document]:
    own = path.parent != kind.starters
    key = (OWN if path.parent == kind.folder else f"{path.parent.name}/") * own + path.stem
    data: Data = {}
    try:
        data = read_toml(path)
        if not kind.table:
            title = kind.normal(data).get("title", "").strip() or path.stem
            return [Document(kind, key, title, path, own, _version(path), data)]
        return [
            Document(kind, n, n, path, own, hashlib.sha256(repr(entry).encode()).hexdigest(), entry)
            for n, entry in _entries(kind, data)
        ]
    except InputError as error:
        reason = str(error).removeprefix(f"{path}: ")
        return [Document(kind, key, path.name, path, own, _version(path), data, reason)]


def _version(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def _entries(kind: Kind, data: Data) -> Iterator[tuple[str, Data]]:
    for key, table in data.items():
        if key_of(key) != kind.table:
            raise InputError(f'"{key}" does not belong here: this file is for {kind.table} alone')
        for name, entry in convert(table, dict[str, Any], key).items():
            convert(entry, kind.spec, f"{key}.{name}")
            yield name, entry
