"""Launch and recovery (FB-13), and mecha sent to defend their own ship (FT-21 to FT-24)."""

from tiltdodge.dice.roller import NOBODY
from tiltdodge.fleet.engine.attacks import break_off
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.damage import take_out_group
from tiltdodge.fleet.engine.flight import speed
from tiltdodge.fleet.engine.groups import BATTLOID, CORRIDORS, HANGAR, REJOINED, SPACE, Group
from tiltdodge.fleet.engine.ships import Ship


def launch_objection(battle: Battle, group: Group, ship: Ship) -> str:
    if not ship.steady:
        return "{target} changed course or speed this turn, so it cannot launch (FB-13)."
    if ship.launched >= ship.launch_rate:
        return "{target} has launched all that it can this turn (FB-13)."
    if group.ready_in > battle.turn:
        return "{unit} is still rearming (FB-13)."
    return ""


def launch(battle: Battle, group: Group, ship: Ship) -> None:
    ship.launched += 1
    put_outside(group, ship)
    battle.tell("FB-13", "{unit} launches from {target}", group, ship)


def put_outside(group: Group, ship: Ship) -> None:
    group.station = SPACE
    group.host = NOBODY
    group.x, group.y, group.course = ship.x, ship.y, ship.course


def put_inside(battle: Battle, group: Group, ship: Ship, station: int) -> None:
    group.station = station
    group.host = ship.id
    group.foe = group.quarry = NOBODY
    group.boarding = False
    for other in battle.groups:
        if other.foe == group.id:
            other.foe = NOBODY


def kin_inside(battle: Battle, group: Group, ship: Ship, station: int) -> Group | None:
    """Another part of the same group, which this one would join."""
    for other in battle.groups:
        if other.origin == group.origin and other.station == station and other.host == ship.id:
            return other
    return None


def has_room(battle: Battle, group: Group, ship: Ship) -> bool:
    taken = 0
    for other in battle.groups:
        if other.station == HANGAR and other.host == ship.id:
            if other.origin == group.origin:
                return True
            taken += 1
    return taken < ship.bays


def landing_objection(battle: Battle, group: Group, ship: Ship, stated: float) -> str:
    if ship.hidden:
        return "{target} is hidden, and recovers nothing until it is revealed (D20)."
    if not has_room(battle, group, ship):
        return "{target} has no working bay free (FB-13)."
    if ship.recovered >= battle.numbers.recoveries:
        return "{target} has recovered all that it can this turn (FB-13)."
    if group.station == CORRIDORS:
        return "" if group.host == ship.id else "{unit} is inside another ship (FT-21)."
    if not ship.steady:
        return "{target} changed course or speed this turn, so it cannot recover (FB-13)."
    if group.range_to(ship, stated) > speed(battle, group):
        return "{target} is farther than {unit} can move (FB-13)."
    return ""


def land(battle: Battle, group: Group, ship: Ship) -> None:
    break_off(battle, group, ship.x, ship.y)
    if group.craft == 0:
        return
    ship.recovered += 1
    battle.tell("FB-13", "{unit} returns to a bay of {target}, to rearm", group, ship)
    kin = kin_inside(battle, group, ship, HANGAR)
    if kin is not None:
        group = rejoin(battle, group, kin)
    put_inside(battle, group, ship, HANGAR)
    group.endurance = battle.numbers.endurance
    group.ready_in = battle.turn + battle.numbers.rearming_turns + 1
    group.deadline = group.failures = 0
    group.broken = group.due = False


def rejoin(battle: Battle, one: Group, other: Group) -> Group:
    """Make two parts of a group one, under the older name."""
    kept, gone = (one, other) if one.id < other.id else (other, one)
    kept.craft += gone.craft
    kept.fresh += gone.fresh
    kept.saboteurs += gone.saboteurs
    kept.ace = kept.ace or gone.ace
    kept.bloodied = kept.bloodied or gone.bloodied
    battle.tell("D14", "{unit} rejoins {target}", gone, kept)
    take_out_group(battle, gone, REJOINED)
    return kept


def diversion_objection(group: Group, ship: Ship) -> str:
    if not group.mecha:
        return "Only mecha can defend a ship's corridors (FT-21)."
    if ship.diverted >= ship.launch_rate:
        return "{target} has diverted all that it can this turn (FT-23)."
    return ""


def divert(battle: Battle, group: Group, ship: Ship) -> None:
    ship.diverted += 1
    group.station = CORRIDORS
    group.mode = BATTLOID  # D8
    text = "{unit} takes to the corridors of {target}, adding {n} to its defense"
    battle.tell("FT-21", text, group, ship, n=group.craft)
