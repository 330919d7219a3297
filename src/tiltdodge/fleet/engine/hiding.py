"""Hidden ships (D20). The groups inside one are hidden with it."""

from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.groups import ABOARD, SPACE
from tiltdodge.fleet.engine.ships import Ship


def objection(battle: Battle, ship: Ship) -> str:
    for group in battle.groups:
        if group.quarry == ship.id or (group.station == ABOARD and group.host == ship.id):
            return "{unit} cannot hide from craft that are attacking it or are aboard (D20)."
    return "{unit} cannot hide while it is firing (D20)." if battle.firing is ship else ""


def set_hidden(battle: Battle, ship: Ship, hidden: bool) -> None:
    ship.hidden = hidden
    for group in battle.groups:
        if group.host == ship.id and group.station > SPACE:
            group.hidden = hidden


def reveal(battle: Battle, ship: Ship) -> None:
    set_hidden(battle, ship, False)
    battle.tell("D20", "{unit} comes out of hiding", ship)
