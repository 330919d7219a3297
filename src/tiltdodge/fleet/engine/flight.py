"""Groups moving and changing mode (FB-11, FT-3, FT-4, FT-7 to FT-11)."""

from tiltdodge.fleet.engine.attacks import break_off
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import MEASURED, Body
from tiltdodge.fleet.engine.groups import MODES, SPACE, Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import Ship


def speed(battle: Battle, group: Group) -> float:
    numbers = battle.numbers
    return numbers.transforming_speed if group.transforming else numbers.speeds[group.mode]


def transform(battle: Battle, group: Group, mode: int) -> None:
    group.mode = mode
    group.transforming = True
    battle.tell("FT-3", "{unit} spends the turn changing to {what}", group, what=MODES[mode])


def fly(battle: Battle, group: Group, order: Order) -> None:
    """Go where the order says, if it says, and then face as it says."""
    target, x, y = order.target, group.x, group.y
    if order.to_point:
        x, y = order.x, order.y
    elif target is not None:
        distance = group.distance_to(target.x, target.y)
        travel = min(speed(battle, group), distance - _gap(battle, order, target))
        if travel > 0:
            x += (target.x - x) * travel / distance
            y += (target.y - y) * travel / distance
    if x != group.x or y != group.y:
        break_off(battle, group, x, y)
        if group.craft == 0:
            return
        if battle.log is not None:
            inches = f"{round(group.distance_to(x, y), 1):g}"
            toward = "" if target is None else " toward {target}"
            battle.tell("FB-11", '{unit} moves {what}"' + toward, group, target, what=inches)
        group.x, group.y = x, y
    if order.facing:
        group.course = order.facing
        return
    watched = target if target is not None else nearest_enemy(battle, group)
    if watched is not None:
        group.face(watched.x, watched.y)


def _gap(battle: Battle, order: Order, target: Body) -> float:
    """Unless told otherwise, a group closes until it could board a ship or dogfight a group."""
    if order.gap >= 0:
        return order.gap
    return battle.numbers.boarding_range if isinstance(target, Ship) else battle.numbers.contact


def nearest_ship(battle: Battle, body: Body) -> Ship | None:
    best: Ship | None = None
    least = 0.0
    for ship in battle.ships:
        if not ship.out and battle.hostile(body, ship):
            distance = body.range_to(ship, MEASURED)
            if best is None or distance < least:
                best, least = ship, distance
    return best


def nearest_group(battle: Battle, body: Body) -> Group | None:
    best: Group | None = None
    least = 0.0
    for group in battle.groups:
        if group.station == SPACE and battle.hostile(body, group):
            distance = body.range_to(group, MEASURED)
            if best is None or distance < least:
                best, least = group, distance
    return best


def nearest_enemy(battle: Battle, body: Body) -> Body | None:
    ship, group = nearest_ship(battle, body), nearest_group(battle, body)
    if ship is None:
        return group
    if group is None or body.range_to(ship, MEASURED) <= body.range_to(group, MEASURED):
        return ship
    return group
