"""What is counted at the end of each simulated battle."""

from typing import final

from tiltdodge.analysis.loops.statistics import Statistics, Sums
from tiltdodge.core.game import Game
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

    def record(self, number: int) -> None:
        super().record(number)
        self.lasted(self.battle.turn)
        for index in range(len(self.bodies)):
            self.lost[index] += bool(self.bodies[index].out)

    def sums(self) -> Sums:
        sums = super().sums()
        for body, lost in zip(self.bodies, self.lost, strict=True):
            sums["destroyed", body.id, ""] = lost
        return sums
