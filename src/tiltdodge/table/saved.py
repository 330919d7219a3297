"""What an open fight and an open campaign have in common."""

import threading
from pathlib import Path
from typing import ClassVar, Self

from tiltdodge.table.store import Format, Store


class Saved:
    """Any threads may share one, and any processes may have its file open."""

    format: ClassVar[Format]

    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock = threading.RLock()

    @classmethod
    def open(cls, path: str | Path) -> Self:
        return cls(Store.open(Path(path), cls.format))

    @property
    def id(self) -> str:
        """Names it, wherever its file is. Copies and backups share it."""
        return self.store.id

    @property
    def stamp(self) -> str:
        """Names the state that it is in: no other state, of any history, has the same."""
        with self._lock, self.store.transaction():
            return self.store.stamp()

    def gone(self) -> bool:
        """Whether its file was deleted, or now holds another."""
        with self._lock:
            return self.store.gone()

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
