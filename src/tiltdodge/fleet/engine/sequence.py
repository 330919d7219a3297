"""The turn (FB-1, FB-2): its phases, who acts next, and how a battle ends."""

from typing import Final

from tiltdodge.core.game import Side
from tiltdodge.core.missions import arrivals, verdict
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.fleet.engine import (
    attacks,
    boarding,
    corridors,
    gunnery,
    hangars,
    helm,
    leaving,
    point_defense,
)
from tiltdodge.fleet.engine.battle import (
    BOARDING,
    GROUP_ATTACKS,
    GROUP_MOVES,
    PLOTTING,
    REPELLING,
    SHIP_FIRE,
    TABLETOP,
    Battle,
)
from tiltdodge.fleet.engine.damage import take_out_group
from tiltdodge.fleet.engine.geometry import MEASURED, Body
from tiltdodge.fleet.engine.groups import ABOARD, CORRIDORS, HANGAR, LOST, SPACE, Group
from tiltdodge.fleet.engine.ships import HULK, Ship

_PRECEDENCE: Final = Purpose("D10", "precedence")


def alternates(phase: int) -> bool:
    return GROUP_MOVES <= phase <= SHIP_FIRE


def ships_act(phase: int) -> bool:
    return phase in (PLOTTING, SHIP_FIRE, REPELLING)


def advance(battle: Battle) -> Body | None:
    """Play on until an order is needed, and return a piece that could take it."""
    if battle.turn == 0:
        _begin_turn(battle)
    while True:
        _look_for_winner(battle)
        if battle.over or battle.phase == TABLETOP:
            return None
        piece = _next_due(battle)
        if piece is not None:
            return piece
        _next_phase(battle)


def may_act(battle: Battle, piece: Body) -> bool:
    """Whether it could take the next order."""
    if battle.over or battle.phase == TABLETOP:
        return False
    if battle.firing is not None:
        return piece is battle.firing
    if piece.hidden and battle.phase != PLOTTING:
        return False
    its_side = piece.side.index == battle.to_act or not alternates(battle.phase)
    return piece.due and its_side and has_choice(battle, piece)


def due_now(battle: Battle) -> list[Body]:
    """The hidden come first, since nobody waits for them (D20).

    Bots plot once every person has, so that no plot of theirs is there to be seen (D19).
    """
    due = [body for body in battle.roster if may_act(battle, body)]
    seen = [body for body in due if not body.hidden]
    people = [body for body in seen if not body.bot and battle.phase == PLOTTING]
    return [body for body in due if body.hidden] + (people or seen)


def finish(battle: Battle, piece: Body) -> None:
    """The piece has acted for this phase."""
    piece.due = False
    if battle.phase == SHIP_FIRE and isinstance(piece, Ship):
        battle.firing = None
        if not piece.out:
            point_defense.fire_the_rest(battle, piece)
        if piece.opened_fire:
            _attack_runs(battle, piece.id)
    if alternates(battle.phase):
        battle.to_act = (piece.side.index + 1) % len(battle.sides)


def has_choice(battle: Battle, piece: Body) -> bool:
    """Whether it could do anything but hold, so that nobody is asked for nothing."""
    if isinstance(piece, Ship):
        return _ship_has_choice(battle, piece)
    assert isinstance(piece, Group)
    return _group_has_choice(battle, piece)


def _ship_has_choice(battle: Battle, ship: Ship) -> bool:
    if ship.out:
        return False
    if battle.phase == PLOTTING:
        return ship.thrust > 0 or ship.hidden
    if battle.phase == REPELLING:
        for group in battle.groups:
            if group.station == ABOARD and group.host == ship.id and _unengaged(group):
                return corridors.defense_factors(battle, ship) > 0
        return False
    for target in battle.ships:
        if gunnery.has_shot(battle, ship, target):
            return True
    for group in battle.groups:
        if point_defense.has_shot(battle, ship, group):
            return True
    return False


def _unengaged(group: Group) -> bool:
    """Whether a counterattack would reach any of the group that no assault brings to battle."""
    return not group.assaulting or corridors.fighters(group, False) < group.craft


def _group_has_choice(battle: Battle, group: Group) -> bool:
    if battle.phase == BOARDING:
        return group.station == ABOARD and group.saboteurs < group.craft
    if battle.phase == GROUP_MOVES:
        if group.station == HANGAR:
            return group.mecha or not hangars.launch_objection(
                battle, group, battle.ship(group.host)
            )
        return group.station in (SPACE, CORRIDORS)
    if group.station != SPACE or group.withdrew_in or attacks.turn_objection(group):
        return False
    for ship in battle.ships:
        if ship.out or not battle.hostile(group, ship):
            continue
        if not attacks.objection(battle, group, ship, MEASURED):
            return True
        if not boarding.objection(battle, group, ship, MEASURED):
            return True
    for other in battle.groups:
        enemy = other.station == SPACE and battle.hostile(group, other)
        if enemy and not attacks.objection(battle, group, other, MEASURED):
            return True
    return False


def _next_due(battle: Battle) -> Body | None:
    firing = battle.firing
    if firing is not None:
        if _ship_has_choice(battle, firing):
            return firing
        finish(battle, firing)
        return advance(battle)
    sides = len(battle.sides)
    for step in range(sides):
        side = battle.sides[(battle.to_act + step) % sides]
        piece = _first_due(battle, side)
        if piece is not None:
            battle.to_act = side.index
            return (_lurker(battle) or piece) if battle.phase == PLOTTING else piece
    if battle.phase != PLOTTING:
        return None
    for ship in battle.ships:
        if not ship.hidden and _ship_has_choice(battle, ship):
            return None
    # With no other ship to plot, the turns would run by with no order given.
    return _lurker(battle)


def _lurker(battle: Battle) -> Body | None:
    for ship in battle.ships:
        if ship.hidden and ship.due and not ship.out:
            return ship
    return None


def _first_due(battle: Battle, side: Side) -> Body | None:
    if ships_act(battle.phase):
        for ship in battle.ships:
            if ship.due and ship.side is side and not ship.hidden:
                if _ship_has_choice(battle, ship):
                    return ship
                ship.due = False
    else:
        for group in battle.groups:
            if group.due and group.side is side and not group.hidden:
                if _group_has_choice(battle, group):
                    return group
                group.due = False
    return None


def _next_phase(battle: Battle) -> None:
    if battle.phase == PLOTTING:
        for ship in battle.ships:
            if not ship.out or ship.out == HULK:
                helm.move(battle, ship)
    elif battle.phase == SHIP_FIRE:
        _attack_runs(battle, NOBODY)
        for at in range(len(battle.groups)):
            group = battle.groups[at]
            if group.boarding and group.quarry != NOBODY:
                boarding.board(battle, group)
    elif battle.phase == REPELLING:
        for group in battle.groups:
            if group.assaulting and group.station == ABOARD:
                corridors.fight_aboard(battle, battle.ship(group.host), False)
        end_turn(battle)
        return
    _enter(battle, battle.phase + 1)


def _attack_runs(battle: Battle, quarry: int) -> None:
    """Resolve the attacks declared on one ship, or on any (FB-2)."""
    for group in battle.groups:
        pending = group.quarry != NOBODY and not group.attacked and not group.boarding
        if pending and quarry in (group.quarry, NOBODY):
            attacks.attack_ship(battle, group)


def _enter(battle: Battle, phase: int) -> None:
    battle.phase = phase
    for ship in battle.ships:
        ship.due = ships_act(phase) and not ship.out
    for group in battle.groups:
        group.due = phase != TABLETOP and not ships_act(phase) and group.craft > 0
    battle.to_act = _first_side(battle) if alternates(phase) else 0


def _first_side(battle: Battle) -> int:
    """Of the sides with something to do, the one with the most ships, or groups in space."""
    leaders: list[Side] = []
    most = -1
    for side in battle.sides:
        if _first_due(battle, side) is None:
            continue
        count = _ships(battle, side) if battle.phase == SHIP_FIRE else _flying(battle, side)
        if count > most:
            leaders, most = [side], count
        elif count == most:
            leaders.append(side)
    if len(leaders) < 2:
        return leaders[0].index if leaders else 0
    first = leaders[battle.roller.die(_PRECEDENCE, NOBODY, len(leaders)) - 1]
    doing = "attack" if battle.phase == GROUP_ATTACKS else "move"
    doing = "fire" if battle.phase == SHIP_FIRE else doing
    if battle.log is not None:
        text = f"The sides are level, and roll to {doing} first"
        battle.tell("D10", text, what=first.name, outcome="it falls to {what}")
    return first.index


def _ships(battle: Battle, side: Side) -> int:
    count = 0
    for ship in battle.ships:
        if ship.side is side and not ship.out and not ship.hidden:
            count += 1
    return count


def _flying(battle: Battle, side: Side) -> int:
    count = 0
    for group in battle.groups:
        if group.side is side and group.station == SPACE:
            count += 1
    return count


def end_turn(battle: Battle) -> None:
    # The GM may play on from a result that the end of this turn brought.
    if not battle.wound_up:
        battle.wound_up = True
        _wind_up(battle)
    if not battle.over:
        _begin_turn(battle)


def _wind_up(battle: Battle) -> None:
    for group in battle.groups:
        if group.station == ABOARD and group.leaving:
            boarding.emerge(battle, group)
        elif group.station == SPACE and group.endurance == 0 and group.deadline <= battle.turn:
            battle.tell("FB-16", "{unit} did not get home in time, and is lost", group)
            take_out_group(battle, group, LOST)
    leaving.end_turn(battle)
    if not battle.over:
        verdict.end_period(battle)
    _look_for_winner(battle)
    if not battle.over and battle.turn % battle.numbers.turns == 0:
        battle.end(None, "D16", "the turn limit is reached")


def _look_for_winner(battle: Battle) -> None:
    if battle.recount and not battle.over:
        verdict.judge(battle)


def _begin_turn(battle: Battle) -> None:
    battle.turn += 1
    battle.firing = None
    for ship in battle.ships:
        ship.new_turn()
    for group in battle.groups:
        group.new_turn()
    battle.tell("FB-1", "Turn {n}", n=battle.turn, kind="heading")
    battle.wound_up = False
    arrivals.admit_due(battle)
    _enter(battle, TABLETOP if battle.phase == TABLETOP else PLOTTING)
