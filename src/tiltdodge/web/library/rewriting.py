"""Changes to the files that hold documents. Comments and layout stay as their author had them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

from tiltdodge.files import writing
from tiltdodge.files.reading import read_toml
from tiltdodge.web.library.kinds import Data, Document, Place


class Changes:
    """Several files, changed together or not at all."""

    def __init__(self) -> None:
        self._before: dict[Path, bytes | None] = {}

    def write(self, path: Path, text: str) -> None:
        self._note(path)
        writing.replace_file(path, text)

    def move(self, path: Path, to: Path) -> None:
        self._note(path)
        self._note(to)
        path.rename(to)

    def take_back(self) -> None:
        for path, content in self._before.items():
            if content is None:
                path.unlink(missing_ok=True)
            elif not path.exists() or path.read_bytes() != content:
                path.write_bytes(content)

    def _note(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._before.setdefault(path, path.read_bytes() if path.exists() else None)


@contextmanager
def changing(folder: Path) -> Iterator[Changes]:
    with writing.sole_writer(folder):
        changes = Changes()
        try:
            yield changes
        except BaseException:
            changes.take_back()
            raise


def with_contents(document: Document, data: Data) -> str:
    kind, new = document.kind, document.kind.normal(data)
    return writing.edited(
        document.path,
        lambda file: writing.update(_part(file, document), kind.normal(document.data), new),
        lambda found: kind.normal(_part(found, document)) == new,
    )


def with_words(document: Document, words: Mapping[Place, str]) -> str:
    return _edited(document.path, lambda file: put(_part(file, document), words))


def with_name(document: Document, name: str) -> str:
    def rename(file: Any) -> None:
        if document.is_entry:
            table = _table(file, document)
            table[name] = table.pop(document.name)
        else:
            file[writing.spelling(file, "title")] = name

    return _edited(document.path, rename)


def with_entries(document: Document, keep: Callable[[str], bool]) -> str:
    """Its file, with only some of the entries in it."""

    def prune(file: Any) -> None:
        for name in [name for name in _table(file, document) if not keep(name)]:
            del _table(file, document)[name]

    return _edited(document.path, prune)


def put(data: Any, words: Mapping[Place, str]) -> None:
    for place, word in words.items():
        reduce(getitem, place[:-1], data)[place[-1]] = word


def _edited(path: Path, edit: Callable[[Any], None]) -> str:
    expected = read_toml(path)
    edit(expected)
    return writing.edited(path, edit, lambda found: found == expected)


def _table(file: Any, document: Document) -> Any:
    return file[writing.spelling(file, document.kind.table)]


def _part(file: Any, document: Document) -> Any:
    return _table(file, document)[document.name] if document.is_entry else file
