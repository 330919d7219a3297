"""The library itself: all that can be done to a document, the same for every kind."""

import itertools
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from tiltdodge.errors import InputError, SaveError
from tiltdodge.files import writing
from tiltdodge.files.reading import read_text
from tiltdodge.names import fold, tidy
from tiltdodge.web.library import drafts, rewriting
from tiltdodge.web.library.finding import claimant, files_in, read, starters
from tiltdodge.web.library.kinds import Data, Document, Kind
from tiltdodge.web.library.references import mentions, reference
from tiltdodge.web.library.rewriting import Changes, changing
from tiltdodge.web.saves import slug

_BIN = "deleted"


class StaleSaveError(SaveError):
    """The document is no longer as it was when the editing began."""


class BreaksOthersError(SaveError):
    """The change would leave documents unusable that work now."""


class Shelves:
    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.kinds = {kind.name: kind for kind in kinds}

    def own(self, kind: Kind) -> list[Document]:
        paths = (path for folder in kind.places for path in files_in(folder))
        return [
            d
            for path in paths
            if self._kind_of(path, path.parent) is kind
            for d in read(kind, path)
        ]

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

    def users(self, target: Document) -> list[Document]:
        """The GM's documents that use it, even by way of others."""
        everything = [each for kind in self.kinds.values() for each in self.own(kind)]
        found = [target]
        for used in found:
            found += [
                each
                for each in everything
                if each not in found and mentions(each.kind, each.data, each.path.parent, used)
            ]
        return found[1:]

    def create(self, kind: Kind, name: str, data: Data, remarks: Iterable[str] = ()) -> Document:
        """`remarks` head the new file, as comments."""
        with changing(kind.folder) as changes:
            self._require_vacant(kind, name)
            return _create(changes, kind, name, data, remarks)

    def copy(self, kind: Kind, name: str, data: Data) -> Document:
        """Any aliases go on naming the original."""
        return self.create(
            kind, name, {k: v for k, v in kind.normal(data).items() if k != "aliases"}
        )

    def save(self, old: Document, name: str, data: Data, anyway: bool = False) -> Document:
        """Under a new name it is renamed. A starter is left as it is, and the GM gets their own."""
        kind = old.kind
        with changing(kind.folder) as changes:
            self.at(kind, old.key, old.version)
            working = [] if anyway else [each for each in self.users(old) if not each.fault()]
            if name != old.name or not old.own:
                self._require_vacant(kind, name, old)
            if old.own:
                titled = data if old.is_entry else _titled(data, old.name)
                changes.write(old.path, rewriting.with_contents(old, titled))
                new = _found(kind, old.path, old.name)
            else:
                new = _create(changes, kind, name, data)
            if broken := [f"{each.name}: {fault}" for each in working if (fault := each.fault())]:
                raise BreaksOthersError("\n".join(broken))
            return new if new.name == name else self._rename(changes, new, name)

    def rename(self, old: Document, name: str) -> Document:
        with changing(old.kind.folder) as changes:
            self._require_vacant(old.kind, name, old)
            return self._rename(changes, self.at(old.kind, old.key), tidy(name))

    def mend(self, old: Document, text: str) -> None:
        """Replace its whole file, which goes among the deleted."""
        with changing(old.kind.folder) as changes:
            self.at(old.kind, old.key, old.version)
            changes.move(old.path, _binned(old))
            changes.write(old.path, text)

    def back_up(self, document: Document) -> None:
        """Among the deleted, before it is knowingly overwritten."""
        with changing(document.kind.folder) as changes:
            changes.write(_binned(document), text_of(document))

    def delete(self, document: Document) -> Path:
        """The file that it is moved to, for `restore`."""
        kind, binned = document.kind, _binned(document)
        with changing(kind.folder) as changes:
            self.at(kind, document.key, document.version)
            if len(read(kind, document.path)) == 1:
                changes.move(document.path, binned)
            else:
                changes.write(binned, text_of(document))
                rest = rewriting.with_entries(document, lambda name: name != document.name)
                changes.write(document.path, rest)
        return binned

    def deleted(self, kind: Kind) -> list[Document]:
        """The latest first."""
        paths = [(p, folder) for folder in kind.places for p in folder.glob(f"{_BIN}/*/*.*")]
        paths.sort(key=lambda each: each[0].parent.name, reverse=True)
        ours = (path for path, folder in paths if self._kind_of(path, folder) is kind)
        return [document for path in ours for document in read(kind, path)[:1]]

    def restore(self, kind: Kind, binned: Path) -> list[Document]:
        """To where it was, so that all that used it finds it again."""
        if not binned.exists():
            raise SaveError("It has already been brought back.")
        restored = self._admit(kind, binned, binned.parents[2] / binned.name, self.own(kind))
        binned.unlink()
        with suppress(OSError):
            binned.parent.rmdir()
        return restored

    def adopt(self, usual: Kind, file_name: str, content: bytes) -> list[Document]:
        """Keep an uploaded file, as the kind that it is. It never takes another's place."""
        with TemporaryDirectory() as folder:
            trial = Path(folder) / f"{slug(Path(file_name).stem)}.toml"
            trial.write_bytes(content)
            kind = claimant(trial, self.kinds.values()) or usual
            found = read(kind, trial)
            # One that cannot be read is kept to be mended, unless it would spoil a shared shelf.
            if not found or (found[0].unreadable and (kind.table or b"\0" in content)):
                why = found[0].unreadable if found else f"there is no {kind.noun} in it"
                raise InputError(f"{file_name}: {why}")
            return self._admit(kind, trial, kind.folder / trial.name, self._rivals(kind))

    def _admit(
        self, kind: Kind, source: Path, path: Path, rivals: list[Document]
    ) -> list[Document]:
        """Copy a file in, numbering any name in it that is taken, and dropping any such alias."""
        held = {name for rival in rivals for name in rival.names}
        with changing(kind.folder) as changes:
            path = _unused_path(path.parent, path.stem) if path.exists() else path
            changes.write(path, "")
            path.write_bytes(source.read_bytes())
            clashing = [d.name for d in read(kind, path) if fold(d.name) in held]
            taken = held | {fold(document.name) for document in read(kind, path)}
            for old in clashing:
                name = next(n for i in itertools.count(2) if fold(n := f"{old} {i}") not in taken)
                document = _found(kind, path, old)
                if not document.unreadable:
                    changes.write(path, rewriting.with_name(document, name))
                    _redirect(changes, read(kind, path), document, _found(kind, path, name))
            for document in read(kind, path):
                if document.is_entry and document.names & held:
                    data = kind.normal(document.data)
                    data["aliases"] = [each for each in data["aliases"] if fold(each) not in held]
                    changes.write(path, rewriting.with_contents(document, data))
            return read(kind, path)

    def _rename(self, changes: Changes, old: Document, name: str) -> Document:
        changes.write(old.path, rewriting.with_name(old, name))
        path = old.path
        if not old.is_entry and slug(name) != path.stem:
            changes.move(old.path, path := _unused_path(path.parent, slug(name)))
        new = _found(old.kind, path, name)
        for kind in self.kinds.values():
            _redirect(changes, self.own(kind), old, new)
        for kind in self.kinds.values():
            for draft in drafts.of_kind(kind.name):
                if draft.opened != old.key and (
                    places := mentions(kind, draft.data, kind.folder, old)
                ):
                    rewriting.put(draft.data, dict.fromkeys(places, reference(new, kind.folder)))
                    drafts.keep(draft)
        return new

    def _kind_of(self, path: Path, folder: Path) -> Kind:
        neighbors = [kind for kind in self.kinds.values() if folder in kind.places]
        return claimant(path, neighbors) or next(k for k in neighbors if k.folder == folder)

    def _rivals(self, kind: Kind) -> list[Document]:
        """Where others call for a document by its name, a starter's name is taken too."""
        return self.every(kind) if kind.table else self.own(kind)

    def _require_vacant(self, kind: Kind, name: str, but: Document | None = None) -> None:
        for other in self._rivals(kind):
            if fold(tidy(name)) in other.names and (but is None or other.key != but.key):
                raise InputError(f'There is already a "{other.name}". Give this one another name.')


def text_of(document: Document) -> str:
    """A file that holds it alone."""
    if document.is_entry:
        return rewriting.with_entries(document, lambda name: name == document.name)
    return read_text(document.path)


def _redirect(changes: Changes, documents: list[Document], old: Document, new: Document) -> None:
    """An alias still finds it. And where it names its old self, it means the starter beneath."""
    for each in documents:
        found = mentions(each.kind, each.data, each.path.parent, old)
        places = [at for at in found if not old.is_entry or fold(found[at]) == fold(old.name)]
        if places and (each.kind, each.key) != (new.kind, new.key):
            words = dict.fromkeys(places, reference(new, each.path.parent))
            changes.write(each.path, rewriting.with_words(each, words))


def _create(
    changes: Changes, kind: Kind, name: str, data: Data, remarks: Iterable[str] = ()
) -> Document:
    table = writing.table_of(kind.normal(data if kind.table else _titled(data, name)))
    text = tomlkit.dumps({kind.table: {name: table}} if kind.table else table)
    path = _unused_path(kind.folder, slug(name))
    changes.write(path, "".join(f"# {' '.join(each.split())}\n" for each in remarks) + text)
    return _found(kind, path, name)


def _found(kind: Kind, path: Path, name: str) -> Document:
    here = read(kind, path)
    return next((each for each in here if each.name == name), here[0])


def _titled(data: Data, name: str) -> Data:
    return data | {"title": name}


def _binned(document: Document) -> Path:
    """In a folder of its own, so that it keeps its file's name."""
    name = f"{slug(document.name)}.toml" if document.is_entry else document.path.name
    return document.path.parent / _BIN / str(time.time_ns()) / name


def _unused_path(folder: Path, stem: str) -> Path:
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.toml" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())
