"""The saved fights that the server offers: one folder, and any named when it was started."""

import itertools
import re
import sqlite3
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import BusyError, SaveError, TiltdodgeError
from tiltdodge.names import fold
from tiltdodge.table.migrations import began_in_format_1
from tiltdodge.table.table import Table
from tiltdodge.web.tokens import NOT_VALID, Holder, NotAdmittedError, Tokens

UPLOAD_BYTES = 50_000_000


def slug(title: str) -> str:
    """A name that is safe in a path and an address."""
    return re.sub(r"[\W_]+", "-", fold(title))[:50].strip("-") or "untitled"


def players(table: Table) -> dict[str, str]:
    """The names of those who have a unit, even one that is out of the fight, by `fold`."""
    with table.session() as present:
        return {fold(p.player): p.player for p in present.referee.game.pieces() if p.player}


class Fights:
    """A fight is known by its file's name. All its viewers share one open table."""

    def __init__(self, folder: Path, tokens: Tokens, others: Iterable[Path] = ()) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder.resolve()
        self._tokens = tokens
        self._open: dict[Path, Table] = {}
        self._others: dict[str, Path] = {}
        for path in others:
            Table.open(path).close()
            if path.resolve() not in self.paths().values():
                self._others[self._unused(path.stem)] = path.resolve()
        for fight in tokens.unbound():
            # If it cannot be read just now, its links wait for the next start.
            with suppress(SaveError), Table.open(fight) as table, table.session():
                if began_in_format_1(table.store):
                    tokens.bind(fight, table.id)
                else:
                    tokens.revoke_all(fight)

    def paths(self) -> dict[str, Path]:
        """By name, the one played last first."""
        found = {path.stem: path for path in self.folder.glob("*.fight")} | self._others
        dated = [(path.stat().st_mtime, name) for name, path in found.items() if path.is_file()]
        return {name: found[name] for _, name in sorted(dated, reverse=True)}

    def path(self, name: str) -> Path:
        path = self.paths().get(name)
        if path is None:
            raise SaveError(f'There is no saved fight "{name}".')
        return path

    def table(self, path: Path) -> Table:
        """It may wait for a locked file, and so takes no lock that other fights need."""
        if not path.is_file():
            raise SaveError("This fight has been deleted or moved.")
        table = self._open.get(path)
        # The command line may have put another file in its place.
        if table is None or table.gone():
            table = self._open[path] = Table.open(path)
        return table

    def admit(self, holder: Holder) -> Path:
        """Where a guest's fight is now. A player's link is good only while they have a unit."""
        path = Path(holder.fight)
        if not self._holds(path, holder.id):
            moved = [each for each in self.paths().values() if self._holds(each, holder.id)]
            if len(moved) != 1:
                if path.is_file():
                    # One that cannot be read says so: it may be half way through being copied.
                    self.table(path)
                raise NotAdmittedError(NOT_VALID)
            (path,) = moved
        if holder.player and holder.player not in players(self.table(path)):
            raise NotAdmittedError("You have no unit in this fight now. Ask the GM for one.")
        return path

    def _holds(self, path: Path, id: str) -> bool:
        try:
            return self.table(path).id == id
        except BusyError:
            raise
        except SaveError:
            return False

    def new_path(self, title: str) -> Path:
        return self.folder / f"{self._unused(title)}.fight"

    def start(self, scenario: Scenario) -> str:
        path = self.new_path(scenario.title)
        Table.create(scenario, path).close()
        return path.stem

    def discard(self, name: str) -> Path:
        """Move a fight to the `deleted` folder, from which it can be brought back."""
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
        with TemporaryDirectory() as folder, Table.open(self.path(name)) as table:
            copy = Path(folder) / "copy"
            table.store.copy_to(copy)
            return copy.read_bytes()

    def adopt(self, title: str, content: bytes) -> str:
        """Keep an uploaded fight, if it is one and can be read whole."""
        with TemporaryDirectory(dir=self.folder) as folder:
            trial = Path(folder) / "upload"
            trial.touch(mode=0o600)
            trial.write_bytes(content)
            try:
                _read_whole(trial)
            except TiltdodgeError as error:
                raise SaveError(str(error).replace(trial.name, title, 1)) from None
            # A forged file can hold any state at all, and so fail in any way.
            except Exception:
                raise SaveError(f"{title}: not a saved fight, or a damaged one") from None
            return trial.rename(self.new_path(Path(title).stem)).stem

    def _unused(self, title: str) -> str:
        taken, stem = self.paths(), slug(title)
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        return next(name for name in names if name not in taken)


def _read_whole(path: Path) -> None:
    with closing(sqlite3.connect(path)) as db:
        # Views and triggers are programs, which a stranger's file must not bring along.
        if db.execute("SELECT 1 FROM sqlite_master WHERE type IN ('view', 'trigger')").fetchone():
            raise SaveError(f"{path.name}: this is not a saved fight")
    with Table.open(path) as table:
        table.status(lines=None)
        table.options()


def _move(path: Path, place: Path) -> Path:
    """Windows will not move a file while a worker is still reading it."""
    for _ in range(50):
        with suppress(PermissionError):
            return path.rename(place)
        time.sleep(0.1)
    raise SaveError(f"{path.name} is in use, or its folder is read-only. Nothing was deleted.")
