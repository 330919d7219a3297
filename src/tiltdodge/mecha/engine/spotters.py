"""BF-8, BF-12: whether a side sees a target, which a crowd must not look about for at each step."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.game import Side

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.battle_map import Map
    from tiltdodge.mecha.engine.unit import Unit

NEVER: Final = -1
_CAMPS: Final = 8
"""Any more share their moments, which costs only a needless search."""


@final
class Track:
    """When one unit moved, was seen and was missed. Moments are counted in moves."""

    def __init__(self, unit: Unit) -> None:
        self.unit: Final = unit
        self.moved: i64 = 0
        self.spotter: Track | None = None
        self.seen: i64 = NEVER
        self.missed_by: Side | None = None
        self.missed: i64 = NEVER


@final
class Team:
    def __init__(self, side: Side, tracks: list[Track]) -> None:
        self.side: Final = side
        self.tracks: Final = vec[Track](tracks)


@final
class Spotters:
    def __init__(self) -> None:
        self._tracks = vec[Track]()
        self.teams = vec[Team]()
        """The same by side, as `tracks` leaves them."""
        self._moment: i64 = 0
        self._forgotten: i64 = 0
        self._camp_moved: Final = vec[i64]([0] * _CAMPS)

    def moved(self, unit: Unit) -> None:
        self._moment += 1
        self._camp_moved[unit.side.camp & (_CAMPS - 1)] = self._moment
        if 0 <= unit.id < len(self._tracks):
            self._tracks[unit.id].moved = self._moment

    def forget(self) -> None:
        """A unit has come in or changed sides, or terrain has gone."""
        self._moment += 1
        self._forgotten = self._moment

    def tracks(self, field: Map) -> vec[Track]:
        """By id."""
        if len(self._tracks) != len(field.units):
            self._tracks = vec[Track]([Track(unit) for unit in field.units])
            by_side: dict[Side, list[Track]] = {}
            for track in self._tracks:
                by_side.setdefault(track.unit.side, []).append(track)
            self.teams = vec[Team]([Team(side, tracks) for side, tracks in by_side.items()])
        return self._tracks

    def note(self, spotter: Track, target: Track) -> None:
        target.spotter, target.seen = spotter, self._moment

    def keeps_watch(self, target: Track, side: Side) -> bool:
        """Whether one of the side saw the target, and nothing has changed for either since."""
        spotter = target.spotter
        if spotter is None or target.seen < max(self._forgotten, max(spotter.moved, target.moved)):
            return False
        return spotter.unit.active and not spotter.unit.hidden and spotter.unit.side.backs(side)

    def see(self, field: Map, side: Side, target: Unit, but: Unit | None = None) -> bool:
        """If it is asked for a unit, that one does not count, and a hidden ally keeps silent."""
        track, since = self.tracks(field)[target.id], i64(NEVER)
        if track.missed_by is side and track.missed >= max(self._forgotten, track.moved):
            since = track.missed
            if since >= self._camp_moved[side.camp & (_CAMPS - 1)]:
                return False
        return self._search(field, side, track, but, since)

    def _search(self, field: Map, side: Side, target: Track, but: Unit | None, since: i64) -> bool:
        """Whoever saw it last, and then those who have moved since it was missed."""
        ally, by_none = target.spotter, True
        if since == NEVER and ally is not None and ally.unit.side.backs(side):
            if _reports(ally.unit, but) and _sees(field, ally, target):
                self.note(ally, target)
                return True
        for team in self.teams:
            if team.side.backs(side):
                for ally in team.tracks:
                    if ally.moved > since and _sees(field, ally, target):
                        if _reports(ally.unit, but):
                            self.note(ally, target)
                            return True
                        by_none = False
        if by_none:
            target.missed_by, target.missed = side, self._moment
        return False


def _sees(field: Map, ally: Track, target: Track) -> bool:
    return ally.unit.active and field.sees(ally.unit, target.unit)


def _reports(ally: Unit, but: Unit | None) -> bool:
    return but is None or (ally is not but and not ally.hidden)
