"""Commands for the user's own mecha."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from tiltdodge import InputError, limits
from tiltdodge.cli.common import AsJson, print_json, remark

app = typer.Typer()


@app.command("import")
def import_block(
    file: Annotated[Path, typer.Argument(help="A text file with one stat block, or - to paste.")],
    name: Annotated[str | None, typer.Option(help="Call it this, not what the block does.")] = None,
    save: Annotated[bool, typer.Option("--save/--preview", help="Keep it in your hangar.")] = True,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a namesake.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read a pasted stat block into your hangar."""
    from tiltdodge.files.reading import read_text, within
    from tiltdodge.mecha.content.hangar_writer import save_mecha, vacant_name
    from tiltdodge.mecha.content.statblock.imported import damage_of, read_stat_block
    from tiltdodge.names import tidy

    piped = str(file) == "-"
    text = _standard_input() if piped else read_text(file)
    with within("standard input" if piped else file):
        imported = read_stat_block(text) if piped else read_stat_block(text, file.stem)
    imported.name = wanted = tidy(name or imported.name)
    path = None
    if save:
        imported.name = wanted if replace else vacant_name(wanted, imported.mecha)
        path = save_mecha(imported.name, imported.mecha, replace, imported.remarks())
    if as_json:
        weapons = [
            msgspec.to_builtins(w) | {"damage": damage_of(w)} for w in imported.mecha.weapons
        ]
        print_json(msgspec.to_builtins(imported) | {"weapons": weapons, "file": path and str(path)})
    else:
        from tiltdodge.cli.stat_block import print_imported

        print_imported(imported, path)
    if imported.name != wanted:
        remark(f'Your hangar has a different "{wanted}", which was kept. --replace overwrites it.')


def _standard_input() -> str:
    try:
        with open(sys.stdin.fileno(), encoding="utf-8", closefd=False) as stream:
            return stream.read(limits.STAT_BLOCK + 1)
    except UnicodeDecodeError:
        raise InputError("standard input: this is not UTF-8 text") from None
