"""Orders for a group."""

from typing import Final

from tiltdodge.fleet import attacks, boarding, corridors, flight, hangars, orders
from tiltdodge.fleet.battle import GROUP_ATTACKS, GROUP_MOVES, Battle
from tiltdodge.fleet.bot.captain import weak_point
from tiltdodge.fleet.geometry import MEASURED, Body
from tiltdodge.fleet.groups import (
    ABOARD,
    BATTLOID,
    CORRIDORS,
    FIGHTER,
    GUARDIAN,
    HANGAR,
    SPACE,
    Group,
)
from tiltdodge.fleet.orders import Order
from tiltdodge.fleet.ships import Ship

_CLOSING: Final = 12.0
"""How much nearer an enemy may come in the turn that a change of mode takes."""


def order_for(battle: Battle, group: Group) -> Order:
    if battle.phase == GROUP_ATTACKS:
        return _attack(battle, group)
    if battle.phase != GROUP_MOVES:
        return _aboard(battle, group, battle.ships[group.host])
    if group.station == SPACE:
        return _fly(battle, group)
    ship = battle.ships[group.host]
    danger = _boarders_near(battle, ship)
    if group.station == CORRIDORS:
        if danger == 0 and not hangars.landing_objection(battle, group, ship, MEASURED):
            return Order(orders.LAND, group, ship)
    elif danger > corridors.defense_factors(battle, ship) and not hangars.diversion_objection(
        group, ship
    ):
        return Order(orders.DIVERT, group, None)
    elif group.station == HANGAR and not hangars.launch_objection(battle, group, ship):
        order = Order(orders.LAUNCH, group, _quarry(battle, group, ship))
        order.mode = group.mode
        return _standing_off(battle, order)
    return Order(orders.HOLD, group, None)


def _boarders_near(battle: Battle, ship: Ship) -> int:
    reach = battle.numbers.speeds[BATTLOID] + battle.numbers.boarding_range
    count = 0
    for other in battle.groups:
        if other.side is not ship.side and other.mode == BATTLOID:
            inside = other.station == ABOARD and other.host == ship.id
            if inside or (other.station == SPACE and ship.range_to(other, MEASURED) <= reach):
                count += other.craft
    return count


def _quarry(battle: Battle, group: Group, start: Body) -> Body | None:
    """The nearest enemy ship, unless a group that can still fight is nearer."""
    best: Body | None = None if group.interceptor else flight.nearest_ship(battle, start)
    if group.endurance == 0:
        return best
    least = 0.0 if best is None else start.range_to(best, MEASURED)
    for other in battle.groups:
        if other.station == SPACE and other.side is not group.side:
            distance = start.range_to(other, MEASURED)
            if best is None or (distance < least and other.endurance > 0 and not other.broken):
                best, least = other, distance
    return best


def _fly(battle: Battle, group: Group) -> Order:
    if group.endurance == 0 or group.broken:
        order = _withdraw(battle, group)
        if order is not None:
            return order
    target = _quarry(battle, group, group)
    if target is None:
        return Order(orders.HOLD, group, None)
    order = Order(orders.MOVE, group, target)
    if group.mecha:
        order.mode = _mode_for(battle, group, target)
        if order.mode != group.mode:
            order.verb = orders.TRANSFORM
    return _standing_off(battle, order)


def _standing_off(battle: Battle, order: Order) -> Order:
    """Battloids close with a ship. Others stop where they can attack and draw no return fire."""
    if order.target is not None and not (isinstance(order.target, Ship) and order.mode == BATTLOID):
        order.gap = max(0.0, battle.numbers.group_range - 1)
    return order


def _mode_for(battle: Battle, group: Group, target: Body) -> int:
    """Change mode only in a turn in which there would be no attack anyway."""
    numbers = battle.numbers
    if group.endurance == 0:
        return BATTLOID
    distance = group.range_to(target, MEASURED)
    able = group.mode != GUARDIAN or isinstance(target, Group)
    if able and distance <= flight.speed(battle, group) + numbers.group_range:
        return group.mode
    if isinstance(target, Ship):
        wanted = BATTLOID if target.velocity < numbers.speeds[BATTLOID] else FIGHTER
    else:
        wanted = GUARDIAN
    reach = numbers.transforming_speed + numbers.speeds[wanted] + numbers.group_range
    return wanted if distance <= reach + _CLOSING else FIGHTER


def _withdraw(battle: Battle, group: Group) -> Order | None:
    """Make for a bay. Spent mecha would rather board, which takes no endurance."""
    if group.mecha and not group.broken:
        enemy = flight.nearest_ship(battle, group)
        if enemy is not None and _worth_boarding(battle, group, enemy):
            return None
    home: Ship | None = None
    for ship in battle.ships:
        if ship.side is not group.side or ship.out or not hangars.has_room(battle, group, ship):
            continue
        if not hangars.landing_objection(battle, group, ship, MEASURED):
            return Order(orders.LAND, group, ship)
        if home is None or group.range_to(ship, MEASURED) < group.range_to(home, MEASURED):
            home = ship
    if home is not None:
        return Order(orders.MOVE, group, home)
    return None if group.mecha and not group.broken else Order(orders.HOLD, group, None)


def _worth_boarding(battle: Battle, group: Group, ship: Ship) -> bool:
    """Whether those likely to get in, from all the Battloids near, would match the defense."""
    aboard, outside = 0, group.craft
    for other in battle.groups:
        if other.side is not group.side or other is group:
            continue
        if other.station == ABOARD and other.host == ship.id:
            aboard += other.craft
        elif other.station == SPACE and not boarding.objection(battle, other, ship, MEASURED):
            outside += other.craft
    return aboard + outside * 0.6 >= corridors.defense_factors(battle, ship)


def _attack(battle: Battle, group: Group) -> Order:
    """Board where that should win. Otherwise strike the strongest group, or the weakest ship."""
    weakest: Ship | None = None
    for ship in battle.ships:
        if ship.side is group.side or ship.out:
            continue
        if not boarding.objection(battle, group, ship, MEASURED) and (
            group.endurance == 0 or _worth_boarding(battle, group, ship)
        ):
            return Order(orders.BOARD, group, ship)
        weaker = weakest is None or ship.hull < weakest.hull
        if weaker and not attacks.objection(battle, group, ship, MEASURED):
            weakest = ship
    strongest: Group | None = None
    for other in battle.groups:
        if other.station != SPACE or other.side is group.side:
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
