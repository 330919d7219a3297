"""One character's page: as the GM has it. A player's is built on it."""

from functools import partial
from typing import NamedTuple

from nicegui import ui

from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.records import Entry
from tiltdodge.mecha.campaign.views import CampaignStatus, CharacterView, SheetView
from tiltdodge.mecha.table.aftermath import FATES
from tiltdodge.names import fold
from tiltdodge.web.campaign import levels, record
from tiltdodge.web.campaign.page import CampaignPage, address
from tiltdodge.web.campaign.sheet_form import SheetForm
from tiltdodge.web.kit.nodes import Child, el, leave_for
from tiltdodge.web.kit.numbers import number_or_text
from tiltdodge.web.kit.widgets import (
    button,
    card,
    labelled,
    link,
    note,
    save_bar,
    select,
    tool,
)


class Look(NamedTuple):
    status: CampaignStatus
    own: list[CharacterView]
    sheet: SheetView | None
    journal: list[Entry]


class SheetPage(CampaignPage[Look]):
    def __init__(self, name: str = "", character: str = "", editing: bool = False) -> None:
        super().__init__(name)
        self.character, self._editing = character, editing
        self._form: SheetForm | None = None
        ui.add_head_html('<script src="/static/editor.js"></script>')
        ui.add_head_html('<script src="/static/sheet.js"></script>')

    def read(self, campaign: Campaign) -> Look:
        status, viewer = campaign.status(self.viewer), self.viewer
        if viewer.gm:
            own = [each for each in status.characters if each.id == self.character]
        else:
            own = [each for each in status.characters if fold(each.player) == viewer.player]
        if not own:
            return Look(status, own, None, [])
        shown = min(own, key=lambda each: (each.id != self.character, each.fate == "dead"))
        journal = [] if viewer.gm else campaign.journal()[::-1]
        return Look(status, own, campaign.sheet(shown.id, viewer), journal)

    def take(self, look: Look) -> None:
        self.look = look
        if look.sheet is None:
            return
        ui.page_title(f"{look.sheet.sheet.name} · tiltdodge")
        if self._form and self._form.id == look.sheet.sheet.id:
            self._form.take(look.sheet)
        else:
            self._form = SheetForm(look.sheet, self._save)

    def page(self) -> Child:
        status, own, view, _ = self.look
        if view is None or self._form is None:
            return [el("h1", "No character"), self.nobody()]
        character = next(each for each in own if each.id == view.sheet.id)
        machine = next((each for each in status.machines if each.name == view.machine), None)
        sheet, form = record.draw(view, character, machine), self._form.form
        fault = f"Not saved. {form.told(form.fault)}" if form.fault else ""
        editor = [
            el("h1", view.sheet.name),
            self._form.draw(self.viewer.gm, record.totals(view, self._state)),
            save_bar(
                fault,
                not fault and el("p.small", "Each change is saved at once."),
                button("Done", self._stop_editing, "primary", "check"),
            ),
        ]
        return [
            self._tools(character, view),
            self._to_check(view),
            self._editing and editor,
            el(".for-print" * self._editing + ".paper", sheet),
            not self._editing and self.below(character),
        ]

    def whereabouts(self) -> Child:
        return link(self.look.status.name, address(self.name), "quiet", "arrow_back")

    def nobody(self) -> Child:
        return [note("They are no longer in the campaign."), el("", self.whereabouts())]

    def below(self, character: CharacterView) -> Child:
        machines = {each.id: each.name for each in self.look.status.machines}
        own = next((id for id, name in machines.items() if name == character.machine), "")
        fate = select(
            FATES, character.fate, on=partial(self.change, Campaign.set_fate, character.id)
        )
        seat = partial(self.change, Campaign.assign, character.id)
        return card(
            "The GM's word",
            el(
                ".fields",
                labelled("Fate", fate),
                labelled("Machine", select({"": "none"} | machines, own, on=seat), "double"),
                button("Heal", partial(self.change, Campaign.set_fate, character.id, "fit")),
                button("Remove", partial(self._remove, character.id), glyph="delete"),
            ),
        )

    def _tools(self, character: CharacterView, view: SheetView) -> Child:
        earned = character.level_earned
        promote = partial(levels.ask, self, character.id, character.name)
        return el(
            ".heading",
            self.whereabouts(),
            el(
                ".buttons",
                self.viewer.gm and self.undo_and_redo(),
                tool("Print", "print", None, data_print=True),
                (earned or self.viewer.gm)
                and button("Level up", promote, "primary" * earned, "military_tech"),
                not self._editing and button("Edit", self._edit, glyph="edit"),
            ),
            data_seen=self.look.status.seen if self.viewer.gm else view.seen,
        )

    def _to_check(self, view: SheetView) -> Child:
        lists = [
            el(".review", el("h3", title), el("ul", (el("li", line) for line in lines)))
            for title, lines in view.to_check.items()
        ]
        done = button("Checked", partial(self._checked, view.sheet.id), "small", "check")
        return lists and card("Check against the original", lists, tools=done)

    async def _checked(self, id: str) -> None:
        await self.ask(Campaign.mark_checked, id, self.viewer)
        await self.refresh()

    async def _save(self) -> None:
        async with self._reading:
            if form := self._form:
                try:
                    await self.ask(partial(form.send, changes=form.unsaved(), by=self.viewer))
                finally:
                    self._stamp = ""
        await self.refresh()

    async def _state(self, stat: str, on_foot: bool, text: str) -> None:
        assert self._form is not None
        value = number_or_text(text.strip(), {"%": 1}) if text.strip() else None
        await self.ask(Campaign.state_total, self._form.id, stat, value, on_foot, self.viewer)
        await self.refresh()

    def _edit(self) -> None:
        self._editing = True
        self.draw()

    async def _stop_editing(self) -> None:
        await self._save()
        self._editing = bool(self._form and self._form.form.fault)
        self.draw()

    async def _remove(self, id: str) -> None:
        await self.change(Campaign.remove_character, id)
        await leave_for(address(self.name))
