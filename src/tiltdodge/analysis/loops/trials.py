"""The simulator's inner loop."""

from tiltdodge.analysis.loops.statistics import Statistics
from tiltdodge.core.game import Game
from tiltdodge.dice.fast import FastRoller


def run_trials(counted: Statistics, start: Game, origin: int, numbers: range) -> Statistics:
    """Play the game out from `start` once for each number, with dice seeded `origin` + number."""
    game = counted.game
    game.roller = roller = FastRoller()
    game.log = None
    for number in range(numbers.start, numbers.stop):
        game.copy_from(start)
        roller.seed(origin + number)
        game.play_out()
        counted.record(number)
    return counted
