"""The command that runs the Discord bot."""

import importlib.util
import os
from pathlib import Path
from typing import Annotated

import typer

from tiltdodge.cli.common import FightPath, remark
from tiltdodge.errors import InputError

app = typer.Typer()
TOKEN = "TILTDODGE_DISCORD_TOKEN"


@app.command()
def handover(fight: FightPath) -> None:
    """Print the one-time command that makes you a saved fight's GM on Discord."""
    from tiltdodge.table.handover import invitation
    from tiltdodge.table.table import Table

    with Table.open(fight) as table:
        print(invitation(table, fight.name))
    remark("Give this command on Discord. It works once, if the fight is in the bot's folder.")


@app.command("discord")
def run_bot(
    folder: Annotated[
        Path | None, typer.Option(help="Where fights are kept; by default, the web table's.")
    ] = None,
) -> None:
    """Run the Discord bot. Its token is read from TILTDODGE_DISCORD_TOKEN."""
    token = os.environ.get(TOKEN, "").strip()
    if not token:
        raise InputError(f"put the bot's token in the environment variable {TOKEN}")
    if not (token.isascii() and token.isprintable()):
        raise InputError(f"{TOKEN} holds characters that no token has")
    if importlib.util.find_spec("discord") is None:
        raise InputError("the bot needs discord.py: install '.[discord]' from tiltdodge's folder")
    import aiohttp
    import discord

    from tiltdodge.discord.commands import create_bot
    from tiltdodge.files.home import home

    try:
        create_bot(folder or home() / "fights").run(token, root_logger=True)
    except discord.LoginFailure:
        raise InputError(f"Discord did not accept the token in {TOKEN}") from None
    except (aiohttp.ClientError, discord.HTTPException) as error:
        # Only its kind: a failed request may carry its headers.
        raise InputError(f"could not connect to Discord ({type(error).__name__})") from None
