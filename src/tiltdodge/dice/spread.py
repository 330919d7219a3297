"""The chance of each result of one roll, counted in whole numbers and divided only at the end."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import sub
from typing import TypeVar

from tiltdodge.dice.notation import Dice

Chances = dict[int, float]
"""By result, lowest first. Impossible results are left out."""
W = TypeVar("W", int, float)

_MOST_STEPS = 4_000_000


class TooManyOutcomes(Exception):  # noqa: N818 - not an error
    """Counting them all would take too long, so the caller should sample."""


@lru_cache(maxsize=4096)
def of_successes(count: int, sides: int, hits: int) -> Chances:
    """How many of `count` dice show one of `hits` faces."""
    misses = sides - hits
    return _chances({n: comb(count, n) * hits**n * misses ** (count - n) for n in range(count + 1)})


@lru_cache(maxsize=256)
def of_scores(count: int, scores: tuple[int, ...]) -> Chances:
    """The sum of `count` dice whose faces are worth `scores`."""
    if count * count * (max(scores) - min(scores)) * len(scores) > _MOST_STEPS:
        raise TooManyOutcomes
    ways = {0: 1}
    for _ in range(count):
        ways = added(ways, Counter(scores))
    return _chances(ways)


def of_total(dice: Dice, repeats: int) -> Chances:
    """The sum of `repeats` rolls of `dice`."""
    terms = tuple((term.count * repeats, term.sides, term.times) for term in dice.terms)
    return of_terms(terms, dice.plus * repeats)


@lru_cache(maxsize=256)
def of_terms(terms: tuple[tuple[int, int, int], ...], plus: int) -> Chances:
    """Each term is a count of dice, their sides, and a multiplier."""
    ways, steps = {plus: 1}, 0
    for count, sides, times in terms:
        steps += count * sides * (count // 2 + len(ways))
        if steps > _MOST_STEPS:
            raise TooManyOutcomes
        term: Counter[int] = Counter()
        for total, number in enumerate(_sums(count, sides), count):
            term[total * times] += number
        ways = added(ways, term)
    return _chances(ways)


def _sums(count: int, sides: int) -> list[int]:
    """The ways to roll each total, lowest first. One more die is a sliding sum over them."""
    ways = [1]
    for _ in range(count):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    return ways


def added(first: dict[int, W], second: dict[int, W]) -> dict[int, W]:
    """The ways to each sum of two rolls, or its chance."""
    ways: dict[int, W] = {}
    for one, ones in first.items():
        for other, others in second.items():
            ways[one + other] = ways.get(one + other, 0) + ones * others
    return ways


def _chances(ways: dict[int, int]) -> Chances:
    every = sum(ways.values())
    return {result: ways[result] / every for result in sorted(ways) if ways[result]}
