"""Where one document names another: an entry by its name, and a whole file by its path."""

import os
from collections.abc import Iterator
from pathlib import Path

from tiltdodge.files.reading import key_of
from tiltdodge.names import fold
from tiltdodge.web.library.kinds import Data, Document, Kind, Place


def reference(target: Document, folder: Path) -> str:
    """What a file in `folder` calls it."""
    return target.name if target.is_entry else Path(os.path.relpath(target.path, folder)).as_posix()


def mentions(kind: Kind, data: Data, folder: Path, target: Document) -> dict[Place, str]:
    """The places, with the words in them, at which a document in `folder` names `target`."""
    found = {
        place: word
        for pattern, named in kind.uses.items()
        if named == target.kind.name
        for place, word in _words(data, pattern.split("."))
    }
    if not target.is_entry:
        paths = {at: folder / word.strip().replace("\\", "/") for at, word in found.items()}
        return {at: found[at] for at in found if os.path.normpath(paths[at]) == str(target.path)}
    # A file's own definition hides the library's from all but itself.
    tables = (value for key, value in data.items() if key_of(key) == target.kind.table)
    local = {fold(name) for table in tables if isinstance(table, dict) for name in table}
    return {
        place: word
        for place, word in found.items()
        if fold(word) in target.names
        and (fold(word) not in local or fold(word) in map(fold, map(str, place)))
    }


def _words(value: object, pattern: list[str], place: Place = ()) -> Iterator[tuple[Place, str]]:
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from _words(item, pattern, (*place, at))
    elif isinstance(value, dict) and pattern:
        for key, item in value.items():
            if pattern[0] in ("*", key_of(key)):
                yield from _words(item, pattern[1:], (*place, key))
    elif isinstance(value, str) and not pattern:
        yield place, value
