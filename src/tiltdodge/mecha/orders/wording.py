"""Between an order and its text."""

from collections.abc import Iterable, Mapping

from tiltdodge.core import forms, grammar
from tiltdodge.core.english import agreeing
from tiltdodge.core.grammar import Reader
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.on_foot import acting_for
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.slots import Knows, Slots, everyone, fill, word_for
from tiltdodge.names import fold, hint

NO_DEFENSE = "none"
_NAMED = "{unit} "


def spell(order: Order) -> str:
    """The order without its unit's name: "fire 4 missiles at Pod 2"."""
    text, weapon = grammar.spell(order.move.wordings(order), words_of(order)), order.weapon
    if order.count != 1 or weapon is None:
        return text
    # The text is read again, so it must not name another weapon.
    taken = any(fold(other.name) + "s" == fold(weapon.name) for other in order.unit.weapons)
    return text if taken else agreeing(text, weapon.name)


def words_of(order: Order) -> dict[str, str]:
    """The text of each slot that the order fills."""
    slots = [slot for syntax in order.move.syntax for slot in grammar.all_slots(syntax)]
    return {slot: word for slot in dict.fromkeys(slots) if (word := word_for(order, slot))}


def spell_in_full(order: Order) -> str:
    return f"{order.unit.name} {spell(order)}"


def match(reader: Reader, moves: Iterable[Move], unit: Unit | None) -> Order | None:
    """The line as one of `moves`. It may leave out the unit's name if `unit` is understood."""
    moves = list(moves)
    if isinstance(reader, forms.FormReader):
        return _from_form(reader, moves)
    starts = [(acting_for(named), at) for named, at in reader.slot("unit", 0)]
    starts += [
        (named, at + 1) for named, at in starts if reader.words[at : at + 1] in ((":",), (",",))
    ]
    if unit is not None:
        starts.append((unit, 0))
    for subject, at in starts:
        for move in moves:
            for syntax in move.syntax:
                values = reader.read(syntax, at, {"unit": subject})
                if values is not None:
                    if "target" in values and "aim" not in values:
                        values["target"] = acting_for(values["target"])
                    return fill(Order(move, subject), values)
    return None


def as_form(syntax: str, unit: str, fields: Mapping[str, str]) -> str:
    """The text to give a table for an order whose details were filled in one by one."""
    return forms.filled(_NAMED + syntax, {**fields, "unit": unit})


def _from_form(reader: forms.FormReader, moves: list[Move]) -> Order | None:
    for move in moves:
        for syntax in move.syntax:
            if values := reader.read(_NAMED + syntax):
                return fill(Order(move, values["unit"]), values)
    return None


def read_order(fight: Fight, text: str, knows: Knows = everyone) -> Order:
    """A maneuver, legal or not. With no name before it, it is for the unit whose turn it is."""
    reader = Reader(text, Slots(fight, knows).readers)
    order = match(reader, fight.rules.maneuvers, fight.turn)
    if order is None:
        raise reader.error()
    return order


def read_defense(fight: Fight, unit: Unit, text: str) -> Order | None:
    """A defense by `unit`, legal or not; None for "none"."""
    reader = forms.reader_for(text, Slots(fight, only=unit).readers)
    # Two defenses may share their wording, each for its own kind of unit.
    order = match(reader, [*unit.defenses, *fight.rules.defenses], unit)
    declined = (reader.read(f"{name}{NO_DEFENSE}") is not None for name in ("", "{unit} "))
    if order is None and not any(declined):
        raise _unread(fight, unit, reader)
    return order


def _unread(fight: Fight, unit: Unit, reader: Reader) -> InputError:
    """Why a line is no defense, for the mistakes that the grammar alone would explain badly."""
    verbs = [*dict.fromkeys(defense.verb for defense in fight.rules.defenses), NO_DEFENSE]
    forms = {form for verb in verbs for form in grammar.forms_of(verb)}
    at = max((end for _, end in reader.slot("unit", 0)), default=0)
    said = [place for place, word in enumerate(reader.words) if word in forms]
    if at == len(reader.words):
        return reader.error()
    if not said:
        word = reader.typed(at, at + 1)
        under = fight.rules.book.name
        return InputError(f'There is no defense "{word}" under {under}.{hint(word, verbs)}')
    if said[0] > at and reader.words[said[0] - 1] not in (":", ","):
        return InputError(f"It is {unit.name} that is being attacked, and must answer (G13).")
    if said[1:] and "," in reader.words:
        return InputError("Give one answer at a time. If another can follow, it will be asked for.")
    return reader.error()
