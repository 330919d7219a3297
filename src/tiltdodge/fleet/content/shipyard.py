"""From designs and rosters to ships and groups on the table."""

import re
from typing import NamedTuple

from tiltdodge.errors import InputError, within
from tiltdodge.fleet.engine import ships
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import ARCS, COURSES, Body, east, north, turned
from tiltdodge.fleet.engine.groups import ABOARD, BATTLOID, HANGAR, MODES, Group
from tiltdodge.fleet.engine.hangars import has_room, put_inside, put_outside
from tiltdodge.fleet.engine.numbers import Battery, Hull, Numbers
from tiltdodge.fleet.engine.ships import Ship, System
from tiltdodge.fleet.engine.specs import DesignSpec, GroupSpec, PieceSpec, ShipSpec
from tiltdodge.names import find, fold, pick

_ABREAST = 5.0
"""Inches between neighbours that start with no position of their own."""


class Mount(NamedTuple):
    number: int
    battery: Battery
    arcs: set[str]


def add_ship(battle: Battle, spec: ShipSpec, design: DesignSpec) -> Ship:
    ship = Ship(len(battle.roster), spec.name, battle.side_named(spec.side))
    ship.design = spec.design
    build(battle.numbers, ship, design)
    if spec.damage >= ship.hull:
        raise InputError(f"damage: it has only {ship.hull} damage points")
    ship.hull -= spec.damage
    ship.velocity = spec.velocity
    ship.player, ship.bot, ship.bot_level = spec.player, spec.bot, spec.tactics
    ship.hidden = spec.hidden
    battle.enlist(ship)
    return ship


def build(numbers: Numbers, ship: Ship, design: DesignSpec) -> None:
    """FB-8. An odd mass rounds up."""
    classes = [hull for hull in numbers.hulls if design.mass <= hull.mass]
    if not classes:
        raise InputError(f"mass: no class of hull is as large as {design.mass}")
    if design.screens >= len(numbers.screens):
        raise InputError(f"screens: a ship can have at most {len(numbers.screens) - 1} (FB-7)")
    per_point = numbers.merchant_mass_per_point if design.merchant else numbers.mass_per_point
    ship.hull = ship.full_hull = design.hull or -(-design.mass // per_point)
    rows, controls = _rows_and_controls(numbers, classes[0], design)
    rows = min(rows, ship.hull)
    ship.rows = [(ship.hull + row) // rows for row in range(rows)]
    ship.full_thrust = design.thrust
    ship.points = design.points or 0
    ship.launch_rate = numbers.carrier_launches if design.carrier else numbers.launches
    ship.points_per_factor = (
        numbers.merchant_points_per_factor if design.merchant else numbers.points_per_factor
    )
    for text in design.batteries:
        with within("batteries"):
            _fit(ship, read_mount(numbers, text))
    for number, arc in enumerate(design.needles, 1):
        ship.fit(System(f"needle {number}", ships.NEEDLE, ARCS[arc], None))
    controls = controls if design.fire_controls is None else design.fire_controls
    counts = [design.pdaf, design.adaf, design.screens, controls, design.bays]
    for kind, count in enumerate(counts, ships.PDAF):
        for number in range(1, count + 1):
            ship.fit(System(f"{ships.KINDS[kind]} {number}", kind, 0, None))
    ship.fit(System("drives", ships.DRIVES, 0, None))
    ship.survey()


def _rows_and_controls(numbers: Numbers, hull: Hull, design: DesignSpec) -> tuple[int, int]:
    rows, controls = hull.rows, hull.fire_controls
    if hull.step:
        past = design.mass - max((h.mass for h in numbers.hulls if h.mass < design.mass), default=0)
        rows += -(-past // hull.step)
        controls += past // hull.step
    return rows, hull.merchant_controls if design.merchant else controls


def read_mount(numbers: Numbers, text: str) -> Mount:
    """Batteries written like "B" or "2 A fore port"."""
    found = re.fullmatch(r"(?:([0-9]{1,2}) ?(?:[x\u00d7] ?)?)?([^\W\d_]+)\b(.*)", fold(text))
    if found is None:
        raise InputError(f'cannot read "{text}". Write them like "2 A fore port".')
    battery: Battery = find(found[2], {each.name: each for each in numbers.batteries}, "battery")
    words = [word for word in re.findall(r"\w+", found[3]) if word != "and"]
    if "aft" in words:
        raise InputError(f'"{text}" bears aft, where nothing fires (FB-5)')
    return Mount(
        int(found[1] or 1), battery, {pick(word, ARCS, "arc") for word in words} or {*ARCS}
    )


def _fit(ship: Ship, mount: Mount) -> None:
    battery, arcs = mount.battery, sum(ARCS[arc] for arc in mount.arcs)
    first = 1 + sum(gun.battery is battery for gun in ship.guns)
    for number in range(first, first + mount.number):
        ship.fit(System(f"{battery.name}{number}", ships.BATTERY, arcs, battery))


def price_of(numbers: Numbers, spec: GroupSpec) -> int:
    """One that is under strength costs its share, rounded up."""
    price = numbers.group_points["armored mecha" if spec.command_armor else spec.type]
    return -(-price * (spec.craft or numbers.group_size) // numbers.group_size)


def add_group(battle: Battle, spec: GroupSpec) -> Group:
    numbers, id = battle.numbers, len(battle.roster)
    group = Group(id, spec.name, battle.side_named(spec.side), spec.type, spec.command_armor)
    if not group.mecha and (spec.command_armor or spec.mode != "fighter" or spec.aboard):
        raise InputError('only a group of type "mecha" has a mode, has Command Armor or boards')
    group.craft = spec.craft or numbers.group_size
    if group.craft > numbers.group_size:
        raise InputError(f"craft: a group has at most {numbers.group_size} (FB-11)")
    group.points = price_of(numbers, spec)
    group.endurance = numbers.endurance
    group.mode = MODES.index(spec.mode)
    group.ace = spec.ace
    group.player, group.bot, group.bot_level = spec.player, spec.bot, spec.tactics
    if spec.ship:
        group.home = _ship(battle, spec.ship).id
    if spec.aboard:
        enemy = _ship(battle, spec.aboard)
        if enemy.side is group.side:
            raise InputError(f'aboard: "{enemy.name}" is on its own side')
        if enemy.hidden:
            raise InputError(f'aboard: "{enemy.name}" cannot be hidden with boarders in it')
        group.mode = BATTLOID
        put_inside(battle, group, enemy, ABOARD)
    elif spec.ship and not spec.launched and spec.position is None:
        home = _ship(battle, spec.ship)
        if not has_room(battle, group, home):
            raise InputError(f'ship: "{home.name}" has no bay free; it has {home.bays}')
        put_inside(battle, group, home, HANGAR)
        group.hidden = home.hidden
    battle.enlist(group)
    return group


def _ship(battle: Battle, name: str) -> Ship:
    return find(name, {ship.name: ship for ship in battle.ships}, "ship")


def deploy(battle: Battle, fleet: list[ShipSpec], wings: list[GroupSpec], distance: float) -> None:
    """Sides start in line abreast, facing the middle of the table, `distance` apart."""
    specs: list[PieceSpec] = [*fleet, *wings]
    for side in battle.sides:
        course = turned(COURSES, COURSES * side.index // len(battle.sides))
        ours = [body for body in battle.bodies() if body.side is side]
        line_up([body for body in ours if isinstance(body, Ship)], course, distance / 2)
        line_up([body for body in ours if isinstance(body, Group)], course, distance / 2 - 3)
    for body in battle.bodies():
        spec = specs[body.id]
        if isinstance(spec, GroupSpec) and spec.ship and spec.launched and not spec.aboard:
            put_outside(battle.group(body.id), _ship(battle, spec.ship))
        if spec.position is not None:
            body.x, body.y = spec.position
        body.course = spec.course or body.course


def astern(ship: Ship) -> tuple[float, float]:
    return ship.x - _ABREAST * east(ship.course), ship.y - _ABREAST * north(ship.course)


def line_up(bodies: list[Body], course: int, back: float) -> None:
    for at, body in enumerate(bodies):
        along = (at - (len(bodies) - 1) / 2) * _ABREAST
        body.course = course
        body.x = along * north(course) - back * east(course)
        body.y = -along * east(course) - back * north(course)
