"""The simulator's inner loop."""

from tiltdodge.core.game import Game
from tiltdodge.dice.fast import FastRoller


def run_trials(game: Game, start: Game, roller: FastRoller, seeds: range) -> tuple[list[int], int]:
    """Play `game` out from `start` once for each seed. Returns wins by side, and attacks made."""
    wins = [0] * len(game.sides)
    attacks = 0
    for seed in seeds:
        game.copy_from(start)
        roller.seed(seed)
        game.play_out()
        attacks += game.attacks
        if game.winner is not None:
            wins[game.winner.index] += 1
    return wins, attacks
