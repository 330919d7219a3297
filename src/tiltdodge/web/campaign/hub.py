"""The campaign's page: the GM's home between games."""

import zlib
from functools import partial
from typing import NamedTuple

from nicegui import ui

from tiltdodge.core.english import counted
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.history import Change
from tiltdodge.mecha.campaign.records import Entry
from tiltdodge.mecha.campaign.views import CampaignStatus, CharacterView
from tiltdodge.web.campaign import enlisting, invitations, levels, missions, pieces, settings
from tiltdodge.web.campaign.page import CampaignPage, address
from tiltdodge.web.campaign.workshop import Workshop
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, labelled, link, note, tag, tool, tool_link

_FIRST = 8


class Look(NamedTuple):
    status: CampaignStatus
    going: list[missions.UnderWay]
    cautions: list[str]
    journal: list[Entry]
    changes: list[Change]
    portraits: dict[str, int]
    """A checksum of each, which tells a browser when to fetch it again."""


class Hub(CampaignPage[Look]):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._missions, self._workshop = missions.Missions(self), Workshop(self)
        self._most = {"journal": _FIRST, "changes": _FIRST}

    def read(self, campaign: Campaign) -> Look:
        status = campaign.status()
        return Look(
            status,
            missions.under_way(campaign),
            missions.cautions(campaign, status),
            campaign.journal()[::-1],
            campaign.changes(self._most["changes"] + 1),
            {id: zlib.crc32(text.encode()) for id, text in campaign.portraits().items()},
        )

    def page(self) -> Child:
        look, status = self.look, self.look.status
        ui.page_title(f"{status.name} · tiltdodge")
        flown = sum(bool(entry.result) for entry in look.journal)
        heading = frame.heading(
            status.name,
            f"{status.rules} rules · {counted(flown, 'mission')} flown",
            self.undo_and_redo(),
            tool_link("Download", "download", address(self.name, "download")),
            button("Settings", partial(settings.ask, self), glyph="tune"),
            button("Invite", partial(invitations.show, self), glyph="qr_code_2"),
        )
        heading.attributes["data-seen"] = status.seen
        roster = el(".cards", map(self._character, status.characters))
        journal = pieces.journal(look.journal[: self._most["journal"]], self._reword)
        write = button("Write", self._ask_for_entry, "small", "edit")
        changes = el("ol.ledger.changes", map(self._change, look.changes[: self._most["changes"]]))
        return [
            heading,
            self._missions.draw(status, look.going, look.cautions),
            card("Roster", roster, tools=enlisting.buttons(self), kind="open"),
            self._workshop.machines(),
            el(
                ".columns",
                card(
                    "Journal",
                    journal if look.journal else note("Each debriefing is entered here."),
                    self._earlier("journal", len(look.journal)),
                    tools=write,
                ),
                el(
                    ".stack.loose",
                    self._workshop.downtime(),
                    card("Changes", changes, self._earlier("changes", len(look.changes))),
                ),
            ),
        ]

    def _character(self, character: CharacterView) -> Node:
        id, name = character.id, character.name
        version = self.look.portraits[id]
        portrait = f"{address(self.name, 'portrait', id)}?{version}" if version else ""
        about = [character.callsign and f"“{character.callsign}”", character.player]
        promote = partial(levels.ask, self, id, name)
        return el(
            f"article.entry.pilot.{character.fate}",
            el(
                "header",
                pieces.face(name, portrait),
                el("", el("h3", name), el("p.small", " · ".join(filter(None, about)))),
            ),
            el(
                ".tags",
                pieces.outcome(character.fate),
                tag(character.machine or "no machine"),
                character.kills > 0 and tag(counted(character.kills, "kill")),
            ),
            pieces.experience(character),
            el(
                ".buttons",
                link("Sheet", address(self.name, "sheet", id), "small", "badge"),
                character.level_earned and button("Level up", promote, "small.primary"),
            ),
            aria_label=name,
        )

    def _change(self, change: Change) -> Node:
        details = change.details[:_FIRST] + ["…"] * (len(change.details) > _FIRST)
        undo = tool(f"Undo: {change.text}", "undo", partial(self.undo, change.id))
        by: Child = change.by != "GM" and [tag(change.by, "lit"), " "]
        return el("li", el("", by, change.text, map(note, details)), change.can_undo and undo)

    def _earlier(self, what: str, count: int) -> Child:
        more = partial(self._show_more, what)
        return count > self._most[what] and button("Earlier", more, "small.quiet")

    async def _show_more(self, what: str) -> None:
        self._most[what] *= 4
        await self.refresh()

    def _reword(self, entry: Entry) -> Child:
        return tool(f"Reword {entry.title}", "edit", partial(self._ask_for_entry, entry.id))

    def _ask_for_entry(self, id: str = "") -> None:
        title, text = next(((e.title, e.text) for e in self.look.journal if e.id == id), ("", ""))
        self.dialog.ask(
            "The journal",
            "Save",
            partial(self._write, id),
            labelled(
                "Title", el("input", name="title", value=title, required=True, autofocus=True)
            ),
            labelled("Text", el("textarea", name="text", value=text, rows=10)),
            note("The players can read it."),
        )

    async def _write(self, id: str, fields: dict[str, str]) -> None:
        await self.change(Campaign.write, fields["title"], fields["text"], id)
