"""A rules engine and game master's table for Robotech and Macross mecha combat.

docs/python.md describes these names. Each is imported when it is first used, so that a quick
command does not wait for the whole engine.
"""

import importlib
from typing import TYPE_CHECKING

from tiltdodge.errors import (
    IllegalOrderError,
    InputError,
    SaveError,
    StaleAnswerError,
    TiltdodgeError,
)

if TYPE_CHECKING:
    from tiltdodge.analysis.simulation import simulate as simulate
    from tiltdodge.content.library import load_scenario as load_scenario
    from tiltdodge.dice.secret import read_faces as read_faces
    from tiltdodge.dice.secret import roll as roll
    from tiltdodge.render.lines import sentence as sentence
    from tiltdodge.table.sight import GM as GM
    from tiltdodge.table.sight import PUBLIC as PUBLIC
    from tiltdodge.table.sight import Viewer as Viewer
    from tiltdodge.table.table import Table as Table

_HOMES = {
    "simulate": "analysis.simulation",
    "load_scenario": "content.library",
    "read_faces": "dice.secret",
    "roll": "dice.secret",
    "sentence": "render.lines",
    "GM": "table.sight",
    "PUBLIC": "table.sight",
    "Viewer": "table.sight",
    "Table": "table.table",
}
__all__ = ["IllegalOrderError", "InputError", "SaveError", "StaleAnswerError", "TiltdodgeError"]
__all__ += _HOMES

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
