"""Indexes over a map, which answer with a bit for each thing that may be near.

Things are numbered, and come in pages of `PAGE`, so that a set of them is one machine word.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.engine.shapes import Shape

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.unit import Unit

PAGE: Final = 63
_STRIPS: Final = 256
# Each power of two, times this De Bruijn number, has other bits from the 58th to the 63rd.
_DE_BRUIJN: Final = 0x03F79D71B4CB0A89
_POWERS: Final = vec[i64](sorted(range(64), key=lambda n: _DE_BRUIJN << n >> 58 & 63))


def pages_for(count: i64) -> i64:
    return (count + PAGE - 1) // PAGE


def first_of(page: i64, bits: i64) -> i64:
    """The number of the first thing in a set. `bits &= bits - 1` then drops it."""
    return page * PAGE + _POWERS[(bits & -bits) * _DE_BRUIJN >> 58 & 63]


def drop(bits: vec[i64], at: i64) -> None:
    bits[at // PAGE] &= ~(i64(1) << at % PAGE)


def set_of(numbers: list[int], pages: i64) -> vec[i64]:
    """By page."""
    bits = vec[i64]([0] * pages)
    for number in numbers:
        bits[number // PAGE] |= 1 << number % PAGE
    return bits


@final
class Strips:
    """One axis, cut up: the shapes that have begun by each strip, and those yet to end."""

    def __init__(self, spans: list[tuple[float, float]], meters: i64) -> None:
        shift: i64 = 0
        while meters >> shift >= _STRIPS:
            shift += 1
        self._shift: Final = shift
        size = pages_for(len(spans)) * _STRIPS
        self._begun: Final = vec[i64]([0] * size)
        self._unended: Final = vec[i64]([0] * size)
        for number, (low, high) in enumerate(spans):
            page, bit = number // PAGE, 1 << number % PAGE
            self._begun[self._at(page, int(low))] |= bit
            self._unended[self._at(page, int(high) + 1)] |= bit
        for at in range(size):
            if at % _STRIPS:
                self._begun[at] |= self._begun[at - 1]
                self._unended[size - 1 - at] |= self._unended[size - at]

    def between(self, page: i64, one: i64, other: i64) -> i64:
        low, high = min(one, other), max(one, other)
        return self._begun[self._at(page, high)] & self._unended[self._at(page, low)]

    def _at(self, page: i64, meters: i64) -> i64:
        return page * _STRIPS + max(0, min(_STRIPS - 1, meters >> self._shift))


@final
class Grid:
    """Of shapes, which never move."""

    def __init__(self, shapes: list[Shape], width: i64, depth: i64) -> None:
        self.pages: Final = pages_for(len(shapes))
        # A meter to spare, since `along` rounds.
        self._columns: Final = Strips([(s.west - 1.0, s.east + 1.0) for s in shapes], width)
        self._rows: Final = Strips([(s.south - 1.0, s.north + 1.0) for s in shapes], depth)

    def in_box(self, page: i64, x: i64, y: i64, to_x: i64, to_y: i64) -> i64:
        return self._columns.between(page, x, to_x) & self._rows.between(page, y, to_y)

    def along(self, page: i64, among: i64, x: i64, y: i64, to_x: i64, to_y: i64) -> i64:
        """Near a line. If its box holds many, those of its halves are tried."""
        bits = among & self.in_box(page, x, y, to_x, to_y)
        rest = bits & (bits - 1)
        rest &= rest - 1
        if rest & (rest - 1) == 0:
            return bits
        mid_x, mid_y = x + to_x >> 1, y + to_y >> 1
        near = self.in_box(page, x, y, mid_x, mid_y)
        return bits & (near | self.in_box(page, mid_x, mid_y, to_x, to_y))


@final
class Crowd:
    """Of units, by strips of 32 m. Strips that are far apart may share an entry."""

    def __init__(self) -> None:
        self._count: i64 = 0
        self._bits = vec[i64]()

    def forget(self) -> None:
        self._count = 0

    def shift(self, unit: Unit, x: i64, y: i64) -> None:
        """Call it before the unit moves there."""
        if 0 <= unit.id < self._count:
            self._toggle(unit.id, unit.position, unit.north)
            self._toggle(unit.id, x, y)

    def _toggle(self, id: i64, x: i64, y: i64) -> None:
        bits, page, bit = self._bits, id // PAGE, i64(1) << id % PAGE
        bits[page << 7 | x >> 5 & 63] ^= bit
        bits[page << 7 | 64 | y >> 5 & 63] ^= bit

    def near(self, units: list[Unit], page: i64, x: i64, y: i64, meters: i64) -> i64:
        if self._count != len(units):
            self._take_in(units)
        columns = self._around(page * 128, x, meters)
        return columns & self._around(page * 128 + 64, y, meters)

    def _take_in(self, units: list[Unit]) -> None:
        size = pages_for(len(units)) * 128
        if self._count == 0 or len(self._bits) != size:
            self._count, self._bits = 0, vec[i64]([0] * size)
        for id in range(self._count, len(units)):
            self._toggle(id, units[id].position, units[id].north)
        self._count = len(units)

    def _around(self, at: i64, middle: i64, meters: i64) -> i64:
        bits: i64 = 0
        first = middle - meters >> 5
        for strip in range(first, min(middle + meters >> 5, first + 63) + 1):
            bits |= self._bits[at + (strip & 63)]
        return bits


def slot_for(one: i64, other: i64) -> i64:
    """Scatters a pair of numbers. Compiled, the products wrap, but not in the 17 bits to use."""
    return (one * 0x1E3779B97F4A7C15 + other * 0x2545F4914F6CDD1D) >> 47
