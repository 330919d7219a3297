"""The orders that bots give in a simulated battle, by name."""

from collections.abc import Callable, Iterator

from tiltdodge.fleet.bots import admiral
from tiltdodge.fleet.engine import orders, sequence
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.play import play

MOVES = {
    orders.HOLD: ("hold", "FB-1"),
    orders.PLOT: ("plot", "FB-3"),
    orders.FIRE: ("fire", "FB-6"),
    orders.COUNTERATTACK: ("counterattack", "D5"),
    orders.MOVE: ("move", "FB-11"),
    orders.LAUNCH: ("launch", "FB-13"),
    orders.LAND: ("land", "FB-13"),
    orders.DIVERT: ("divert", "FT-21"),
    orders.TRANSFORM: ("transform", "FT-3"),
    orders.ATTACK: ("attack", "FB-11"),
    orders.BOARD: ("board", "FT-12"),
    orders.SABOTAGE: ("sabotage", "FT-16"),
    orders.ASSAULT: ("assault", "FB-19"),
    orders.LEAVE: ("leave", "D6"),
}


def play_noting_moves(
    battle: Battle, order_for: Callable[[Battle, Body], Order] = admiral.order_for
) -> Iterator[str]:
    while (piece := sequence.advance(battle)) is not None:
        order = order_for(battle, piece)
        play(battle, order)
        if order.verb in MOVES:
            yield MOVES[order.verb][0]
