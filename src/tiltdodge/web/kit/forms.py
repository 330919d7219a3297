"""Forms made from the types that describe files, so that every key of a file can be edited.

A form edits plain data, as TOML would give it. Checking it is left to the code that reads files.
"""

import copy
import itertools
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from msgspec import NODEFAULT, inspect

from tiltdodge.errors import InputError
from tiltdodge.mecha.content.rulebooks import declared
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, chip, labelled, select, tool

Place = tuple[str | int, ...]
"""The keys that lead to a value."""

_LABELS = {
    "mdc": "M.D.C.",
    "sdc": "S.D.C.",
    "pp": "P.P.",
    "iq": "I.Q.",
    "defense": "standing orders",
    "speed": "speed (km/h)",
} | {key: f"{key} (m)" for key in ("range", "height", "blast", "position", "distance")}
_WIDTHS = {"title": "double"} | dict.fromkeys(("about", "defense", "source", "stand_ins"), "whole")


def number_or_text(text: str) -> int | float | str:
    """Text that is no number is kept, for the check to point at."""
    if re.fullmatch(r"[+-]?[0-9]{1,12}", text):
        return int(text)
    return float(text) if re.fullmatch(r"[+-]?[0-9]{0,12}\.[0-9]{1,12}", text) else text


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(";" if ";" in text else ",") if word.strip()]


class Form:
    def __init__(
        self,
        data: dict[str, Any],
        changed: Callable[[], object],
        known: Callable[[Place], Sequence[str]] = lambda place: (),
        leading: Mapping[type, Sequence[str]] = {},
        usual: Callable[[Place], object] = lambda place: None,
    ) -> None:
        """`known` lists the words that a place can hold; `leading`, a row's most used keys.

        `usual` gives the table that stands at a place until it is edited, and is then copied there.
        """
        self._usual = usual
        self.data = data
        self._changed, self._known, self._leading = changed, known, leading

    def get(self, place: Place) -> Any:
        value: Any = self.data
        for depth, key in enumerate(place, 1):
            value = value[key] if isinstance(key, int) else (value or {}).get(key)
            value = self._usual(place[:depth]) if value is None else value
        return value

    def put(self, place: Place, value: object) -> object:
        """None takes the key out."""
        holder: Any = self.data
        for depth, key in enumerate(place[:-1], 1):
            if isinstance(key, str) and key not in holder:
                holder[key] = copy.deepcopy(self._usual(place[:depth])) or {}
            holder = holder[key]
        if value is not None:
            holder[place[-1]] = value
        elif isinstance(place[-1], int) or place[-1] in holder:
            del holder[place[-1]]
        return self._changed()

    def fields(
        self, kind: type, place: Place = (), only: Iterable[str] = (), but: Iterable[str] = ()
    ) -> Node:
        every = _fields_of(kind)
        names = [name for name in only or every if name not in but]
        return el(".fields", (self._field(every[name], (*place, name)) for name in names))

    def rows(self, kind: type, place: Place, noun: str, named: bool = False) -> Node:
        """A list of tables, or with `named` a table of tables."""
        held = self.get(place) or []
        rows = []
        for key in held if named else range(len(held)):
            at, leading = (*place, key), self._leading.get(kind, ())
            fields = self.fields(kind, at, leading)
            if named:
                name = el("input", value=key, on=partial(self._rename, at))
                fields.children.insert(0, labelled(noun, name))
            more = leading and el(
                "details", el("summary", "More"), self.fields(kind, at, but=leading)
            )
            title = key if named else held[key].get("name", noun)
            remove = tool(f"Remove {title}", "close", partial(self.put, at, None))
            rows.append(el("li", el("", fields, more), remove))
        add = button(f"Add a {noun}", partial(self._add, kind, place, noun, named), "small", "add")
        return el(".stack", el(f"ul.rows.{noun}", rows), el("", add))

    def toggles(self, place: Place, label: str, choices: Iterable[str], held: list[str]) -> Node:
        known = declared()
        meanings = known.traits | known.weapon_traits | known.skills
        chips = [
            chip(
                word,
                partial(self.put, place, _toggled(held, word)),
                word in held,
                title=meanings.get(word),
            )
            for word in dict.fromkeys([*choices, *held])
        ]
        return el("fieldset.whole", el("legend", label), el(".chips", chips))

    def _field(self, field: inspect.Field, place: Place) -> Child:
        label = _LABELS.get(field.name, field.name.replace("_", " "))
        kinds, value, known = _members(field.type), self.get(place), self._known(place)
        default = "" if field.default in (NODEFAULT, None) else field.default
        match kinds[-1]:
            case inspect.StructType(cls=kind):
                return el("fieldset.whole", el("legend", label), self.fields(kind, place))
            case inspect.DictType(value_type=inspect.StructType(cls=kind)):
                rows = self.rows(kind, place, label.removesuffix("s"), named=True)
                return el("fieldset.whole", el("legend", label), rows)
            case inspect.BoolType():
                box = el("input", type="checkbox", checked=bool(value), on=partial(self.put, place))
                return labelled(label, box)
            case inspect.LiteralType(values=values):
                choices = [str(each) for each in values]
                choices = choices if default or field.required else ["", *choices]
                change = partial(self._type, place, str)
                return labelled(label, select(choices, value or default, on=change))
            case inspect.ListType() if known and len(kinds) == 1:
                return self.toggles(place, label, known, value or [])
        read: Callable[[str], object] = str
        if any(isinstance(kind, inspect.ListType) for kind in kinds):
            read = words
        elif any(isinstance(kind, inspect.IntType | inspect.FloatType) for kind in kinds):
            read = number_or_text
        names = "names-" + re.sub(r"\W", "-", "-".join(map(str, place)))
        box = el(
            "input",
            value=shown(value),
            placeholder=shown(default),
            list=names if known else None,
            autocomplete="off",
            on=partial(self._type, place, read),
        )
        listed = known and el("datalist", (el("option", value=word) for word in known), id=names)
        return [labelled(label, box, _WIDTHS.get(field.name, "")), listed]

    def _type(self, place: Place, read: Callable[[str], object], text: str) -> object:
        return self.put(place, read(text.strip()) if text.strip() else None)

    def _add(self, kind: type, place: Place, noun: str, named: bool) -> object:
        held = self.get(place)
        row = {
            name: field.type.values[0] if isinstance(field.type, inspect.LiteralType) else ""
            for name, field in _fields_of(kind).items()
            if field.required
        }
        if not named:
            return self.put(place, [*(held or []), row])
        names = (f"{noun} {number}" for number in itertools.count(len(held or {}) + 1))
        return self.put((*place, next(name for name in names if name not in (held or {}))), row)

    def _rename(self, place: Place, name: str) -> object:
        held, name = self.get(place[:-1]), name.strip()
        if not name or name in held:
            raise InputError(f'"{place[-1]}" needs a name of its own.')
        return self.put(place[:-1], {name if k == place[-1] else k: v for k, v in held.items()})


def shown(value: object) -> str:
    if isinstance(value, list):
        commas = any("," in str(each) for each in value)
        return "".join(f"{each}; " for each in value) if commas else ", ".join(map(str, value))
    return "" if value is None else str(value).removesuffix(".0" * isinstance(value, float))


def _toggled(held: list[str], word: str) -> list[str]:
    return [each for each in held if each != word] if word in held else [*held, word]


@cache
def _fields_of(kind: type) -> dict[str, inspect.Field]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {field.name: field for field in info.fields}


def _members(kind: inspect.Type) -> list[inspect.Type]:
    every = kind.types if isinstance(kind, inspect.UnionType) else [kind]
    return [each for each in every if not isinstance(each, inspect.NoneType)]
