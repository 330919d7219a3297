"""Ranks a piece's orders by how often its side goes on to win."""

from tiltdodge.analysis.advice import Advice, Choice, check_playouts, gain_over
from tiltdodge.analysis.estimates import share
from tiltdodge.analysis.simulation import origin_of
from tiltdodge.errors import InputError
from tiltdodge.fleet.bots import shortlist
from tiltdodge.fleet.bots.lookahead import Lookahead
from tiltdodge.fleet.orders import wording
from tiltdodge.fleet.table.referee import FleetReferee
from tiltdodge.table.table import Table

_PIECE_PLAYOUTS = 30_000
"""By default, the playouts of all the orders together, times the battle's pieces."""


def advise(table: Table, playouts: int | None, seed: int) -> Advice:
    """For the first piece due. It knows only what that side does, so it gives no plot away."""
    with table.session() as present:
        if present.question is not None:
            raise InputError("advice is for orders; answer the waiting question first")
        referee = present.at_start_of_step()
    assert isinstance(referee, FleetReferee)
    battle, due = referee.game, referee.turn()
    if due is None:
        reason = (
            "the battle is over" if battle.over else "a battle with no map cannot be played out"
        )
        raise InputError(f"{reason}, so there is nothing to advise")
    listed = shortlist.orders_for(battle, battle.roster[due.id])
    if playouts is None:
        playouts = max(20, min(1_000, _PIECE_PLAYOUTS // (len(listed) * len(battle.roster))))
    check_playouts(playouts)
    lookahead, origin = Lookahead(battle, due.side), origin_of(seed)
    wins: list[list[bool]] = [[] for _ in listed]
    for order, won in zip(listed, wins, strict=True):
        for number in range(playouts):
            lookahead.play(order, origin + number, battle.numbers.turns)
            won.append(lookahead.won())
    choices = [
        Choice(
            wording.spell(order),
            share(sum(won) / playouts, playouts),
            gain_over(wins[0], won),
            won is wins[0],
        )
        for order, won in zip(listed, wins, strict=True)
    ]
    return Advice(due.name, due.side.name, playouts, sorted(choices, key=lambda c: -c.win.value))
