"""Groups attacking ships and each other (FB-11, FB-12, FB-15 to FB-18, FT-5, FT-6)."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.fleet.engine import gunnery
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.damage import damage_ship, kill
from tiltdodge.fleet.engine.geometry import FORE, MEASURED, Body
from tiltdodge.fleet.engine.groups import SPACE, Group
from tiltdodge.fleet.engine.numbers import D6
from tiltdodge.fleet.engine.point_defense import tally
from tiltdodge.fleet.engine.ships import Ship

_MORALE: Final = Purpose("FB-17", "morale")
_EVASION: Final = Purpose("FT-6", "evasion")
_DOGFIGHT: Final = Purpose("FB-12", "dogfight")
FIGHT_BACK: Final = Prompt(
    "FB-12",
    "{unit} is attacked in contact. Fighting back uses its attack for the turn",
    ["dogfight", "decline"],
)


def turn_objection(group: Group) -> str:
    """What stops a group from attacking or boarding anything this turn."""
    if group.transforming:
        return "{unit} cannot attack while it transforms (FT-5)."
    if group.attacked or group.quarry != NOBODY:
        return "{unit} has already made its attack this turn (FB-11)."
    if group.broken:
        return "{unit}'s morale is broken (FB-17)."
    return ""


def objection(battle: Battle, group: Group, target: Body, stated: float) -> str:
    if group.endurance == 0:
        return "{unit} has spent its endurance (FB-16)."
    if isinstance(target, Ship) and group.intercepts():
        return "{unit} fights as interceptors, which cannot attack ships (FB-15, D1)."
    if group.range_to(target, stated) > battle.numbers.group_range:
        return "{target} is beyond the reach of {unit} (FB-11)."
    if not group.arcs_to(target, stated) & FORE:
        return "{target} is not in {unit}'s fore arc (FB-11)."
    return ""


def declare(battle: Battle, group: Group, ship: Ship, needle: int) -> None:
    """The attack itself waits for the ship's point defense (FB-2)."""
    group.quarry = ship.id
    group.needle = needle
    battle.tell("FB-2", "{unit} starts its run at {target}", group, ship)


def attack_ship(battle: Battle, group: Group) -> None:
    ship = battle.ship(group.quarry)
    group.attacked = True
    if not _keeps_nerve(battle, group):
        return
    _spend_endurance(battle, group)
    dice = _dice(battle, group)
    if group.needle != NOBODY and ship.systems[group.needle].left > 0:
        dice = group.craft - 1
        text = "{unit}'s Ace aims at {target}'s {what}"
        gunnery.needle(battle, group, ship, ship.systems[group.needle], text, "FB-18")
    if dice > 0:
        points = gunnery.beam_damage(battle, group, ship, dice)
        if battle.log is not None:
            outcome = gunnery.hits(ship, points)
            battle.tell("FB-11", "{unit} attacks {target}", group, ship, outcome=outcome)
        damage_ship(battle, ship, points)


def attack_group(battle: Battle, group: Group, target: Group, stated: float) -> None:
    group.attacked = True
    if not _keeps_nerve(battle, group):
        return
    roll = _evasion(battle, group, target)
    if _evades(battle, roll):
        return
    contact = group.range_to(target, stated) <= battle.numbers.contact
    able = roll >= battle.numbers.engage_roll and not target.attacked and not target.broken
    answered = contact and able and battle.ask(target, FIGHT_BACK) == "dogfight"
    # The GM may have changed things while the question waited.
    if group.station != SPACE or target.station != SPACE or battle.over:
        return
    _spend_endurance(battle, group)
    killed = _shoot(battle, group, target, "{unit} attacks {target}")
    if answered:
        target.attacked = True
        target.quarry = NOBODY
        target.boarding = False
        _spend_endurance(battle, target)
        kill(battle, group, _shoot(battle, target, group, "{unit} fires back at {target}"))
    kill(battle, target, killed)
    if contact:
        group.foe = target.id
        target.foe = group.id


def break_off(battle: Battle, group: Group, x: float, y: float) -> None:
    """Each foe that the group leaves by moving to x, y takes a free shot at it (FB-12)."""
    contact = battle.numbers.contact
    for foe in battle.groups:
        if foe.foe != group.id and group.foe != foe.id:
            continue
        touching = foe.craft > 0 and group.range_to(foe, MEASURED) <= contact
        if touching and foe.distance_to(x, y) <= contact + 0.01:
            continue
        if foe.foe == group.id:
            foe.foe = NOBODY
        if group.foe == foe.id:
            group.foe = NOBODY
        armed = foe.endurance > 0 and not foe.transforming and not foe.broken
        if not touching or not armed or group.craft == 0:
            continue
        if not _evades(battle, _evasion(battle, foe, group)):
            kill(
                battle, group, _shoot(battle, foe, group, "{unit} takes a parting shot at {target}")
            )


def _dice(battle: Battle, group: Group) -> int:
    return group.craft + (battle.numbers.ace_dice if group.has_ace() else 0)


def _shoot(battle: Battle, group: Group, target: Group, text: str) -> int:
    numbers = battle.numbers
    if group.intercepts():
        kills = numbers.heavy_intercepted if target.heavy else numbers.intercepted
    else:
        kills = numbers.heavy_kills if target.heavy else numbers.kills
    battle.attacks += 1
    killed = battle.roller.score(_DOGFIGHT, group.id, _dice(battle, group), kills)
    if battle.log is not None:
        notes = ["interceptors"] * group.intercepts() + ["Ace"] * group.has_ace()
        notes += ["heavy target"] * target.heavy
        battle.tell("FB-12", text, group, target, outcome=tally(killed), figures=", ".join(notes))
    return killed


def _evasion(battle: Battle, attacker: Group, target: Group) -> int:
    """The roll of a spent or transforming group (FT-6). Any other may always fight back."""
    if target.endurance > 0 and not target.transforming:
        return D6 + 1
    roll = battle.roller.die(_EVASION, target.id, D6)
    outcome = "it may dogfight" if roll >= battle.numbers.engage_roll else "it cannot fire back"
    battle.tell(
        "FT-6",
        "{unit}, {what}, is set upon by {target}",
        target,
        attacker,
        what="transforming" if target.transforming else "spent",
        outcome="it evades" if _evades(battle, roll) else outcome,
    )
    return roll


def _evades(battle: Battle, roll: int) -> bool:
    return battle.numbers.evade_roll <= roll < battle.numbers.engage_roll


def _keeps_nerve(battle: Battle, group: Group) -> bool:
    if not group.bloodied:
        return True
    most = group.craft + (battle.numbers.ace_morale if group.has_ace() else 0)
    passed = battle.roller.die(_MORALE, group.id, D6) <= most
    group.failures = 0 if passed else group.failures + 1
    group.broken = group.failures >= battle.numbers.morale_failures
    outcome = "it attacks" if passed else "it breaks" if group.broken else "it hangs back"
    battle.tell("FB-17", "{unit} needs {n} or less for morale", group, n=most, outcome=outcome)
    return passed


def _spend_endurance(battle: Battle, group: Group) -> None:
    if group.endurance == 1:
        group.deadline = battle.turn + battle.numbers.return_turns
        text = "{unit} spends the last of its endurance, and must land by turn {n}"
        battle.tell("FB-16", text, group, n=group.deadline)
    group.endurance = max(0, group.endurance - 1)
