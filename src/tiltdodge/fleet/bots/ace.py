"""The bot that looks ahead: it plays each likely order out, and gives the best."""

from typing import Final

from tiltdodge.fleet.bots import regular, shortlist
from tiltdodge.fleet.bots.lookahead import Lookahead
from tiltdodge.fleet.engine.battle import PHASES, Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.orders import Order

_TURNS: Final = 30
_PIECE_PLAYOUTS: Final = 80
"""Each order's playouts in the first round, times the pieces in the battle."""
_MOST_PIECES: Final = 40
"""With more in the battle, looking ahead would keep the table waiting."""


def order_for(battle: Battle, piece: Body) -> Order:
    """Each round drops the worse half of the orders, and doubles the playouts of the rest."""
    pieces = len([body for body in battle.roster if not body.out and not body.hidden])
    if not 0 < pieces <= _MOST_PIECES:
        return regular.order_for(battle, piece)
    listed = shortlist.orders_for(battle, piece)
    if len(listed) == 1:
        return listed[0]
    lookahead = Lookahead(battle, piece.side)
    totals, left = [0.0] * len(listed), list(range(len(listed)))
    seed, playouts = (battle.turn * len(PHASES) + battle.phase) * 1000, _PIECE_PLAYOUTS // pieces
    while len(left) > 1:
        for at in left:
            for number in range(playouts):
                lookahead.play(listed[at], seed + number, _TURNS)
                totals[at] += lookahead.score()
        left.sort(key=lambda at: (-totals[at], at))
        left = left[: (len(left) + 1) // 2]
        seed, playouts = seed + playouts, playouts * 2
    return listed[left[0]]
