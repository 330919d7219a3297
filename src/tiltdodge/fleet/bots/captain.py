"""Orders for a ship."""

from typing import Final

from tiltdodge.fleet.bots import errands
from tiltdodge.fleet.engine import corridors, flight, gunnery, helm, orders, point_defense
from tiltdodge.fleet.engine.battle import PLOTTING, SHIP_FIRE, Battle
from tiltdodge.fleet.engine.geometry import COURSES, MEASURED, course_along, east, north
from tiltdodge.fleet.engine.groups import ABOARD, HANGAR, SPACE
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import BATTERY, FIRE_CONTROL, NEEDLE, SCREEN, Ship, System

_CRUISING: Final = 12
_STEERAGE: Final = 2
_FOR_THE_MISSION: Final = 20
_RECOVERY_RANGE: Final = 26.0


def order_for(battle: Battle, ship: Ship) -> Order:
    if ship.hidden and _in_ambush_range(battle, ship):
        return Order(orders.REVEAL, ship, None)
    if battle.phase == PLOTTING:
        return _plot(battle, ship)
    if battle.phase == SHIP_FIRE:
        return _fire(battle, ship)
    stronger = corridors.defense_factors(battle, ship) >= battle.craft_inside(ship, ABOARD)
    return Order(orders.COUNTERATTACK if stronger else orders.HOLD, ship, None)


def _in_ambush_range(battle: Battle, ship: Ship) -> bool:
    enemy = flight.nearest_enemy(battle, ship)
    if enemy is None or ship.withdrew_in:
        return False
    closing = ship.velocity + (enemy.velocity if isinstance(enemy, Ship) else 0)
    return ship.range_to(enemy, MEASURED) <= battle.numbers.medium_range + closing


def _plot(battle: Battle, ship: Ship) -> Order:
    """Steer for where the nearest enemy is heading, and slow down as the range closes."""
    order = Order(orders.PLOT, ship, None)
    errand = (
        None if ship.withdrew_in else errands.post(battle, ship) or errands.quarry(battle, ship)
    )
    enemy = errand or flight.nearest_ship(battle, ship)
    if enemy is None or (_flying_off(battle, ship) and not ship.withdrew_in):
        return order
    speed = enemy.velocity if isinstance(enemy, Ship) else 0
    x, y = enemy.x + speed * east(enemy.course), enemy.y + speed * north(enemy.course)
    if ship.withdrew_in:
        x, y = 2 * ship.x - x, 2 * ship.y - y
    points = (course_along(x - ship.x, y - ship.y) - ship.course + 6) % COURSES - 6
    most = helm.most_turn(ship)
    order.turning = max(-most, min(most, points))
    wanted = min(_CRUISING, max(_STEERAGE, int(ship.distance_to(x, y)) // 2 - 3))
    if ship.withdrew_in and abs(points) <= 3:
        wanted = ship.velocity + ship.thrust
    elif abs(points) > 3:
        wanted = _STEERAGE
    spare = ship.thrust - abs(order.turning)
    order.burn = max(-spare, min(spare, wanted - ship.velocity))
    return order


def _flying_off(battle: Battle, ship: Ship) -> bool:
    """Whether it should hold course and speed, to launch or recover a group."""
    if ship.bays == 0:
        return False
    for group in battle.groups:
        if group.station == HANGAR and group.host == ship.id and group.ready_in <= battle.turn:
            return True
        homing = group.station == SPACE and (group.endurance == 0 or group.broken)
        if homing and group.side is ship.side and ship.range_to(group, MEASURED) <= _RECOVERY_RANGE:
            return True
    return False


def _fire(battle: Battle, ship: Ship) -> Order:
    """Batteries take the ship that they would hurt most for its size, and then any craft."""
    best: Ship | None = None
    most = -1.0
    sought = errands.quarry(battle, ship)
    for target in battle.ships:
        if gunnery.has_shot(battle, ship, target):
            worth = _dice(battle, ship, target) / ((target.hull + 6.0) * (3 + target.screens))
            worth *= _FOR_THE_MISSION if target is sought else 1
            if worth > most:
                best, most = target, worth
    if best is not None:
        order = Order(orders.FIRE, ship, best)
        if ship.guns[-1].kind == NEEDLE and gunnery.bearing(battle, ship, best, MEASURED, NEEDLE):
            order.system = weak_point(battle, best)
        if most > 0 or order.system is not None:
            return order
    for weapon in ship.flak:
        if weapon.kind != BATTERY or weapon.fired_in == battle.turn:
            continue
        for group in battle.groups:
            enemy = group.station == SPACE and battle.hostile(ship, group)
            if enemy and not point_defense.objection(battle, ship, weapon, group, MEASURED):
                order = Order(orders.FIRE, ship, group)
                order.weapons = [weapon]
                return order
    return Order(orders.HOLD, ship, None)


def _dice(battle: Battle, ship: Ship, target: Ship) -> int:
    distance, arcs = ship.range_to(target, MEASURED), ship.arcs_to(target, MEASURED)
    dice = 0
    for gun in ship.guns:
        if not gunnery.gun_objection(battle, gun, distance, arcs):
            dice += gunnery.beam_dice(battle, gun, distance)
    return dice


def weak_point(battle: Battle, ship: Ship) -> System | None:
    """The working system whose loss would hurt most, of those not sabotaged this turn."""
    best: System | None = None
    most = 0
    for system in ship.systems:
        if system.left == 0 or system.sabotaged_in == battle.turn:
            continue
        worth = 1
        if system.kind == FIRE_CONTROL:
            worth = 9 if ship.fire_controls == 1 else 2
        elif system.kind == SCREEN:
            worth = 5
        elif system.battery is not None:
            worth = 2 * system.battery.dice[0]
        if worth > most:
            best, most = system, worth
    return best
