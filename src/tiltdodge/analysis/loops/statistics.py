"""What is counted at the end of each simulated fight. Nothing is counted during one."""

from collections import Counter
from typing import Final

from tiltdodge.core.game import Game
from tiltdodge.core.missions.verdict import won

DRAW: Final = -1

Sums = Counter[tuple[str, int, str]]
"""Whole numbers, so that batches add up the same however they are cut.

A key holds what is counted, a number (a side, a length, an objective or a piece), and any
weapon's name.
"""


class Statistics:
    """For any game. A subclass counts what its own game has to tell."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.period = ""
        """What a fight's length is measured in."""
        self.wins = [0] * len(game.sides)
        self.draws = 0
        self.met = [0] * len(game.mission.objectives)
        self.attacks = 0
        self.lengths: list[int] = []
        self.firsts: dict[int, int] = {}
        """The first fight that each side won, or that was a DRAW."""

    def record(self, number: int) -> None:
        game = self.game
        self.attacks += game.attacks
        if game.winner is None:
            self.firsts.setdefault(DRAW, number)
            self.draws += 1
        for side in game.sides:
            if won(game, side):
                if self.wins[side.index] == 0:
                    self.firsts[side.index] = number
                self.wins[side.index] += 1
        for at in range(len(self.met)):
            self.met[at] += game.mission.objectives[at].achieved

    def lasted(self, length: int) -> None:
        while len(self.lengths) <= length:
            self.lengths.append(0)
        self.lengths[length] += 1

    def sums(self) -> Sums:
        sums: Sums = Counter()
        sums["attacks", 0, ""] = self.attacks
        for side, wins in enumerate(self.wins):
            sums["wins", side, ""] = wins
        sums["draws", 0, ""] = self.draws
        for at, fights in enumerate(self.met):
            sums["met", at, ""] = fights
        for length, fights in enumerate(self.lengths):
            sums["length", length, ""] = fights
        return sums
