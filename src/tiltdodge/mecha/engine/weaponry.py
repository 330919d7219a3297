"""What a unit's weapons can do from where it stands."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from tiltdodge.mecha.engine import movement
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.conditions import NO_FLIGHT, NO_LOCK
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, Order

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.unit import Unit
    from tiltdodge.mecha.engine.weapons import Burst, Weapon

NO_LOCK_ON: Final = (
    "{unit} cannot lock on, so guided missiles can only be fired wild, where the rules allow that"
    " (CL-R12)"
)


def weapon_refusal(unit: Unit, weapon: Weapon, burst: Burst, count: i64) -> str | None:
    """Why the weapon cannot fire `count` of this burst now, as in `Maneuver.refusal`."""
    if weapon.lost():
        return "{unit} has lost the use of {weapon} (G9, G17)"
    if not weapon.has(burst.rounds(weapon) * count):
        if weapon.spent > 0 and weapon.loaded() < weapon.ammo:
            return "{unit} has only {ammo} in the magazine of {weapon}, and must reload (CL-R11)"
        return "{unit} has only {ammo} left for {weapon} (CL-17, CL-21)"
    if unit.bans & weapon.bans:
        return "{unit} cannot use {weapon} while it has the condition {condition}"
    if not weapon.usable_in(unit.mode):
        return "{unit} cannot use {weapon} in {mode} mode (CL-20)"
    if count > weapon.volley:
        return weapon.oversized
    if 0 < weapon.per_melee <= weapon.fired:
        return "{weapon} cannot fire again this melee (CL-17)"
    return None


def attack_refusal(order: Order) -> str | None:
    """Why the order's weapon cannot be fired at its target."""
    assert order.weapon is not None
    return shot_refusal(order, order.weapon, order.burst or order.weapon.shot)


def shot_refusal(order: Order, weapon: Weapon, burst: Burst) -> str | None:
    """The same, for one of the weapons of an order that may have several."""
    target = order.target
    assert target is not None
    reason = weapon_refusal(order.unit, weapon, burst, order.count_or(1))
    if reason is None and order.heading:
        reason = movement.refusal(order)
    if reason is not None:
        return reason
    if movement.range_of(order, target) > weapon.range:
        return "{target} is {distance} m away, and {weapon} can reach only {reach} m (CL-14)"
    if order.range == ACTUAL_RANGE and not order.unit.space.can_aim(order, target):
        return "{unit} cannot see {target}: there is no line of sight (BF-8)"
    if order.unit.bans & NO_LOCK and weapon.missile is not None and weapon.missile.guided:
        return NO_LOCK_ON
    if order.aim is not None:
        if weapon.missile is not None:
            return "missiles cannot make called shots (CL-13)"
        if order.aim.left == 0 or order.aim.role == "barrier" or target.on_foot:
            return "that part of {target} cannot be aimed at (CL-12)"
    if order.others is not None and (weapon.missile is None or weapon.missile.blast == 0):
        return "{weapon} has no blast to catch others in (CL-25)"
    return None


def attack_from(order: Order) -> Attack:
    assert order.weapon is not None
    return attack_with(order, order.weapon, order.burst or order.weapon.shot)


def attack_with(order: Order, weapon: Weapon, burst: Burst) -> Attack:
    target = order.target
    assert target is not None
    meters = movement.range_of(order, target)
    attack = Attack(order.unit, target, weapon, burst, order.count_or(1), meters)
    attack.aim = order.aim
    attack.others = order.others
    attack.cover = order.cover
    return attack


def best_weapon(unit: Unit, meters: i64, missiles: bool) -> Weapon | None:
    """For a defense that names no weapon: the hardest hitting of those that can fire now."""
    best: Weapon | None = None
    for weapon in unit.weapons:
        if weapon.range < meters or (weapon.missile is not None and not missiles):
            continue
        if best is not None and best.shot.damage.mean >= weapon.shot.damage.mean:
            continue
        if weapon_refusal(unit, weapon, weapon.shot, 1) is None:
            best = weapon
    return best


def harms(burst: Burst, target: Unit) -> bool:
    """CL-16: S.D.C. weapons never harm M.D.C."""
    return burst.damage.high > 0 and not (burst.damage.sdc and target.surface.exposed().mega)


def could_harm(unit: Unit, target: Unit) -> bool:
    """G15: whether it might ever do so, given time for either to close the range."""
    space, may_meet = unit.space, _mobile(unit) or _mobile(target)
    for weapon in unit.weapons:
        if not weapon.lost() and _loaded_for(weapon, target):
            if may_meet and space.might_reach(unit, target, weapon.range):
                return True
            if weapon.range >= unit.distance_to(target) and space.has_sight(unit, weapon, target):
                return True
    return False


def _loaded_for(weapon: Weapon, target: Unit) -> bool:
    for burst in weapon.bursts:
        rounds = burst.rounds(weapon)
        if (weapon.ammo >= rounds or weapon.has(rounds)) and harms(burst, target):
            return True
    return False


def _mobile(unit: Unit) -> bool:
    if unit.can_move():
        return True
    if unit.marks and (len(unit.modes) == 1 or unit.bans & NO_FLIGHT):
        for condition in unit.conditions:
            if condition.effect.speed == 0 and condition.effect.rule == "G17":
                return len(unit.modes) > 1 and any(leg.left > 0 for leg in unit.legs)
    return any(mode.speed > 0 for mode in unit.modes)
