"""The slash commands."""

import asyncio
from functools import partial
from pathlib import Path
from typing import Any

import discord
from discord.app_commands import autocomplete, command, default_permissions, describe, guild_only

from tiltdodge.discord import completions, replies
from tiltdodge.discord.client import Bot, Interaction, Request
from tiltdodge.discord.replies import Reply
from tiltdodge.errors import StaleAnswerError, TiltdodgeError
from tiltdodge.mecha.table import posted, postmaster
from tiltdodge.names import fold
from tiltdodge.table import audit, pasting

_LONGEST_FORM = 4_000
_FORM = "tiltdodge orders:"


@command(description="Start a fight here, with you as its GM.")
@describe(
    scenario="A scenario, or a saved fight to go on with.",
    rules="Other rules than the scenario's.",
    side="The side that players may join.",
    code="For a saved fight that is not yet yours: the code from `tiltdodge handover`.",
)
@autocomplete(scenario=completions.sources, rules=completions.rule_sets)
@default_permissions(manage_messages=True)
async def start(
    interaction: Interaction, scenario: str, rules: str = "", side: str = "", code: str = ""
) -> None:
    bot, channel, user = interaction.client, interaction.channel_id or 0, interaction.user.id

    async def respond() -> Reply:
        seats = await asyncio.to_thread(bot.host.start, channel, user, scenario, rules, side, code)
        said = f"You are the GM of {seats.file}. Players take their units with /join."
        return await bot.announce(
            interaction, await bot.consult(interaction, lambda at: at.done(said)), True
        )

    await bot.in_private(interaction, respond)


@command(description="Free this channel. The fight stays saved, and /start can resume it.")
async def end(interaction: Interaction) -> None:
    bot, channel, user = interaction.client, interaction.channel_id or 0, interaction.user.id

    async def respond() -> Reply:
        moderator = interaction.permissions.manage_messages
        file = await asyncio.to_thread(bot.host.end, channel, user, moderator)
        return replies.say(f"This channel is free. The fight is kept as {file}.")

    await bot.in_private(interaction, respond)


@command(description="Take a unit.")
@describe(unit="The unit to play.", member="For the GM: the person who will play it.")
@autocomplete(unit=completions.free_units)
async def join(interaction: Interaction, unit: str, member: discord.Member | None = None) -> None:
    host, by, user = interaction.client.host, interaction.user, member or interaction.user

    def work(at: Request) -> Reply:
        name = host.join(at.table, at.seats, by.id, unit, user.id, user.name)
        return at._replace(viewer=at.seats.viewer(by.id)).done(f"{user.name} plays {name}.")

    await interaction.client.serve(interaction, work)


@command(description="Give an order or an answer. The GM may also give any override.")
@describe(text="Such as: fire 4 missiles at Pod 2")
@autocomplete(text=completions.orders)
async def order(interaction: Interaction, text: str) -> None:
    await _give(interaction, text)


async def _give(interaction: Interaction, text: str) -> None:
    def work(at: Request) -> Reply:
        at.needs_seat()
        at.table.do(text, at.viewer)
        return at.done()

    await interaction.client.serve(interaction, work)


@command(description="Say a line, in character.")
async def say(interaction: Interaction, line: str) -> None:
    await _give(interaction, f"say {line}")


@command(description="Roll any dice, for the log.")
@describe(dice="Such as: 1D20+2 for perception")
async def roll(interaction: Interaction, dice: str) -> None:
    await _give(interaction, f"roll {dice}")


@command(description="Check a skill on your sheet, or a percentage.")
@describe(skill="Such as: piloting -20, or climbing 45%", secret="Only the GM sees the result.")
async def check(interaction: Interaction, skill: str, secret: bool = False) -> None:
    await _give(interaction, f"check {skill}" + " secret" * secret)


class MeleeForm(discord.ui.Modal, title="Orders for the melee"):
    """It outlives a restart: all that it needs is in its id, and `on_interaction` takes it in."""

    def __init__(self, tag: str, unit: str, template: str) -> None:
        super().__init__(custom_id=f"{_FORM}{tag}:{replies.digest(fold(unit), '') * bool(unit)}")
        post: discord.ui.TextInput[MeleeForm] = discord.ui.TextInput(
            custom_id="post",
            style=discord.TextStyle.paragraph,
            default=template if len(template) <= _LONGEST_FORM // 2 else None,
            max_length=_LONGEST_FORM,
        )
        self.add_item(discord.ui.Label(text="Fill this in, or paste your post", component=post))
        self.stop()


async def on_interaction(interaction: Interaction) -> None:
    data: Any = interaction.data or {}
    if interaction.type is discord.InteractionType.modal_submit and data["custom_id"].startswith(
        _FORM
    ):
        tag, _, unit = data["custom_id"].removeprefix(_FORM).partition(":")
        post = data["components"][0]["component"]["value"]
        await interaction.client.serve(interaction, partial(_hand_in, tag, unit, post))


def _hand_in(tag: str, unit_digest: str, post: str, at: Request) -> Reply:
    names = (piece.name for piece in at.table.status(at.viewer, 0).units)
    unit = next((name for name in names if replies.digest(fold(name), "") == unit_digest), "")
    try:
        if tag != at.seats.tag or (unit_digest and not unit):
            raise StaleAnswerError("That form is stale: its fight or its unit is no longer here.")
        receipt = pasting.hand_in(at.table, [post], at.viewer, unit)
    except TiltdodgeError as error:
        # The form is gone, so its text is given back.
        return Reply(replies.say(str(error)).texts + replies.typeset([post]).texts)
    if receipt.doubts and at.viewer.gm:
        return replies.doubts(at.table, at.seats, *receipt.read_back, *receipt.warnings)
    return at.done(*receipt.lines())


@command(description="Give a whole melee's orders at once.")
@autocomplete(unit=completions.own_units)
@describe(unit="If you play more than one.")
async def orders(interaction: Interaction, unit: str = "") -> None:
    def form(at: Request) -> tuple[str, str]:
        at.needs_seat()
        return at.seats.tag, pasting.template(at.table, at.viewer, unit)

    # A form has to be the first response, so this one is not deferred.
    try:
        tag, template = await interaction.client.consult(interaction, form)
    except TiltdodgeError as error:
        await interaction.response.send_message(
            interaction.client.refusal(error).texts[0], ephemeral=True
        )
    else:
        await interaction.response.send_modal(MeleeForm(tag, unit, template))


@command(description="Set how a unit defends without being asked, or read that back.")
@describe(
    text='Such as "if 4+ missiles: shoot; otherwise dodge; always roll", or "clear".',
    unit="If you play more than one.",
)
@autocomplete(unit=completions.own_units)
async def standing(interaction: Interaction, text: str = "", unit: str = "") -> None:
    def work(at: Request) -> Reply:
        at.needs_seat()
        if not text:
            return replies.say(*posted.standing_orders(at.table, unit, at.viewer))
        return at.done(*posted.stand(at.table, unit, text * (fold(text) != "clear"), at.viewer))

    await interaction.client.serve(interaction, work, announce=bool(text))


@command(description="See the fight as you know it, in private.")
async def status(interaction: Interaction) -> None:
    def work(at: Request) -> Reply:
        return replies.private(at.table, at.seats, at.viewer, with_status=True)

    await interaction.client.serve(interaction, work, announce=False)


@command(description="The odds of an attack, or of your answers to the one that is waiting.")
@describe(attack="Such as: Ash fire 4 missiles at Pod 2")
@autocomplete(attack=completions.orders)
async def odds(interaction: Interaction, attack: str = "") -> None:
    def work(at: Request) -> Reply:
        return replies.typeset(at.table.kind.odds(at.table, attack or None, None, at.viewer).lines)

    await interaction.client.serve(interaction, work, announce=False)


@command(description="For the GM: take back the last order or override.")
async def undo(interaction: Interaction) -> None:
    def work(at: Request) -> Reply:
        # Undo repeats the dice, so a player who could use it would know them in advance.
        at.needs_gm("undo")
        return at.done(f"Took back: {at.table.undo()}")

    await interaction.client.serve(interaction, work)


@command(description="For the GM: post the status.")
async def post(interaction: Interaction) -> None:
    def work(at: Request) -> Reply:
        at.needs_gm("post")
        return at.done()

    await interaction.client.serve(interaction, work, with_status=True)


@command(description="For the GM: reveal the secret of the dice, and retire it.")
async def reveal(interaction: Interaction) -> None:
    def work(at: Request) -> Reply:
        at.needs_gm("reveal the secret")
        audit.reveal(at.table)
        return replies.say("The secret is revealed, and the fight goes on with a new one.")

    await interaction.client.serve(interaction, work)


@command(description="For the GM: say how doubtful lines of players' posts are read.")
@describe(line="Its number. Without one, they are listed.", reading="In your own words.")
async def read(interaction: Interaction, line: int = 0, reading: str = "") -> None:
    def work(at: Request) -> Reply:
        at.needs_gm("say how a line is read")
        said = postmaster.settle(at.table, line, reading or None).lines() if line else []
        return replies.doubts(at.table, at.seats, *said)

    await interaction.client.serve(interaction, work, announce=bool(line))


@command(description="For the GM: set a deadline for orders, or let players' own rolls count.")
@describe(deadline='Such as "48 hours", or "none".', own_rolls="Whether rolls in posts count.")
async def terms(
    interaction: Interaction, deadline: str = "", own_rolls: bool | None = None
) -> None:
    def work(at: Request) -> Reply:
        at.needs_gm("set the terms")
        return at.done(*postmaster.set_terms(at.table, own_rolls, deadline or None).lines())

    await interaction.client.serve(interaction, work)


@command(description="For the GM: play on without the players whose orders are late.")
async def go(interaction: Interaction) -> None:
    def work(at: Request) -> Reply:
        at.needs_gm("call time")
        return at.done(*postmaster.go(at.table).lines())

    await interaction.client.serve(interaction, work)


def create_bot(folder: Path) -> Bot:
    """A bot that keeps its fights in `folder`."""
    commands: list[Any] = [start, end, join, order, orders, standing, status, odds]
    commands += [say, roll, check, undo, post, reveal, read, terms, go]
    bot = Bot(folder, [guild_only(each) for each in commands])
    bot.event(on_interaction)
    return bot
