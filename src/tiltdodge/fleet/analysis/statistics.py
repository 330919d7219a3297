"""What is counted at the end of each simulated battle."""

from typing import final

from tiltdodge.analysis.loops.statistics import Statistics, Sums
from tiltdodge.core.game import IN_RESERVE, WITHDRAWN, Game
from tiltdodge.fleet.engine.battle import Battle


@final
class FleetStatistics(Statistics):
    """Groups that split off during a battle are not counted."""

    def __init__(self, battle: Game, start: Game) -> None:
        assert isinstance(battle, Battle) and isinstance(start, Battle)
        super().__init__(battle)
        self.battle = battle
        self.period = "turn"
        self.bodies = battle.bodies()[: len(start.bodies())]
        self.lost = [0] * len(self.bodies)
        self.withdrew = [0] * len(self.bodies)

    def record(self, number: int) -> None:
        super().record(number)
        self.lasted(self.battle.turn)
        for index in range(len(self.bodies)):
            out = self.bodies[index].out
            if out == WITHDRAWN:
                self.withdrew[index] += 1
            elif out and out != IN_RESERVE:
                self.lost[index] += 1

    def sums(self) -> Sums:
        sums = super().sums()
        for body, lost, withdrew in zip(self.bodies, self.lost, self.withdrew, strict=True):
            sums["withdrew", body.id, ""] = withdrew
            sums["destroyed", body.id, ""] = lost
        return sums
