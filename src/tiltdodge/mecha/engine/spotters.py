"""BF-8: whether an ally sees a target, which a crowd must not look about for at every shot."""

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
        self._unseen = vec[i64]()
        self._unseen_by = vec[i64]()
        """By the same: the moment, and the side, of the last search that found no one."""
        self._movers: Final = vec[i64]([0] * _MOVES_KEPT)
        """Who moved at each of the latest moments."""
        self._moment: i64 = _MOVES_KEPT

    def moved(self, unit: Unit) -> None:
        self._movers[self._moment % _MOVES_KEPT] = unit.id
        self._moment += 1

    def forget(self) -> None:
        """A unit has come in or changed sides, or terrain has gone."""
        self._moment += _MOVES_KEPT

    def likeliest(self, field: Map, target: Unit) -> Unit:
        self._fit(field)
        return field.units[self._likeliest[target.id]]

    def note(self, spotter: Unit, target: Unit) -> None:
        self._likeliest[target.id] = spotter.id

    def _fit(self, field: Map) -> i64:
        count = i64(len(field.units))
        if len(self._unseen) != count:
            self._likeliest = vec[i64]([0] * count)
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
