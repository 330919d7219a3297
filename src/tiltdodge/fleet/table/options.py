"""The orders that a piece could be given now."""

from collections.abc import Iterator

from tiltdodge.fleet.engine import helm, orders
from tiltdodge.fleet.engine.battle import TABLETOP, Battle
from tiltdodge.fleet.engine.geometry import MEASURED, Body
from tiltdodge.fleet.engine.groups import ABOARD, MODES, SPACE, Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.ships import NEEDLE, Ship
from tiltdodge.fleet.orders import legality, wording
from tiltdodge.table.tape import Option

_RULES = {
    orders.HOLD: "FB-1",
    orders.PLOT: "FB-3",
    orders.FIRE: "FB-5",
    orders.COUNTERATTACK: "FB-19",
    orders.MOVE: "FB-11",
    orders.LAUNCH: "FB-13",
    orders.LAND: "FB-13",
    orders.DIVERT: "FT-21",
    orders.TRANSFORM: "FT-3",
    orders.ATTACK: "FB-11",
    orders.BOARD: "FT-12",
    orders.SABOTAGE: "FT-16",
    orders.ASSAULT: "FB-19",
    orders.LEAVE: "D6",
    orders.WITHDRAW: "MS-7",
    orders.STAY: "MS-7",
    orders.REVEAL: "D20",
}
_RANGED = (orders.FIRE, orders.ATTACK, orders.BOARD)


def offer(battle: Battle, piece: Body) -> Iterator[Option]:
    """Without a map, attacks are offered at range 0, for the giver to put right."""
    tabletop = battle.phase == TABLETOP
    for verb, wordings in wording.syntaxes(piece).items():
        if not tabletop and legality.PHASE_OF.get(verb, battle.phase) != battle.phase:
            continue
        for order in _candidates(battle, piece, verb):
            order.at_once = tabletop
            order.range = 0.0 if tabletop and verb in _RANGED else MEASURED
            if not legality.objection(battle, order):
                words = wording.words_of(order) | {"verb": wordings[0].split()[0]}
                if verb == orders.FIRE:
                    words["able"] = ", ".join(_able(battle, order))
                order.at_once = False
                yield Option(wording.spell(order), 0, _RULES[verb], wordings[0], words)


def _able(battle: Battle, order: Order) -> Iterator[str]:
    """The weapons that could carry out an order to fire."""
    ship = battle.ship(order.piece.id)
    for weapon in dict.fromkeys(ship.guns + ship.flak):
        alone = Order(orders.FIRE, ship, order.target)
        alone.weapons, alone.range, alone.at_once = [weapon], order.range, order.at_once
        alone.system = order.system if weapon.kind == NEEDLE else None
        if not legality.objection(battle, alone):
            yield weapon.name


def _candidates(battle: Battle, piece: Body, verb: int) -> Iterator[Order]:
    on_map = [b for b in battle.bodies() if not isinstance(b, Group) or b.station == SPACE]
    enemies = [body for body in on_map if not body.out and battle.hostile(piece, body)]
    if verb == orders.PLOT:
        assert isinstance(piece, Ship)
        yield from _boldest_plots(piece)
    elif verb == orders.TRANSFORM:
        for mode in range(len(MODES)):
            order = Order(verb, piece, None)
            order.mode = mode
            yield order
    elif verb == orders.SABOTAGE:
        if isinstance(piece, Group) and piece.station == ABOARD:
            yield from _aimed(verb, piece, None, battle.ship(piece.host))
    elif verb in (orders.BOARD, orders.LAND):
        yield from (Order(verb, piece, ship) for ship in battle.ships if ship.exists())
    elif verb == orders.MOVE and not enemies:
        order = Order(verb, piece, None)
        order.facing = piece.course
        yield order
    elif verb in (orders.FIRE, orders.ATTACK, orders.MOVE):
        for enemy in enemies:
            yield Order(verb, piece, enemy)
            needles = isinstance(piece, Ship) and any(gun.kind == NEEDLE for gun in piece.guns)
            if isinstance(enemy, Ship) and (needles or verb == orders.ATTACK):
                yield from _aimed(verb, piece, enemy, enemy)
    else:
        yield Order(verb, piece, None)


def _aimed(verb: int, piece: Body, target: Body | None, ship: Ship) -> Iterator[Order]:
    for system in ship.systems:
        order = Order(verb, piece, target)
        order.system = system
        yield order


def _boldest_plots(ship: Ship) -> Iterator[Order]:
    """The limits of the helm stand for the plots between them."""
    turn, brake = helm.most_turn(ship), min(ship.thrust, ship.velocity)
    for turning, burn in ((-turn, 0), (turn, 0), (0, ship.thrust), (0, -brake)):
        if turning or burn:
            order = Order(orders.PLOT, ship, None)
            order.turning, order.burn = turning, burn
            yield order
