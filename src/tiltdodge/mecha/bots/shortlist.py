"""The few orders and defenses that are worth playing out, from the hundreds that are legal."""

from typing import Final

from tiltdodge.mecha.bots.battlefield import endangers_friends
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import CLOSED, CLOSING, Maneuver, Order
from tiltdodge.mecha.engine.pipeline import defense_cost, defense_refusal
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import harms
from tiltdodge.mecha.engine.weapons import UNLIMITED, Burst, Weapon

LARGEST_VOLLEY: Final = 24


def orders(fight: Fight, unit: Unit, usual: Order, only: Unit | None = None) -> list[Order]:
    """`usual` first, then other ways to attack its target, other targets, and other modes.

    With `only`, no other target is thought of.
    """
    found = [usual]
    fire = fight.rules.maneuver("fire")
    if fire is not None:
        targets = _targets(fight, unit, usual.target) if only is None else [only]
        for place, target in enumerate(targets):
            attacks = _attacks(fight, fire, unit, target)
            found += attacks if place == 0 else attacks[:2]
    transform = fight.rules.maneuver("transform")
    for mode in unit.modes:
        if transform is not None and mode is not unit.mode:
            order = Order(transform, unit)
            order.mode = mode
            if turns.refusal(fight, order) is None:
                found.append(order)
    return [order for order in found if order is usual or not _same(order, usual)]


def defenses(fight: Fight, attack: Attack, usual: Order | None) -> list[Order | None]:
    """`usual` first, then each other legal defense in its plain form. None is no defense."""
    found: list[Order | None] = [usual]
    latest = _latest_stage(fight, attack, usual)
    for move in attack.target.defenses:
        order = Order(move, attack.target)
        listed = usual is not None and _same(order, usual)
        if move.rank <= latest and not listed and defense_refusal(fight, attack, order) is None:
            found.append(order)
    return found if usual is None or latest < CLOSED else [*found, None]


def _latest_stage(fight: Fight, attack: Attack, usual: Order | None) -> int:
    """Passing over a free defense for a later one, or for none, gains next to nothing."""
    if usual is None or usual.defense is None or defense_cost(fight, attack, usual.defense, usual):
        return CLOSED
    return usual.defense.rank


def _targets(fight: Fight, unit: Unit, usual: Unit | None) -> list[Unit]:
    """The usual one, the weakest, and the best armed."""
    enemies = [u for u in fight.enemies(unit.side) if known(u, unit.side)]
    if not enemies:
        return []
    first = [usual] if usual is not None and usual in enemies else []
    return list(dict.fromkeys([*first, min(enemies, key=_armor), max(enemies, key=_firepower)]))


def _armor(unit: Unit) -> int:
    return unit.body.left


def _firepower(unit: Unit) -> float:
    hardest = 0
    for weapon in unit.weapons:
        if not weapon.lost():
            hardest = max(hardest, weapon.shot.typical * min(4, _loaded(weapon)))
    return hardest / max(1, unit.body.left)


def _loaded(weapon: Weapon) -> int:
    most = min(weapon.volley, LARGEST_VOLLEY)
    return most if weapon.ammo == UNLIMITED else min(most, weapon.ammo)


def _attacks(fight: Fight, fire: Maneuver, unit: Unit, target: Unit) -> list[Order]:
    """The best gun, volleys of a few sizes from each launcher, and the best gun's called shot."""
    guns: list[Order] = []
    volleys: list[Order] = []
    for weapon in unit.weapons:
        for burst in weapon.bursts:
            for count in _counts(weapon, target) if harms(burst, target) else []:
                order = _shot(fight, fire, unit, target, weapon, burst, count)
                if order is not None:
                    (guns if weapon.missile is None else volleys).append(order)
    if not guns:
        return volleys
    gun = max(guns, key=_mean)
    return [gun, *volleys, *_called_shots(fight, gun, target)]


def _counts(weapon: Weapon, target: Unit) -> list[int]:
    """Enough to destroy the target, twice that, and half."""
    if weapon.missile is None:
        return [0]
    enough = target.body.left // max(1, weapon.shot.typical) + 1
    sizes = [min(size, _loaded(weapon)) for size in (enough, enough * 2, (enough + 1) // 2)]
    return [size for size in dict.fromkeys(sizes) if size > 0]


def _shot(
    fight: Fight, fire: Maneuver, unit: Unit, target: Unit, weapon: Weapon, burst: Burst, count: int
) -> Order | None:
    order = Order(fire, unit)
    order.target = target
    order.weapon = weapon
    order.burst = burst if burst.name else None
    order.count = count
    for heading in (0, CLOSING):
        order.heading = heading
        if turns.refusal(fight, order) is None and not endangers_friends(fight, order):
            return order
    return None


def _mean(order: Order) -> float:
    assert order.weapon is not None
    burst = order.burst or order.weapon.shot
    return burst.mean(order.weapon) / max(1, int(burst.actions(order.unit)))


def _called_shots(fight: Fight, gun: Order, target: Unit) -> list[Order]:
    """At the pilot, and at whatever carries the target's hardest-hitting weapon."""
    parts = [part for part in target.parts if part.role == "pilot"]
    armed = [weapon for weapon in target.weapons if not weapon.lost() and weapon.ammo != 0]
    if armed:
        mount = max(armed, key=lambda weapon: weapon.shot.typical).part
        parts += [] if mount is None else [mount]
    shots: list[Order] = []
    for part in parts:
        order = Order(gun.move, gun.unit)
        order.target = target
        order.weapon = gun.weapon
        order.burst = gun.burst
        order.heading = gun.heading
        order.aim = part
        if part.left < target.body.left and turns.refusal(fight, order) is None:
            shots.append(order)
    return shots


def _same(one: Order, other: Order) -> bool:
    return (
        one.move is other.move
        and one.target is other.target
        and one.weapon is other.weapon
        and one.burst is other.burst
        and one.aim is other.aim
        and one.guard is other.guard
        and one.mode is other.mode
        and one.count == other.count
    )
