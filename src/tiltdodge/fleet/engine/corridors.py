"""The fight aboard a ship (FB-19, FT-14, FT-19, FT-21)."""

from typing import Final

from tiltdodge.core.choices import Prompt
from tiltdodge.core.game import Side
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose
from tiltdodge.fleet.engine.battle import BOARDING, Battle
from tiltdodge.fleet.engine.boarding import emerge
from tiltdodge.fleet.engine.damage import take_out_group, take_out_ship
from tiltdodge.fleet.engine.groups import ABOARD, CORRIDORS, Group
from tiltdodge.fleet.engine.ships import DESTROYED, HULK, Ship

# What one round can come to.
TIE: Final = 0
BOARDER_LOST: Final = 1
DEFENDER_LOST: Final = 2
BOARDERS_ROUTED: Final = 3
DEFENDERS_ROUTED: Final = 4
_RESULTS: Final = [
    "a tie",
    "the boarders lose a factor",
    "the defenders lose a factor",
    "the boarders are routed",
    "the defenders are routed",
]

_FACTOR: Final = Dice("1D6")
_BOARDERS: Final = Purpose("FB-19", "boarders")
_DEFENDERS: Final = Purpose("FB-19", "defenders")
WHO_FALLS: Final = Prompt(
    "D5", "{unit} loses a defense factor, from its crew or its mecha", ["crew", "mecha"]
)


def defense_factors(battle: Battle, ship: Ship) -> int:
    return ship.crew() + battle.craft_inside(ship, CORRIDORS)


def clash(battle: Battle, ship: Ship, leader: Group, boarders: int, defenders: int) -> int:
    """Roll one round between so many factors. It changes nothing."""
    battle.attacks += 1
    attack = battle.roller.total(_BOARDERS, leader.id, _FACTOR, boarders)
    battle.tell("FB-19", "The boarders roll", leader, ship, total=attack)
    defense = battle.roller.total(_DEFENDERS, ship.id, _FACTOR, defenders)
    ratio = battle.numbers.rout_ratio
    if attack == defense:
        result = TIE
    elif attack > defense:
        result = DEFENDERS_ROUTED if attack > defense * ratio else DEFENDER_LOST
    else:
        result = BOARDERS_ROUTED if defense > attack * ratio else BOARDER_LOST
    battle.tell("FB-19", "The defenders roll", ship, total=defense, outcome=_RESULTS[result])
    return result


def fighters(group: Group, counterattack: bool) -> int:
    """Saboteurs, and those on their way out, fight only when attacked (D5)."""
    if counterattack:
        return group.craft
    return 0 if group.leaving else group.craft - group.saboteurs


def fight_aboard(battle: Battle, ship: Ship, counterattack: bool) -> None:
    """Fight each side's boarders that assault, or all if the ship counterattacks."""
    for side in battle.sides:
        party = party_of(battle, ship, side)
        engaged = [group for group in party if counterattack or group.assaulting]
        if engaged and not ship.out:
            _fight(battle, ship, engaged, counterattack)
        for group in party:
            group.assaulting = False


def party_of(battle: Battle, ship: Ship, side: Side) -> list[Group]:
    return [group for group in battle.inside(ship, ABOARD) if group.side is side]


def storming_party(battle: Battle, leader: Group) -> list[Group]:
    """Those whom an assault made at once takes along: all but any that were told otherwise."""
    ordering = battle.phase == BOARDING
    return [
        group
        for group in party_of(battle, battle.ship(leader.host), leader.side)
        if group is leader or group.assaulting or group.due or not ordering
    ]


def strength(party: list[Group], counterattack: bool) -> int:
    total = 0
    for group in party:
        total += fighters(group, counterattack)
    return total


def _fight(battle: Battle, ship: Ship, party: list[Group], counterattack: bool) -> None:
    boarders, defenders = strength(party, counterattack), defense_factors(battle, ship)
    if battle.log is not None:
        text = "{unit} counterattacks" if counterattack else "Boarders assault {unit}"
        battle.tell(
            "FB-19", text, ship, outcome=f"with the boarders' strength at {boarders} to {defenders}"
        )
    while boarders > 0 and defenders > 0:
        result = clash(battle, ship, party[0], boarders, defenders)
        if result == BOARDER_LOST:
            _lose_one(battle, party, counterattack)
            boarders -= 1
        elif result == DEFENDER_LOST:
            _lose_defender(battle, ship)
            # The GM may have changed things while a question waited.
            if ship.out or battle.over:
                return
            party = [g for g in party if g.station == ABOARD and g.host == ship.id]
            boarders, defenders = strength(party, counterattack), defense_factors(battle, ship)
        elif result == DEFENDERS_ROUTED:
            defenders = 0
        elif result == BOARDERS_ROUTED:
            _retreat(battle, party, counterattack)
            boarders = 0
    if boarders > 0:
        battle.tell("FT-19", "{unit}'s crew is beaten: it is a drifting hulk, not a prize", ship)
        take_out_ship(battle, ship, HULK)
    else:
        battle.tell("FB-19", "{unit} holds", ship)


def _lose_one(battle: Battle, groups: list[Group], counterattack: bool) -> None:
    """The loss falls on the group with the most in the fight."""
    loser = groups[0]
    for group in groups:
        if fighters(group, counterattack) > fighters(loser, counterattack):
            loser = group
    loser.craft -= 1
    loser.bloodied = True
    loser.saboteurs = min(loser.saboteurs, loser.craft)
    if loser.craft == 0:
        battle.tell("FB-19", "{unit} is wiped out", loser)
        take_out_group(battle, loser, DESTROYED)


def _lose_defender(battle: Battle, ship: Ship) -> None:
    guards = battle.inside(ship, CORRIDORS)
    mecha = len(guards) > 0 and (ship.crew() == 0 or battle.ask(ship, WHO_FALLS) == "mecha")
    guards = [group for group in guards if group.station == CORRIDORS]
    if mecha and guards:
        _lose_one(battle, guards, True)
    else:
        ship.crew_lost += 1


def _retreat(battle: Battle, party: list[Group], counterattack: bool) -> None:
    """Half the survivors get out, rounded up. Saboteurs of their groups go with them (D15)."""
    beaten = [group for group in party if fighters(group, counterattack) > 0]
    for _ in range(strength(beaten, counterattack) // 2):
        _lose_one(battle, beaten, counterattack)
    for group in beaten:
        if group.craft > 0:
            emerge(battle, group)
