"""The hangar: make, edit and import mecha."""

import asyncio
from contextlib import suppress

from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.mecha.content import hangar_writer
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.content.statblock.imported import ImportedMecha, read_stat_blocks
from tiltdodge.mecha.engine.specs import MechaSpec, ModeSpec, PartSpec, PersonSpec, WeaponSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.names import fold, tidy
from tiltdodge.table.table import Table
from tiltdodge.web.documents import MECHA
from tiltdodge.web.kit import frame, vocabulary
from tiltdodge.web.kit.forms import Place
from tiltdodge.web.kit.nodes import Child, Node, el, tell
from tiltdodge.web.kit.widgets import button, card, labelled, note, save_bar, select
from tiltdodge.web.library import drafts
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor
from tiltdodge.web.library.kinds import Data, Document
from tiltdodge.web.mecha import diagram, inheritance

_FIRST = ("mobility", "speed", "height", "training")
_APART = (*_FIRST, "based_on", "parts", "weapons", "modes", "pilot", "person")


class HangarPage(Editor):
    """Its form holds a whole mecha. A variant is saved as its differences from its base."""

    kind = MECHA
    _unit: Unit | None
    _written: Data | None

    def blank(self) -> Draft:
        gun = WeaponSpec(name="cannon", kind="beam", damage="4D6", range=1200)
        return self._draft("New mecha", MechaSpec(parts={"main body": 100}, weapons=[gun]))

    def unfolded(self, document: Document) -> Draft:
        mecha = convert(super().unfolded(document).data, MechaSpec)
        if not document.own:
            mecha = MechaSpec(based_on=document.name, aliases=mecha.aliases)
        draft = self._draft(document.name, mecha)
        draft.notes["starter"] = not document.own
        return draft

    def folded(self) -> Data:
        data = inheritance.as_written(self.draft.data, self.draft.notes.get("base"))
        if self.draft.notes.get("starter") and fold(self.draft.opened) != fold(self.draft.name):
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

    def check(self) -> None:
        """Whole, so that a fault's place is its place in the form."""
        self._unit, self._written, self.form.implied = None, None, {}
        self._written = self.folded()
        name, whole = tidy(self.draft.name), inheritance.as_written(self.form.data, None)
        if self.draft.notes.get("base"):
            del whole["based_on"]
        try:
            self.kind.check(name, whole, self.kind.folder)
            self.kind.check(name, self._written, self.kind.folder)
        except InputError as error:
            raise InputError(str(error).removeprefix(f"mecha.{name}").lstrip(".: ")) from None
        units = [{"name": side, "side": side, "mecha": name} for side in (name, "?")]
        scenario = read_scenario({"units": units, "mecha": {name: whole}})
        self._unit = scenario.build(FastRoller()).units[0]
        self._portrait = _portrait(scenario)
        self.form.implied = _implied(self._unit, self.form.data)

    def _cards(self) -> Node:
        form, name, unit = self.form, self.draft.name, self._unit
        portrait = unit and self._portrait
        lineage = self._written and self._lineage(self._written)
        first = form.fields(MechaSpec, (), _FIRST)
        first.children[:0] = [self.name_field("Mecha's name"), self._base_field()]
        rest = [key for key in MechaSpec.__struct_fields__ if key not in _APART]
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
                form.folded(
                    "Traits and more", form.fields(MechaSpec, (), rest), [(k,) for k in rest]
                ),
            ),
            card("Parts", form.rows(PartSpec, ("parts",), "part", named=True)),
            card("Weapons", form.rows(WeaponSpec, ("weapons",), "weapon")),
            card("Modes", form.rows(ModeSpec, ("modes",), "mode", named=True)),
            card(
                "Usual pilot",
                vocabulary.pilot(form, ("pilot",), unit and unit.pilot, "the classic rules"),
            ),
            card(
                "On foot",
                note("For a person, in place of a main body."),
                form.fields(PersonSpec, ("person",)),
            ),
            save_bar(self.fault, button("Save", self.save, "primary", "save")),
            key=self.draft.opened,
        )

    def _base_field(self) -> Node:
        base = self.form.data.get("based_on", "")
        names = [base]
        with suppress(InputError):
            names += Hangar().names()
        choices = {"": "nothing"} | {name: self._called(name) for name in names if name}
        return labelled("based on", select(choices, base, on=self._rebase))

    def _called(self, base: str) -> str:
        return f"starter {base}" if base and fold(base) == fold(self.draft.name) else base

    def _lineage(self, written: Data) -> Child:
        base = self._called(self.form.data.get("based_on", ""))
        if base and "based_on" not in written:
            return note(
                f"You have taken away something that the {base} has, so this mecha will be saved "
                f"whole, and will not follow later changes to the {base}.",
                kind="warn",
            )
        changes = ", ".join(inheritance.changes(written))
        own = f"Its own: {changes}." if changes else "Nothing is changed yet."
        return base and note(f"It follows the {base} in all that you leave alone. {own}")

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

    def _ask_for_block(self) -> None:
        block = el("textarea", name="text", rows=16, required=True, autofocus=True)
        about = note("One or several, from a book or a fan page. You can correct each first.")
        self.dialog.ask(
            "Paste a stat block", "Read it", self._read_block, about, labelled("Stat block", block)
        )

    async def _read_block(self, fields: dict[str, str]) -> None:
        every = await asyncio.to_thread(read_stat_blocks, fields["text"])
        first, *others = map(self._pasted, every)
        for draft in reversed(others):
            drafts.keep(draft)
        self.draft, self.form.data = first, first.data
        self.changed()
        if others:
            tell(f'{len(every)} mecha were read. The rest wait under "Other unsaved work".')

    def _pasted(self, imported: ImportedMecha) -> Draft:
        name = hangar_writer.vacant_name(imported.name, imported.mecha)
        draft = self._draft(name, imported.mecha)
        draft.notes["remarks"] = list(imported.remarks())
        draft.notes["review"] = {"Guessed": imported.guesses, "Not read": imported.unread}
        return draft


def _implied(unit: Unit, data: Data) -> dict[Place, object]:
    """What the rules fill in: a part's role, and a missile's figures from the chart."""
    found: dict[Place, object] = {}
    for name, part in zip(data.get("parts", {}), unit.parts, strict=False):
        found["parts", name, "role"] = part.role
    weapons = {fold(weapon.name): weapon for weapon in unit.weapons}
    for at, row in enumerate(data.get("weapons", [])):
        if weapon := weapons.get(fold(row["name"])):
            damage = "only bursts" if row.get("bursts") else weapon.shot.damage.spell()
            found["weapons", at, "damage"], found["weapons", at, "range"] = damage, weapon.range
            found["weapons", at, "ammo"] = row.get("magazine", "unlimited")
    for name in data.get("modes", {}):
        found[("speed",)] = "by mode"
        found["modes", name, "mobility"] = data.get("mobility", "ground")
        found["modes", name, "speed"] = data.get("speed", 0)
    return found


def _portrait(scenario: Scenario) -> Node:
    """Its diagram, which shows what each part was taken for."""
    with Table.create(scenario) as table:
        unit = table.status(lines=0).units[0]
    assert isinstance(unit, UnitView)
    return diagram.draw(unit, lambda part: None)


@frame.page("/hangar", "Hangar")
async def hangar(open: str = "", draft: str = "") -> None:
    HangarPage(open, draft)
