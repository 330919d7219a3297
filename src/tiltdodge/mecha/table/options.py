"""A legal order or defense, as the table offers it."""

from tiltdodge.core.grammar import pattern, slots_in
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.orders import wording
from tiltdodge.table.tape import Option


def offer(order: Order, cost: int) -> Option:
    move = order.move
    text = wording.spell(order) if order.defense else wording.spell_in_full(order)
    words = wording.words_of(order)
    syntax = next(s for s in move.wordings(order) if words.keys() >= {*slots_in(pattern(s))})
    return Option(text, cost, move.rule_id, syntax, words)
