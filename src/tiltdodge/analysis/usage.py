"""How often each move and rule comes into play. It needs the log, so it is counted apart."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from tiltdodge.analysis.loops.statistics import Sums
from tiltdodge.core.events import Event
from tiltdodge.core.game import Game
from tiltdodge.dice.fast import FastRoller
from tiltdodge.files.reference import entries
from tiltdodge.games import GameKind

_TIMES, _FIGHTS = 0, 1


class Use(Struct):
    name: str
    rule: str
    per_fight: float
    share: float
    """Of the fights, those in which it came up at all."""


class Usage(Struct):
    moves: list[Use]
    """Each maneuver and defense that the rules offer, the commonest first."""
    rules: list[Use]
    """Those that the log cited, each counted once for a line."""


def count_usage(kind: GameKind, game: Game, start: Game, origin: int, numbers: range) -> Sums:
    """Of the very fights that `run_trials` plays."""
    sums: Sums = Counter()
    game.roller = roller = FastRoller()
    for number in numbers:
        game.copy_from(start)
        roller.seed(origin + number)
        game.log = []
        moves = Counter(kind.play_noting_moves(game))
        rules = Counter(rule for event in game.log for rule in set(_cited(event)))
        for what, counts in (("move", moves), ("rule", rules)):
            for name, times in counts.items():
                sums[what, _TIMES, name] += times
                sums[what, _FIGHTS, name] += 1
    return sums


def usage_of(kind: GameKind, game: Game, sums: Sums, fights: int) -> Usage:
    def use(what: str, key: str, name: str, rule: str) -> Use:
        return Use(name, rule, sums[what, _TIMES, key] / fights, sums[what, _FIGHTS, key] / fights)

    known = entries()
    cited = sorted({id for what, _, id in sums if what == "rule"})
    moves = [use("move", name, name, rule) for name, rule in kind.moves(game).items()]
    rules = [use("rule", id, known[id].name if id in known else id, id) for id in cited]
    return Usage(*(sorted(uses, key=lambda each: -each.per_fight) for uses in (moves, rules)))


def _cited(event: Event) -> Iterator[str]:
    return filter(None, [event.rule, *(modifier.rule for modifier in event.modifiers)])
