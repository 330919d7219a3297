"""What ships and groups lose (FB-8, FB-9)."""

from typing import Final

from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.groups import ABOARD, HANGAR, LOST, NOWHERE, SPACE, Group
from tiltdodge.fleet.engine.numbers import D6
from tiltdodge.fleet.engine.ships import BAY, DESTROYED, DRIVES, HULK, Ship, System

_THRESHOLD: Final = Purpose("FB-9", "threshold")


def damage_ship(battle: Battle, ship: Ship, points: int) -> None:
    if points == 0:
        return
    before = ship.rows_lost()
    ship.hull = max(0, ship.hull - points)
    if battle.log is not None:
        left = f"{ship.hull} of {ship.full_hull} left"
        battle.tell("FB-8", "{unit} takes {n} damage", ship, n=points, figures=left)
    if ship.hull == 0:
        battle.tell("FB-8", "{unit} is destroyed", ship)
        take_out_ship(battle, ship, DESTROYED)
    elif ship.rows_lost() > before and battle.checks_thresholds:
        _check_systems(battle, ship, ship.rows_lost(), ship.rows_lost() - before - 1)


def _check_systems(battle: Battle, ship: Ship, row: int, extra_rows: int) -> None:
    thresholds = battle.numbers.thresholds
    lost_on = max(1, thresholds[min(row, len(thresholds)) - 1] - extra_rows)
    failed: list[System] = []
    if battle.log is not None:
        names = [system.name for system in ship.systems if system.left > 0]
        battle.roller.announce(_THRESHOLD, ship.id, D6, names)
    for system in ship.systems:
        if system.left > 0 and battle.roller.successes(_THRESHOLD, ship.id, 1, D6, lost_on, D6):
            failed.append(system)
    if battle.log is not None:
        battle.tell(
            "FB-9",
            "{unit} loses hull row {n}, and rolls for each system, which fails on {what}",
            ship,
            n=row,
            what="6" if lost_on == D6 else f"{lost_on} or more",
            outcome=f"it loses {len(failed)}" if failed else "all hold",
            figures=", ".join([system.name for system in failed]),
        )
    for system in failed:
        knock_out(battle, ship, system, "FB-9")


def knock_out(battle: Battle, ship: Ship, system: System, rule: str) -> None:
    system.left -= 1
    ship.survey()
    if system.kind == DRIVES and system.left > 0:
        battle.tell(rule, "{unit}'s drives are halved, to thrust {n}", ship, n=ship.thrust)
    else:
        battle.tell(rule, "{unit} loses {what}", ship, what=system.name)
    if system.kind == BAY:
        stowed = battle.inside(ship, HANGAR)
        if len(stowed) > ship.bays:
            battle.tell("D12", "{unit} is lost with its bay", stowed[-1])
            take_out_group(battle, stowed[-1], LOST)


def take_out_ship(battle: Battle, ship: Ship, fate: str) -> None:
    """All inside share its fate, except the boarders who made it a hulk (D6)."""
    ship.out = fate
    ship.due = False
    ship.turning = ship.burn = 0
    battle.recount = True
    for group in battle.groups:
        if group.quarry == ship.id:
            group.quarry = NOBODY
        inside = group.station > SPACE and group.host == ship.id
        if inside and not (fate == HULK and group.station == ABOARD):
            battle.tell("D6", "{unit} is lost with {target}", group, ship)
            take_out_group(battle, group, LOST)


def kill(battle: Battle, group: Group, craft: int) -> None:
    if craft == 0 or group.craft == 0:
        return
    group.bloodied = True
    if craft < group.craft:
        group.craft -= craft
        battle.tell("FB-12", "{unit} is down to {n} craft", group, n=group.craft)
    else:
        battle.tell("FB-12", "{unit} is wiped out", group)
        take_out_group(battle, group, DESTROYED)


def take_out_group(battle: Battle, group: Group, fate: str) -> None:
    group.out = fate
    group.due = False
    group.craft = 0
    group.station = NOWHERE
    group.host = group.quarry = NOBODY
    battle.recount = True
