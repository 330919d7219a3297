"""Each side's chance of winning a saved fight of either game, now and over its course.

It draws on every figure and every hidden piece, so it is for the GM alone.
"""

from msgspec import Struct

from tiltdodge import limits
from tiltdodge.analysis.estimates import Estimate, share
from tiltdodge.analysis.loops.statistics import Statistics
from tiltdodge.analysis.loops.trials import run_trials
from tiltdodge.analysis.simulation import origin_of
from tiltdodge.errors import InputError
from tiltdodge.table.steps import Present
from tiltdodge.table.table import Table


class Prospect(Struct):
    step: int
    moment: str
    sides: dict[str, Estimate]
    """What they leave of 1 is the chance of a draw. A neutral side that never won is left out."""


def win_chance(table: Table, playouts: int = 2_000) -> Prospect:
    """With bots playing on from here or, while a question waits, from just before its order."""
    with table.session():
        present = Present.load(table.store)
        step = next(table.store.steps(newest_first=True)).id
    return _prospect(step, present, playouts)


def win_history(table: Table, playouts: int = 400, points: int = 40) -> list[Prospect]:
    """After up to so many of the steps that stand, evenly spread from the first to the last."""
    with table.session():
        ids = [step.id for step in table.store.steps()]
        last = max(1, points - 1)
        wanted = {ids[(len(ids) - 1) * (last - point) // last] for point in range(points)}
        pasts = {
            id: Present.load(table.store, state)
            for id, state in table.store.history()
            if id in wanted
        }
    return [_prospect(id, past, playouts) for id, past in pasts.items()]


def _prospect(step: int, present: Present, playouts: int) -> Prospect:
    if not 1 <= playouts <= limits.FIGHTS:
        raise InputError(f"the number of playouts must be from 1 to {limits.FIGHTS:,}")
    referee, start = present.at_start_of_step(), present.at_start_of_step()
    referee.prepare_playouts()
    game = referee.game
    # The same dice at every step, so that a change in the figure is a change in the fight.
    wins = run_trials(Statistics(game), start.game, origin_of(0), range(playouts)).wins
    samples = 0 if start.game.over else playouts
    rivals = [side for side in game.sides if wins[side.index] or not side.neutral()]
    sides = {side.name: share(wins[side.index] / playouts, samples) for side in rivals}
    return Prospect(step, start.moment(), sides)
