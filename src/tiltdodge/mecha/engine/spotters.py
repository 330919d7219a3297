"""BF-8, BF-12: whether a side sees a target, which a crowd must not look about for at each step."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.game import Side

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.battle_map import Map
    from tiltdodge.mecha.engine.unit import Unit

_MOVES_KEPT: Final = 64


@final
class Spotters:
    def __init__(self) -> None:
        self._likeliest = vec[i64]()
        """By the id of a target: whoever saw it last."""
        self._seen = vec[i64]()
        """By the same: the moment at which they did."""
        self._moved = vec[i64]()
        """By the id of any unit: the moment after its last move."""
        self._forgotten: i64 = 0
        self._unseen = vec[i64]()
        self._unseen_by = vec[i64]()
        """By the same: the moment, and the side, of the last search that found no one."""
        self._movers: Final = vec[i64]([0] * _MOVES_KEPT)
        """Who moved at each of the latest moments."""
        self._moment: i64 = _MOVES_KEPT

    def moved(self, unit: Unit) -> None:
        self._movers[self._moment % _MOVES_KEPT] = unit.id
        self._moment += 1
        if 0 <= unit.id < len(self._moved):
            self._moved[unit.id] = self._moment

    def forget(self) -> None:
        """A unit has come in or changed sides, or terrain has gone."""
        self._moment += _MOVES_KEPT
        self._forgotten = self._moment

    def likeliest(self, field: Map, target: Unit) -> Unit:
        self._fit(field)
        return field.units[self._likeliest[target.id]]

    def note(self, spotter: Unit, target: Unit) -> None:
        self._likeliest[target.id], self._seen[target.id] = spotter.id, self._moment

    def keeps_watch(self, field: Map, target: Unit, side: Side) -> bool:
        """Whether one of the side saw the target, and nothing has changed for either since."""
        if target.id >= len(self._seen):
            return False
        id = self._likeliest[target.id]
        if self._seen[target.id] < max(
            self._forgotten, max(self._moved[id], self._moved[target.id])
        ):
            return False
        spotter = field.units[id]
        return spotter.active and not spotter.hidden and spotter.side.backs(side)

    def _fit(self, field: Map) -> i64:
        count = i64(len(field.units))
        if len(self._unseen) != count:
            self._likeliest, self._moved = vec[i64]([0] * count), vec[i64]([0] * count)
            self._seen = vec[i64]([-1] * count)
            self._unseen, self._unseen_by = vec[i64]([0] * count), vec[i64]([0] * count)
        return count

    def see(self, field: Map, unit: Unit, target: Unit) -> bool:
        """For `unit`, which does not count itself. A hidden ally keeps silent."""
        return self._search(field, unit, target, True)

    def any_see(self, field: Map, unit: Unit, target: Unit) -> bool:
        return self._search(field, unit, target, False)

    def _search(self, field: Map, unit: Unit, target: Unit, spotter: bool) -> bool:
        count, by_none = self._fit(field), True
        if not self._still_unseen(field, unit.side, target):
            at = self._likeliest[target.id]
            for _ally in range(count):
                ally = field.units[at]
                if _sees(field, ally, unit.side, target):
                    if not spotter or (ally is not unit and not ally.hidden):
                        self.note(ally, target)
                        return True
                    by_none = False
                at = at + 1 if at + 1 < count else i64(0)
        if by_none:
            self._unseen[target.id], self._unseen_by[target.id] = self._moment, unit.side.index
        return False

    def _still_unseen(self, field: Map, side: Side, target: Unit) -> bool:
        since = self._unseen[target.id]
        if self._moment - since >= _MOVES_KEPT or self._unseen_by[target.id] != side.index:
            return False
        for moment in range(since, self._moment):
            mover = field.units[self._movers[moment % _MOVES_KEPT]]
            if mover is target or _sees(field, mover, side, target):
                return False
        return True


def _sees(field: Map, ally: Unit, side: Side, target: Unit) -> bool:
    return ally.active and ally.side.backs(side) and field.sees(ally, target)
