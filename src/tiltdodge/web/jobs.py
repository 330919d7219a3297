"""What the worker processes do with a saved fight. They import nothing of the pages."""

import os
import sys
from pathlib import Path

from tiltdodge.analysis.advice import Advice
from tiltdodge.analysis.attacks import Odds
from tiltdodge.analysis.workers import serve_parent
from tiltdodge.table.mecha.odds import advise, option_odds
from tiltdodge.table.prospects import Prospect, win_chance, win_history
from tiltdodge.table.sight import Viewer
from tiltdodge.table.table import Table

_FIRST_POINTS = 12


def begin_work() -> None:
    serve_parent()
    # So that a click never waits for a simulation.
    if sys.platform != "win32":
        os.nice(4)


def odds(path: Path, viewer: Viewer, texts: list[str]) -> dict[str, Odds]:
    with Table.open(path) as table:
        return option_odds(table, viewer, texts)


def advice(path: Path) -> Advice:
    with Table.open(path) as table:
        return advise(table)


def course(path: Path, known: list[Prospect], playouts: int) -> list[Prospect]:
    """The win chances so far, less those of undone steps, and the present one."""
    with Table.open(path) as table:
        known = known or win_history(table, playouts // 4, _FIRST_POINTS)
        now = win_chance(table, playouts)
        with table.session():
            standing = {step.id for step in table.store.steps() if step.id < now.step}
    return [*(past for past in known if past.step in standing), now]
