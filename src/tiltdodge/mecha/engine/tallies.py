"""Numbers that a rule keeps on a unit or a fight. The engine copies, saves and resets them."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

PER_MELEE: Final = 0
PER_FIGHT: Final = 1
CARRIED: Final = 2
"""Kept from fight to fight."""
PER_TURN: Final = 3
"""Kept until its unit's next turn, or the next melee, begins."""

_DECLARED: Final[list[Tally]] = []


@final
class Tally:
    """Declared once, in its rule's module. It is saved under its name, which must not change."""

    def __init__(self, name: str, span: i64 = PER_MELEE, criticals: bool = False) -> None:
        assert name not in declared(), f"two tallies are called {name}"
        self.name: str = name
        self.span = span
        self.bit: i64 = 1 << span
        self.criticals = criticals
        """It counts critical hits taken, which the odds report."""
        self.index: i64 = len(_DECLARED)
        _DECLARED.append(self)


def declared() -> dict[str, Tally]:
    return {tally.name: tally for tally in _DECLARED}


@final
class Tallies:
    def __init__(self) -> None:
        self._counts = vec[i64]([0] * len(_DECLARED))
        self._spans: i64 = 0
        """A bit for each span of which any is counted. The rest are reset for nothing."""

    def __getitem__(self, tally: Tally) -> i64:
        return self._counts[tally.index]

    def __setitem__(self, tally: Tally, count: i64) -> None:
        self._counts[tally.index] = count
        self._spans |= tally.bit

    def new_turn(self) -> None:
        if self._spans & 1 << PER_TURN:
            self._clear(PER_TURN)

    def new_melee(self) -> None:
        self.new_turn()
        if self._spans & 1 << PER_MELEE:
            self._clear(PER_MELEE)

    def _clear(self, span: i64) -> None:
        self._spans &= ~(i64(1) << span)
        for index in range(len(self._counts)):
            if self._counts[index] != 0 and _DECLARED[index].span == span:
                self._counts[index] = 0

    def copy_from(self, other: Tallies) -> None:
        if self._spans | other._spans == 0:
            return
        self._spans = other._spans
        # A fight built after more rules were imported has more tallies, all unused by these.
        for index in range(min(len(self._counts), len(other._counts))):
            self._counts[index] = other._counts[index]

    def criticals(self) -> i64:
        count: i64 = 0
        for index in range(len(self._counts) if self._spans else 0):
            if self._counts[index] != 0 and _DECLARED[index].criticals:
                count += self._counts[index]
        return count

    def by_name(self) -> dict[str, int]:
        return {_DECLARED[i].name: count for i, count in enumerate(self._counts) if count != 0}

    def load(self, counts: dict[str, int]) -> None:
        self._counts = vec[i64]([counts.get(tally.name, 0) for tally in _DECLARED])
        self._spans = -1 if counts else 0
