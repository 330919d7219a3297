"""A battle that bots can play from any point to its end."""

from typing import final

from tiltdodge.fleet import sequence
from tiltdodge.fleet.battle import Battle
from tiltdodge.fleet.bot import captain, leader
from tiltdodge.fleet.geometry import Body
from tiltdodge.fleet.groups import Group
from tiltdodge.fleet.orders import Order
from tiltdodge.fleet.play import play
from tiltdodge.fleet.ships import Ship


def order_for(battle: Battle, piece: Body) -> Order:
    if isinstance(piece, Ship):
        return captain.order_for(battle, piece)
    assert isinstance(piece, Group)
    return leader.order_for(battle, piece)


@final
class BotBattle(Battle):
    def play_out(self) -> None:
        piece = sequence.advance(self)
        while piece is not None:
            play(self, order_for(self, piece))
            piece = sequence.advance(self)
