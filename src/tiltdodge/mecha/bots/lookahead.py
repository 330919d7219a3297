"""Plays options out on a twin of the fight, with dice of its own."""

from typing import Final, final

from tiltdodge import limits
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.mecha.engine import pipeline, turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.tactic import Tactic

STRIKES: Final = 0
CHECKS: Final = 1
SUMS: Final = 2
OTHERS: Final = 3
STREAMS: Final = 4


@final
class MatchedDice(Roller):
    """Each unit has its own dice for each kind of roll.

    Two playouts of one seed then keep the same luck after they part ways, and differ mostly by
    the option that they began with.
    """

    def __init__(self, units: int) -> None:
        self._streams = [FastRoller() for _ in range((units + 1) * STREAMS)]

    def seed(self, seed: int) -> None:
        for index in range(len(self._streams)):
            self._streams[index].seed(seed * len(self._streams) + index)

    def die(self, why: Purpose, who: int, sides: int) -> int:
        return self._of(who, STRIKES if why is pipeline.STRIKE_ROLL else OTHERS).die(
            why, who, sides
        )

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        return self._of(who, CHECKS).successes(why, who, count, sides, low, high)

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        return self._of(who, SUMS).total(why, who, dice, repeats)

    def _of(self, who: int, kind: int) -> FastRoller:
        return self._streams[(who + 1) * STREAMS + kind]


@final
class Answer(Tactic):
    """Makes one given defense, or none at all, and then gives the unit over to `then`."""

    def __init__(self, order: Order | None, then: Tactic) -> None:
        self.order = order
        self.then = then

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        attack.target.tactic = self.then
        return self.order


class Option:
    """An order for the twin on which it is played out, with how its playouts have gone."""

    def __init__(self, order: Order | None) -> None:
        self.order = order
        self.wins = 0
        self.scores: list[float] = []
        """From -1 to 1 for each playout: by how much the side was ahead at the end."""
        self.total = 0.0

    def forget(self) -> None:
        self.wins = 0
        self.scores = []
        self.total = 0.0

    def begin(self, game: Fight) -> None:
        assert self.order is not None
        turns.play(game, self.order)


@final
class Lookahead:
    """`game` is reset to `start` for each playout. Its units must have their bots.

    A playout that is still undecided after so many more `melees` is judged as it stands.
    """

    def __init__(self, game: Fight, start: Fight, melees: int = limits.MELEES) -> None:
        self.game = game
        self.start = start
        self.melees = melees
        self.orders = 0
        """How many the bots have given, in all its playouts: a measure of work, and no clock."""
        self.dice = MatchedDice(len(game.units))
        game.roller = self.dice
        game.log = None

    def play(self, option: Option, side: int, seed: int, count: int) -> None:
        """Bring the option's playouts up to `count`. They are scored for one side."""
        game = self.game
        for playout in range(len(option.scores), count):
            game.copy_from(self.start)
            self.dice.seed(seed + playout)
            option.begin(game)
            self.orders += _play_until(game, self.start.melee + self.melees)
            score = _score(game, side)
            option.wins += game.winner is not None and game.winner.backs(game.sides[side])
            option.scores.append(score)
            option.total += score


def _play_until(game: Fight, last_melee: int) -> int:
    """Returns how many orders that took."""
    unit, orders = game.turn, 0
    while unit is not None and game.melee <= last_melee:
        turns.play(game, unit.tactic.act(game, unit))
        unit, orders = game.turn, orders + 1
    return orders


def _score(game: Fight, side: int) -> float:
    """Finer than a win or a loss, so that fewer playouts tell two options apart."""
    winner = game.winner
    if game.over and winner is None:
        return 0.0
    lead = _standing(game, side, True) - _standing(game, side, False)
    if winner is None:
        return lead
    return 0.8 * lead + (0.2 if winner.backs(game.sides[side]) else -0.2)


def _standing(game: Fight, side: int, own: bool) -> float:
    """From 0 to 1: half for the units still fighting, and half for what is left of them."""
    left = 0.0
    units, ours = 0, game.sides[side]
    for unit in game.units:
        if unit.side.backs(ours) if own else unit.side.opposes(ours):
            units += 1
            if unit.active:
                left += 1 + int(unit.body.left) / int(unit.body.maximum)
    return left / (2 * max(1, units))
