"""Carries out an order that is known to be legal."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.dice.roller import NOBODY
from tiltdodge.fleet.engine import (
    attacks,
    boarding,
    corridors,
    flight,
    gunnery,
    hangars,
    hiding,
    leaving,
    orders,
    point_defense,
    sequence,
)
from tiltdodge.fleet.engine.battle import GROUP_MOVES, PLOTTING, REPELLING, TABLETOP, Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import SPACE, Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import BATTERY, NEEDLE, Ship, System

DEFEND: Final = Prompt(
    "FB-2", "Craft are closing on {unit}. Its point defense may fire first", ["defend", "decline"]
)


def play(battle: Battle, order: Order) -> None:
    piece = order.piece
    if order.verb in (orders.WITHDRAW, orders.STAY):
        # It still has its plot or its move to make.
        (leaving.begin if order.verb == orders.WITHDRAW else leaving.call_off)(battle, piece)
        return
    if isinstance(piece, Ship):
        done = _ship_obeys(battle, piece, order)
    else:
        assert isinstance(piece, Group)
        done = _group_obeys(battle, piece, order)
    if done and not order.at_once:
        sequence.finish(battle, piece)


def weapons_for(battle: Battle, ship: Ship, target: Body, order: Order) -> list[System]:
    """Those that the order names, or else all that can fire and lose nothing by it."""
    if order.weapons is not None:
        return order.weapons
    if isinstance(target, Group):
        chosen = point_defense.bearing(battle, ship, target, order.range, False)
        return chosen or point_defense.bearing(battle, ship, target, order.range, True)
    assert isinstance(target, Ship)
    guns = gunnery.bearing(battle, ship, target, order.range, BATTERY)
    if order.system is not None:
        guns += gunnery.bearing(battle, ship, target, order.range, NEEDLE)
    return guns


def _ship_obeys(battle: Battle, ship: Ship, order: Order) -> bool:
    """Whether the ship is done for the phase."""
    target = order.target
    if order.verb == orders.REVEAL:
        hiding.reveal(battle, ship)
        return False
    if order.verb == orders.FIRE:
        assert target is not None
        weapons = weapons_for(battle, ship, target, order)
        if isinstance(target, Ship):
            gunnery.fire(battle, ship, target, weapons, order.system, order.range)
        elif isinstance(target, Group):
            point_defense.fire(battle, ship, target, weapons)
        if not order.at_once:
            battle.firing = ship
        return False
    if order.verb == orders.COUNTERATTACK:
        corridors.fight_aboard(battle, ship, True)
    elif battle.phase == PLOTTING:
        ship.turning, ship.burn = order.turning, order.burn
        # The plot itself stays out of the log, so that no filter has to hide it.
        battle.tell("FB-1", "{unit} has its orders", ship)
    elif battle.phase == REPELLING:
        battle.tell("D5", "{unit} does not counterattack", ship)
    elif not ship.opened_fire:
        battle.tell("FB-1", "{unit} holds its batteries' fire", ship)
    return True


def _group_obeys(battle: Battle, group: Group, order: Order) -> bool:
    verb, target = order.verb, order.target
    if verb in (orders.MOVE, orders.LAUNCH, orders.TRANSFORM):
        if verb == orders.LAUNCH:
            hangars.launch(battle, group, battle.ship(group.host))
        elif verb == orders.TRANSFORM:
            flight.transform(battle, group, order.mode)
        if group.station == SPACE and battle.phase != TABLETOP:
            flight.fly(battle, group, order)
    elif verb == orders.HOLD:
        if group.station == SPACE:
            battle.tell("FB-1", "{unit} holds", group)
            if battle.phase == GROUP_MOVES:
                flight.fly(battle, group, order)
    elif verb == orders.DIVERT:
        hangars.divert(battle, group, battle.ship(group.host))
    elif verb == orders.SABOTAGE:
        assert order.system is not None
        boarding.sabotage(battle, group, order.system, order.count)
        return False
    elif verb == orders.ASSAULT:
        _assault(battle, group, order)
    elif verb == orders.LEAVE:
        group.leaving = True
        battle.tell("D6", "{unit} makes for the way out", group)
    elif isinstance(target, Group):
        attacks.attack_group(battle, group, target, order.range)
    else:
        assert isinstance(target, Ship)
        if verb == orders.LAND:
            hangars.land(battle, group, target)
        else:
            _close_on(battle, group, target, order)
    return True


def _assault(battle: Battle, group: Group, order: Order) -> None:
    ship = battle.ship(group.host)
    group.assaulting = True
    if order.at_once:
        for other in corridors.storming_party(battle, group):
            if not other.assaulting and corridors.fighters(other, False) > 0:
                other.assaulting = True
                battle.tell("D5", "{unit} joins the assault", other)
        corridors.fight_aboard(battle, ship, False)
    else:
        battle.tell("D5", "{unit} readies an assault on {target}'s crew", group, ship)


def _close_on(battle: Battle, group: Group, ship: Ship, order: Order) -> None:
    if order.verb == orders.BOARD:
        boarding.declare(battle, group, ship)
    else:
        aim = NOBODY if order.system is None else ship.systems.index(order.system)
        attacks.declare(battle, group, ship, aim)
    if not order.at_once:
        return
    defenses = point_defense.bearing(battle, ship, group, order.range, False)
    if defenses and battle.ask(ship, DEFEND) == "defend":
        # The GM may have changed things while the question waited.
        defenses = point_defense.bearing(battle, ship, group, order.range, False)
        if defenses and group.quarry == ship.id and not battle.over:
            point_defense.fire(battle, ship, group, defenses)
    if group.quarry != ship.id or battle.over:
        return
    if group.boarding:
        boarding.board(battle, group)
    else:
        attacks.attack_ship(battle, group)
