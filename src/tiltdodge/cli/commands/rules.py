"""The command that lists and explains the rules."""

from pathlib import Path
from typing import Annotated

import typer

from tiltdodge.cli.common import AsJson, print_json
from tiltdodge.errors import InputError

app = typer.Typer()


@app.command()
def rules(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            help="A set, a house-rules file, a scenario or a fight, to list its rules. Or a rule's "
            "id or name, an option or a table, to explain it. Or the one and then the other."
        ),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="The whole text, as Markdown.")] = False,
    toml: Annotated[
        bool, typer.Option("--toml", help="Options and tables, to paste into house rules.")
    ] = False,
    write: Annotated[
        Path | None, typer.Option(help="Write every set's reference into this folder.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the rules in force, or explain one."""
    from tiltdodge.files import reference
    from tiltdodge.render import reference as render
    from tiltdodge.table.rulebooks import holds_rules, rulebook_of

    if write is not None:
        _write(write, render.pages())
        return
    words = [word for word in what or [] if word.strip()]
    if not words:
        if as_json:
            print_json({name: reference.of_set(name) for name in reference.files()})
        else:
            print(render.overview())
        return
    book = rulebook_of(words.pop(0)) if holds_rules(words[0]) else None
    if book is not None and not words:
        part, plain = reference.in_force(book), render.listing
    else:
        part, plain = reference.explain(" ".join(words), book), render.explanation
    if as_json:
        print_json(part)
    elif toml and not (part.options or part.tables):
        raise InputError(f'"{part.name}" has no option or table to print')
    else:
        print((render.as_toml if toml else render.markdown if full else plain)(part).rstrip())


def _write(folder: Path, pages: dict[str, str]) -> None:
    """It replaces only pages that it wrote itself, which it knows by their first line."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, page in pages.items():
            path, mark = folder / name, page.partition("\n")[0].encode()
            if path.exists() and not path.read_bytes().startswith(mark):
                raise InputError(f"{path} already exists, and is not a page of the reference")
        for name, page in pages.items():
            (folder / name).write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    print(f"Wrote {len(pages)} pages into {folder}.")
