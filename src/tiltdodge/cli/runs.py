"""What the commands that simulate share: their options, the progress bar and the output."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, TypeVar

import typer

from tiltdodge.cli.common import print_json, remark
from tiltdodge.cli.streams import styled
from tiltdodge.errors import InputError

T = TypeVar("T")

AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV for a spreadsheet.")]
Fights = Annotated[int | None, typer.Option(help="How many times to fight it.")]
Precision = Annotated[
    str | None, typer.Option(help="Fight until each win rate is known to within this: 0.5%")
]
Processes = Annotated[int | None, typer.Option(help="Processes; all cores by default.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
]


def read_share(text: str) -> float:
    """ "75%", "0.75" and "75" are the same."""
    number = text.strip().removesuffix("%")
    try:
        value = float(number.replace(",", "."))
    except ValueError:
        raise InputError(f'"{text}" is not a percentage. Write it like 0.5%.') from None
    return value / 100 if "%" in text or value >= 1 else value


def one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise InputError("choose either --json or --csv")


@contextmanager
def progress_bar(total: int | None) -> Iterator[Callable[[int], None]]:
    from tiltdodge.build import COMPILED, SLOW_BUILD

    if not COMPILED:
        remark(SLOW_BUILD)
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=styled(stderr=True), transient=True) as bar:
        task = bar.add_task("Fighting", total=total)
        yield lambda done: bar.advance(task, done)


def put(
    result: T,
    lines: Callable[[T], list[str]],
    as_json: bool,
    csv: Callable[[T], str] | None = None,
) -> None:
    if as_json:
        print_json(result)
    elif csv is not None:
        print(csv(result), end="")
    else:
        print("\n".join(lines(result)))
