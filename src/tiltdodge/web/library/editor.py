"""What every editor does: it opens a document, keeps each edit, and saves over nobody's work."""

from abc import ABC, abstractmethod
from functools import partial
from typing import ClassVar
from urllib.parse import urlencode
from weakref import WeakSet

from nicegui import ui

from tiltdodge.errors import InputError
from tiltdodge.names import fold, tidy
from tiltdodge.web.documents import SHELVES
from tiltdodge.web.kit import frame, vocabulary
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.faults import locate, plainly
from tiltdodge.web.kit.forms import Form, Place
from tiltdodge.web.kit.nodes import Child, Node, Panel, el, tell
from tiltdodge.web.kit.widgets import button, card, labelled, note, tag, tool, tool_link
from tiltdodge.web.library import drafts
from tiltdodge.web.library.controls import Controls, upload
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.kinds import Data, Document, Kind
from tiltdodge.web.library.shelves import BreaksOthersError, StaleSaveError


class Editor(ABC):
    """A subclass names its `kind`, and gives `blank` and `page`. Its fields edit `form`."""

    kind: Kind
    _living: ClassVar[WeakSet["Editor"]] = WeakSet()

    def __init__(self, key: str = "", draft: str = "") -> None:
        """`key` and `draft` are `open` and `draft` in the page's address."""
        frame.menu(self.address)
        ui.add_head_html('<script src="/static/editor.js"></script>')
        self.dialog, self._panel = Dialog(), Panel()
        self._client, self._asked_for = ui.context.client, draft
        self._client.on_connect(self._catch_up)
        self.form = Form({}, self.changed, self.known, vocabulary.LEADING, self.usual)
        self.controls = Controls(self.dialog, self._shelf_changed)
        self.fault = ""
        """Why the draft cannot be used, if it cannot."""
        self.draft = self.blank()
        self._living.add(self)
        unsaved = drafts.of_kind(self.shelf)
        if draft:
            unsaved = [each for each in unsaved if each.id == draft]
        elif key:
            unsaved = [each for each in unsaved if each.opened == key]
        if unsaved:
            self.resume(unsaved[0])
        elif key:
            self.begin(SHELVES.at(self.kind, key))
        else:
            self.new()

    @property
    def address(self) -> str:
        return self.kind.page

    @property
    def shelf(self) -> str:
        """What its drafts are filed under."""
        return self.kind.name

    @abstractmethod
    def blank(self) -> Draft: ...

    @abstractmethod
    def page(self) -> Child: ...

    def unfolded(self, document: Document) -> Draft:
        """The document as the form edits it."""
        if document.unreadable:
            raise InputError(document.unreadable)
        data = self.kind.normal(document.data)
        data.pop("title", None)
        return Draft(self.kind.name, document.name, data)

    def folded(self) -> Data:
        """The form's contents as they are saved."""
        return self.draft.data

    def known(self, place: Place) -> list[str]:
        return vocabulary.known_words(place)

    def usual(self, place: Place) -> object:
        """What stands at a place where the draft says nothing."""
        return None

    def check(self) -> None:
        self.kind.check(self.draft.name, self.folded(), self.kind.folder)

    def draw(self) -> None:
        self.form.fault, self.fault = None, ""
        try:
            self.check()
        except InputError as error:
            self.form.fault = locate(str(error), self.form.data)
            self.fault = self.form.told(self.form.fault)
        self._panel.show(el(".page.editor", self.page(), self.controls.undo()))

    def changed(self) -> None:
        if any(other.shares(self) for other in self._living):
            self.draft.id = drafts.new_id()
        drafts.keep(self.draft)
        self._locate()
        self.draw()

    def shares(self, other: "Editor") -> bool:
        connected = other is not self and self._client.has_socket_connection
        return connected and self.draft.id == other.draft.id

    def resume(self, draft: Draft) -> None:
        self.draft, self.form.data = draft, draft.data
        self._locate()
        self.draw()

    def begin(self, document: Document) -> None:
        try:
            draft = self.unfolded(document)
        except InputError:
            if document.is_entry:
                raise
            ui.navigate.to(document.text_address)
            return
        draft.opened, draft.version = document.key, document.version
        draft.unchanged = draft.fingerprint
        self.resume(draft)

    def new(self) -> None:
        draft = self.blank()
        draft.unchanged = draft.fingerprint
        self.resume(draft)

    def open(self, key: str) -> None:
        """With any unsaved changes that it has."""
        unsaved = [each for each in drafts.of_kind(self.shelf) if each.opened == key]
        self.resume(unsaved[0]) if unsaved else self.begin(SHELVES.at(self.kind, key))

    def save(self) -> None:
        name, _ = self._checked(self.draft.name)
        old = SHELVES.get(self.kind, self.draft.opened)
        if old and old.is_entry and not old.own and fold(name) in old.names:
            text = f"This changes the {old.name} wherever you use it, except in bundled scenarios."
            go_on = button("Change it", self._save, "primary")
            self._confirm(f"Change the starter {old.name}", go_on, el("p", text))
        else:
            self._save()

    def _save(self, anyway: bool = False) -> None:
        draft = self.draft
        name, data = self._checked(draft.name)
        try:
            if draft.opened:
                old = SHELVES.at(self.kind, draft.opened, draft.version)
                self._saved(SHELVES.save(old, name, data, anyway))
            else:
                self._saved(SHELVES.create(self.kind, name, data, draft.notes.get("remarks", ())))
        except StaleSaveError as error:
            why = note(f"{error} Nothing was saved, and your changes are still here.", kind="warn")
            theirs = SHELVES.get(self.kind, draft.opened)
            self.ask_for_copy(why, self._offer_to_replace(theirs) if theirs else None)
        except BreaksOthersError as error:
            self._confirm(
                "This would break others",
                button("Save anyway", partial(self._save, True), "primary"),
                el("p", "Nothing has been saved yet. With this change, these would stop working:"),
                note(plainly(str(error)), kind="warn"),
            )

    def _offer_to_replace(self, theirs: Document) -> Child:
        replace = button("Replace it with mine", partial(self._replace, theirs), "small")
        kept = note("The library keeps the other among the deleted.")
        return theirs.own and not theirs.unreadable and el(".buttons", replace, kept)

    def _replace(self, theirs: Document) -> None:
        SHELVES.back_up(SHELVES.at(self.kind, theirs.key, theirs.version))
        self.draft.version = theirs.version
        self._save()

    def _confirm(self, title: str, go_on: Node, *why: Child) -> None:
        copy = button("Save a copy instead", self.ask_for_copy)
        self.dialog.show(title, why, el(".buttons.ends", copy, go_on))

    def ask_for_copy(self, *why: Child) -> None:
        name = el("input", name="name", value=f"{self.draft.name} (copy)", autofocus=True)
        self.dialog.ask("Save a copy", "Save the copy", self._copy, why, labelled("Name", name))

    def name_field(self, label: str) -> Node:
        return labelled(label, el("input", value=self.draft.name, on=self._rename), "double")

    def index(self) -> Node:
        """The documents of this kind, to go from one to another."""
        every = SHELVES.every(self.kind)
        shelves = {"Yours": True, "Starters": False}
        lists = {
            title: [self._item(d) for d in every if d.own == own] for title, own in shelves.items()
        }
        body = [[el("h3", title), el("ul.index", items)] for title, items in lists.items() if items]
        return card("Open", body or note("You have saved none yet."), tools=upload(self.kind))

    def unsaved(self) -> Child:
        """Whether this page has unsaved changes, and what other unsaved work there is."""
        others = [
            button(each.name, partial(self._take_up, each.id), "small", "edit")
            for each in drafts.of_kind(self.shelf)
            if each.id != self.draft.id
        ]
        mine = self.draft.is_changed and [
            tag("not saved", "warn"),
            note("Kept, even if you leave."),
            button("Discard", self._confirm_discard, "small.quiet"),
        ]
        return el(
            ".unsaved",
            el(".buttons", mine or note("No unsaved changes."), role="status"),
            others and el(".buttons", note("Other unsaved work:"), others),
            el(".tools", self._tools()),
        )

    def _item(self, document: Document) -> Node:
        here, go = document.key == self.draft.opened, partial(self.open, document.key)
        broken: Child = document.unreadable and [" ", tag("broken", "bad")]
        return el("li", el("button", document.name, broken, on=go, aria_current=here))

    def _locate(self) -> None:
        """A reload comes back to this draft."""
        query = urlencode({"open": self.draft.opened, "draft": self.draft.id})
        with self._client:
            ui.navigate.history.replace(f"{self.address}?{query}")

    def _rename(self, name: str) -> None:
        self.draft.name = name.strip()
        self.changed()

    def _take_up(self, wanted: str) -> None:
        for stored in drafts.of_kind(self.shelf):
            if stored.id == wanted and stored != self.draft:
                self.resume(stored)

    def _catch_up(self) -> None:
        """A page sends its last field as it unloads, which may be after the next one is drawn."""
        if self._asked_for:
            self._take_up(self._asked_for)
        self._asked_for = ""

    def _checked(self, name: str) -> tuple[str, Data]:
        self.draw()
        if self.fault:
            raise InputError(self.fault)
        return tidy(name), self.folded()

    def _tools(self) -> Child:
        document = SHELVES.get(self.kind, self.draft.opened)
        if document is None or self.address != self.kind.page:
            return None
        return [
            tool("Save a copy", "content_copy", self.ask_for_copy),
            document.own
            and not document.is_entry
            and tool_link("Edit as text", "notes", document.text_address),
            self.controls.download(document),
            self.controls.delete(document),
        ]

    def _shelf_changed(self, document: Document | None) -> None:
        self.open(document.key) if document else self.new()

    def _copy(self, fields: dict[str, str]) -> None:
        name, data = self._checked(fields["name"])
        self._saved(SHELVES.copy(self.kind, name, data))

    def _saved(self, document: Document) -> None:
        drafts.discard(self.draft)
        self.dialog.close()
        tell(f'Saved "{document.name}".')
        self.begin(document)

    def _confirm_discard(self) -> None:
        text = el("p", f'Your changes to "{self.draft.name}" will be lost.')
        self.dialog.ask("Discard changes", "Discard", self._discard, text)

    def _discard(self, fields: dict[str, str]) -> None:
        drafts.discard(self.draft)
        document = SHELVES.get(self.kind, self.draft.opened)
        self.begin(document) if document else self.new()
