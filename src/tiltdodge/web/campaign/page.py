"""What every page of a campaign does: it follows the file, and sends changes to it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from nicegui import ui

from tiltdodge.errors import SaveError, TiltdodgeError
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.nodes import SEEN, Child, Panel, el, reason, tell
from tiltdodge.web.kit.widgets import tool
from tiltdodge.web.site import site

Look = TypeVar("Look")
T = TypeVar("T")

_WATCH_SECONDS = 0.3


def address(name: str, *more: str) -> str:
    return "/".join(["/campaign", *(quote(part, safe="") for part in (name, *more))])


class CampaignPage(ABC, Generic[Look]):
    """The file may be busy, so it is only touched in threads."""

    look: Look

    def __init__(self, name: str = "") -> None:
        """Without a `name`, it is the campaign that a player's link is for."""
        self.name = name
        self.token = site().token_in(ui.context.client.request)
        self.viewer = site().tokens.holder(self.token).viewer
        self.id = self._stamp = ""
        self._reading, self._asking = asyncio.Lock(), asyncio.Lock()
        if self.viewer.gm:
            frame.menu("/")
        else:
            Panel(frame.bar())
        self.dialog, self._trouble, self._panel = Dialog(), Panel(), Panel()

    @abstractmethod
    def read(self, campaign: Campaign) -> Look:
        """In a thread, and in one transaction."""

    @abstractmethod
    def page(self) -> Child: ...

    @property
    def path(self) -> Path:
        """Checks the token each time, so that revoking it also stops a page that is open."""
        holder, campaigns = site().tokens.holder(self.token), site().campaigns
        return campaigns.path(self.name) if self.viewer.gm else campaigns.admit(holder)

    @property
    def campaign(self) -> Campaign:
        campaign = site().campaigns.opened(self.path)
        self.id = self.id or campaign.id
        if campaign.id != self.id:
            raise SaveError("Another campaign has taken this one's place. Load the page again.")
        return campaign

    async def open(self) -> None:
        await self.refresh()
        self._timer = ui.timer(_WATCH_SECONDS, self._watch)

    async def refresh(self) -> None:
        def look() -> tuple[str, Look]:
            campaign = self.campaign
            with campaign.session():
                return self._version(campaign), self.read(campaign)

        async with self._reading:
            self._stamp, found = await asyncio.to_thread(look)
            self.take(found)
            self.draw()

    def take(self, look: Look) -> None:
        self.look = look

    def draw(self) -> None:
        self._panel.show(el(".page.campaign", self.page()))

    async def ask(self, method: Callable[..., T], *arguments: Any, **named: Any) -> T:
        """Call a method of the campaign, after this page's earlier calls."""
        async with self._asking:
            return await asyncio.to_thread(lambda: method(self.campaign, *arguments, **named))

    async def change(self, method: Callable[..., T], *arguments: Any, **named: Any) -> T:
        """As `ask`, but refused if the campaign is no longer as its sender saw it."""
        try:
            return await self.ask(method, *arguments, seen=SEEN.get(), **named)
        finally:
            await self.refresh()

    def undo_and_redo(self) -> Child:
        return [tool("Undo", "undo", self.undo, "U"), tool("Redo", "redo", self._redo, "Y")]

    async def undo(self, change: int | None = None) -> None:
        tell(f"Took back: {await self.change(Campaign.undo, change)}")

    async def follow(self) -> None:
        if await asyncio.to_thread(lambda: self._version(self.campaign)) != self._stamp:
            await self.refresh()

    def _version(self, campaign: Campaign) -> str:
        """The GM's pages also show how the missions under way stand."""
        missions = campaign.deployments() if self.viewer.gm else []
        paths = filter(None, map(site().campaigns.fight_of, missions))
        return " ".join([campaign.stamp, *(site().fights.table(path).stamp for path in paths)])

    async def _redo(self) -> None:
        await self.change(Campaign.redo)

    async def _watch(self) -> None:
        try:
            await self.follow()
        except SaveError as error:
            self._trouble.show(el(".banner.alarm", reason(error), role="alert"))
        except TiltdodgeError as error:
            self._timer.cancel()
            self.dialog.close()
            frame.turn_away(error)
        else:
            self._trouble.show()
