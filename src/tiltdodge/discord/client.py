"""The connection to Discord: how a request is served, and how the channel is kept up to date."""

from __future__ import annotations

import asyncio
import io
import logging
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands
from discord.ext import tasks

from tiltdodge.discord import replies
from tiltdodge.discord.host import Host
from tiltdodge.discord.replies import PRIVATELY, Announcement, Button, Reply
from tiltdodge.discord.seats import Seats
from tiltdodge.errors import IllegalOrderError, SaveError, StaleAnswerError, TiltdodgeError
from tiltdodge.mecha.table import postmaster
from tiltdodge.render.markups import Block
from tiltdodge.table.bulletin import mark_posted
from tiltdodge.table.sight import PUBLIC, Viewer
from tiltdodge.table.table import Table

T = TypeVar("T")
_log = logging.getLogger(__name__)
_LONGEST_LABEL = 80
_WATCH_SECONDS = 5
_STALE = "That button is stale: its question is no longer asked."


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
        self._written: dict[int, int] = {}
        """When each channel's fight had last been saved, as of the last look at it."""

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self._watch.start()

    async def close(self) -> None:
        self._watch.cancel()
        await super().close()

    async def consult(self, interaction: Interaction, work: Callable[[Request], T]) -> T:
        """Run `work` on the channel's fight, off the event loop."""

        def run(table: Table, seats: Seats) -> T:
            viewer = seats.viewer(interaction.user.id)
            return work(Request(table, seats, viewer, table.last_step()))

        return await self._at(interaction.channel_id or 0, run)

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
        if not await self._publish(channel.id, told, interaction.app_permissions.attach_files):
            advice = "That is saved, but I could not post here. Check my permissions, then /post."
            return reply._replace(texts=[advice, *reply.texts])
        public = any(button.answer != PRIVATELY for button in told.reply.buttons)
        kept = [button for button in reply.buttons if button.reads or not public]
        return reply._replace(buttons=kept)

    @tasks.loop(seconds=_WATCH_SECONDS)
    async def _watch(self) -> None:
        await self.wait_until_ready()
        await self.catch_up()

    async def catch_up(self) -> None:
        """Tell each channel of what was done at the web table or the command line."""
        try:
            everyone = await asyncio.to_thread(self.host.register.in_channels)
        except SaveError as error:
            _log.warning("%s", error)
            return
        for seats in everyone:
            # One fight that is locked or gone must not stop the news of the others.
            with suppress(TiltdodgeError, OSError):
                async with self._turns[seats.channel or 0]:
                    await self._catch_up(seats.channel or 0, self.host.folder / seats.file)

    async def _catch_up(self, channel: int, file: Path) -> None:
        written = file.stat().st_mtime_ns
        if self._written.get(channel) == written:
            return
        told = await self._at(channel, partial(replies.announcement, with_status=False))
        self._written[channel] = written
        if told.has_news or told.waiting != self._last_waiting.get(channel, told.waiting):
            place = self.get_channel(channel)
            ours = isinstance(place, discord.abc.GuildChannel | discord.Thread) and place
            await self._publish(
                channel, told, bool(ours and ours.permissions_for(ours.guild.me).attach_files)
            )

    async def _publish(self, channel: int, told: Announcement, with_picture: bool) -> bool:
        reply = told.reply if with_picture else told.reply._replace(picture=None)
        try:
            await _send(self.get_partial_messageable(channel).send, reply)
        except discord.HTTPException as error:
            _log.warning("Could not post in channel %s: %s", channel, error)
            return False
        self._last_waiting[channel] = told.waiting
        await self._at(channel, lambda table, _: mark_posted(table, told.bulletin))
        return True

    async def _at(self, channel: int, work: Callable[[Table, Seats], T]) -> T:
        def run() -> T:
            with self.host.sitting(channel) as (table, seats):
                return work(table, seats)

        return await asyncio.to_thread(run)


Interaction = discord.Interaction[Bot]


class AnswerButton(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]],
    template=r"tiltdodge:(\w+):([0-9]+):(-?[0-9]+)(?::(\w+))?(:line)?",
):
    """All that it needs is in its id, so it outlives a restart."""

    def __init__(self, button: Button) -> None:
        custom_id = f"tiltdodge:{button.tag}:{button.question}:{button.answer}"
        custom_id += f":{button.about}" * bool(button.about) + ":line" * button.reads
        super().__init__(
            discord.ui.Button(label=button.label[:_LONGEST_LABEL], custom_id=custom_id)
        )
        self.button = button

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: object, match: re.Match[str]
    ) -> AnswerButton:
        return cls(
            Button(match[1], int(match[2]), int(match[3]), "Answer", match[4] or "", bool(match[5]))
        )

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        work = self._read if self.button.reads else self._press
        changes = self.button.reads or self.button.answer != PRIVATELY
        await interaction.client.serve(interaction, work, changes)

    def _press(self, at: Request) -> Reply:
        tag, question, answer, _, about, _ = self.button
        with at.table.session() as present:
            options = [option.text for option in at.table.options(at.viewer)]
            if tag != at.seats.tag or present.question is None or present.question.id != question:
                raise StaleAnswerError(_STALE)
            if not options:
                raise IllegalOrderError("Only the unit's player or the GM can answer that.")
            text = options[answer] if 0 <= answer < len(options) else ""
            # It was put either to the channel or to this viewer.
            own, public = at.table.status(at.viewer, 0), at.table.status(PUBLIC, 0)
            asked = [view.waiting.text for view in (own, public) if view.waiting]
            if about not in [replies.digest(each, text) for each in asked]:
                raise StaleAnswerError(_STALE)
        if text:
            at.table.do(text, at.viewer, question=question, seen=own.seen)
        return at.done()

    def _read(self, at: Request) -> Reply:
        at.needs_gm("say how a line is read")
        tag, id, answer, _, about, _ = self.button
        for doubt in postmaster.doubts(at.table):
            text = doubt.readings[answer] if 0 <= answer < len(doubt.readings) else ""
            if (tag, id, about) == (at.seats.tag, doubt.id, replies.digest(doubt.line, text)):
                receipt = postmaster.settle(at.table, id, text, doubt.line)
                return replies.doubts(at.table, at.seats, *receipt.lines())
        raise StaleAnswerError(_STALE)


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
