"""A legal order or defense, as the table offers it."""

from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.orders import wording
from tiltdodge.table.tape import Option


def offer(order: Order, cost: int) -> Option:
    move = order.move
    text = wording.spell(order) if order.defense else wording.spell_in_full(order)
    return Option(text, cost, move.rule_id, move.wordings(order)[0], wording.words_of(order))
