"""A rules engine and game master's table for Robotech and Macross mecha combat.

docs/python.md describes these names. Each is imported when it is first used, so that a quick
command does not wait for the whole engine.
"""

import importlib
from typing import TYPE_CHECKING

from tiltdodge.errors import (
    BusyError,
    GoneError,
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
    from tiltdodge.analysis.comparison import compare as compare
    from tiltdodge.analysis.dice import dice_odds as dice_odds
    from tiltdodge.analysis.simulation import simulate as simulate
    from tiltdodge.analysis.variants import variants as variants
    from tiltdodge.dice.secret import read_faces as read_faces
    from tiltdodge.dice.secret import roll as roll
    from tiltdodge.files.library import load_scenario as load_scenario
    from tiltdodge.fleet.analysis.break_even import break_even as break_even
    from tiltdodge.mecha.campaign.campaign import Campaign as Campaign
    from tiltdodge.mecha.campaign.campaign import roll_up as roll_up
    from tiltdodge.mecha.content.hangar_writer import save_mecha as save_mecha
    from tiltdodge.mecha.content.statblock.imported import read_stat_block as read_stat_block
    from tiltdodge.mecha.content.statblock.imported import read_stat_blocks as read_stat_blocks
    from tiltdodge.mecha.content.statblock.sheet.imported import read_sheet as read_sheet
    from tiltdodge.mecha.table.posted import stand as stand
    from tiltdodge.mecha.table.sortie import fly_sortie as fly_sortie
    from tiltdodge.mecha.table.survivors import carry_over as carry_over
    from tiltdodge.render.lines import sentence as sentence
    from tiltdodge.render.post import post as post
    from tiltdodge.render.verify import verify as verify
    from tiltdodge.render.verify import verify_posts as verify_posts
    from tiltdodge.table.audit import reveal as reveal
    from tiltdodge.table.mecha.odds import advise as advise
    from tiltdodge.table.mecha.odds import fight_odds as fight_odds
    from tiltdodge.table.mecha.odds import option_odds as option_odds
    from tiltdodge.table.pasting import hand_in as hand_in
    from tiltdodge.table.pasting import template as template
    from tiltdodge.table.replay import replay as replay
    from tiltdodge.table.sight import GM as GM
    from tiltdodge.table.sight import PUBLIC as PUBLIC
    from tiltdodge.table.sight import Viewer as Viewer
    from tiltdodge.table.table import Table as Table
    from tiltdodge.table.win_chances import win_chance as win_chance
    from tiltdodge.table.win_chances import win_history as win_history

_HOMES = {
    "simulate": "analysis.simulation",
    "load_scenario": "files.library",
    "read_faces": "dice.secret",
    "roll": "dice.secret",
    "sentence": "render.lines",
    "GM": "table.sight",
    "PUBLIC": "table.sight",
    "Viewer": "table.sight",
    "Table": "table.table",
    "break_even": "fleet.analysis.break_even",
    "dice_odds": "analysis.dice",
    "attack_odds": "analysis.attacks",
    "compare_defenses": "analysis.attacks",
    "fight_odds": "table.mecha.odds",
    "option_odds": "table.mecha.odds",
    "advise": "table.mecha.odds",
    "win_chance": "table.win_chances",
    "win_history": "table.win_chances",
    "replay": "table.replay",
    "balance": "analysis.balancing",
    "difficulty": "analysis.balancing",
    "compare": "analysis.comparison",
    "variants": "analysis.variants",
    "post": "render.post",
    "hand_in": "table.pasting",
    "template": "table.pasting",
    "stand": "mecha.table.posted",
    "reveal": "table.audit",
    "verify": "render.verify",
    "verify_posts": "render.verify",
    "read_sheet": "mecha.content.statblock.sheet.imported",
    "read_stat_block": "mecha.content.statblock.imported",
    "read_stat_blocks": "mecha.content.statblock.imported",
    "save_mecha": "mecha.content.hangar_writer",
    "Campaign": "mecha.campaign.campaign",
    "roll_up": "mecha.campaign.campaign",
    "carry_over": "mecha.table.survivors",
    "fly_sortie": "mecha.table.sortie",
}
__all__ = [
    "BusyError",
    "GoneError",
    "IllegalOrderError",
    "InputError",
    "SaveError",
    "StaleAnswerError",
    "TiltdodgeError",
]
__all__ += _HOMES

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
