"""The connection to Discord: how a request is served, and how the channel is kept up to date."""

from __future__ import annotations

import asyncio
import io
import logging
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from tiltdodge.discord import replies
from tiltdodge.discord.host import Host
from tiltdodge.discord.replies import PRIVATELY, Button, Reply
from tiltdodge.discord.seats import Seats
from tiltdodge.errors import IllegalOrderError, SaveError, StaleAnswerError, TiltdodgeError
from tiltdodge.render.markups import Block
from tiltdodge.table.bulletin import mark_posted
from tiltdodge.table.sight import Viewer
from tiltdodge.table.table import Table

T = TypeVar("T")
_log = logging.getLogger(__name__)
_LONGEST_LABEL = 80


class Request(NamedTuple):
    """One user at the fight of one channel."""

    table: Table
    seats: Seats
    viewer: Viewer
    mark: int
    """The last step before the request."""

    def done(self, *said: str) -> Reply:
        return replies.private(self.table, self.seats, self.viewer, said, self.mark)

    def needs_gm(self, what: str) -> None:
        if not self.viewer.gm:
            raise IllegalOrderError(f"Only the GM can {what}.")

    def needs_seat(self) -> None:
        if not (self.viewer.gm or self.viewer.player):
            raise IllegalOrderError("You have no unit in this fight. Take one with /join.")


class Bot(discord.Client):
    def __init__(self, folder: Path, commands: list[Any]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.host = Host(folder)
        self.tree = app_commands.CommandTree(self)
        for command in commands:
            self.tree.add_command(command)
        self.add_dynamic_items(AnswerButton)
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._last_waiting: dict[int, Block] = {}

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def consult(self, interaction: Interaction, work: Callable[[Request], T]) -> T:
        """Run `work` on the channel's fight, off the event loop."""

        def run() -> T:
            with self.host.sitting(interaction.channel_id or 0) as (table, seats):
                viewer = seats.viewer(interaction.user.id)
                return work(Request(table, seats, viewer, table.last_step()))

        return await asyncio.to_thread(run)

    async def serve(
        self,
        interaction: Interaction,
        work: Callable[[Request], Reply],
        announce: bool = True,
        with_status: bool = False,
    ) -> None:
        async def respond() -> Reply:
            reply = await self.consult(interaction, work)
            return await self.announce(interaction, reply, with_status) if announce else reply

        await self.in_private(interaction, respond)

    async def in_private(
        self, interaction: Interaction, respond: Callable[[], Awaitable[Reply]]
    ) -> None:
        """Every reply and every refusal is for its asker's eyes alone."""
        # Discord allows three seconds for the first response.
        await interaction.response.defer(ephemeral=True, thinking=True)
        send = partial(interaction.followup.send, ephemeral=True)
        try:
            async with self._turns[interaction.channel_id or 0]:
                reply = await respond()
        except TiltdodgeError as error:
            reply = self.refusal(error)
        except Exception:
            await send("Something went wrong. The bot's log has the details.")
            raise
        await _send(send, reply)

    def refusal(self, error: TiltdodgeError) -> Reply:
        """A file's error names paths and other fights on the host, so it goes only to the log."""
        if not isinstance(error, SaveError) or str(self.host.folder) not in str(error):
            return replies.say(str(error))
        _log.warning("%s", error)
        return replies.say("The fight's file cannot be used just now. The bot's log says why.")

    async def announce(self, interaction: Interaction, reply: Reply, with_status: bool) -> Reply:
        """Tell the channel what is new, from here or from the web table. Returns the reply."""
        channel = interaction.channel
        assert isinstance(channel, discord.abc.Messageable)
        told = await self.consult(
            interaction, lambda at: replies.announcement(at.table, at.seats, with_status)
        )
        if not (with_status or told.has_news or told.waiting != self._last_waiting.get(channel.id)):
            return reply
        allowed = told.reply.picture if interaction.app_permissions.attach_files else None
        try:
            await _send(channel.send, told.reply._replace(picture=allowed))
        except discord.HTTPException as error:
            _log.warning("Could not post in channel %s: %s", channel.id, error)
            advice = "That is saved, but I could not post here. Check my permissions, then /post."
            return reply._replace(texts=[advice, *reply.texts])
        self._last_waiting[channel.id] = told.waiting
        await self.consult(interaction, lambda at: mark_posted(at.table, told.bulletin))
        public = any(button.answer != PRIVATELY for button in told.reply.buttons)
        return reply._replace(buttons=()) if public else reply


Interaction = discord.Interaction[Bot]


class AnswerButton(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"tiltdodge:(\w+):([0-9]+):(-?[0-9]+)",
):
    """All that it needs is in its id, so it outlives a restart."""

    def __init__(self, button: Button) -> None:
        custom_id = f"tiltdodge:{button.tag}:{button.question}:{button.answer}"
        super().__init__(
            discord.ui.Button(label=button.label[:_LONGEST_LABEL], custom_id=custom_id)
        )
        self.button = button

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: object, match: re.Match[str]
    ) -> AnswerButton:
        return cls(Button(match[1], int(match[2]), int(match[3]), "Answer"))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        await interaction.client.serve(interaction, self._press, self.button.answer != PRIVATELY)

    def _press(self, at: Request) -> Reply:
        tag, question, answer, _ = self.button
        with at.table.session() as present:
            if tag != at.seats.tag or present.question is None or present.question.id != question:
                raise StaleAnswerError("That button is stale: its question is no longer asked.")
            options = at.table.options(at.viewer)
        if not options:
            raise IllegalOrderError("Only the unit's player or the GM can answer that.")
        if 0 <= answer < len(options):
            at.table.do(options[answer].text, at.viewer, question=question)
        return at.done()


async def _send(send: Callable[..., Awaitable[object]], reply: Reply) -> None:
    *others, last = reply.texts
    for text in others:
        await send(text)
    view = discord.ui.View(timeout=None)
    for button in reply.buttons:
        view.add_item(AnswerButton(button))
    users = [discord.Object(id) for id in reply.pings]
    pings = discord.AllowedMentions(everyone=False, roles=False, users=users)
    more: dict[str, object] = {"view": view} if reply.buttons else {}
    if reply.picture is not None:
        more["file"] = discord.File(io.BytesIO(reply.picture), "map.png", description="The map")
    await send(last, allowed_mentions=pings, **more)
