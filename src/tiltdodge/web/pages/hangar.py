"""The hangar: make, edit and import mecha."""

import asyncio
from functools import partial
from typing import Any

import msgspec

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.mecha.content import hangar_writer
from tiltdodge.mecha.content.hangar import Hangar, entries, own_folder, starters
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.content.statblock.imported import read_stat_block
from tiltdodge.mecha.engine.specs import MechaSpec, ModeSpec, PartSpec, PersonSpec, WeaponSpec
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.names import fold
from tiltdodge.table.table import Table
from tiltdodge.web.kit import frame, vocabulary
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.forms import Form, Place
from tiltdodge.web.kit.nodes import Child, Node, Panel, el, tell
from tiltdodge.web.kit.widgets import button, card, labelled, note, save_bar
from tiltdodge.web.mecha import diagram

_FIRST = ("based_on", "mobility", "speed", "height", "training")
_APART = (*_FIRST, "parts", "weapons", "modes", "pilot", "person")


class HangarPage:
    def __init__(self) -> None:
        frame.menu("/hangar")
        self._dialog, self._panel = Dialog(), Panel()
        self._form = Form({}, self.draw, self._known, vocabulary.LEADING)
        self._opened = self._name = ""
        self._remarks: list[str] = []
        self._review: Child = None
        self._open(next(iter(Hangar().names())))

    def draw(self) -> None:
        own = [entry.name for entry in entries(own_folder())]
        bundled = [name for name in starters() if fold(name) not in map(fold, own)]
        shelves = [
            [el("h3", title), el("ul.index", map(self._item, names))]
            for title, names in (("Yours", own), ("Starters", bundled))
            if names
        ]
        heading = frame.heading(
            "Hangar",
            "Your own mecha fight under every rule set.",
            button("Paste a stat block", self._ask_for_block, glyph="content_paste"),
            button("New mecha", self._new, "primary", "add"),
        )
        columns = el(".columns.index", card("Mecha", shelves), self._editor(self._opened in own))
        self._panel.show(el(".page", heading, columns))

    def _item(self, name: str) -> Node:
        here = name == self._opened
        return el("li", el("button", name, on=partial(self._open, name), aria_current=here))

    def _editor(self, own: bool) -> Node:
        form, fault, portrait = self._form, "", None
        try:
            hangar_writer.check_mecha(self._name, self._mecha())
            portrait = _portrait(self._name, self._mecha())
        except InputError as error:
            fault = str(error)
        first = form.fields(MechaSpec, (), _FIRST)
        name = el("input", value=self._name, on=self._rename)
        first.children.insert(0, labelled("Mecha's name", name, "double"))
        based = form.data.get("based_on")
        tools = [
            own and button("Delete", self._confirm_delete, "small.quiet"),
            button("Save", self._save, "primary", "save"),
        ]
        return el(
            ".stack.loose",
            card(
                self._name or "Mecha",
                self._review,
                el(".portrait", first, portrait),
                based and note(f"Whatever is not given here comes from the {based}."),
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
            save_bar(fault, tools),
            key=self._opened,
        )

    def _known(self, place: Place) -> list[str]:
        if place == ("based_on",):
            return Hangar().names()
        lists = {"part": "parts", "modes": "modes", "adjoins": "parts"}
        return list(
            self._form.data.get(lists.get(str(place[-1]), ""), vocabulary.known_words(place))
        )

    def _mecha(self) -> MechaSpec:
        data = {key: value for key, value in self._form.data.items() if value != {}}
        parts = data.get("parts", {}).items()
        data["parts"] = {name: part["mdc"] if [*part] == ["mdc"] else part for name, part in parts}
        return convert(data, MechaSpec)

    def _edit(self, name: str, mecha: MechaSpec, opened: str = "") -> None:
        data: dict[str, Any] = msgspec.to_builtins(mecha)
        parts = data.get("parts", {}).items()
        data["parts"] = {key: {"mdc": p} if isinstance(p, int) else p for key, p in parts}
        self._form.data, self._name, self._opened = data, name, opened
        self.draw()

    def _open(self, name: str) -> None:
        entry = hangar_writer.own_entry(name)
        self._remarks, self._review = [], None
        self._edit(name, starters()[name] if entry is None else entry.mecha, name)

    def _new(self) -> None:
        gun = WeaponSpec(name="cannon", kind="beam", damage="4D6", range=1200)
        self._remarks, self._review = [], None
        self._edit("New mecha", MechaSpec(parts={"main body": 100}, weapons=[gun]))

    def _ask_for_block(self) -> None:
        block = el("textarea", name="text", rows=16, required=True, autofocus=True)
        about = note("From a book or a fan page. You can correct it before it is saved.")
        self._dialog.ask(
            "Paste a stat block", "Read it", self._read_block, about, labelled("Stat block", block)
        )

    async def _read_block(self, fields: dict[str, str]) -> None:
        imported = await asyncio.to_thread(read_stat_block, fields["text"])
        self._remarks = list(imported.remarks())
        self._review = el(
            ".stack",
            note("Check these figures against the original, then save."),
            (
                el(".review", el("h3", title), el("ul", (el("li", line) for line in lines)))
                for title, lines in (("Guessed", imported.guesses), ("Not read", imported.unread))
                if lines
            ),
        )
        self._edit(hangar_writer.vacant_name(imported.name, imported.mecha), imported.mecha)

    def _rename(self, name: str) -> None:
        self._name = name.strip()
        self.draw()

    async def _save(self) -> None:
        mecha, same = self._mecha(), fold(self._name) == fold(self._opened)
        if self._opened and not same:
            mecha.aliases = []  # They go on naming the original.
        save = partial(hangar_writer.save_mecha, self._name, mecha, same, self._remarks)
        tell(f"Saved in {await asyncio.to_thread(save)}")
        entry = hangar_writer.own_entry(self._name)
        assert entry is not None
        self._open(entry.name)

    def _confirm_delete(self) -> None:
        text = el("p", "Fights that have begun keep their own copy of it.")
        self._dialog.ask(f"Delete {self._opened}", "Delete", self._delete, text)

    def _delete(self, fields: dict[str, str]) -> None:
        hangar_writer.delete_mecha(self._opened)
        self._open(next(iter(Hangar().names())))


def _portrait(name: str, mecha: MechaSpec) -> Node:
    """Its diagram, which shows what each part was taken for."""
    units = [{"name": side, "side": side, "mecha": name} for side in (name, "?")]
    scenario = read_scenario({"units": units, "mecha": {name: msgspec.to_builtins(mecha)}})
    with Table.create(scenario) as table:
        unit = table.status(lines=0).units[0]
    assert isinstance(unit, UnitView)
    return diagram.draw(unit, lambda part: None)


@frame.page("/hangar", "Hangar")
async def hangar() -> None:
    HangarPage()
