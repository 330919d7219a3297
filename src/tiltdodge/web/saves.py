"""A folder of saved fights or of campaigns, each known by its file's name."""

import itertools
import re
import sqlite3
import time
from abc import ABC, abstractmethod
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar, Generic, TypeVar

from tiltdodge.errors import BusyError, SaveError, TiltdodgeError
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.names import fold
from tiltdodge.table.table import Table
from tiltdodge.web.tokens import NOT_VALID, Holder, NotAdmittedError, Tokens

UPLOAD_BYTES = 50_000_000

T = TypeVar("T", Table, Campaign)


def slug(title: str) -> str:
    """A name that is safe in a path and an address."""
    return re.sub(r"[\W_]+", "-", fold(title))[:50].strip("-") or "untitled"


class Saves(ABC, Generic[T]):
    """All the viewers of one share one open file."""

    noun: ClassVar[str]
    """Also how its files' names end."""
    kind: type[T]

    def __init__(self, folder: Path, tokens: Tokens) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder.resolve()
        self._tokens = tokens
        self._open: dict[Path, T] = {}
        self._others: dict[str, Path] = {}

    @abstractmethod
    def read_whole(self, saved: T) -> None:
        """Fail now, if any page would."""

    def paths(self) -> dict[str, Path]:
        """By name, the one played last first."""
        found = {path.stem: path for path in self.folder.glob(f"*.{self.noun}")} | self._others
        dated = [(path.stat().st_mtime, name) for name, path in found.items() if path.is_file()]
        return {name: found[name] for _, name in sorted(dated, reverse=True)}

    def path(self, name: str) -> Path:
        path = self.paths().get(name)
        if path is None:
            raise SaveError(f'There is no saved {self.noun} "{name}".')
        return path

    def opened(self, path: Path) -> T:
        """It may wait for a locked file, and so takes no lock that the others need."""
        if not path.is_file():
            raise SaveError(f"This {self.noun} has been deleted or moved.")
        saved = self._open.get(path)
        # The command line may have put another file in its place.
        if saved is None or saved.gone():
            saved = self._open[path] = self.kind.open(path)
        return saved

    def whereabouts(self, path: Path, id: str) -> Path | None:
        """Of the one with this id, which was last seen at `path`."""
        if self._holds(path, id):
            return path
        moved = [each for each in self.paths().values() if self._holds(each, id)]
        return moved[0] if len(moved) == 1 else None

    def admit(self, holder: Holder) -> Path:
        """Where the one that a guest's link is for is now."""
        path = Path(holder.fight)
        if found := self.whereabouts(path, holder.id):
            return found
        if path.is_file():
            # One that cannot be read says so: it may be half way through being copied.
            self.opened(path)
        raise NotAdmittedError(NOT_VALID)

    def new_path(self, title: str) -> Path:
        return self.folder / f"{self._unused(title)}.{self.noun}"

    def discard(self, name: str) -> Path:
        """Move it to the `deleted` folder, from which it can be brought back."""
        path = self.path(name)
        bin = path.parent / "deleted"
        bin.mkdir(exist_ok=True)
        places = (bin / f"{path.stem}-{number}{path.suffix}" for number in itertools.count(1))
        if path in self._open:
            self._open.pop(path).close()
        moved = _move(path, next(place for place in places if not place.exists()))
        self._tokens.revoke_all(str(path))
        return moved

    def export(self, name: str) -> bytes:
        with TemporaryDirectory() as folder, self.kind.open(self.path(name)) as saved:
            copy = Path(folder) / "copy"
            saved.store.copy_to(copy)
            return copy.read_bytes()

    def adopt(self, title: str, content: bytes) -> str:
        """Keep an upload, if it is of this kind and can be read whole."""
        with TemporaryDirectory(dir=self.folder) as folder:
            trial = Path(folder) / "upload"
            trial.touch(mode=0o600)
            trial.write_bytes(content)
            try:
                self._try_out(trial)
            except TiltdodgeError as error:
                raise SaveError(str(error).replace(trial.name, title, 1)) from None
            # A forged file can hold any state at all, and so fail in any way.
            except Exception:
                raise SaveError(f"{title}: not a saved {self.noun}, or a damaged one") from None
            return trial.rename(self.new_path(Path(title).stem)).stem

    def _try_out(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as db:
            # Views and triggers are programs, which a stranger's file must not bring along.
            programs = "SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')"
            if db.execute(programs).fetchone():
                raise SaveError(f"{path.name}: this is not a saved {self.noun}")
        with self.kind.open(path) as saved:
            self.read_whole(saved)

    def _holds(self, path: Path, id: str) -> bool:
        try:
            return self.opened(path).id == id
        except BusyError:
            raise
        except SaveError:
            return False

    def _unused(self, title: str) -> str:
        taken, stem = self.paths(), slug(title)
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        return next(name for name in names if name not in taken)


def _move(path: Path, place: Path) -> Path:
    """Windows will not move a file while a worker is still reading it."""
    for _ in range(50):
        with suppress(PermissionError):
            return path.rename(place)
        time.sleep(0.1)
    raise SaveError(f"{path.name} is in use, or its folder is read-only. Nothing was deleted.")
