"""Battloids getting aboard, sabotaging and leaving (FT-12 to FT-20)."""

from typing import Final

from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.damage import knock_out
from tiltdodge.fleet.engine.groups import ABOARD, BATTLOID, Group
from tiltdodge.fleet.engine.hangars import kin_inside, put_inside, put_outside, rejoin
from tiltdodge.fleet.engine.numbers import D6
from tiltdodge.fleet.engine.orders import POOLED
from tiltdodge.fleet.engine.ships import Ship, System
from tiltdodge.names import fold

_BOARDING: Final = Purpose("FT-13", "boarding")
_SABOTAGE: Final = Purpose("FT-16", "sabotage")


def objection(battle: Battle, group: Group, ship: Ship, stated: float) -> str:
    if not group.acts_as(BATTLOID):
        return "Only Battloids board (FT-12, D2)."
    if group.range_to(ship, stated) > battle.numbers.boarding_range:
        return "{unit} is too far from {target} to board it (FT-12)."
    return ""


def declare(battle: Battle, group: Group, ship: Ship) -> None:
    group.quarry = ship.id
    group.boarding = True
    battle.tell("FT-12", "{unit} closes to board {target}", group, ship)


def board(battle: Battle, group: Group) -> None:
    """It takes the place of the group's attack (D3), and uses no endurance (FT-20)."""
    ship = battle.ship(group.quarry)
    group.attacked = True
    group.quarry = NOBODY
    group.boarding = False
    least = battle.numbers.boarding_roll
    inside = battle.roller.successes(_BOARDING, group.id, group.craft, D6, least, D6)
    if battle.log is not None:
        text = "{unit} seeks a way into {target}, needing {n} or more"
        outcome = f"{inside} of {group.craft} aboard"
        battle.tell("FT-13", text, group, ship, n=least, outcome=outcome)
    if inside == 0:
        return
    party = kin_inside(battle, group, ship, ABOARD)
    if inside == group.craft:
        group.fresh = inside
        put_inside(battle, group if party is None else rejoin(battle, group, party), ship, ABOARD)
        return
    if party is None:
        party = battle.detach(group, _party_name(battle, group))
        party.craft = 0
        party.ace = False
        put_inside(battle, party, ship, ABOARD)
    group.craft -= inside
    party.craft += inside
    party.fresh += inside
    text = "Those aboard go on as {target}; {unit} stays outside with {n} craft"
    battle.tell("FT-15", text, group, party, n=group.craft)


def _party_name(battle: Battle, group: Group) -> str:
    stem = battle.group(group.origin).name + " boarders"
    if battle.log is None:
        return stem
    taken = {fold(piece.name) for piece in battle.pieces()}
    name, number = stem, 1
    while fold(name) in taken:
        number += 1
        name = f"{stem} {number}"
    return name


def _pool(battle: Battle, group: Group) -> list[Group]:
    """The group, then its player's other groups aboard the same ship (D4)."""
    pool = [group]
    for other in battle.inside(battle.ship(group.host), ABOARD):
        if other is not group and other.side is group.side and other.player == group.player:
            pool.append(other)
    return pool


def saboteurs(battle: Battle, group: Group, count: int) -> int:
    """How many an order's count means: 0 is the group's own, and POOLED is all."""
    if count != POOLED:
        return count or group.idle()
    return sum([each.idle() for each in _pool(battle, group) if not each.assaulting])


def sabotage_objection(battle: Battle, group: Group, system: System, count: int) -> str:
    if system.left == 0:
        return "{target} has already lost {what} (FT-17)."
    if system.sabotaged_in == battle.turn:
        return "{what} has been tried once this turn already (D4)."
    if group.assaulting:
        return "{unit} is in the assault, and cannot also sabotage (FT-18)."
    if group.idle() == 0:
        if group.fresh:
            return "Battloids start to sabotage in the turn after they board (D4)."
        return "{unit} has no Battloid free to sabotage this turn (FT-18)."
    free = saboteurs(battle, group, POOLED)
    if count > free:
        return f"Only {free} aboard {{target}} can still sabotage this turn (D4)."
    return ""


def sabotage(battle: Battle, group: Group, system: System, count: int) -> None:
    ship, count = battle.ship(group.host), saboteurs(battle, group, count)
    wanted = count
    for each in _pool(battle, group):
        joining = 0 if each.assaulting else min(wanted, each.idle())
        each.saboteurs += joining
        wanted -= joining
    system.sabotaged_in = battle.turn
    most = min(D6, count // battle.numbers.saboteurs_per_pip)
    battle.attacks += 1
    done = most > 0 and battle.roller.die(_SABOTAGE, group.id, D6) <= most
    if battle.log is not None:
        needs = f"needing {most} or less" if most else "too few to succeed"
        text = f"{{unit}} sends {{n}} to sabotage {{target}}'s {{what}}, {needs}"
        outcome = "succeeds" if done else "fails"
        battle.tell("FT-16", text, group, ship, n=count, what=system.name, outcome=outcome)
    if done:
        knock_out(battle, ship, system, "FT-17")


def leaving_objection(group: Group) -> str:
    if group.fresh or group.saboteurs or group.assaulting or group.leaving:
        return "Leaving takes a whole turn, and {unit} has used this one (D6)."
    return ""


def emerge(battle: Battle, group: Group) -> None:
    """Time aboard does not count against a spent group's return (FT-20)."""
    ship = battle.ship(group.host)
    put_outside(group, ship)
    group.due = group.leaving = False
    group.attacked = True
    if group.endurance == 0:
        group.deadline = battle.turn + battle.numbers.return_turns
    battle.tell(
        "D6", "{unit} is outside {target} again, with {n} craft", group, ship, n=group.craft
    )
