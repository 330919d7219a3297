"""A battle that bots can play from any point to its end."""

from typing import final

from tiltdodge.fleet.bots import ace, regular
from tiltdodge.fleet.engine import sequence
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.play import play


def order_for(battle: Battle, piece: Body) -> Order:
    if piece.bot_level == "ace":
        return ace.order_for(battle, piece)
    return regular.order_for(battle, piece)


@final
class BotBattle(Battle):
    def play_out(self) -> None:
        piece = sequence.advance(self)
        while piece is not None:
            play(self, order_for(self, piece))
            piece = sequence.advance(self)
