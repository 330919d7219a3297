"""BF-8: whether an ally sees a target, which a crowd must not look about for at every shot."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec
from mypy_extensions import i64

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.battle_map import Map
    from tiltdodge.mecha.engine.unit import Unit


@final
class Spotters:
    def __init__(self) -> None:
        self._likeliest = vec[i64]()
        """By the id of a target: whoever saw it last."""
        self._unseen = vec[i64]()
        """By the same: the moment, and the side, of the last search that found no one."""
        self._moment: i64 = 1

    def forget(self) -> None:
        """A unit has moved, come in or changed sides, or terrain has gone."""
        self._moment += 1

    def likeliest(self, field: Map, target: Unit) -> Unit:
        self._fit(field)
        return field.units[self._likeliest[target.id]]

    def note(self, spotter: Unit, target: Unit) -> None:
        self._likeliest[target.id] = spotter.id

    def _fit(self, field: Map) -> i64:
        count = i64(len(field.units))
        if len(self._unseen) != count:
            self._likeliest, self._unseen = vec[i64]([0] * count), vec[i64]([0] * count)
        return count

    def see(self, field: Map, unit: Unit, target: Unit) -> bool:
        """For `unit`, which does not count itself. A hidden ally keeps silent."""
        count = self._fit(field)
        search = self._moment * count + i64(unit.side.index)
        if self._unseen[target.id] == search:
            return False
        top, at, by_none = field.top(target), self._likeliest[target.id], True
        for _ally in range(count):
            ally = field.units[at]
            if ally.active and ally.side.backs(unit.side) and field.sees_from(top, ally):
                if ally is not unit and not ally.hidden:
                    self.note(ally, target)
                    return True
                by_none = False
            at = at + 1 if at + 1 < count else 0
        if by_none:
            self._unseen[target.id] = search
        return False
