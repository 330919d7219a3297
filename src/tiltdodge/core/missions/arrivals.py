"""MS-11: pieces that come later."""

from __future__ import annotations

from msgspec.structs import replace

from tiltdodge.core.game import IN_RESERVE, Game
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.objectives import label
from tiltdodge.core.missions.specs import MET, Arrival


def admit_due(game: Game) -> None:
    for arrival in game.mission.arrivals:
        if _due(game, arrival):
            admit(game, arrival)


def admit_for_losses(game: Game) -> None:
    """As `admit_due`, when nothing has changed since but the fates of pieces."""
    for arrival in game.mission.arrivals:
        if arrival.out and _due(game, arrival):
            admit(game, arrival)


def admit(game: Game, arrival: Arrival) -> None:
    cancel(game, arrival)
    piece = game.piece(arrival.piece)
    # MS-R6: fresh troops do not come only to run.
    morale = morale_of(game, piece.side)
    if morale is not None and morale.broken:
        rallied = [replace(m, broken=False) if m is morale else m for m in game.mission.morale]
        game.mission = replace(game.mission, morale=tuple(rallied))
    game.admit(piece, arrival.zone)


def cancel(game: Game, arrival: Arrival) -> None:
    rest = [other for other in game.mission.arrivals if other is not arrival]
    game.mission = replace(game.mission, arrivals=tuple(rest))
    game.recount = True


def schedule(game: Game, arrival: Arrival) -> None:
    game.hold_back(game.piece(arrival.piece))
    game.mission = replace(game.mission, arrivals=(*game.mission.arrivals, arrival))


def _due(game: Game, arrival: Arrival) -> bool:
    period: int = arrival.period
    if 0 < period <= game.clock():
        return True
    if arrival.out and all(game.piece(id).out not in ("", IN_RESERVE) for id in arrival.out):
        return True
    return bool(arrival.met) and any(
        objective.state == MET and label(game, objective) == arrival.met
        for objective in game.mission.objectives
    )
