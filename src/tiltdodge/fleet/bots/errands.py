"""MS-9, MS-10, MS-14: what a mission asks of a ship or a group."""

from tiltdodge.core.missions import objectives
from tiltdodge.core.missions.mission import NO_MISSION
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.specs import HOLD
from tiltdodge.fleet.engine import leaving
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import MEASURED, Body
from tiltdodge.fleet.engine.ships import Ship


def wants_out(battle: Battle, piece: Body) -> bool:
    if battle.mission is NO_MISSION or leaving.objection(piece):
        return False
    if objectives.due_to_leave(battle, piece):
        return True
    morale = None if piece.player else morale_of(battle, piece.side)
    crippled = isinstance(piece, Ship) and piece.hull * 4 < piece.full_hull
    return morale is not None and (morale.broken or crippled or not battle.able(piece))


def post(battle: Battle, piece: Body) -> Body | None:
    """What it has to stay near."""
    for objective in objectives.pursued(battle, piece.side, HOLD):
        anchor = battle.piece(objective.pieces[0])
        if isinstance(anchor, Body) and anchor is not piece and not anchor.hidden:
            return anchor
    return None


def quarry(battle: Battle, start: Body) -> Ship | None:
    """The nearest of the ships that its side is there to destroy."""
    best: Ship | None = None
    for ship in objectives.sought(battle, start.side):
        if isinstance(ship, Ship) and not ship.out and not ship.hidden:
            if best is None or start.range_to(ship, MEASURED) < start.range_to(best, MEASURED):
                best = ship
    return best
