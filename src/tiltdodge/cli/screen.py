"""Prints a fight in the terminal. Users' text goes in as `Text`, so it is never read as markup."""

import textwrap
from collections.abc import Iterable

import msgspec
from rich import box
from rich.table import Table
from rich.text import Text

from tiltdodge.cli.common import print_json
from tiltdodge.cli.streams import styled
from tiltdodge.render import summary
from tiltdodge.render.lines import sentence
from tiltdodge.table.pasting import Receipt
from tiltdodge.table.sight import Line
from tiltdodge.table.status import Status

console = styled()
_STYLES = {"heading": "bold", "override": "yellow"}


def print_log(lines: Iterable[Line]) -> None:
    text = Text()
    for line in lines:
        text.append("\n" if line.kind == "heading" and text else "")
        text.append(sentence(line), _STYLES.get(line.kind, ""))
        text.append(f"  (rule {line.rule})" * (line.rule not in ("", "GM")) + "\n", "dim")
    console.print(text, soft_wrap=True)


def print_units(status: Status) -> None:
    rows = summary.rows(status)
    columns = [name for name in (rows[0] if rows else ()) if any(row[name] for row in rows)]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for name in columns:
        table.add_column(name, no_wrap=name != columns[-1], overflow="fold")
    for piece, row in zip(status.units, rows, strict=True):
        style = "dim" if piece.destroyed else "bold" if piece.name == status.turn else None
        table.add_row(*(Text(row[name]) for name in columns), style=style)
    console.print(Text(summary.headline(status), "bold"), table, "")
    mission = summary.mission(status)
    for what, standing in mission:
        console.print(Text.assemble((what, "bold"), f" ({standing})"), soft_wrap=True)
    if mission:
        console.print()


def print_next(status: Status) -> None:
    console.print(Text(summary.whats_next(status), "bold cyan"), soft_wrap=True)
    for remark in filter(None, (status.holdup, *status.reminders)):
        console.print(Text(remark, "yellow"), soft_wrap=True)
    if status.waiting is not None and status.waiting.options:
        answers = [summary.priced(text, cost) for text, cost in status.waiting.costs.items()]
        console.print(Text("Answer with: " + " | ".join(answers)), soft_wrap=True)


def print_status(status: Status) -> None:
    if status.briefing and status.log:
        console.print(Text.assemble(("Briefing: ", "bold"), status.briefing), "", sep="\n")
    if status.log:
        print_log(status.log)
    print_units(status)
    print_next(status)


def print_receipt(receipt: Receipt, status: Status, as_json: bool, check: bool = False) -> None:
    status.log = receipt.log
    if as_json:
        print_json(msgspec.to_builtins(status) | msgspec.to_builtins(receipt))
        return
    print(*receipt.lines(), sep="\n")
    for line in receipt.story:
        print(f"Story: {textwrap.shorten(line, 90, placeholder='...')}")
    if receipt.doubts and not check:
        print("The GM settles those lines with `tiltdodge read FIGHT`.")
    if not check:
        print()
        print_status(status)
