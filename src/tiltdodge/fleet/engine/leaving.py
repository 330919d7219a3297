"""MS-7 on a table that has no edge: a piece that withdraws is gone at the end of the next turn."""

from tiltdodge.core.game import WITHDRAWN
from tiltdodge.dice.roller import NOBODY
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.damage import take_out_group, take_out_ship
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import ABOARD, SPACE, Group
from tiltdodge.fleet.engine.ships import Ship


def objection(piece: Body) -> str:
    if piece.withdrew_in:
        return "{unit} is already withdrawing (MS-7)."
    if isinstance(piece, Group) and piece.station != SPACE:
        return "{unit} is inside a ship, and goes where that goes (MS-7)."
    if isinstance(piece, Ship) and piece.thrust == 0:
        return "{unit} has no drives, and so no way out (MS-7)."
    return ""


def begin(battle: Battle, piece: Body) -> None:
    piece.withdrew_in = battle.turn
    battle.tell("MS-7", "{unit} begins to withdraw", piece)


def call_off(battle: Battle, piece: Body) -> None:
    piece.withdrew_in = 0
    battle.tell("MS-7", "{unit} turns back to fight", piece)


def end_turn(battle: Battle) -> None:
    for ship in battle.ships:
        if ship.withdrew_in and not ship.out:
            _ship_leaves(battle, ship)
    for group in battle.groups:
        if group.withdrew_in and group.station != SPACE:
            group.withdrew_in = 0
        elif 0 < group.withdrew_in < battle.turn:
            if group.foe != NOBODY and battle.group(group.foe).craft > 0:
                battle.tell("MS-7", "{unit} cannot get away from its dogfight", group)
            else:
                battle.tell("MS-7", "{unit} has left the field", group)
                take_out_group(battle, group, WITHDRAWN)


def _ship_leaves(battle: Battle, ship: Ship) -> None:
    if ship.thrust == 0:
        ship.withdrew_in = 0
        battle.tell("MS-7", "{unit} has no way out, and may fight on", ship)
    elif ship.withdrew_in == battle.turn:
        return
    elif battle.inside(ship, ABOARD):
        battle.tell("MS-7", "{unit} cannot get away with boarders aboard", ship)
    else:
        battle.tell("MS-7", "{unit} has left the field", ship)
        for group in battle.groups:
            if group.station > SPACE and group.host == ship.id:
                take_out_group(battle, group, WITHDRAWN)
        take_out_ship(battle, ship, WITHDRAWN)
