"""Carries an order or an attack from one fight into its twin, which has the same units."""

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon


def order_in(fight: Fight, order: Order) -> Order:
    """The twins must share their rules."""
    unit = fight.units[order.unit.id]
    twin = Order(order.move, unit)
    if order.target is not None:
        twin.target = fight.units[order.target.id]
        twin.aim = _part(twin.target, order.target, order.aim)
    if order.weapon is not None:
        twin.weapon = unit.weapons[order.weapon.index]
        twin.burst = None if order.burst is None else _burst(twin.weapon, order.weapon, order.burst)
    if order.weapons is not None:
        twin.weapons = [
            (unit.weapons[weapon.index], _burst(unit.weapons[weapon.index], weapon, burst))
            for weapon, burst in order.weapons
        ]
    if order.guards is not None:
        twin.guards = [unit.parts[order.unit.parts.index(part)] for part in order.guards]
    twin.others = _units(fight, order.others)
    twin.guard = _part(unit, order.unit, order.guard)
    twin.mode = None if order.mode is None else unit.modes[order.mode.index]
    twin.count = order.count
    twin.heading = order.heading
    twin.range = order.range
    twin.meters = order.meters
    twin.amount = order.amount
    twin.dice = order.dice
    twin.choice = order.choice
    return twin


def attack_in(fight: Fight, attack: Attack) -> Attack:
    """A plain likeness of an attack that is under way: good for a bot's guess, but not for odds."""
    unit, target = fight.units[attack.unit.id], fight.units[attack.target.id]
    weapon, burst = attack.weapon, attack.burst
    if weapon.index >= 0:
        weapon = unit.weapons[weapon.index]
        burst = _burst(weapon, attack.weapon, burst)
    twin = Attack(unit, target, weapon, burst, attack.count, attack.meters)
    twin.aim = _part(target, attack.target, attack.aim)
    twin.location = _part(target, attack.target, attack.location)
    twin.guard = _part(target, attack.target, attack.guard)
    twin.others = _units(fight, attack.others)
    twin.natural = attack.natural
    twin.total = attack.total
    twin.incoming = attack.incoming
    twin.untried = attack.untried
    twin.evaded = attack.evaded
    twin.blocked = attack.blocked
    twin.block = attack.block
    twin.stage = attack.stage
    twin.defenses = attack.defenses
    twin.intercepts = attack.intercepts
    twin.scattered = attack.scattered
    twin.critical = attack.critical
    twin.times = attack.times
    twin.over = attack.over
    return twin


def copy_figures(unit: Unit, other: Unit) -> None:
    """Take on what `Unit.copy_from` leaves alone: the figures that only a GM changes."""
    unit.hidden = other.hidden
    unit.unseen_by = other.unseen_by
    unit.pinned = other.pinned
    unit.leap = other.leap
    unit.pilot = other.pilot
    for index in range(len(unit.modes)):
        unit.modes[index].speed = other.modes[index].speed
    for index in range(len(unit.parts)):
        unit.parts[index].maximum = other.parts[index].maximum
    for weapon in unit.weapons:
        model = other.weapons[weapon.index]
        weapon.range = model.range
        weapon.strike = model.strike
        weapon.missile = model.missile
        for index in range(len(weapon.bursts)):
            if weapon.bursts[index].damage is not model.bursts[index].damage:
                weapon.bursts[index].set_damage(model.bursts[index].damage)


def _units(fight: Fight, units: list[Unit] | None) -> list[Unit] | None:
    return None if units is None else [fight.units[unit.id] for unit in units]


def _part(twin: Unit, unit: Unit, part: Part | None) -> Part | None:
    return twin.parts[unit.parts.index(part)] if part is not None and part in unit.parts else None


def _burst(twin: Weapon, weapon: Weapon, burst: Burst) -> Burst:
    # A rule may make up a burst for one attack.
    return twin.bursts[weapon.bursts.index(burst)] if burst in weapon.bursts else burst
