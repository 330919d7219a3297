"""What the worker processes do with a saved fight. They import nothing of the pages."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tiltdodge.analysis.advice import Advice
from tiltdodge.analysis.attacks import Odds
from tiltdodge.analysis.workers import serve_parent
from tiltdodge.games import games
from tiltdodge.table.sight import Viewer
from tiltdodge.table.table import Table
from tiltdodge.table.win_chances import Prospect, win_chance, win_history

_FIRST_POINTS = 12
_MOST_POINTS = 200


def begin_work() -> None:
    serve_parent()
    # So that a click never waits for a simulation.
    if sys.platform != "win32":
        os.nice(4)
    # Loaded now, and not while a fight's file is being read, which would hold up its next order.
    for game in games():
        game.referee()
        game.rule_sets()


def odds(path: Path, viewer: Viewer, texts: list[str]) -> dict[str, Odds]:
    with Table.open(path) as table:
        return table.kind.option_odds(table, viewer, texts)


def advice(path: Path) -> Advice:
    with Table.open(path) as table:
        return table.kind.advise(table)


def course(path: Path, known: list[Prospect], playouts: int) -> list[Prospect]:
    """The win chances so far, less those of undone steps, and the present one.

    With none known it is the present one alone, so that it shows soon. The past comes next time.
    """
    with Table.open(path) as table:
        known = _history(table, playouts // 4) if len(known) == 1 else known
        now = win_chance(table, playouts)
        # From the end, and no further than need be: an order waits while the file is being read.
        with table.session():
            while known and not _stands(table, known[-1].step, now.step):
                known.pop()
    return [*known[:: 1 if len(known) < _MOST_POINTS else 2], now]


def _history(table: Table, playouts: int) -> list[Prospect]:
    """From a copy, since reading a long fight through would hold up its next order."""
    with TemporaryDirectory() as folder:
        table.store.copy_to(Path(folder) / "copy")
        with Table.open(Path(folder) / "copy") as copy:
            return win_history(copy, playouts, _FIRST_POINTS)


def _stands(table: Table, step: int, present: int) -> bool:
    first = next(table.store.steps(after=step - 1), None)
    return step < present and first is not None and first.id == step
