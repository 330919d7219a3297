"""Autocomplete. It offers each user only what that user may know."""

import asyncio
from collections.abc import Callable, Iterable

from discord.app_commands import Choice

from tiltdodge.discord.client import Interaction, Request
from tiltdodge.discord.host import vacancies
from tiltdodge.errors import TiltdodgeError
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.names import fold

Choices = list[Choice[str]]
_MOST, _LONGEST = 25, 100


def _choices(texts: Iterable[str], typed: str) -> Choices:
    words = fold(typed).split()
    fitting = (t for t in texts if len(t) <= _LONGEST and all(word in fold(t) for word in words))
    return [Choice(name=text, value=text) for text in dict.fromkeys(fitting)][:_MOST]


async def _from_fight(
    interaction: Interaction, typed: str, texts: Callable[[Request], Iterable[str]]
) -> Choices:
    try:
        return await interaction.client.consult(interaction, lambda at: _choices(texts(at), typed))
    except TiltdodgeError:
        return []


async def sources(interaction: Interaction, typed: str) -> Choices:
    found = await asyncio.to_thread(interaction.client.host.sources, interaction.user.id)
    return _choices(found, typed)


async def rule_sets(interaction: Interaction, typed: str) -> Choices:
    bases = [name for name, file in sets().items() if not file.add_on]
    add_ons = [name for name, file in sets().items() if file.add_on]
    return _choices([*bases, *(f"{base}, {more}" for base in bases for more in add_ons)], typed)


async def free_units(interaction: Interaction, typed: str) -> Choices:
    user = interaction.user.id
    return await _from_fight(interaction, typed, lambda at: vacancies(at.table, at.seats, user))


async def own_units(interaction: Interaction, typed: str) -> Choices:
    def names(at: Request) -> list[str]:
        units, player = at.table.status(at.viewer, 0).units, fold(at.viewer.player)
        return [u.name for u in units if at.viewer.gm or (u.player and fold(u.player) == player)]

    return await _from_fight(interaction, typed, names)


async def orders(interaction: Interaction, typed: str) -> Choices:
    def texts(at: Request) -> list[str]:
        legal = [option.text for option in at.table.options(at.viewer)]
        going_on = at.table.completions(typed, at.viewer) if typed.strip() else []
        return [*legal, *(typed[:start] + words for start, words in going_on)]

    return await _from_fight(interaction, typed, texts)
