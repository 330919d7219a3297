"""What one fight has traced on the intact map. It holds until what it names has fallen."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import extend, vec
from mypy_extensions import i16, i64, u8

from tiltdodge.mecha.engine.grids import slot_for
from tiltdodge.mecha.engine.terrain import Ground, Ruin, Terrain

_SLOTS: Final = 1 << 11
_POINT_BITS: Final = 55
_POINT: Final = (1 << _POINT_BITS) - 1
_WORTH_A_CHART: Final = 16
"""Among fewer pieces of terrain, bots keep to no corners, and a line is soon traced."""
_MOST_HAUNTS: Final = 1 << 10
_HAUNT_SLOTS: Final = 2 * _MOST_HAUNTS
_BLANK_CELLS: Final = vec[u8]([0] * 4096)


@final
class Haunts:
    """Numbers the first points that it meets. Among buildings, bots keep to a few hundred."""

    def __init__(self) -> None:
        self._points: Final = vec[i64]([-1] * _HAUNT_SLOTS)
        self._numbers: Final = vec[i16]([0] * _HAUNT_SLOTS)
        self._count: i64 = 0

    def number(self, point: i64) -> i64:
        """-1 if there was no room for it."""
        at = slot_for(point, 0) & (_HAUNT_SLOTS - 1)
        while self._points[at] != point:
            if self._points[at] < 0:
                if self._count == _MOST_HAUNTS:
                    return -1
                self._points[at], self._numbers[at] = point, i16(self._count)
                self._count += 1
            else:
                at = (at + 1) & (_HAUNT_SLOTS - 1)
        return i64(self._numbers[at])


@final
class Chart:
    """A byte for each pair of haunts, so that a crowd's sight lines fit a processor's cache."""

    def __init__(self, mutual: bool) -> None:
        self._mutual: Final = mutual
        self._starts: Final = Haunts()
        self._ends: Final = self._starts if mutual else Haunts()
        self.cells = vec[u8]()

    def cell(self, start: i64, end: i64) -> i64:
        """-1 if it has none. The pairs of the first n haunts have the first n * n."""
        row, column = self._starts.number(start), self._ends.number(end)
        low, high = min(row, column), max(row, column)
        if low < 0:
            return -1
        while len(self.cells) <= high * (high + 2):
            self.cells = extend(self.cells, _BLANK_CELLS)
        return high * high + low + (i64(0) if self._mutual or row >= column else high + 1)


@final
class Sightings:
    """A line's number is 0 if it is clear, or else its obstacle's index + 1.

    If they are `mutual`, any obstacle will do, and a line is always asked for from the same end.
    """

    def __init__(self, ground: Ground, mutual: bool) -> None:
        self._ground: Final = ground
        self._mutual: Final = mutual
        self._misses: i64 = 0
        self._recent: Final = vec[i64]([-1] * (2 * _SLOTS))
        """For each slot: the start and the end, whose spare bits hold the line's number."""
        self._chart: Chart | None = None
        """Made only after much use, since most fights are built for one look."""

    def obstacle(self, start: i64, end: i64, ruin: Ruin) -> Terrain | None:
        """As `Ground.trace`."""
        number = self._number(start, end)
        if number == 0:
            return None
        found = self._ground.pieces[number - 1]
        if len(ruin.fallen) == 0 or (found.solid and ruin.stands(found)):
            return found
        return self._ground.trace(start, end, ruin, self._mutual)

    def clear(self, start: i64, end: i64, ruin: Ruin) -> bool:
        if self._number(start, end) == 0:
            return True
        return len(ruin.fallen) > 0 and self.obstacle(start, end, ruin) is None

    def _number(self, start: i64, end: i64) -> i64:
        chart = self._chart
        cell = i64(-1) if chart is None else chart.cell(start, end)
        if chart is None or cell < 0:
            return self._recalled(start, end)
        if chart.cells[cell] != 0:
            return i64(chart.cells[cell]) - 1
        number = self._recalled(start, end)
        if number < 0xFF:
            chart.cells[cell] = u8(number + 1)
        return number

    def _recalled(self, start: i64, end: i64) -> i64:
        at = (slot_for(start, end) & (_SLOTS - 1)) * 2
        first, second = self._recent[at], self._recent[at + 1]
        if first & _POINT == start and second & _POINT == end:
            return first >> _POINT_BITS << 8 | second >> _POINT_BITS
        number = self._traced(start, end)
        self._recent[at] = number >> 8 << _POINT_BITS | start
        self._recent[at + 1] = (number & 0xFF) << _POINT_BITS | end
        self._misses += 1
        if self._misses == 4 * _SLOTS and len(self._ground.pieces) >= _WORTH_A_CHART:
            self._chart = Chart(self._mutual)
        return number

    def _traced(self, start: i64, end: i64) -> i64:
        found = self._ground.trace(start, end, self._ground.intact, self._mutual)
        return i64(0) if found is None else found.index + 1
