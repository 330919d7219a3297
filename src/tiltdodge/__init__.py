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
    from tiltdodge.analysis.attacks import attack_odds as attack_odds
    from tiltdodge.analysis.attacks import compare_defenses as compare_defenses
    from tiltdodge.analysis.balancing import balance as balance
    from tiltdodge.analysis.balancing import difficulty as difficulty
    from tiltdodge.analysis.break_even import break_even as break_even
    from tiltdodge.analysis.comparison import compare as compare
    from tiltdodge.analysis.dice import dice_odds as dice_odds
    from tiltdodge.analysis.simulation import simulate as simulate
    from tiltdodge.analysis.variants import variants as variants
    from tiltdodge.content.hangar_writer import save_mecha as save_mecha
    from tiltdodge.content.library import load_scenario as load_scenario
    from tiltdodge.content.statblock.draft import read_stat_block as read_stat_block
    from tiltdodge.dice.secret import read_faces as read_faces
    from tiltdodge.dice.secret import roll as roll
    from tiltdodge.render.lines import sentence as sentence
    from tiltdodge.render.post import post as post
    from tiltdodge.render.verify import verify as verify
    from tiltdodge.render.verify import verify_posts as verify_posts
    from tiltdodge.table.audit import reveal as reveal
    from tiltdodge.table.mecha.odds import advise as advise
    from tiltdodge.table.mecha.odds import fight_odds as fight_odds
    from tiltdodge.table.mecha.odds import option_odds as option_odds
    from tiltdodge.table.mecha.posted import hand_in as hand_in
    from tiltdodge.table.mecha.posted import stand as stand
    from tiltdodge.table.mecha.posted import template as template
    from tiltdodge.table.mecha.sortie import fly_sortie as fly_sortie
    from tiltdodge.table.mecha.survivors import carry_over as carry_over
    from tiltdodge.table.prospects import win_chance as win_chance
    from tiltdodge.table.prospects import win_history as win_history
    from tiltdodge.table.replay import replay as replay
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
    "break_even": "analysis.break_even",
    "dice_odds": "analysis.dice",
    "attack_odds": "analysis.attacks",
    "compare_defenses": "analysis.attacks",
    "fight_odds": "table.mecha.odds",
    "option_odds": "table.mecha.odds",
    "advise": "table.mecha.odds",
    "win_chance": "table.prospects",
    "win_history": "table.prospects",
    "replay": "table.replay",
    "balance": "analysis.balancing",
    "difficulty": "analysis.balancing",
    "compare": "analysis.comparison",
    "variants": "analysis.variants",
    "post": "render.post",
    "hand_in": "table.mecha.posted",
    "template": "table.mecha.posted",
    "stand": "table.mecha.posted",
    "reveal": "table.audit",
    "verify": "render.verify",
    "verify_posts": "render.verify",
    "read_stat_block": "content.statblock.draft",
    "save_mecha": "content.hangar_writer",
    "carry_over": "table.mecha.survivors",
    "fly_sortie": "table.mecha.sortie",
}
__all__ = ["IllegalOrderError", "InputError", "SaveError", "StaleAnswerError", "TiltdodgeError"]
__all__ += _HOMES

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
