"""The legal orders that are worth playing out for a piece."""

from typing import Final

from tiltdodge.fleet.bots import captain, leader, regular
from tiltdodge.fleet.engine import attacks, boarding, corridors, gunnery, hangars, helm, orders
from tiltdodge.fleet.engine.battle import GROUP_ATTACKS, GROUP_MOVES, PLOTTING, SHIP_FIRE, Battle
from tiltdodge.fleet.engine.geometry import MEASURED, Body
from tiltdodge.fleet.engine.groups import HANGAR, MODES, SPACE, Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import BATTERY, Ship

_TARGETS: Final = 3
"""Of each kind, the nearest."""


def orders_for(battle: Battle, piece: Body) -> list[Order]:
    """The regular bot's comes first."""
    usual = regular.order_for(battle, piece)
    if usual.verb >= orders.WITHDRAW or piece.withdrew_in:
        return [usual]
    if isinstance(piece, Ship):
        others = _of_ship(battle, piece)
    else:
        assert isinstance(piece, Group)
        others = _of_group(battle, piece)
    return [usual, *[order for order in others if not _alike(order, usual)]]


def _alike(one: Order, other: Order) -> bool:
    if one.verb != other.verb or one.target is not other.target or one.to_point != other.to_point:
        return False
    same_mode = one.verb != orders.TRANSFORM or one.mode == other.mode
    return same_mode and (one.turning, one.burn, one.gap) == (other.turning, other.burn, other.gap)


def _enemies(battle: Battle, piece: Body, start: Body) -> list[Body]:
    ships: list[Body] = [s for s in battle.ships if not s.out and battle.hostile(piece, s)]
    groups: list[Body] = [
        g for g in battle.groups if g.station == SPACE and battle.hostile(piece, g)
    ]
    for bodies in (ships, groups):
        bodies.sort(key=lambda body: start.distance_to(body.x, body.y))
    return ships[:_TARGETS] + groups[:_TARGETS]


def _of_ship(battle: Battle, ship: Ship) -> list[Order]:
    if battle.phase == PLOTTING:
        return _plots(ship)
    if battle.phase != SHIP_FIRE:
        return [Order(orders.COUNTERATTACK, ship, None), Order(orders.HOLD, ship, None)]
    return [
        Order(orders.FIRE, ship, target)
        for target in battle.ships
        if gunnery.has_shot(battle, ship, target)
        and gunnery.bearing(battle, ship, target, MEASURED, BATTERY)
    ]


def _plots(ship: Ship) -> list[Order]:
    """Hard, gentle or no turns, each with all the thrust that is left, either way, or none."""
    found: list[Order] = []
    most = helm.most_turn(ship)
    for turning in sorted({-most, -min(1, most), 0, min(1, most), most}):
        spare = ship.thrust - abs(turning)
        for burn in sorted({-min(spare, ship.velocity), 0, spare}):
            order = Order(orders.PLOT, ship, None)
            order.turning, order.burn = turning, burn
            found.append(order)
    return found


def _of_group(battle: Battle, group: Group) -> list[Order]:
    found = [Order(orders.HOLD, group, None)]
    if battle.phase == GROUP_MOVES:
        return found + _moves(battle, group)
    if battle.phase != GROUP_ATTACKS:
        return found + _aboard(battle, group, battle.ship(group.host))
    for enemy in _enemies(battle, group, group):
        if not attacks.objection(battle, group, enemy, MEASURED):
            found.append(Order(orders.ATTACK, group, enemy))
        if isinstance(enemy, Ship) and not boarding.objection(battle, group, enemy, MEASURED):
            found.append(Order(orders.BOARD, group, enemy))
    return found


def _moves(battle: Battle, group: Group) -> list[Order]:
    found: list[Order] = []
    start: Body = group
    if group.station != SPACE:
        start = ship = battle.ship(group.host)
        if group.station != HANGAR or hangars.launch_objection(battle, group, ship):
            return found
    enemies = _enemies(battle, group, start)
    for enemy in enemies:
        order = Order(orders.MOVE if start is group else orders.LAUNCH, group, enemy)
        order.mode = group.mode
        found.append(leader.standing_off(battle, order))
    if start is not group:
        return [*found, Order(orders.LAUNCH, group, None)]
    away = leader.flee(battle, group)
    if away.verb == orders.MOVE:
        found.append(away)
    for mode in range(len(MODES) if group.mecha and enemies else 0):
        if mode != group.mode:
            order = Order(orders.TRANSFORM, group, enemies[0])
            order.mode = mode
            found.append(leader.standing_off(battle, order))
    return found


def _aboard(battle: Battle, group: Group, ship: Ship) -> list[Order]:
    found: list[Order] = []
    if ship.out:
        return found
    if corridors.fighters(group, False) > 0:
        found.append(Order(orders.ASSAULT, group, None))
    system = captain.weak_point(battle, ship)
    if system is not None and not boarding.sabotage_objection(battle, group, system, orders.POOLED):
        order = Order(orders.SABOTAGE, group, None)
        order.system, order.count = system, orders.POOLED
        found.append(order)
    return found
