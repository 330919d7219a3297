"""The hangar: make, edit and import mecha."""

import asyncio
from contextlib import suppress

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.mecha.content import hangar_writer
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.content.statblock.imported import read_stat_block
from tiltdodge.mecha.engine.specs import MechaSpec, ModeSpec, PartSpec, PersonSpec, WeaponSpec
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.names import fold
from tiltdodge.table.table import Table
from tiltdodge.web.documents import MECHA
from tiltdodge.web.kit import frame, vocabulary
from tiltdodge.web.kit.forms import Place
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, labelled, note, save_bar, select
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor
from tiltdodge.web.library.kinds import Data, Document
from tiltdodge.web.mecha import diagram, inheritance

_FIRST = ("mobility", "speed", "height", "training")
_APART = (*_FIRST, "based_on", "parts", "weapons", "modes", "pilot", "person")


class HangarPage(Editor):
    """Its form holds a whole mecha. A variant is saved as its differences from its base."""

    kind = MECHA

    def blank(self) -> Draft:
        gun = WeaponSpec(name="cannon", kind="beam", damage="4D6", range=1200)
        return self._draft("New mecha", MechaSpec(parts={"main body": 100}, weapons=[gun]))

    def unfolded(self, document: Document) -> Draft:
        mecha = convert(document.data, MechaSpec)
        if not document.own:
            mecha = MechaSpec(based_on=document.name, aliases=mecha.aliases)
        return self._draft(document.name, mecha)

    def folded(self) -> Data:
        data = inheritance.as_written(self.draft.data, self.draft.notes.get("base"))
        base = data.get("based_on", "")
        if fold(base) == fold(self.draft.opened) != fold(self.draft.name):
            data.pop("aliases", None)  # They go on naming the starter.
        return data

    def known(self, place: Place) -> list[str]:
        lists = {"part": "parts", "modes": "modes", "adjoins": "parts"}
        return list(self.form.data.get(lists.get(str(place[-1]), ""), super().known(place)))

    def page(self) -> Child:
        heading = frame.heading(
            "Hangar",
            "Your own mecha fight under every rule set.",
            button("Paste a stat block", self._ask_for_block, glyph="content_paste"),
            button("New mecha", self.new, "primary", "add"),
        )
        return [heading, self.unsaved(), el(".columns.index", self.index(), self._cards())]

    def _cards(self) -> Node:
        form, name, fault, portrait, lineage = self.form, self.draft.name, "", None, None
        try:
            written = self.folded()
            lineage = self._lineage(written)
            self.kind.check(name, written, self.kind.folder)
            portrait = _portrait(name, inheritance.as_written(form.data, None) | {"based_on": None})
        except InputError as error:
            fault = str(error)
        own = hangar_writer.own_entry(self.draft.opened) is not None
        delete = own and button("Delete", self._confirm_delete, "small.quiet")
        first = form.fields(MechaSpec, (), _FIRST)
        first.children[:0] = [self.name_field("Mecha's name"), self._base_field()]
        review = [
            el(".review", el("h3", title), el("ul", (el("li", line) for line in lines)))
            for title, lines in self.draft.notes.get("review", {}).items()
            if lines
        ]
        return el(
            ".stack.loose",
            card(
                name or "Mecha",
                review and [note("Check these figures against the original, then save."), review],
                el(".portrait", first, portrait),
                lineage,
                el("details", el("summary", "Traits and more"), form.fields(MechaSpec, but=_APART)),
            ),
            card("Parts", form.rows(PartSpec, ("parts",), "part", named=True)),
            card("Weapons", form.rows(WeaponSpec, ("weapons",), "weapon")),
            card("Modes", form.rows(ModeSpec, ("modes",), "mode", named=True)),
            card("Usual pilot", vocabulary.pilot(form, ("pilot",))),
            card(
                "On foot",
                note("For a person, in place of a main body."),
                form.fields(PersonSpec, ("person",)),
            ),
            save_bar(fault, delete, button("Save", self.save, "primary", "save")),
            key=self.draft.opened,
        )

    def _base_field(self) -> Node:
        base = self.form.data.get("based_on", "")
        names = [base]
        with suppress(InputError):
            names += Hangar().names()
        choices = {"": "nothing"} | {name: name for name in names if name}
        return labelled("based on", select(choices, base, on=self._rebase))

    def _lineage(self, written: Data) -> Child:
        base = self.form.data.get("based_on")
        if base and "based_on" not in written:
            return note(
                f"You have taken away something that the {base} has, so this mecha will be saved "
                f"whole, and will not follow later changes to the {base}.",
                kind="warn",
            )
        changes = ", ".join(inheritance.changes(written)) or "nothing yet"
        return base and note(f"It follows the {base} in all but this: {changes}.")

    def _rebase(self, base: str) -> None:
        """Its own changes stay. With no base, it keeps all that it had."""
        data = self.folded() if base else inheritance.as_written(self.draft.data, None)
        mecha = convert(data | {"based_on": base or None}, MechaSpec)
        self.draft.data, self.draft.notes["base"] = inheritance.whole(self.draft.name, mecha)
        self.form.data = self.draft.data
        self.changed()

    def _draft(self, name: str, mecha: MechaSpec) -> Draft:
        data, base = inheritance.whole(name, mecha)
        return Draft(self.kind.name, name, data, notes={"base": base})

    def _confirm_delete(self) -> None:
        text = el("p", "Fights that have begun keep their own copy of it.")
        self.dialog.ask(f"Delete {self.draft.opened}", "Delete", self._delete, text)

    def _delete(self, fields: dict[str, str]) -> None:
        hangar_writer.delete_mecha(self.draft.opened)
        self.new()

    def _ask_for_block(self) -> None:
        block = el("textarea", name="text", rows=16, required=True, autofocus=True)
        about = note("From a book or a fan page. You can correct it before it is saved.")
        self.dialog.ask(
            "Paste a stat block", "Read it", self._read_block, about, labelled("Stat block", block)
        )

    async def _read_block(self, fields: dict[str, str]) -> None:
        imported = await asyncio.to_thread(read_stat_block, fields["text"])
        self.draft = self._draft(
            hangar_writer.vacant_name(imported.name, imported.mecha), imported.mecha
        )
        self.draft.notes["remarks"] = list(imported.remarks())
        self.draft.notes["review"] = {"Guessed": imported.guesses, "Not read": imported.unread}
        self.form.data = self.draft.data
        self.changed()


def _portrait(name: str, mecha: Data) -> Node:
    """Its diagram, which shows what each part was taken for."""
    units = [{"name": side, "side": side, "mecha": name} for side in (name, "?")]
    with Table.create(read_scenario({"units": units, "mecha": {name: mecha}})) as table:
        unit = table.status(lines=0).units[0]
    assert isinstance(unit, UnitView)
    return diagram.draw(unit, lambda part: None)


@frame.page("/hangar", "Hangar")
async def hangar(open: str = "", draft: str = "") -> None:
    HangarPage(open, draft)
