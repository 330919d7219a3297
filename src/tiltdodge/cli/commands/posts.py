"""Commands for a fight played by post or on Discord."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import tiltdodge
from tiltdodge import limits
from tiltdodge.cli.common import AsJson, FightPath, print_json, remark
from tiltdodge.errors import InputError, SaveError

app = typer.Typer()
Player = Annotated[str, typer.Option("--as", help="The player for whom you speak.")]
UnitName = Annotated[str, typer.Option("--unit", help="The unit, if the text does not name it.")]
_STANDARD_INPUT = Path("-")


def _text(path: Path) -> str:
    from tiltdodge.files.reading import read_text

    if path != _STANDARD_INPUT:
        return read_text(path)
    try:
        return sys.stdin.buffer.read(limits.FILE_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("the pasted text is not UTF-8") from None


@app.command()
def post(
    fight: FightPath,
    format: Annotated[str, typer.Option(help="bbcode, phpbb, discord or text.")] = "text",
    whole: Annotated[bool, typer.Option("--all", help="From the start of the fight.")] = False,
    gm: Annotated[bool, typer.Option("--gm", help="The GM's version, with every secret.")] = False,
    peek: Annotated[bool, typer.Option("--peek", help="Do not count it as posted.")] = False,
    longest: Annotated[int | None, typer.Option(help="The most characters in a message.")] = None,
    picture: Annotated[Path | None, typer.Option(help="Save the map in this PNG file.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write up what happened since the last post."""
    from tiltdodge.render import post as posts
    from tiltdodge.table.sight import GM, PUBLIC

    with tiltdodge.Table.open(fight) as table:
        viewer = GM if gm else PUBLIC
        if picture is not None:
            _save_picture(picture, posts.map_picture(table, viewer))
        elif not as_json and table.kind.scene(table, viewer):
            remark("This fight has a map. --picture map.png saves a picture to go with the post.")
        posts.post(table, format, gm, whole, peek, longest, partial(_print_post, as_json))


def _save_picture(path: Path, png: bytes | None) -> None:
    if png is None:
        raise InputError("--picture: this fight has no map")
    if path.suffix.lower() != ".png":
        raise InputError(f'--picture: "{path}" does not end in .png')
    try:
        path.write_bytes(png)
    except OSError as error:
        raise SaveError(f"{path}: {error.strerror}") from None


def _print_post(as_json: bool, messages: list[str]) -> None:
    try:
        if as_json:
            print_json({"messages": messages})
        else:
            for number, message in enumerate(messages, 1):
                if len(messages) > 1:
                    remark(f"----- Message {number} of {len(messages)} -----")
                print(message, flush=True)
        sys.stdout.flush()
    except OSError as error:
        # Or Python would fail again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SaveError(f"the post was not written, and does not count: {error.strerror}") from None


@app.command()
def orders(
    fight: FightPath,
    posts: Annotated[
        list[Path] | None, typer.Argument(help="Files that hold posts. Without any, paste one.")
    ] = None,
    player: Player = "GM",
    unit: UnitName = "",
    check: Annotated[bool, typer.Option("--check", help="Only read them back.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take a melee's orders from players' posts, and play on until a person is needed."""
    from tiltdodge.cli.screen import print_receipt
    from tiltdodge.table.pasting import hand_in

    with tiltdodge.Table.open(fight) as table:
        viewer = table.viewer(player)
        if not posts and sys.stdin.isatty():
            remark("Paste the post, then press Ctrl-D.")
        receipt = hand_in(table, map(_text, posts or [_STANDARD_INPUT]), viewer, unit, check)
        status = table.status(viewer, 0)
    print_receipt(receipt, status, as_json, check)


@app.command()
def template(fight: FightPath, player: Player = "GM", unit: UnitName = "") -> None:
    """Print a form on which players can write a melee's orders."""
    from tiltdodge.table import pasting

    with tiltdodge.Table.open(fight) as table:
        print(pasting.template(table, table.viewer(player), unit))


@app.command()
def standing(
    fight: FightPath,
    unit: str,
    words: Annotated[list[str] | None, typer.Argument(metavar="[ORDERS]")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Be asked each time again.")] = False,
    player: Player = "GM",
    as_json: AsJson = False,
) -> None:
    """Set a unit's standing orders for defense, or read them back."""
    from tiltdodge.mecha.table import posted

    if words and clear:
        raise InputError("give either orders or --clear")
    with tiltdodge.Table.open(fight) as table:
        viewer, mark = table.viewer(player), table.last_step()
        if words or clear:
            said = posted.stand(table, unit, " ".join(words or []), viewer)
        else:
            said = posted.standing_orders(table, unit, viewer)
        # New orders may have answered a question that was waiting.
        status = table.status(viewer, 0)
        status.log = table.log(viewer, after=mark)[1:]
    if as_json:
        print_json({"read_back": said, "log": status.log})
        return
    print(*said, sep="\n")
    if status.log:
        from tiltdodge.cli.screen import print_status

        print()
        print_status(status)


@app.command()
def reveal(
    fight: FightPath,
    screen: Annotated[
        bool, typer.Option("--screen", help="Also that of enemies' dice and hidden ones.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Reveal the secret of the dice, so that players can check them, and retire it."""
    from tiltdodge.table import audit, bulletin

    with tiltdodge.Table.open(fight) as table:
        revealed = audit.reveal(table, screen)
    if as_json:
        print_json(revealed)
        return
    for secret in revealed.secrets:
        print(f"{bulletin.SECRET}: {secret}")
    for secret in revealed.screen_secrets:
        print(f"{bulletin.SCREEN_SECRET}: {secret}")
    print(f"{bulletin.HASH} from now on: {revealed.next_hash}\nThe next post will carry these.")


@app.command()
def verify(
    source: Annotated[
        list[Path], typer.Argument(metavar="FIGHT|POSTS...", help='Or "-" to paste the posts.')
    ],
    secret: Annotated[str, typer.Option(help="The secret, if no post has it.")] = "",
    hash: Annotated[str, typer.Option(help="The hash that you noted from the first post.")] = "",
    gm: Annotated[bool, typer.Option("--gm", help="List hidden units' doings too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Check the dice of a saved fight or of its posts. Exits with 1 if one is wrong."""
    from tiltdodge.render import verify as checks
    from tiltdodge.table.store import is_save

    if not any(map(is_save, source)):
        verdict = checks.verify_posts("\n".join(map(_text, source)), secret, hash)
    elif len(source) > 1:
        raise InputError("give either one saved fight, or files of posts")
    else:
        with tiltdodge.Table.open(source[0]) as table:
            verdict = checks.verify(table, secret, hash, gm)
    if as_json:
        print_json(verdict)
    else:
        print(*checks.verdict_lines(verdict), sep="\n")
    raise typer.Exit(0 if verdict.ok else 1)
