"""Ships firing at craft (FB-14). Mecha are craft like any other (FT-1)."""

from typing import Final

from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.damage import kill
from tiltdodge.fleet.engine.geometry import AFT, MEASURED
from tiltdodge.fleet.engine.groups import SPACE, Group
from tiltdodge.fleet.engine.gunnery import weapon_objection
from tiltdodge.fleet.engine.ships import ADAF, BATTERY, PDAF, Ship, System

_DEFENSE: Final = Purpose("FB-14", "point defense")


def objection(battle: Battle, ship: Ship, weapon: System, group: Group, stated: float) -> str:
    if weapon.left == 0 or weapon.fired_in == battle.turn:
        return weapon_objection(battle, weapon)
    reach = battle.numbers.defense_range
    if weapon.kind == PDAF:
        if group.quarry == ship.id or 0 <= stated <= battle.numbers.group_range:
            return ""
        return "{what} fires only at a group that is attacking {unit} (FB-14)."
    if weapon.kind == ADAF:
        if ship.range_to(group, stated) <= reach:
            return ""
        if group.quarry != NOBODY and stated < 0:
            friend = battle.ship(group.quarry)
            if friend.side.backs(ship.side) and ship.range_to(friend, MEASURED) <= reach:
                return ""
        return "{target} is beyond the reach of {what}, and attacks no friend within it (FB-14)."
    if weapon.battery is None or not weapon.battery.at_craft:
        return "{what} cannot fire at craft (FB-14)."
    if ship.fire_controls == 0:
        return "{what} needs a working fire control (FB-14)."
    if ship.range_to(group, stated) > reach:
        return "Against craft, {target} is beyond the reach of {what} (FB-14)."
    if not weapon.arcs & ship.arcs_to(group, stated) & ~AFT:
        return "{what} does not bear on {target} (FB-5)."
    return ""


def bearing(battle: Battle, ship: Ship, group: Group, stated: float, guns: bool) -> list[System]:
    """What can fire at the group: PDAFs and ADAFs, and with `guns` batteries too."""
    return [
        weapon
        for weapon in ship.flak
        if (guns or weapon.kind != BATTERY) and not objection(battle, ship, weapon, group, stated)
    ]


def _exposed(battle: Battle, ship: Ship, group: Group) -> bool:
    if group.station != SPACE or not battle.hostile(ship, group):
        return False
    return group.quarry != NOBODY or ship.range_to(group, MEASURED) <= battle.numbers.defense_range


def has_shot(battle: Battle, ship: Ship, group: Group) -> bool:
    if _exposed(battle, ship, group):
        for weapon in ship.flak:
            if not objection(battle, ship, weapon, group, MEASURED):
                return True
    return False


def fire(battle: Battle, ship: Ship, group: Group, weapons: list[System]) -> None:
    numbers, batteries = battle.numbers, 0
    for weapon in weapons:
        weapon.fired_in = battle.turn
        if weapon.kind == BATTERY:
            batteries += 1
    ship.opened_fire = True
    battle.attacks += 1
    killed = 0
    if len(weapons) > batteries:
        kills = numbers.heavy_kills if group.heavy else numbers.kills
        killed += battle.roller.score(_DEFENSE, ship.id, len(weapons) - batteries, kills)
    if batteries:
        killed += battle.roller.score(_DEFENSE, ship.id, batteries, numbers.battery_kills)
    if battle.log is not None:
        names = [w.name for w in weapons if w.kind != BATTERY]
        names += [w.name for w in weapons if w.kind == BATTERY]
        text = "{unit} fires {what} at {target}"
        battle.tell("FB-14", text, ship, group, what=", ".join(names), outcome=tally(killed))
    kill(battle, group, killed)


def tally(killed: int) -> str:
    return f"{killed or 'no'} kill{'' if killed == 1 else 's'}"


def fire_the_rest(battle: Battle, ship: Ship) -> None:
    """Each PDAF and ADAF given no target takes the strongest group that it can (D13)."""
    exposed = [group for group in battle.groups if _exposed(battle, ship, group)]
    if not exposed:
        return
    for weapon in ship.flak:
        best: Group | None = None
        for group in exposed:
            if weapon.kind == BATTERY or group.craft <= (0 if best is None else best.craft):
                continue
            if not objection(battle, ship, weapon, group, MEASURED):
                best = group
        if best is not None:
            fire(battle, ship, best, [weapon])
