"""BF-12: who is lost to whose sight. It sets `Piece.fogged`, and the one filter does the rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.game import Side
from tiltdodge.mecha.engine.battle_map import FRESH, STALE, Map
from tiltdodge.mecha.engine.places import LastSeen
from tiltdodge.mecha.engine.spotters import Track
from tiltdodge.mecha.engine.unit import Unit

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight


def shift(fight: Fight, field: Map, unit: Unit, x: i64, y: i64, altitude: i64) -> None:
    """Put a unit somewhere else. Those who lose sight of it mark where it set out from."""
    field.put(unit, x, y, altitude)
    refresh(fight)


def enters(fight: Fight, field: Map, unit: Unit) -> None:
    """A new unit has been seen by no one, and a new side has seen no one."""
    if not field.fog:
        return
    strangers = [other for other in fight.units if not other.side.backs(unit.side)]
    for other in strangers:
        unit.fogged |= other.side.bit
        if len(strangers) == len(fight.units) - 1:
            other.fogged |= unit.side.bit


def expose(fight: Fight, unit: Unit, to: Side) -> None:
    """That side and its allies see it until it next moves."""
    field = fight.map
    if field is None or not field.fog:
        return
    bits = before = field.exposed.get(unit.id, 0)
    for side in fight.sides:
        bits |= side.bit if side.backs(to) else 0
    if bits != before:
        field.exposed[unit.id] = bits
        refresh(fight)
        for side in fight.sides:
            if unit.fogged & bits & side.bit and unit.exists():
                _turn(fight, field, unit, side)


def refresh(fight: Fight) -> None:
    """It costs next to nothing unless a unit has come, gone or moved, or terrain has changed."""
    field = fight.map
    if field is not None and field.fog and field.outlook != FRESH:
        _look(fight, field)


def switch(fight: Fight, field: Map, on: bool) -> None:
    field.fog = on
    field.review()
    _look(fight, field)


def _look(fight: Fight, field: Map) -> None:
    stale, field.outlook = field.outlook == STALE, FRESH
    everyone = field.spotters.tracks(field)
    stirred = everyone if stale else vec[Track]([everyone[id] for id in field.departures])
    for side in fight.sides:
        own = vec[Track]([each for each in stirred if each.unit.side.backs(side)])
        if len(own) > 0 and not stale:
            _look_about(fight, field, side, own)
        for track in stirred:
            _look_for(fight, field, track, side)
    field.departures.clear()


def _look_about(fight: Fight, field: Map, side: Side, own: vec[Track]) -> None:
    """Of a crowd, only those who have stirred could have found or lost one that has not."""
    for team in field.spotters.teams:
        if team.side.backs(side):
            continue
        for track in team.tracks:
            if track.unit.fogged & side.bit:
                if track.unit.exists() and _seen_by(fight, field, track, side, own):
                    _turn(fight, field, track.unit, side)
            elif track.unit.active and not field.spotters.keeps_watch(track, side):
                _look_for(fight, field, track, side)


def _look_for(fight: Fight, field: Map, track: Track, side: Side) -> None:
    """A wreck stays where it was seen."""
    unit = track.unit
    lost = unit.fogged & side.bit != 0
    if (lost or unit.active or not unit.exists()) and lost == _seen(fight, field, track, side):
        _turn(fight, field, unit, side)


def _turn(fight: Fight, field: Map, unit: Unit, side: Side) -> None:
    """The side loses sight of the unit, or finds it."""
    key = (side.index, int(unit.id))
    if unit.fogged & side.bit:
        field.marks.pop(key, None)
    elif unit.exists() and unit.known_to(side):
        at = field.departures.get(unit.id) or field.spot(unit)
        field.marks[key] = LastSeen(at.x, at.y, at.altitude, fight.melee)
    unit.fogged ^= side.bit
    fight.revision += 1


def _seen(fight: Fight, field: Map, track: Track, side: Side) -> bool:
    unit, likeliest = track.unit, track.spotter
    if not field.fog or unit.side.backs(side):
        return True
    if not unit.exists():
        return False
    if likeliest is not None and _spots(fight, field, likeliest, track, side):
        return True
    if field.exposed.get(unit.id, 0) & side.bit:
        return True
    for team in field.spotters.teams:
        if team.side.backs(side) and _seen_by(fight, field, track, side, team.tracks):
            return True
    return False


def _seen_by(fight: Fight, field: Map, track: Track, side: Side, watchers: vec[Track]) -> bool:
    for watcher in watchers:
        if _spots(fight, field, watcher, track, side):
            return True
    return False


def _spots(fight: Fight, field: Map, watcher: Track, track: Track, side: Side) -> bool:
    if _watches(fight, watcher.unit, side) and field.sees(watcher.unit, track.unit):
        field.spotters.note(watcher, track)
        return True
    return False


def _watches(fight: Fight, unit: Unit, side: Side) -> bool:
    """What a hidden unit sees would give it away to the other players of its side."""
    if not unit.active or not unit.side.backs(side):
        return False
    if not unit.hidden:
        return True
    return all(u.player in ("", unit.player) for u in fight.units if u.side.backs(side))
