"""What is counted at the end of each simulated fight. Nothing is counted during one."""

from collections import Counter
from typing import Final

from tiltdodge.core.game import Game

DRAW: Final = -1

Sums = Counter[tuple[str, int, str]]
"""Whole numbers, so that batches add up the same however they are cut.

A key holds what is counted, a number (a side, a length or a piece), and any weapon's name.
"""


class Statistics:
    """For any game. A subclass counts what its own game has to tell."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.period = ""
        """What a fight's length is measured in."""
        self.wins = [0] * len(game.sides)
        self.attacks = 0
        self.lengths: list[int] = []
        self.firsts: dict[int, int] = {}
        """The first fight that each side won, or that was a DRAW."""

    def record(self, number: int) -> None:
        winner = self.game.winner
        self.attacks += self.game.attacks
        if winner is None:
            self.firsts.setdefault(DRAW, number)
        else:
            if self.wins[winner.index] == 0:
                self.firsts[winner.index] = number
            self.wins[winner.index] += 1

    def lasted(self, length: int) -> None:
        while len(self.lengths) <= length:
            self.lengths.append(0)
        self.lengths[length] += 1

    def sums(self) -> Sums:
        sums: Sums = Counter()
        sums["attacks", 0, ""] = self.attacks
        for side, wins in enumerate(self.wins):
            sums["wins", side, ""] = wins
        for length, fights in enumerate(self.lengths):
            sums["length", length, ""] = fights
        return sums
