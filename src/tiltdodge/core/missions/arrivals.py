"""MS-11: pieces that come later."""

from __future__ import annotations

from mypy_extensions import i64

from tiltdodge.core.game import IN_RESERVE, Game
from tiltdodge.core.missions.mission import EVERY_PIECE, Arrival
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.objectives import label
from tiltdodge.core.missions.specs import MET


def admit_due(game: Game, changed: i64 = EVERY_PIECE) -> None:
    """If nothing has `changed` but the fates of some pieces, only those who await them are."""
    due: list[Arrival] | None = None
    for arrival in game.mission.arrivals:
        if (changed == EVERY_PIECE or arrival.bits & changed) and _due(game, arrival):
            due = due or []
            due.append(arrival)
    if due is not None:
        admit(game, due)


def admit(game: Game, arrivals: list[Arrival]) -> None:
    cancel(game, arrivals)
    for arrival in arrivals:
        piece = game.piece(arrival.piece)
        # MS-R6: fresh troops do not come only to run.
        morale = morale_of(game, piece.side)
        if morale is not None and morale.broken:
            rallied = [m.after(m.losses, False) if m is morale else m for m in game.mission.morale]
            game.mission = game.mission.but(morale=rallied)
        game.admit(piece, arrival.zone)


def cancel(game: Game, arrivals: list[Arrival]) -> None:
    gone = 0
    for arrival in arrivals:
        gone |= 1 << arrival.piece
    rest = [other for other in game.mission.arrivals if not gone >> other.piece & 1]
    game.mission = game.mission.but(arrivals=rest)
    game.recount = True


def schedule(game: Game, arrival: Arrival) -> None:
    game.hold_back(game.piece(arrival.piece))
    game.mission = game.mission.but(arrivals=[*game.mission.arrivals, arrival])


def _due(game: Game, arrival: Arrival) -> bool:
    if 0 < arrival.period <= game.clock():
        return True
    if arrival.bits and all(game.piece(id).out not in ("", IN_RESERVE) for id in arrival.out):
        return True
    return bool(arrival.met) and any(
        objective.state == MET and label(game, objective) == arrival.met
        for objective in game.mission.objectives
    )
