"""The odds of one step of any game, found by running the step itself over and over."""

from collections.abc import Callable
from typing import Final, Generic, TypeVar, final

from tiltdodge.core.game import Game
from tiltdodge.dice.exact import ExactRoller, Junction
from tiltdodge.dice.fast import FastRoller
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.dice.spread import TooManyOutcomes

K = TypeVar("K")

LEAVES: Final = 200_000
SAMPLES: Final = 100_000
DICE_A_SAMPLE: Final = 50
"""Where samples take more dice than this, fewer are drawn, so that huge rolls end quickly."""


@final
class Outcomes(Generic[K]):
    """The chance of each result. `samples` is 0 if they are exact."""

    def __init__(self, chances: dict[K, float], samples: int) -> None:
        self.chances = chances
        self.samples = samples


@final
class Weight:
    """A float that compiled code can add to in place."""

    def __init__(self) -> None:
        self.total = 0.0


@final
class MeteredRoller(Roller):
    def __init__(self) -> None:
        self._fast = FastRoller(0)
        self.rolled = 0

    def die(self, why: Purpose, who: int, sides: int) -> int:
        self.rolled += 1
        return self._fast.die(why, who, sides)

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        self.rolled += count
        return self._fast.successes(why, who, count, sides, low, high)

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        for term in dice.terms:
            self.rolled += term.count * repeats
        return self._fast.total(why, who, dice, repeats)


def walk(
    game: Game, start: Game, step: Callable[[], K], leaves: int = LEAVES, samples: int = SAMPLES
) -> Outcomes[K]:
    """Weigh what `step` returns, resetting `game` to `start` before each run of it.

    It rolls with `game.roller`. Past so many `leaves` it is sampled, always with the same dice.
    """
    game.log = None
    try:
        return Outcomes(_every_leaf(game, start, step, leaves), 0)
    except TooManyOutcomes:
        return _sampled(game, start, step, samples)


def _every_leaf(game: Game, start: Game, step: Callable[[], K], leaves: int) -> dict[K, float]:
    game.roller = roller = ExactRoller()
    direct: dict[K, Weight] = {}
    beyond: dict[Junction, dict[K, Weight]] = {}
    for _ in range(leaves):
        game.copy_from(start)
        result = step()
        if not roller.merged:
            junction = roller.junction
            weights = direct if junction is None else beyond.setdefault(junction, {})
            weight = weights.get(result)
            if weight is None:
                weight = weights[result] = Weight()
            weight.total += roller.chance()
        if not roller.advance():
            return _gathered(direct, beyond)
    raise TooManyOutcomes


def _gathered(direct: dict[K, Weight], beyond: dict[Junction, dict[K, Weight]]) -> dict[K, float]:
    chances = {result: weight.total for result, weight in direct.items()}
    for junction, weights in beyond.items():
        for result, weight in weights.items():
            share = weight.total / junction.first
            chances[result] = chances.get(result, 0.0) + share * junction.total
    return chances


def _sampled(game: Game, start: Game, step: Callable[[], K], samples: int) -> Outcomes[K]:
    game.roller = roller = MeteredRoller()
    counts: dict[K, int] = {}
    drawn = 0
    while drawn < samples and roller.rolled < samples * DICE_A_SAMPLE:
        game.copy_from(start)
        result = step()
        counts[result] = counts.get(result, 0) + 1
        drawn += 1
    return Outcomes({result: count / drawn for result, count in counts.items()}, drawn)
