"""Dice as the books write them: 1D4x10, 2D6X100+20, D%, 3D6 M.D."""

import re
from functools import lru_cache
from typing import Final, final

from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.names import fold

_NUMBER: Final = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)"
_TERM: Final = re.compile(
    rf" ?(?P<sign>[+-])? ?(?:(?P<count>{_NUMBER})? ?d ?(?P<sides>{_NUMBER}|%)|(?P<flat>{_NUMBER}))"
    rf"(?: ?[x*\u00d7] ?(?P<times>{_NUMBER}))?"
)
_SCALE: Final = re.compile(r" ?(?:m\.? ?d\.?(?: ?c\.?)?|mega[- ]?damage|(?P<sdc>s\.?d\.?c\.?))$")


@final
class Term:
    """`count` dice of `sides`, summed and multiplied by `times`, which may be negative."""

    def __init__(self, count: int, sides: int, times: int) -> None:
        self.count: i64 = count
        self.sides: i64 = sides
        self.times: i64 = times


@final
class Dice:
    """A parsed expression. Raises InputError if `text` is not one, or is past the limits."""

    def __init__(self, text: str) -> None:
        if len(text) > limits.DICE_TEXT:
            raise InputError(f"dice can be written in at most {limits.DICE_TEXT} characters")
        body = fold(text)
        scale = _SCALE.search(body)
        self.sdc = scale is not None and scale["sdc"] is not None
        terms, plus = _read(body[: scale.start()] if scale else body, text)
        if (
            abs(plus) > limits.NUMBER
            or sum(t.count * t.sides * abs(t.times) for t in terms) > limits.NUMBER
        ):
            raise InputError(f'"{text}" is too large: dice can total at most {limits.NUMBER:,}')
        self.terms = terms
        self.plus: i64 = plus
        self.low = plus + sum(t.count * min(t.times, t.times * t.sides) for t in terms)
        self.high: i64 = plus + sum(t.count * max(t.times, t.times * t.sides) for t in terms)
        self.mean = (self.low + self.high) / 2

    def spell(self, repeats: int = 1) -> str:
        """The notation for this many rolls added together: four of 1D6x10 are 4D6x10."""
        text = ""
        for term in self.terms:
            text += f"{'-' if term.times < 0 else '+'}{term.count * repeats}D{term.sides}"
            if abs(term.times) != 1:
                text += f"x{abs(term.times)}"
        if self.plus or not text:
            text += f"{self.plus * repeats:+}"
        return text.removeprefix("+")

    def __str__(self) -> str:
        return self.spell() + (" S.D.C." if self.sdc else "")

    def __repr__(self) -> str:
        return f"Dice({str(self)!r})"


@lru_cache(maxsize=1024)
def dice_of(text: str) -> Dice:
    """For dice that many units share, since reading them is slow."""
    return Dice(text)


def _read(body: str, text: str) -> tuple[list[Term], int]:
    terms: list[Term] = []
    plus = 0
    at = 0
    while at == 0 or at < len(body):
        found = _TERM.match(body, at)
        if found is None or (at > 0 and found["sign"] is None):
            raise InputError(f'cannot read the dice "{text}". Write them like 2D6x10+20.')
        at = found.end()
        times = _number(found["times"] or "1", text) * (-1 if found["sign"] == "-" else 1)
        if found["flat"]:
            plus += _number(found["flat"], text) * times
            continue
        count = _number(found["count"] or "1", text)
        sides = 100 if found["sides"] == "%" else _number(found["sides"], text)
        if not 1 <= sides <= limits.SIDES:
            raise InputError(f'"{text}": a die has from 1 to {limits.SIDES:,} sides')
        if count == 0:
            raise InputError(f'"{text}": roll at least one die')
        terms.append(Term(count, sides, times))
    if sum(term.count for term in terms) > limits.DICE:
        raise InputError(f'"{text}": at most {limits.DICE:,} dice can be rolled at once')
    return terms, plus


def _number(digits: str, text: str) -> int:
    value = int(digits.replace(",", ""))
    if value > limits.NUMBER:
        raise InputError(f'"{text}": {digits} is too large; the limit is {limits.NUMBER:,}')
    return value
