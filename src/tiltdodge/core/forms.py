"""An order sent as fields. Each is read by itself, so none can run into the next."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

import msgspec

from tiltdodge.core import grammar
from tiltdodge.core.grammar import Reader, Slot, Values
from tiltdodge.errors import InputError


class Form(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    fields: dict[str, str]


@cache
def name_of(syntax: str) -> str:
    """Its fixed words: "force winner"."""
    return " ".join(e for e in grammar.pattern(syntax) if isinstance(e, str) and "{" not in e)


def filled(syntax: str, fields: Mapping[str, str]) -> str:
    """The text to give a table: the order as a person would read it, and below that its fields."""
    given = {slot: " ".join(text.split()) for slot, text in fields.items() if text.strip()}
    gaps = dict.fromkeys(grammar.slots_in(grammar.pattern(syntax)), "...")
    form = msgspec.json.encode(Form(name_of(syntax), given)).decode()
    return f"{grammar.spell([syntax], gaps | given)}\n{form}"


def reader_for(text: str, slots: Mapping[str, Slot]) -> Reader:
    """For a typed line, or for what `filled` wrote."""
    try:
        form = msgspec.json.decode(text.partition("\n")[2], type=Form)
    except msgspec.DecodeError:
        return Reader(text, slots)
    return FormReader(form, slots)


class FormReader(Reader):
    def __init__(self, form: Form, slots: Mapping[str, Slot]) -> None:
        super().__init__(form.name.strip() or "form", slots)
        self._form = form

    def read(self, syntax: str, start: int = 0, given: Values | None = None) -> Values | None:
        slots, fields = grammar.all_slots(syntax), self._form.fields
        if name_of(syntax) != self._form.name or not fields.keys() <= {*slots}:
            return None
        values, required = dict(given or {}), grammar.slots_in(grammar.pattern(syntax))
        for slot in (slot for slot in slots if slot in fields or slot in required):
            field = Reader(fields.get(slot, ""), self._slots, one_field=True)
            read = field.read(f"{{{slot}}}", 0, values)
            if read is None:
                raise field.error()
            values = read
        return values

    def error(self) -> InputError:
        return InputError(f'You have no order "{self._form.name}" with those fields.')
