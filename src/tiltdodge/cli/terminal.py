"""`tiltdodge play`: a fight at a prompt."""

import itertools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from rich.text import Text

from tiltdodge import Table, TiltdodgeError, read_faces
from tiltdodge.cli import screen
from tiltdodge.cli.common import scenario_named, unused
from tiltdodge.table.store import is_save
from tiltdodge.table.table import Outcome

HELP = """\
Type an order or an answer; Tab completes, and the up arrow recalls. The unit's name is optional.
  ORDER = 17 4   use these faces from physical dice
  auto [N]       let bots play N actions (one if unstated); "auto all" plays to the end
  bot SIDE       hand a side or a unit to a bot; "manual SIDE" takes it back
  show, log      the units; the whole log
  undo, redo, reroll, help, quit"""
_WORDS = ("auto", "show", "log", "undo", "redo", "reroll", "help", "quit")


def open_or_start(source: str, save: Path | None, seed: int | None, rules: str | None) -> Table:
    """A new fight is always saved, so that closing the terminal loses nothing."""
    if is_save(Path(source)):
        return Table.open(source)
    scenario = scenario_named(source, rules)
    names = (f"{Path(source).stem}{f'-{n}' if n > 1 else ''}.fight" for n in itertools.count(1))
    path = save or next(Path(name) for name in names if not Path(name).exists())
    table = Table.create(scenario, path, seed)
    print(f"Saved as {path} after every step. Go on later with: tiltdodge play {path}\n")
    return table


class _Orders(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        words = [(0, word) for word in _WORDS if text and word.startswith(text.lower())]
        try:
            found = self._table.completions(text)
        except TiltdodgeError:
            found = []
        for start, word in found + words:
            yield Completion(word, start - len(text))


def run(table: Table) -> None:
    read: Callable[[str], str] = input
    if sys.stdin.isatty():
        read = PromptSession[str](completer=_Orders(table)).prompt
    screen.print_status(table.status())
    _list_orders(table)
    print('Type "help" for the commands.')
    while True:
        try:
            line = read("> ").strip()
            if line.lower() in ("quit", "exit"):
                return
            if line:
                _obey(table, line)
        except EOFError:
            return
        except KeyboardInterrupt:
            continue
        except TiltdodgeError as error:
            screen.console.print(Text(str(error), "red"), soft_wrap=True)


def _obey(table: Table, line: str) -> None:
    match line.lower().split():
        case ["help" | "?"]:
            print(HELP, table.kind.help, sep="\n")
            return
        case ["show"]:
            screen.print_units(table.status(lines=0))
        case ["log"]:
            screen.print_log(table.log())
        case ["undo"]:
            print(f"Took back: {table.undo()}")
        case ["redo"]:
            table.redo()
        case ["auto"]:
            _tell(table.auto(1))
        case ["auto", steps] if steps == "all" or (steps.isdecimal() and len(steps) < 10):
            _tell(table.auto(None if steps == "all" else int(steps)))
        case _:
            order, _, faces = line.rpartition(" = ") if " = " in line else (line, "", "")
            _tell(table.do(order, rolls=read_faces(faces)))
    screen.print_next(table.status(lines=0))
    _list_orders(table)


def _tell(outcome: Outcome) -> None:
    screen.print_log(outcome.log)
    if outcome.left_over:
        print(unused(outcome.left_over))


def _list_orders(table: Table) -> None:
    """The legal orders, with those that differ only in their target on one line."""
    status = table.status(lines=0)
    if status.waiting is not None:
        return
    names = sorted((piece.name for piece in status.units), key=len, reverse=True)
    targets: dict[str, list[str]] = {}
    for option in table.options():
        text = option.text.removeprefix(f"{status.turn} ")
        target = next((name for name in names if f" {name} " in f"{text} "), "")
        stem = f"{text} ".replace(f" {target} ", " TARGET ", 1).strip() if target else text
        targets.setdefault(stem, []).append(target)
    for found, stems in itertools.groupby(targets, key=targets.__getitem__):
        screen.console.print(Text("  " + " | ".join(stems)))
        if found != [""]:
            screen.console.print(Text(f"    TARGET: {', '.join(found)}", "dim"))
