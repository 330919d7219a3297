"""The GM's commands for players' posts: doubtful lines, their own rolls, and the deadline."""

from typing import Annotated

import typer

import tiltdodge
from tiltdodge.cli.common import AsJson, FightPath, print_json
from tiltdodge.errors import InputError

app = typer.Typer()
Words = Annotated[list[str] | None, typer.Argument(metavar="[WORDS]")]


@app.command()
def read(
    fight: FightPath,
    number: Annotated[int | None, typer.Argument(help="Without one, they are listed.")] = None,
    words: Words = None,
    drop: Annotated[bool, typer.Option("--drop", help="Leave the line out.")] = False,
    as_json: AsJson = False,
) -> None:
    """Say how a doubtful line of a post is read: in the likeliest way, or as you word it."""
    from tiltdodge.cli.screen import print_receipt
    from tiltdodge.mecha.table import postmaster

    if drop and (words or number is None):
        raise InputError("--drop takes a line's number, and no words")
    with tiltdodge.Table.open(fight) as table:
        if number is not None:
            reading = "" if drop else " ".join(words) if words else None
            print_receipt(postmaster.settle(table, number, reading), table.status(lines=0), as_json)
        elif as_json:
            print_json({"doubts": postmaster.doubts(table)})
        else:
            told = [line for doubt in postmaster.doubts(table) for line in doubt.lines()]
            print(*told or ["No line waits to be read."], sep="\n")


@app.command()
def terms(
    fight: FightPath,
    own_rolls: Annotated[
        bool | None, typer.Option(help="Whether the rolls in players' posts count.")
    ] = None,
    deadline: Annotated[
        str | None, typer.Option(help='Such as "48 hours" or "2031-05-17 20:00"; "none" lifts it.')
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Set a deadline for the melee's orders, or let players' own rolls count."""
    from tiltdodge.mecha.table import postmaster

    with tiltdodge.Table.open(fight) as table:
        now = postmaster.set_terms(table, own_rolls, deadline)
    if as_json:
        print_json(now)
    else:
        print(*now.lines(), sep="\n")


@app.command()
def go(fight: FightPath, as_json: AsJson = False) -> None:
    """Play on without the players whose orders are late."""
    from tiltdodge.cli.screen import print_receipt
    from tiltdodge.mecha.table import postmaster

    with tiltdodge.Table.open(fight) as table:
        print_receipt(postmaster.go(table), table.status(lines=0), as_json)
