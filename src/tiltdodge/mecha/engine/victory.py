"""Who has won, and when a fight is not worth going on with."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.weaponry import could_harm

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight


@mypyc_attr(allow_interpreted_subclasses=True)
class Victory(Rule):
    """G15, unless a rule in force is a subclass. Either method may call `fight.end`."""

    slot = "victory"

    def judge(self, fight: Fight) -> None:
        """Asked after every order and before every turn, so it must be quick."""
        if fight.contested:
            return
        for side in fight.sides:
            if fight.strength[side.index] > 0 and not side.neutral():
                fight.end(side, "G15", "")
                return
        fight.end(None, "G15", "no one is left")

    def judge_stalemate(self, fight: Fight) -> None:
        """Asked between melees, if `judge` has let the fight go on."""
        for unit in fight.order:
            if unit.active:
                for enemy in fight.order:
                    if enemy.active and enemy.side.opposes(unit.side) and could_harm(unit, enemy):
                        return
        fight.end(None, "G15", "no one can harm anyone")
