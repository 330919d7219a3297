"""The simulator's inner loop."""

from tiltdodge.analysis.loops.ledgers import Ledger, ledger_for
from tiltdodge.core.game import Game
from tiltdodge.dice.fast import FastRoller


def run_trials(game: Game, start: Game, origin: int, numbers: range) -> Ledger:
    """Play `game` out from `start` once for each number, with dice seeded `origin` + number."""
    game.roller = roller = FastRoller()
    game.log = None
    ledger = ledger_for(game, start)
    for number in range(numbers.start, numbers.stop):
        game.copy_from(start)
        roller.seed(origin + number)
        game.play_out()
        ledger.record(number)
    return ledger
