"""Commands for the user's own mecha."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tiltdodge import InputError, limits
from tiltdodge.cli.common import AsJson, print_json, remark

if TYPE_CHECKING:
    from tiltdodge.mecha.content.statblock.imported import ImportedMecha

app = typer.Typer()


@app.command("import")
def import_block(
    file: Annotated[Path, typer.Argument(help="A file of stat blocks or a sheet, or - to paste.")],
    name: Annotated[str | None, typer.Option(help="Call it this, not what the block does.")] = None,
    save: Annotated[bool, typer.Option("--save/--preview", help="Keep it in your hangar.")] = True,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a namesake.")] = False,
    as_json: AsJson = False,
) -> None:
    """Read pasted stat blocks into your hangar, or show how a character's sheet reads."""
    from tiltdodge.cli import stat_block
    from tiltdodge.files.reading import read_text, within
    from tiltdodge.mecha.content.statblock.imported import read_stat_blocks
    from tiltdodge.mecha.content.statblock.sheet.imported import read_sheet
    from tiltdodge.mecha.content.statblock.sheet.telling import is_sheet
    from tiltdodge.names import tidy

    piped = str(file) == "-"
    text = _standard_input() if piped else read_text(file)
    with within("standard input" if piped else file):
        sheet = read_sheet(text) if is_sheet(text) else None
        every = [] if sheet else read_stat_blocks(text, "Imported mecha" if piped else file.stem)
    if sheet:
        sheet.character.name = tidy(name) if name else sheet.character.name
        print_json(stat_block.sheet_json(sheet)) if as_json else stat_block.print_sheet(sheet)
        if save:
            remark("Nothing was saved: a character is kept in a campaign, and not in the hangar.")
        return
    if name and len(every) > 1:
        raise InputError(f"--name is for one mecha, and this holds {len(every)}")
    for imported in every:
        imported.name = tidy(name or imported.name)
    paths = [_keep(imported, replace) if save else None for imported in every]
    if as_json:
        first, *others = map(stat_block.mecha_json, every, paths)
        print_json(first | ({"others": others} if others else {}))
    else:
        for imported, path in zip(every, paths, strict=True):
            stat_block.print_imported(imported, path)


def _keep(imported: "ImportedMecha", replace: bool) -> Path:
    from tiltdodge.mecha.content.hangar_writer import save_mecha, vacant_name

    wanted = imported.name
    imported.name = wanted if replace else vacant_name(wanted, imported.mecha)
    path = save_mecha(imported.name, imported.mecha, replace, imported.remarks())
    if imported.name != wanted:
        remark(f'Your hangar has a different "{wanted}", which was kept. --replace overwrites it.')
    return path


def _standard_input() -> str:
    try:
        with open(sys.stdin.fileno(), encoding="utf-8", closefd=False) as stream:
            return stream.read(limits.STAT_BLOCK + 1)
    except UnicodeDecodeError:
        raise InputError("standard input: this is not UTF-8 text") from None
