"""Who has won, and when a fight is not worth going on with."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from tiltdodge.core.missions import objectives, verdict
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.specs import DESTROY, ESCAPE
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.ways_out import WITHDRAWING, has_way_out, tailed
from tiltdodge.mecha.engine.weaponry import could_harm

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit


@mypyc_attr(allow_interpreted_subclasses=True)
class Victory(Rule):
    """G15 and the mission, unless a subclass is in force. Either method may call `fight.end`."""

    slot = "victory"

    def judge(self, fight: Fight) -> None:
        """A subclass is asked after every order and before every turn, so it must be quick."""
        if fight.has_mission():
            verdict.catch_up(fight)
        elif fight.contested:
            fight.recount, fight.mustered = False, 0
        else:
            verdict.judge(fight)

    def judge_stalemate(self, fight: Fight) -> None:
        """Asked between melees, if `judge` has let the fight go on."""
        for unit in fight.order:
            if unit.active:
                for enemy in fight.units:
                    if enemy.active and enemy.side.opposes(unit.side) and could_harm(unit, enemy):
                        return
        if verdict.waits_on_the_clock(fight) or any(_has_work(fight, u) for u in fight.order):
            return
        verdict.give_up_waiting(fight)
        if not fight.over:
            fight.end(None, "G15", "no one can harm anyone")


def _has_work(fight: Fight, unit: Unit) -> bool:
    """Whether it may yet get away, or destroy a neutral or terrain that its side is after."""
    if not unit.active:
        return False
    for piece in objectives.sought(fight, unit.side):
        if not piece.out and could_harm(unit, fight.units[piece.id]):
            return True
    if any(each.features for each in objectives.pursued(fight, unit.side, DESTROY)):
        if fight.able(unit):
            return True
    wanted = any(
        each.kind == ESCAPE and each.open and each.names(unit.id)
        for each in fight.mission.objectives
    )
    wavers = morale_of(fight, unit.side) is not None and not unit.player
    leaving = wanted or wavers or unit.condition(WITHDRAWING) is not None
    return leaving and has_way_out(fight, unit) and not tailed(fight, unit)
