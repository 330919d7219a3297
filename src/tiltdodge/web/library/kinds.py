"""What a kind of document declares, and one document of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from tiltdodge.errors import InputError
from tiltdodge.files.home import home
from tiltdodge.files.reading import convert
from tiltdodge.files.writing import plain
from tiltdodge.names import fold

Data = dict[str, Any]
Place = tuple[str | int, ...]
OWN = "own/"


@dataclass(frozen=True, eq=False, repr=False)
class Kind:
    name: str
    """In addresses. It is also its folder in the GM's home, unless `folders` says otherwise."""
    noun: str
    plural: str
    page: str
    """The address of its editor. With none, it is edited as text."""
    spec: type
    """The type that describes one. It has a `title`, unless the kind has a `table`."""
    check: Callable[[str, Data, Path], object]
    """Given a name, contents and a folder, it raises InputError unless they can be used."""
    claims: Callable[[Mapping[str, Any]], bool]
    """Whether a file with these top-level keys is of this kind."""
    starters: Path | None = None
    """The folder of those that come with the program."""
    table: str = ""
    """A file holds any number of them, by name, in this table. Otherwise each is a whole file."""
    folders: tuple[str, ...] = ()
    """Where they are looked for. New ones go in the first."""
    uses: Mapping[str, str] = field(default_factory=dict)
    """Keys that name other documents, such as "units.mecha", with their kinds. `*` is any key."""

    @property
    def folder(self) -> Path:
        return self.places[0]

    @property
    def places(self) -> list[Path]:
        return [home() / name for name in self.folders or (self.name,)]

    def normal(self, data: object) -> Data:
        """With each key spelt as the type has it, and no defaults."""
        found: Data = plain(convert(data, self.spec))
        return found


@dataclass(frozen=True)
class Document:
    kind: Kind
    key: str
    name: str
    path: Path
    own: bool
    version: str
    """It differs after any change to what is written."""
    data: Data = field(repr=False)
    """As it is written."""
    unreadable: str = ""
    """Why no form can show it. It then stands for its whole file."""

    @property
    def is_entry(self) -> bool:
        """It shares its file with any number of others."""
        return bool(self.kind.table) and not self.unreadable

    @property
    def names(self) -> set[str]:
        """Folded, with any aliases."""
        aliases = self.kind.normal(self.data).get("aliases", []) if self.is_entry else []
        return {fold(name) for name in (self.name, *aliases)}

    @property
    def address(self) -> str:
        if self.unreadable or not self.kind.page:
            return self.text_address
        return f"{self.kind.page}?{urlencode({'open': self.key})}"

    @property
    def text_address(self) -> str:
        return f"/mend/{self.kind.name}?{urlencode({'open': self.key})}"

    def fault(self) -> str:
        """Why it cannot be used, if it cannot."""
        try:
            if not self.unreadable:
                self.kind.check(self.name, self.data, self.path.parent)
        except InputError as error:
            return str(error)
        return self.unreadable
