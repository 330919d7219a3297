"""Ships firing at ships (FB-5 to FB-7, FB-10).

Here and in the other rules, an objection is a template over {unit}, {target} and {what}, the
weapon. It is empty when the rules allow the thing.
"""

from typing import Final

from tiltdodge.dice.roller import Purpose
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.damage import damage_ship, knock_out
from tiltdodge.fleet.engine.geometry import AFT, MEASURED, Body
from tiltdodge.fleet.engine.numbers import D6
from tiltdodge.fleet.engine.ships import NEEDLE, Ship, System

_BEAMS: Final = Purpose("FB-6", "beams")
_NEEDLE: Final = Purpose("FB-10", "needle")


def beam_dice(battle: Battle, gun: System, distance: float) -> int:
    numbers, battery = battle.numbers, gun.battery
    if battery is None or distance > numbers.long_range:
        return 0
    band = 0 if distance <= numbers.short_range else 1 if distance <= numbers.medium_range else 2
    return battery.dice[band]


def weapon_objection(battle: Battle, weapon: System) -> str:
    if weapon.left == 0:
        return "{unit} has lost {what} (FB-9)."
    if weapon.fired_in == battle.turn:
        return "{unit} has already fired {what} this turn (FB-1)."
    return ""


def gun_objection(battle: Battle, gun: System, distance: float, arcs: int) -> str:
    if gun.kind > NEEDLE:
        return "{what} fires only at craft (FB-14)."
    if gun.left == 0 or gun.fired_in == battle.turn:
        return weapon_objection(battle, gun)
    if arcs == AFT:
        return "{target} is in {unit}'s aft arc, where nothing fires (FB-5)."
    if not gun.arcs & arcs:
        return "{what} does not bear on {target} (FB-5)."
    if gun.kind == NEEDLE:
        if distance > battle.numbers.needle_range:
            return "{target} is beyond the reach of {what} (FB-10)."
    elif beam_dice(battle, gun, distance) == 0:
        return "{target} is beyond the reach of {what} (FB-6)."
    return ""


def control_objection(ship: Ship, target: Ship) -> str:
    if len(ship.targets) >= ship.fire_controls and target.id not in ship.targets:
        return "{unit} has no working fire control free for {target} (FB-5)."
    return ""


def bearing(battle: Battle, ship: Ship, target: Ship, stated: float, kind: int) -> list[System]:
    """The batteries, or the needles, that can fire at the target."""
    distance, arcs = ship.range_to(target, stated), ship.arcs_to(target, stated)
    return [g for g in ship.guns if g.kind == kind and not gun_objection(battle, g, distance, arcs)]


def has_shot(battle: Battle, ship: Ship, target: Ship) -> bool:
    if target.out or ship.withdrew_in or not battle.hostile(ship, target):
        return False
    distance = ship.range_to(target, MEASURED)
    numbers = battle.numbers
    if (distance > numbers.long_range and distance > numbers.needle_range) or control_objection(
        ship, target
    ):
        return False
    arcs = ship.arcs_to(target, MEASURED)
    for gun in ship.guns:
        if not gun_objection(battle, gun, distance, arcs):
            return True
    return False


def fire(
    battle: Battle, ship: Ship, target: Ship, guns: list[System], aim: System | None, stated: float
) -> None:
    """Needles fire at the system `aim`, and then the batteries roll as one."""
    if target.id not in ship.targets:
        ship.targets.append(target.id)
    ship.opened_fire = True
    distance, dice = ship.range_to(target, stated), 0
    for gun in guns:
        gun.fired_in = battle.turn
        dice += beam_dice(battle, gun, distance)
        if gun.kind == NEEDLE and aim is not None and aim.left > 0:
            needle(battle, ship, target, aim, "{unit} fires a needle at {target}'s {what}", "FB-10")
    if dice == 0:
        return
    points = beam_damage(battle, ship, target, dice)
    if battle.log is not None:
        names = ", ".join([gun.name for gun in guns if gun.kind != NEEDLE])
        text = f"{{unit}} fires {{what}} at {{target}}, range {round(abs(distance), 1):g}"
        battle.tell("FB-6", text, ship, target, what=names, outcome=hits(target, points))
    damage_ship(battle, target, points)


def beam_damage(battle: Battle, attacker: Body, target: Ship, dice: int) -> int:
    battle.attacks += 1
    return battle.roller.score(_BEAMS, attacker.id, dice, battle.numbers.screens[target.screens])


def hits(target: Ship, points: int) -> str:
    screen = f" through screen {target.screens}" if target.screens else ""
    return f"{points or 'no'} damage{screen}"


def needle(battle: Battle, attacker: Body, target: Ship, aim: System, text: str, rule: str) -> None:
    battle.attacks += 1
    hit = battle.roller.die(_NEEDLE, attacker.id, D6) >= battle.numbers.needle_roll
    battle.tell(rule, text, attacker, target, what=aim.name, outcome="a hit" if hit else "a miss")
    if hit:
        knock_out(battle, target, aim, rule)
