"""A document as the text of its file, for one that no form can show."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nicegui import ui

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.files.reading import read_toml
from tiltdodge.names import find
from tiltdodge.web.documents import SHELVES
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Child, el, tell
from tiltdodge.web.kit.widgets import button, card, link, note
from tiltdodge.web.library import drafts
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor
from tiltdodge.web.library.finding import read
from tiltdodge.web.library.kinds import Document, Kind


def as_text(kind: Kind) -> str:
    """What drafts of its files are filed under."""
    return f"{kind.name} as text"


class TextEditor(Editor):
    def __init__(self, kind: Kind, key: str, draft: str) -> None:
        self.kind = kind
        super().__init__(key, draft)

    @property
    def address(self) -> str:
        return f"/mend/{self.kind.name}"

    @property
    def shelf(self) -> str:
        return as_text(self.kind)

    def blank(self) -> Draft:
        return Draft(self.shelf, self.kind.noun, {"text": ""})

    def unfolded(self, document: Document) -> Draft:
        if document.is_entry:
            raise InputError(f'"{document.name}" shares its file. Edit it in its own form.')
        with document.path.open(encoding="utf-8-sig", errors="replace") as file:
            return Draft(self.shelf, document.path.name, {"text": file.read(limits.FILE_BYTES + 1)})

    def check(self) -> None:
        with TemporaryDirectory() as folder:
            trial = Path(folder) / self.draft.name
            trial.write_text(self._text, "utf-8")
            for each in read(self.kind, trial):
                if each.unreadable:
                    raise InputError(each.unreadable)
                old = SHELVES.get(self.kind, self.draft.opened)
                # An entry can be checked only among the others, once they are saved.
                if not each.is_entry:
                    home = old.path.parent if old else self.kind.folder
                    self.kind.check(each.name, read_toml(trial), home)

    def page(self) -> Child:
        rows = min(max(self._text.count("\n") + 2, 12), 40)
        box = el("textarea", value=self._text, on=self._type, rows=rows, spellcheck="false")
        box.attributes["aria-label"] = "The file's text"
        verdict = (
            note(self.fault, kind="bad") if self.fault else note("It reads well.", kind="good")
        )
        return [
            frame.heading(
                self.draft.name,
                "The file as it is written. It is checked when you leave the box.",
                link("Library", "/library", "quiet"),
            ),
            self.unsaved(),
            card("Text", verdict, box),
            el(".save-bar", button("Save", self.save, "primary", "save")),
        ]

    def save(self) -> None:
        self.check()
        old = SHELVES.get(self.kind, self.draft.opened)
        if old and old.own and old.version == self.draft.version:
            SHELVES.mend(old, self._text)
            saved = read(self.kind, old.path)
        else:
            saved = SHELVES.adopt(self.kind, self.draft.name, self._text.encode())
        drafts.discard(self.draft)
        if old and old.own and saved and saved[0].path != old.path:
            tell(f'It had been changed since you opened it, so yours is now "{saved[0].name}".')
            self.new() if saved[0].is_entry else self.begin(saved[0])
        else:
            ui.navigate.to("/library")

    @property
    def _text(self) -> str:
        return str(self.draft.data["text"])

    def _type(self, text: str) -> None:
        self.form.put(("text",), text)


@frame.page("/mend/{kind}", "Mend a file")
async def mend(kind: str, open: str = "", draft: str = "") -> None:
    TextEditor(find(kind, SHELVES.kinds, "kind of document"), open, draft)
