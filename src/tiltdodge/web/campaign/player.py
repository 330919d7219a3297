"""Where a player's lasting link leads: to their sheet, or to the mission that they are on."""

import asyncio
from contextlib import suppress
from functools import partial

from nicegui import ui

from tiltdodge.errors import TiltdodgeError
from tiltdodge.mecha.campaign.views import CharacterView
from tiltdodge.web.campaign import pieces
from tiltdodge.web.campaign.sheet import SheetPage
from tiltdodge.web.kit.nodes import Child, el, leave_for
from tiltdodge.web.kit.widgets import button, card, chip, link, note
from tiltdodge.web.site import site

_FIRST_ENTRIES = 5
_WATCH_SECONDS = 1


class PlayerPage(SheetPage):
    """It goes to the fight by itself when a mission begins."""

    def __init__(self, mission: str) -> None:
        """`mission` is the id of the fight in which they now have a unit, if any."""
        super().__init__()
        self._mission, self._entries = mission, _FIRST_ENTRIES

    async def follow(self) -> None:
        mission = await mission_of(self.token)
        if mission != self._mission:
            self._mission = mission
            self.draw()
            if mission:
                await leave_for(f"/join/{self.token}")
        await super().follow()

    def whereabouts(self) -> Child:
        status, own, view, _ = self.look
        others = [
            chip(each.name, partial(self._show, each.id), bool(view and view.sheet.id == each.id))
            for each in own
        ]
        return el(
            ".buttons",
            el("p", el("b", status.name), " · ", pieces.day(status.date)),
            self._mission and link("To the fight", f"/join/{self.token}", "primary", "play_arrow"),
            len(others) > 1 and others,
        )

    def nobody(self) -> Child:
        return note("You have no character in this campaign now. Ask the GM for one.")

    def below(self, character: CharacterView) -> Child:
        status, journal = self.look.status, self.look.journal
        squad = [
            el("li", el("b", c.name), el("span", f"level {c.level}"), pieces.outcome(c.fate))
            for c in status.characters
        ]
        more = len(journal) > self._entries and button("Earlier", self._earlier, "quiet")
        return el(
            ".columns",
            card("Journal", pieces.journal(journal[: self._entries]), more),
            card("Squadron", el("ul.ledger", squad)),
        )

    async def _show(self, id: str) -> None:
        self.character = id
        await self.refresh()

    def _earlier(self) -> None:
        self._entries *= 4
        self.draw()


async def mission_of(token: str) -> str:
    """The id of the fight to which a player's link now leads, if any."""
    holder = site().tokens.holder(token)
    mission = await asyncio.to_thread(site().campaigns.mission_of, holder)
    return mission.id if mission else ""


def return_after(mission: str, token: str) -> None:
    """Take a fight's screen onward once that mission is debriefed or called off."""

    async def watch() -> None:
        # The screen itself says what is wrong with the link or the file.
        with suppress(TiltdodgeError):
            if await mission_of(token) != mission:
                await leave_for(f"/join/{token}")

    ui.timer(_WATCH_SECONDS, watch)
