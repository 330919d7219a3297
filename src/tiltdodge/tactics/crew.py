"""Gives each unit of a fight its bot."""

from typing import final

from tiltdodge.combat.fight import Fight
from tiltdodge.combat.tactic import Tactic
from tiltdodge.combat.unit import Unit
from tiltdodge.tactics.regular import Regular
from tiltdodge.tactics.targets import Targets


@final
class Crew:
    """Good until the GM changes the fight's units. A side's bots share one list of targets."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._targets = [Targets(fight, side) for side in fight.sides]
        self._bots: dict[int, Tactic] = {}

    def bot(self, unit: Unit) -> Tactic:
        if unit.id not in self._bots:
            self._bots[unit.id] = Regular(self._fight, unit, self._targets[unit.side.index])
        return self._bots[unit.id]
