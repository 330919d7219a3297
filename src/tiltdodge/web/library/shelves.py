"""Finds the documents of each kind, and writes them without losing what another has written."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import tomlkit

from tiltdodge.errors import InputError, SaveError
from tiltdodge.files import writing
from tiltdodge.files.reading import convert, key_of, read_toml
from tiltdodge.files.writing import replace_file, sole_writer
from tiltdodge.names import fold, tidy
from tiltdodge.web.fights import slug
from tiltdodge.web.library.kinds import OWN, Data, Document, Kind


class StaleSaveError(SaveError):
    """The document is no longer as it was when the editing began."""


class Shelves:
    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.kinds = kinds

    def own(self, kind: Kind) -> list[Document]:
        found: list[Document] = []
        for folder in kind.places:
            neighbors = [other for other in self.kinds if folder in other.places]
            usual = next(other for other in neighbors if other.folder == folder)
            prefix = OWN if folder == kind.folder else f"{folder.name}/"
            for path in files_in(folder):
                if (claimant(path, neighbors) or usual) is kind:
                    found += read(kind, path, prefix)
        return found

    def every(self, kind: Kind) -> list[Document]:
        """The GM's own, and then the starters whose place none of those has taken."""
        own = self.own(kind)
        taken = {fold(document.key) for document in own}
        return own + [each for each in starters(kind) if fold(each.key) not in taken]

    def get(self, kind: Kind, key: str) -> Document | None:
        return next((each for each in self.every(kind) if fold(each.key) == fold(key)), None)

    def at(self, kind: Kind, key: str, version: str | None = None) -> Document:
        """With `version`, it must still be as it was then."""
        document = self.get(kind, key)
        if document is None:
            raise StaleSaveError(f'"{key.rpartition("/")[2]}" has been deleted or renamed.')
        if version not in (None, document.version):
            raise StaleSaveError(f'"{document.name}" has been changed since it was opened here.')
        return document

    def create(self, kind: Kind, name: str, data: Data, remarks: Iterable[str] = ()) -> Document:
        """`remarks` head the new file, as comments."""
        with sole_writer(kind.folder):
            self._require_vacant(kind, name)
            return self._create(kind, name, data, remarks)

    def save(self, kind: Kind, key: str, version: str, name: str, data: Data) -> Document:
        """Over the document as it was at `version`. A starter is left as it is."""
        with sole_writer(kind.folder):
            old = self.at(kind, key, version)
            if not old.own or name != old.name:
                self._require_vacant(kind, name, old)
                return self._create(kind, name, data)
            replace_file(old.path, _edited(old, _titled(kind, name, data)))
            return self._written(kind, old.path, name)

    def _require_vacant(self, kind: Kind, name: str, but: Document | None = None) -> None:
        """Where others call for a document by its name, a starter's name is taken too."""
        for other in self.every(kind) if kind.table else self.own(kind):
            if fold(tidy(name)) in other.names and (but is None or other.key != but.key):
                raise InputError(f'There is already a "{other.name}". Give this one another name.')

    def _create(self, kind: Kind, name: str, data: Data, remarks: Iterable[str] = ()) -> Document:
        table = writing.table_of(kind.normal(_titled(kind, name, data)))
        text = tomlkit.dumps({kind.table: {name: table}} if kind.table else table)
        path = unused_path(kind.folder, name)
        replace_file(path, "".join(f"# {' '.join(each.split())}\n" for each in remarks) + text)
        return self._written(kind, path, name)

    def _written(self, kind: Kind, path: Path, name: str) -> Document:
        here = [document for document in self.own(kind) if document.path == path]
        return next((each for each in here if each.name == name), here[0])


def files_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))


def unused_path(folder: Path, name: str) -> Path:
    paths = (folder / f"{slug(name)}{f'-{n}' * (n > 1)}.toml" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())


def claimant(path: Path, kinds: Iterable[Kind]) -> Kind | None:
    try:
        keys = _keyed(read_toml(path))
    except InputError:
        return None
    return next((kind for kind in kinds if kind.claims(keys)), None)


@cache
def starters(kind: Kind) -> list[Document]:
    paths = files_in(kind.starters) if kind.starters else []
    return [document for path in paths for document in read(kind, path, "")]


def read(kind: Kind, path: Path, prefix: str) -> list[Document]:
    """What a file holds. `prefix` begins the key of a whole file of the GM's own."""
    own, key = bool(prefix), prefix + path.stem
    data: Data = {}
    try:
        data = read_toml(path)
        if not kind.table:
            title = kind.normal(data).get("title", "").strip() or path.stem
            return [Document(kind, key, title, path, own, data)]
        return [Document(kind, n, n, path, own, entry) for n, entry in _entries(kind, data)]
    except InputError as error:
        reason = str(error).removeprefix(f"{path}: ")
        return [Document(kind, key, path.name, path, own, data, reason)]


def _entries(kind: Kind, data: Data) -> Iterator[tuple[str, Data]]:
    for key, table in data.items():
        if key_of(key) != kind.table:
            raise InputError(f'"{key}" does not belong here: this file is for {kind.table} alone')
        for name, entry in convert(table, dict[str, Any], key).items():
            convert(entry, kind.spec, f"{key}.{name}")
            yield name, entry


def _keyed(data: Data) -> Data:
    return {key_of(key): value for key, value in data.items()}


def _titled(kind: Kind, name: str, data: Data) -> Data:
    return data if kind.table else {"title": name} | data | {"title": name}


def _edited(old: Document, data: Data) -> str:
    """The text of its file with these contents in its place, and its comments kept."""
    kind, new = old.kind, old.kind.normal(data)

    def its(file: Any) -> Any:
        return file[writing.spelling(file, kind.table)][old.name] if kind.table else file

    return writing.edited(
        old.path,
        lambda file: writing.update(its(file), kind.normal(old.data), new),
        lambda found: kind.normal(its(found)) == new,
    )
