"""One viewer's fight screen, kept in step with the saved fight."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from urllib.parse import quote

from nicegui import ui

from tiltdodge.errors import BusyError, SaveError, TiltdodgeError
from tiltdodge.files import reference
from tiltdodge.names import fold
from tiltdodge.table.referee import PieceView
from tiltdodge.table.rulebooks import rulebook_of
from tiltdodge.web.campaign import links
from tiltdodge.web.fight import invitations, log, mission
from tiltdodge.web.fight.board import board_for
from tiltdodge.web.fight.command_bar import CommandBar
from tiltdodge.web.fight.dice import OwnDice
from tiltdodge.web.fight.forecast import Forecast
from tiltdodge.web.fight.orders import Orders
from tiltdodge.web.fight.posts import Posts
from tiltdodge.web.fight.streak import Streak
from tiltdodge.web.kit import frame, rulebook
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.nodes import SEEN, Child, Panel, el, reason, tell
from tiltdodge.web.kit.widgets import button, card, icon, tag, tool, tool_link
from tiltdodge.web.seat import Look, Seat
from tiltdodge.web.site import site

T = TypeVar("T")

LINES = 40
# Watching the file, and not this process, also shows what the command line does.
_WATCH_SECONDS = 0.1
# Whoever made a change is waiting for it, so their page is drawn before all the others.
_GIVE_WAY_SECONDS = 0.08
_PATIENCE_SECONDS = 3
_RETRY_SECONDS = 1
_OPENING_SECONDS = 20
_BUSY = "The fight's file is busy."


class FightScreen:
    """The table may have to wait for the file or for a bot, so it is only called in threads."""

    def __init__(self, seat: Seat, look: Look, name: str) -> None:
        self.seat, self.look, self.name = seat, look, name
        self.dialog, self.dice = Dialog(), OwnDice(self)
        self._posts = Posts(self)
        self._lines = LINES
        self._busy = asyncio.Lock()
        self._streak = Streak()
        role = "gm" if seat.viewer.gm else "player" if seat.plays else "shared"
        with ui.element().classes(f"fight {role} {look.status.game}"):
            self._bar = Panel()
            self.side = Panel().classes("side")
            with ui.element().classes("middle"):
                with ui.element().classes("stage").props("tabindex=0"):
                    self._trouble, self._onward, above_board = Panel(), Panel(), Panel()
                    self.board = board_for(look.status.game)(self)
                    self.orders = Orders(self, above_board, self.board, self.dice)
                self._command = CommandBar(self) if seat.plays else None
            with ui.element().classes("log"):
                self._mission = Panel()
                self._forecast = Forecast(self) if seat.viewer.gm else None
                self._log = Panel()
        self._timer: ui.timer

    @classmethod
    async def open(cls, token: str, name: str | None = None) -> None:
        def sit_down() -> tuple[Seat, Look]:
            # The log cites it, and the first click should not wait while it is read.
            reference.entries()
            seat = site().seat(token, name)
            seat.campaign = links.campaign_of(seat, token)
            return seat, seat.look(LINES)

        try:
            seat, look = await asyncio.wait_for(asyncio.to_thread(sit_down), _OPENING_SECONDS)
        except TimeoutError:
            raise BusyError(_BUSY) from None
        screen = cls(seat, look, name or "")
        ui.page_title(f"{screen.look.status.title} · tiltdodge")
        screen.orders.take(screen.look)
        await screen.redraw()
        # A timer waits for the browser, so one made sooner would have the page sent undrawn.
        screen._timer = ui.timer(_WATCH_SECONDS, screen._watch)

    async def give(self, text: str, seen: str | None = None) -> None:
        async with self._busy:
            seen = seen or SEEN.get()
            meant = self._streak.meant(seen, text, self.look.status)
            outcome = await asyncio.to_thread(self.seat.do, text, self.dice.faces(), seen=meant)
            self.dice.spend()
            if outcome.left_over:
                tell(f"Dice left over, and not used: {', '.join(map(str, outcome.left_over))}")
            await self._refresh()
            self._streak.extend(seen, meant, text, self.look.status.seen)
            # One action may give several lines.
            SEEN.set(self.look.status.seen)

    async def undo(self, past_bots: bool = False) -> None:
        text = await self.change(lambda: self.seat.table_for_gm.undo(SEEN.get(), past_bots))
        tell(f"Took back: {text.splitlines()[0] if text else 'the last step'}")

    async def redo(self) -> None:
        await self.change(lambda: self.seat.table_for_gm.redo(SEEN.get()))

    async def change(self, work: Callable[[], T]) -> T:
        async with self._busy:
            result = await asyncio.to_thread(work)
            await self._refresh()
            return result

    def faces_field(self) -> Child:
        return self.dice.field()

    async def aim(self, target: str) -> None:
        await self.orders.aim(target)

    def commands(self, piece: PieceView) -> bool:
        viewer = self.seat.viewer
        return viewer.gm or (piece.player is not None and fold(piece.player) == viewer.player)

    async def refresh(self) -> None:
        async with self._busy:
            await self._refresh()

    async def redraw(self) -> None:
        await self.orders.prepare()
        self.draw()

    def draw(self) -> None:
        self.board.show(self.look)
        self.orders.draw(self.look)
        self._onward.show(self.look.status.over and links.onward(self.seat))
        self._bar.show(frame.bar(self._title(), self._tools(), home=self.seat.viewer.gm))
        self._mission.show(mission.draw(self))
        if self._command is not None:
            self._command.draw()
        if self._forecast is not None:
            self._forecast.draw()
        lines = self.look.status.log
        earlier = len(lines) == self._lines and button("Earlier", self._earlier, "small.quiet")
        scroll = el(
            ".lines", el("", earlier, log.entries(lines, self._explain)), tabindex=0, role="log"
        )
        self._log.show(card("Log", scroll))

    async def _refresh(self) -> None:
        look = await asyncio.to_thread(self.seat.look, self._lines)
        if look.status.game != self.look.status.game:
            self._timer.cancel()
            self._bar.client.run_javascript("location.reload()")
            return
        self.look = look
        self.orders.take(self.look)
        await self.redraw()

    async def _watch(self) -> None:
        """A file that is locked, or is being copied over, is waited for."""
        try:
            await self._follow()
        except SaveError as error:
            self._warn(reason(error))
            await asyncio.sleep(_RETRY_SECONDS)
        except TiltdodgeError as error:
            self._timer.cancel()
            self.dialog.close()
            frame.turn_away(error)
        else:
            self._trouble.show()

    async def _follow(self) -> None:
        look = self.look
        warning = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._warn, _BUSY)
        try:
            if await asyncio.to_thread(self.seat.is_behind, look):
                await asyncio.sleep(_GIVE_WAY_SECONDS)
                if self.look is look and not self._busy.locked():
                    await self.refresh()
        finally:
            warning.cancel()

    def _warn(self, text: str) -> None:
        self._trouble.show(el(".banner.alarm", text, " This page keeps trying.", role="alert"))

    def _title(self) -> Child:
        status, viewer = self.look.status, self.seat.viewer
        own = (unit.player for unit in status.units if not viewer.gm and self.commands(unit))
        name = next(own, viewer.player)
        return el(
            ".title",
            el("h1", status.title),
            el("span.moment", status.moment),
            el(
                "button.tag",
                status.rules,
                on=self._explain,
                type="button",
                title="The rules in force",
            ),
            status.predictable and tag("predictable dice", "warn"),
            name and tag([icon("person"), name]),
            data_revision=status.revision,
            data_seen=status.seen,
        )

    def _tools(self) -> Child:
        if not self.seat.viewer.gm:
            return el(
                ".tools",
                links.back(self.seat),
                self.board.tools(),
                self.seat.plays and self.dice.switch(),
            )
        return el(
            ".tools",
            links.back(self.seat),
            tool("Undo", "undo", self.undo, "U"),
            tool("Redo", "redo", self.redo, "Y"),
            self.dice.switch(),
            self.board.tools(),
            button("Post", self._posts.open, "quiet", "forum"),
            button("Invite", self._invite, "quiet", "qr_code_2"),
            tool_link("Download", "download", f"/download/{quote(self.name)}"),
        )

    async def _explain(self, rule: str = "") -> None:
        book = await asyncio.to_thread(rulebook_of, str(self.seat.path))
        part = reference.explain(rule, book) if rule else reference.in_force(book)
        self.dialog.show(rule or "The rules in force", rulebook.text(part), wide=True)

    def _invite(self) -> None:
        invitations.show(self)

    async def _earlier(self) -> None:
        self._lines *= 3
        await self.refresh()
