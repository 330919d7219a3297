"""Whether an order may be given, and if not, which rule forbids it."""

import re
from typing import Final

from tiltdodge.dice.roller import NOBODY
from tiltdodge.errors import IllegalOrderError
from tiltdodge.fleet.engine import (
    attacks,
    boarding,
    corridors,
    flight,
    gunnery,
    hangars,
    helm,
    leaving,
    orders,
    point_defense,
    sequence,
)
from tiltdodge.fleet.engine.battle import (
    BOARDING,
    GROUP_ATTACKS,
    GROUP_MOVES,
    PHASES,
    PLOTTING,
    REPELLING,
    SHIP_FIRE,
    TABLETOP,
    Battle,
)
from tiltdodge.fleet.engine.geometry import SLACK, Body
from tiltdodge.fleet.engine.groups import ABOARD, CORRIDORS, HANGAR, MODES, SPACE, Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.play import weapons_for
from tiltdodge.fleet.engine.ships import NEEDLE, Ship, System

PHASE_OF: Final = {
    orders.PLOT: PLOTTING,
    orders.MOVE: GROUP_MOVES,
    orders.LAUNCH: GROUP_MOVES,
    orders.LAND: GROUP_MOVES,
    orders.DIVERT: GROUP_MOVES,
    orders.TRANSFORM: GROUP_MOVES,
    orders.ATTACK: GROUP_ATTACKS,
    orders.BOARD: GROUP_ATTACKS,
    orders.FIRE: SHIP_FIRE,
    orders.SABOTAGE: BOARDING,
    orders.ASSAULT: BOARDING,
    orders.LEAVE: BOARDING,
    orders.COUNTERATTACK: REPELLING,
}
_WHERE: Final = [
    "out of the battle",
    "in space",
    "in a bay",
    "in its own ship's corridors",
    "aboard an enemy ship",
]


def check(battle: Battle, order: Order) -> None:
    template = objection(battle, order)
    if template:
        raise IllegalOrderError(filled(battle, order, template))


def objection(battle: Battle, order: Order) -> str:
    piece = order.piece
    if battle.over:
        return "The battle is over (D16)."
    if piece.out:
        return f"{{unit}} is {piece.out} (FB-8)."
    if order.verb in (orders.WITHDRAW, orders.STAY):
        return _of_leaving(battle, order)
    if order.verb == orders.REVEAL:
        return "" if piece.hidden else "{unit} is not hidden (D20)."
    if piece.hidden and order.verb > orders.PLOT:
        return "{unit} is hidden, and can only be plotted until it is revealed (D20)."
    if order.target is not None and order.target.hidden:
        return "{target} is hidden, and has to be revealed first (D20)."
    attacks_ship = order.verb == orders.FIRE and isinstance(order.target, Ship)
    if piece.withdrew_in and (attacks_ship or order.verb in (orders.ATTACK, orders.BOARD)):
        return '{unit} is withdrawing, and may not attack until it is told to "stay" (MS-7).'
    if isinstance(piece, Ship):
        return _timing(battle, order) or _of_ship(battle, piece, order)
    assert isinstance(piece, Group)
    return _timing(battle, order) or _of_group(battle, piece, order)


def _of_leaving(battle: Battle, order: Order) -> str:
    piece = order.piece
    moves_in = PLOTTING if isinstance(piece, Ship) else GROUP_MOVES
    if not order.at_once and battle.phase != moves_in:
        return f'{{unit}} decides that in the phase "{PHASES[moves_in]}" (MS-7).'
    if order.verb == orders.WITHDRAW:
        return leaving.objection(piece)
    return "" if piece.withdrew_in else "{unit} is not withdrawing (MS-7)."


def filled(battle: Battle, order: Order, template: str) -> str:
    piece, target = order.piece, order.target
    if isinstance(piece, Group) and piece.station > SPACE and order.verb != orders.LAND:
        target = battle.ship(piece.host)
    words = {
        "unit": piece.name,
        "target": "" if target is None else target.name,
        "what": "" if order.system is None else order.system.name,
        "side": battle.sides[battle.to_act].name,
        "firing": "" if battle.firing is None else battle.firing.name,
    }
    return re.sub(r"\{(\w+)\}", lambda found: words[found[1]], template)


def _timing(battle: Battle, order: Order) -> str:
    piece, verb, phase = order.piece, order.verb, battle.phase
    if phase == TABLETOP:
        routed = order.to_point or order.target is not None
        flies = routed and verb in (orders.LAUNCH, orders.TRANSFORM)
        if flies or verb in (orders.PLOT, orders.MOVE, orders.HOLD):
            return 'Without a map, move the miniatures yourselves, and say "next turn" (D18).'
        if verb in (orders.FIRE, orders.ATTACK, orders.BOARD) and order.range < 0:
            return 'Without a map, state the range: add "range 5", for example (D18).'
    if order.at_once:
        return "That has no meaning out of turn (FB-1)." if verb <= orders.PLOT else ""
    wrong = sequence.ships_act(phase) != isinstance(piece, Ship)
    if wrong or PHASE_OF.get(verb, phase) != phase:
        return f'{{unit}} cannot do that in the phase "{PHASES[phase]}" (FB-1).'
    if phase == PLOTTING or sequence.may_act(battle, piece):
        return ""
    if battle.firing is not None:
        return '{firing} must finish firing first, or "hold" (FB-1).'
    if piece.due and sequence.has_choice(battle, piece):
        return "Sides alternate, and it is for {side} to act (FB-1)."
    # What the order itself breaks is the better explanation.
    reason = _of_ship(battle, piece, order) if isinstance(piece, Ship) else ""
    reason = _of_group(battle, piece, order) if isinstance(piece, Group) else reason
    return reason or "{unit} has nothing more to do in this phase (FB-1)."


def of_target(piece: Body, target: Body) -> str:
    if target.side.backs(piece.side):
        return "{target} is on {unit}'s own side (FB-1)."
    if target.out:
        return f"{{target}} is {target.out} (FB-8)."
    if isinstance(target, Group) and target.station != SPACE:
        return "{target} is inside a ship (FB-11)."
    return ""


def _of_aim(order: Order) -> str:
    if order.system is not None and order.system.left == 0:
        return "{target} has already lost {what} (FB-10)."
    return ""


def _of_ship(battle: Battle, ship: Ship, order: Order) -> str:
    if order.verb == orders.PLOT:
        return helm.plot_objection(ship, order.turning, order.burn)
    if order.verb == orders.COUNTERATTACK:
        if not battle.inside(ship, ABOARD):
            return "There are no boarders aboard {unit} (D5)."
        if corridors.defense_factors(battle, ship) == 0:
            return "{unit} has no defense factors left (FB-19)."
    target = order.target
    if target is None:
        return ""
    return of_target(ship, target) or _of_aim(order) or _of_fire(battle, ship, target, order)


def _of_fire(battle: Battle, ship: Ship, target: Body, order: Order) -> str:
    weapons = weapons_for(battle, ship, target, order)
    # If nothing can fire, explain by a weapon that is at least ready.
    fitted = ship.guns if isinstance(target, Ship) else ship.flak
    ready = [weapon for weapon in fitted if not gunnery.weapon_objection(battle, weapon)]
    for weapon in weapons or ready or fitted:
        reason = _of_weapon(battle, ship, weapon, target, order)
        if reason:
            return reason.replace("{what}", weapon.name)
    if not weapons:
        return "{unit} has nothing that can fire at {target} (FB-5)."
    if order.system is not None and not [weapon for weapon in weapons if weapon.kind == NEEDLE]:
        return "Only a needle beam that bears, and is in range, can aim at a system (FB-10)."
    return gunnery.control_objection(ship, target) if isinstance(target, Ship) else ""


def _of_weapon(battle: Battle, ship: Ship, weapon: System, target: Body, order: Order) -> str:
    if isinstance(target, Group):
        return point_defense.objection(battle, ship, weapon, target, order.range)
    distance, arcs = ship.range_to(target, order.range), ship.arcs_to(target, order.range)
    reason = gunnery.gun_objection(battle, weapon, distance, arcs)
    if not reason and weapon.kind == NEEDLE and order.system is None:
        return 'A needle beam must name a system: add "aim drives", for example (FB-10).'
    return reason


def _of_group(battle: Battle, group: Group, order: Order) -> str:
    verb, target = order.verb, order.target
    if verb == orders.HOLD:
        return ""
    if group.station not in _stations(verb):
        return f"{{unit}} is {_WHERE[group.station]}, and cannot do that (FB-13)."
    if verb in (orders.ATTACK, orders.BOARD):
        assert target is not None
        reason = of_target(group, target) or attacks.turn_objection(group) or _of_aim(order)
        if verb == orders.BOARD:
            assert isinstance(target, Ship)
            return reason or boarding.objection(battle, group, target, order.range)
        if not reason and order.system is not None and not group.has_ace():
            return "Only an Ace, or Battloids, can aim at a system (FB-18)."
        return reason or attacks.objection(battle, group, target, order.range)
    if verb == orders.LAND:
        if not isinstance(target, Ship) or target.side is not group.side or target.out:
            return "A group lands only on a working ship of its own side (FB-13)."
        stated = 0.0 if battle.phase == TABLETOP else order.range
        return hangars.landing_objection(battle, group, target, stated)
    if group.station == ABOARD:
        return _of_boarders(battle, group, battle.ship(group.host), order)
    if verb == orders.DIVERT:
        return hangars.diversion_objection(group, battle.ship(group.host))
    return _of_move(battle, group, order)


def _stations(verb: int) -> list[int]:
    if verb in (orders.LAUNCH, orders.DIVERT):
        return [HANGAR]
    if verb == orders.TRANSFORM:
        return [SPACE, HANGAR]
    if verb == orders.LAND:
        return [SPACE, CORRIDORS]
    return [ABOARD] if verb >= orders.SABOTAGE else [SPACE]


def _of_move(battle: Battle, group: Group, order: Order) -> str:
    start: Body = battle.ship(group.host) if group.station == HANGAR else group
    reach, rule = flight.speed(battle, group), ["FB-11", "FT-9", "FT-11"][group.mode]
    target = order.target
    if order.verb == orders.TRANSFORM:
        if not group.mecha:
            return "Only mecha transform (FT-7)."
        if group.transforming or group.attacked or group.quarry != NOBODY:
            return "Transforming takes a whole turn, and {unit} has used this one (FT-3)."
        if order.mode == group.mode:
            return f"{{unit}} is already in {MODES[group.mode]} mode (FT-7)."
        if group.station == HANGAR and (order.to_point or target is not None):
            return "{unit} is in a bay, and can launch or transform but not both (D7)."
        reach, rule = battle.numbers.transforming_speed, "FT-4"
    elif order.verb == orders.LAUNCH:
        reason = hangars.launch_objection(battle, group, battle.ship(group.host))
        if reason:
            return reason
    if target is group or (isinstance(target, Group) and target.station != SPACE):
        return "A group can move only toward another piece that is on the map (FB-11)."
    distance = start.distance_to(order.x, order.y)
    if order.to_point and distance > reach + SLACK:
        return f"That is {distance:.2f} inches, and {{unit}} can move {reach:g} ({rule})."
    return ""


def _of_boarders(battle: Battle, group: Group, ship: Ship, order: Order) -> str:
    if order.target is not None and order.target is not ship:
        return "{unit} is aboard {target}, and no other ship (FT-14)."
    if order.verb == orders.LEAVE:
        return boarding.leaving_objection(group)
    if ship.out:
        return "{target} is a hulk, and Battloids cannot take it over (FT-19)."
    if order.system is not None:
        return boarding.sabotage_objection(battle, group, order.system, order.count)
    if corridors.fighters(group, False) == 0:
        return "All of {unit} have used this turn, and cannot also assault (FT-18)."
    return ""
