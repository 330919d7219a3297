"""Carries an order or an attack from one fight into its twin, which has the same units."""

from typing import Any

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import Mode
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon


def order_in(fight: Fight, order: Order) -> Order:
    """The twins must share their rules."""
    twin = Order(order.move, fight.units[order.unit.id])
    _carry(fight, order, twin, [order.unit, order.target or order.unit])
    return twin


def attack_in(fight: Fight, attack: Attack) -> Attack:
    owners = [attack.unit, attack.target]
    fixed = (attack.unit, attack.target, attack.weapon, attack.burst)
    unit, target, weapon, burst = _counterpart(fight, fixed, owners)
    twin = Attack(unit, target, weapon, burst, attack.count, attack.meters)
    _carry(fight, attack, twin, owners)
    return twin


def copy_figures(unit: Unit, other: Unit) -> None:
    """Take on what `Unit.copy_from` leaves alone: the figures that only a GM changes."""
    unit.hidden = other.hidden
    unit.unseen_by = other.unseen_by
    unit.pinned = other.pinned
    unit.doctrine = other.doctrine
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


def _carry(fight: Fight, original: Any, twin: Any, owners: list[Unit]) -> None:
    """Every field that differs, with no list of them to fall behind."""
    blank = twin.__getstate__()
    for name, value in original.__getstate__().items():
        if value != blank[name]:
            carried = _counterpart(fight, value, owners)
            if carried is not blank[name]:
                setattr(twin, name, carried)


def _counterpart(fight: Fight, value: Any, owners: list[Unit]) -> Any:
    """What belongs to no unit, such as a burst that a rule made up, is shared."""
    if isinstance(value, Unit):
        return fight.units[value.id]
    if isinstance(value, (list, tuple)):
        return type(value)([_counterpart(fight, each, owners) for each in value])
    if isinstance(value, (Part, Mode, Weapon, Burst)):
        for owner in owners:
            fittings = _fittings(owner)
            if value in fittings:
                return _fittings(fight.units[owner.id])[fittings.index(value)]
    return value


def _fittings(unit: Unit) -> list[object]:
    bursts = [burst for weapon in unit.weapons for burst in weapon.bursts]
    return [*unit.parts, *unit.modes, *unit.weapons, *bursts]
