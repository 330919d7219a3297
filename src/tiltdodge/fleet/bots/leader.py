"""Orders for a group."""

from tiltdodge.fleet.bots import errands
from tiltdodge.fleet.bots.captain import weak_point
from tiltdodge.fleet.engine import attacks, boarding, corridors, flight, hangars, orders
from tiltdodge.fleet.engine.battle import GROUP_ATTACKS, GROUP_MOVES, Battle
from tiltdodge.fleet.engine.geometry import MEASURED, Body
from tiltdodge.fleet.engine.groups import (
    ABOARD,
    BATTLOID,
    CORRIDORS,
    FIGHTER,
    GUARDIAN,
    HANGAR,
    SPACE,
    Group,
)
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import Ship


def order_for(battle: Battle, group: Group) -> Order:
    if battle.phase == GROUP_ATTACKS:
        return _attack(battle, group)
    if battle.phase != GROUP_MOVES:
        return _aboard(battle, group, battle.ship(group.host))
    if group.station == SPACE:
        return _fly(battle, group)
    ship = battle.ship(group.host)
    danger = _boarders_near(battle, ship)
    if group.station == CORRIDORS:
        if danger == 0 and not hangars.landing_objection(battle, group, ship, MEASURED):
            return Order(orders.LAND, group, ship)
    elif danger > corridors.defense_factors(battle, ship) and not hangars.diversion_objection(
        group, ship
    ):
        return Order(orders.DIVERT, group, None)
    elif group.station == HANGAR and not hangars.launch_objection(battle, group, ship):
        order = Order(orders.LAUNCH, group, _quarry(battle, group, ship, group.mode))
        order.mode = group.mode
        return standing_off(battle, order)
    return Order(orders.HOLD, group, None)


def _boarders_near(battle: Battle, ship: Ship) -> int:
    reach = battle.numbers.speeds[BATTLOID] + battle.numbers.boarding_range
    count = 0
    for other in battle.groups:
        if other.side.opposes(ship.side) and other.mode == BATTLOID:
            inside = other.station == ABOARD and other.host == ship.id
            if inside or (other.station == SPACE and ship.range_to(other, MEASURED) <= reach):
                count += other.craft
    return count


def _dangerous(group: Group, other: Group) -> bool:
    fights = other.endurance > 0 and not other.broken
    return fights and other.side.opposes(group.side) and not other.hidden


def _reach(battle: Battle, group: Group) -> float:
    return flight.speed(battle, group) + battle.numbers.group_range


def _quarry(battle: Battle, group: Group, start: Body, mode: int) -> Body | None:
    """A group that can still fight is worth more than a ship, unless it is out of reach."""
    ship = errands.quarry(battle, start) or flight.nearest_ship(battle, start)
    if group.endurance == 0:
        return ship
    rival: Group | None = None
    least = 0.0
    for other in battle.groups:
        if other.station == SPACE and _dangerous(group, other):
            distance = start.range_to(other, MEASURED)
            if rival is None or distance < least:
                rival, least = other, distance
    if rival is None:
        return flight.nearest_group(battle, start) if ship is None or group.interceptor else ship
    if ship is None or group.interceptor or mode == GUARDIAN or least <= _reach(battle, group):
        return rival
    return rival if least < start.range_to(ship, MEASURED) else ship


def _fly(battle: Battle, group: Group) -> Order:
    if group.withdrew_in:
        return flee(battle, group)
    if group.endurance == 0 or group.broken:
        order = _withdraw(battle, group)
        if order is not None:
            return order
    mode = _mode_for(battle, group) if group.mecha else group.mode
    target = _quarry(battle, group, group, mode)
    if target is None:
        return Order(orders.HOLD, group, None)
    order = Order(orders.MOVE if mode == group.mode else orders.TRANSFORM, group, target)
    order.mode = mode
    return standing_off(battle, order)


def flee(battle: Battle, group: Group) -> Order:
    enemy = flight.nearest_enemy(battle, group)
    gap = 0.0 if enemy is None else group.distance_to(enemy.x, enemy.y)
    if enemy is None or gap == 0.0:
        return Order(orders.HOLD, group, None)
    order, scale = Order(orders.MOVE, group, None), 0.99 * flight.speed(battle, group) / gap
    order.to_point = True
    order.x = round(group.x + (group.x - enemy.x) * scale, 2)
    order.y = round(group.y + (group.y - enemy.y) * scale, 2)
    return order


def standing_off(battle: Battle, order: Order) -> Order:
    """Battloids close with a ship. Others stop where they can attack and draw no return fire."""
    if order.target is not None and not (isinstance(order.target, Ship) and order.mode == BATTLOID):
        order.gap = max(0.0, battle.numbers.group_range - 1)
    return order


def _mode_for(battle: Battle, group: Group) -> int:
    """Guardians against groups, and Battloids against a ship that is near and slow.

    A group changes only in a turn in which it would have had no attack anyway.
    """
    if group.endurance == 0:
        return BATTLOID
    target = _quarry(battle, group, group, group.mode)
    able = isinstance(target, Group) or group.mode != GUARDIAN
    if target is None or (able and group.range_to(target, MEASURED) <= _reach(battle, group)):
        return group.mode
    if _guardians_wanted(battle, group) > 0:
        return GUARDIAN
    ship, numbers = flight.nearest_ship(battle, group), battle.numbers
    if ship is None or ship.velocity >= numbers.speeds[BATTLOID]:
        return FIGHTER
    reach = numbers.transforming_speed + numbers.speeds[BATTLOID] + numbers.group_range
    return BATTLOID if group.range_to(ship, MEASURED) <= reach + ship.velocity else FIGHTER


def _guardians_wanted(battle: Battle, group: Group) -> int:
    """The enemy's craft that can still fly and fight, less our other Guardians."""
    craft = 0
    for other in battle.groups:
        if other.station not in (SPACE, HANGAR):
            continue
        if _dangerous(group, other):
            craft += other.craft
        elif other.side is group.side and other is not group and other.mode == GUARDIAN:
            craft -= other.craft if other.endurance > 0 else 0
    return craft


def _withdraw(battle: Battle, group: Group) -> Order | None:
    """Make for a bay. Spent mecha would rather board, which takes no endurance."""
    if group.mecha and not group.broken:
        enemy = flight.nearest_ship(battle, group)
        if enemy is not None and _worth_boarding(battle, group, enemy):
            return None
    home: Ship | None = None
    for ship in battle.ships:
        if ship.side is not group.side or ship.out or ship.hidden:
            continue
        if not hangars.has_room(battle, group, ship):
            continue
        if not hangars.landing_objection(battle, group, ship, MEASURED):
            return Order(orders.LAND, group, ship)
        if home is None or group.range_to(ship, MEASURED) < group.range_to(home, MEASURED):
            home = ship
    if home is not None:
        return Order(orders.MOVE, group, home)
    return None if group.mecha and not group.broken else Order(orders.HOLD, group, None)


def _worth_boarding(battle: Battle, group: Group, ship: Ship) -> bool:
    """Whether our Battloids aboard it and beside it would match its defense."""
    craft = group.craft
    for other in battle.groups:
        if other.side is not group.side or other is group:
            continue
        aboard = other.station == ABOARD and other.host == ship.id
        if aboard or (
            other.station == SPACE and not boarding.objection(battle, other, ship, MEASURED)
        ):
            craft += other.craft
    return craft >= corridors.defense_factors(battle, ship)


def _attack(battle: Battle, group: Group) -> Order:
    """Board where that should win. Otherwise strike the strongest group, or the weakest ship."""
    weakest: Ship | None = None
    sought = errands.quarry(battle, group)
    for ship in battle.ships:
        if ship.out or not battle.hostile(group, ship):
            continue
        if not boarding.objection(battle, group, ship, MEASURED) and (
            group.endurance == 0 or _worth_boarding(battle, group, ship)
        ):
            return Order(orders.BOARD, group, ship)
        weaker = (
            weakest is None
            or ship is sought
            or (weakest is not sought and ship.hull < weakest.hull)
        )
        if weaker and not attacks.objection(battle, group, ship, MEASURED):
            weakest = ship
    strongest: Group | None = None
    for other in battle.groups:
        if other.station != SPACE or not battle.hostile(group, other):
            continue
        if weakest is not None and (other.endurance == 0 or other.broken):
            continue
        stronger = strongest is None or other.craft > strongest.craft
        if stronger and not attacks.objection(battle, group, other, MEASURED):
            strongest = other
    if strongest is not None:
        return Order(orders.ATTACK, group, strongest)
    return Order(orders.HOLD if weakest is None else orders.ATTACK, group, weakest)


def _aboard(battle: Battle, group: Group, ship: Ship) -> Order:
    """Assault with the odds, and without them sabotage."""
    if ship.out:
        return Order(
            orders.HOLD if boarding.leaving_objection(group) else orders.LEAVE, group, None
        )
    boarders = corridors.strength(corridors.party_of(battle, ship, group.side), False)
    if boarders >= corridors.defense_factors(battle, ship):
        return Order(orders.ASSAULT, group, None)
    system = weak_point(battle, ship)
    enough = boarding.saboteurs(battle, group, orders.POOLED) >= battle.numbers.saboteurs_per_pip
    if system is None or not enough or group.idle() == 0:
        return Order(orders.HOLD, group, None)
    order = Order(orders.SABOTAGE, group, None)
    order.system = system
    order.count = orders.POOLED
    return order
