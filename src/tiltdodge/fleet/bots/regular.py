"""The quick bot, which goes by rules of thumb."""

from tiltdodge.fleet.bots import captain, errands, leader
from tiltdodge.fleet.engine import orders, sequence
from tiltdodge.fleet.engine.battle import GROUP_MOVES, Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.play import play
from tiltdodge.fleet.engine.ships import Ship


def order_for(battle: Battle, piece: Body) -> Order:
    if battle.phase <= GROUP_MOVES and errands.wants_out(battle, piece):
        return Order(orders.WITHDRAW, piece, None)
    if isinstance(piece, Ship):
        return captain.order_for(battle, piece)
    assert isinstance(piece, Group)
    return leader.order_for(battle, piece)


def play_through(battle: Battle, last_turn: int) -> None:
    piece = sequence.advance(battle)
    while piece is not None and battle.turn <= last_turn:
        play(battle, order_for(battle, piece))
        piece = sequence.advance(battle)
