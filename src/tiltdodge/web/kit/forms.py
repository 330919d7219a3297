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
from tiltdodge.web.kit.faults import Fault
from tiltdodge.web.kit.faults import Place as Place
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.numbers import KM_PER_HOUR, METERS, Units, number_or_text
from tiltdodge.web.kit.widgets import button, chip, labelled, select, tool

Leading = Sequence[str] | Callable[[dict[str, Any]], Sequence[str]]
"""The most used keys of a row, which may depend on what it holds."""

_LENGTHS = ("range", "height", "blast", "position", "distance", "altitude")
_LABELS = {
    "mdc": "M.D.C.",
    "sdc": "S.D.C.",
    **{key: f"{key[0]}.{key[1]}.".upper() for key in ("iq", "me", "ma", "ps", "pp", "pe", "pb")},
    "occ": "O.C.C.",
    "xp": "experience",
    "armor": "armor M.D.C.",
    "armor_sdc": "armor S.D.C.",
    "defense": "standing orders",
    "speed": "speed (km/h)",
    "morale": "morale (%)",
    "survive": "melees",
    "by": "by melee",
    "object": "an object",
    "speed left": "speed left (%)",
} | {key: f"{key} (m)" for key in _LENGTHS}
_UNITS: dict[str, Units] = (
    dict.fromkeys(_LENGTHS, METERS)
    | {key: {"%": 1} for key in ("piloting", "sensors", "jamming", "morale", "speed left")}
    | {"percent": {"%": 1}, "step": {"%": 1}, "xp": {"xp": 1}}
    | {key: {"round": 1, "shot": 1, "missile": 1} for key in ("ammo", "rounds", "magazine")}
    | {"speed": KM_PER_HOUR, "mdc": {"mdc": 1}, "sdc": {"sdc": 1}, "kilotons": {"kt": 1}}
)
_WIDTHS = {"title": "double"} | dict.fromkeys(("about", "defense", "source", "stand_ins"), "whole")


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(";" if ";" in text else ",") if word.strip()]


class Form:
    def __init__(
        self,
        data: dict[str, Any],
        changed: Callable[[], object],
        known: Callable[[Place], Sequence[str]] = lambda place: (),
        leading: Mapping[type, Leading] = {},
        usual: Callable[[Place], object] = lambda place: None,
    ) -> None:
        """`known` lists the words that a place can hold; `leading`, a row's most used keys.

        `usual` gives the table that stands at a place until it is edited, and is then copied there.
        """
        self._usual = usual
        self._held: dict[Place, list[Any]] = {}
        self.fault: Fault | None = None
        self.implied: dict[Place, object] = {}
        """What the rules make of a field that is left empty."""
        self.labels: Mapping[str, str] = {}
        self.units: Mapping[str, Units] = _UNITS
        """By key, for a game that has words and measures of its own."""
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
        fields = (self._field(every[name], (*place, name)) for name in names)
        plain = (name for name in names if not _is_table(every[name]))
        return el(".fields", fields, (self.complaint((*place, name)) for name in plain))

    def at_fault(self, place: Place) -> bool:
        return self.fault is not None and self.fault.place[: len(place)] == place

    def marks(self, place: Place) -> dict[str, str]:
        """The attributes of a field that is at fault."""
        return {"aria_invalid": "true", "aria_describedby": "fault"} if self.at_fault(place) else {}

    def complaint(self, place: Place, exactly: bool = False) -> Child:
        """What is wrong at a place, or within it, to be shown there."""
        fault = self.fault
        if fault is None or not self.at_fault(place) or (exactly and fault.place != place):
            return None
        return el("p.note.bad.whole", self.told(fault._replace(row="")), id="fault")

    def told(self, fault: Fault) -> str:
        key = fault.place[-1] if fault.place else ""
        field = self._label(fault.place) if isinstance(key, str) and key != fault.row else ""
        text = ": ".join(filter(None, [", ".join(filter(None, [fault.row, field])), fault.text]))
        return text[:1].upper() + text[1:] + "." * text[-1:].isalnum()

    def rows(self, kind: type, place: Place, noun: str, named: bool = False) -> Node:
        """A list of tables, or with `named` a table of tables."""
        held = self.get(place) or []
        rows = []
        for key in held if named else range(len(held)):
            at, leading = (*place, key), self._leading.get(kind, ())
            leading = leading(held[key]) if callable(leading) else leading
            fields = self.fields(kind, at, leading)
            if named:
                name = el("input", value=key, on=partial(self._rename, at))
                fields.children.insert(0, labelled(noun, name))
            rest = self.fields(kind, at, but=leading)
            more = leading and self.folded(
                "More", rest, [(*at, k) for k in _fields_of(kind) if k not in leading]
            )
            title = key if named else held[key].get("name", noun)
            remove = tool(f"Remove {title}", "close", partial(self.put, at, None))
            rows.append(el("li", el("", fields, self.complaint(at, exactly=True), more), remove))
        add = button(f"Add a {noun}", partial(self._add, kind, place, noun, named), "small", "add")
        wrong = self.complaint(place, exactly=True)
        return el(".stack", el(f"ul.rows.{noun}", rows), wrong, el("", add))

    def folded(self, title: str, body: Child, places: Iterable[Place]) -> Node:
        """It unfolds when one of the places in it is at fault."""
        return el(
            "details", el("summary", title), body, data_unfold=any(map(self.at_fault, places))
        )

    def toggles(self, place: Place, label: str, choices: Iterable[str], held: list[Any]) -> Node:
        """What is `held` may be a word, or a table with a name."""
        self._held[place] = held
        names, known = [_name(each) for each in held], declared()
        meanings = known.traits | known.weapon_traits | known.skills
        chips = [
            chip(
                word,
                partial(self._toggle, place, word, word not in names),
                word in names,
                title=meanings.get(word),
            )
            for word in dict.fromkeys([*choices, *names])
        ]
        return el("fieldset.whole", el("legend", label), el(".chips", chips))

    def _toggle(self, place: Place, word: str, on: bool) -> object:
        """It names only its own word, so that it still holds after a quick click on another."""
        held = [each for each in self._held[place] if _name(each) != word] + [word] * on
        self._held[place] = held
        return self.put(place, held)

    def _field(self, field: inspect.Field, place: Place) -> Child:
        label = self._label(place)
        kinds, value, known = _members(field.type), self.get(place), self._known(place)
        default: Any = "" if field.default in (NODEFAULT, None) else field.default
        default = self.implied.get(place, default)
        match kinds[-1]:
            case inspect.StructType(cls=kind):
                return el("fieldset.whole", el("legend", label), self.fields(kind, place))
            case inspect.DictType(value_type=inspect.StructType(cls=kind)):
                rows = self.rows(kind, place, label.removesuffix("s"), named=True)
                return el("fieldset.whole", el("legend", label), rows)
            case inspect.BoolType():
                ticked = bool(default if value is None else value)
                box = el("input", type="checkbox", checked=ticked, on=partial(self.put, place))
                return labelled(label, box)
            case inspect.LiteralType(values=values):
                choices = {str(each): str(each) for each in values}
                if field.default is None:
                    choices, default = {"": default and f"({default})"} | choices, ""
                change = partial(self._type, place, str)
                return labelled(
                    label, select(choices, value or default, on=change, **self.marks(place))
                )
            case inspect.ListType() if known and len(kinds) == 1:
                return self.toggles(place, label, known, value or [])
        read: Callable[[str], object] = str
        if field.name == "position":
            on_a_map = "map" in self.data or all(isinstance(k, inspect.TupleType) for k in kinds)
            read = _point if on_a_map else partial(self._number, place)
        elif any(isinstance(kind, inspect.ListType) for kind in kinds):
            read = words
        elif any(isinstance(kind, inspect.IntType | inspect.FloatType) for kind in kinds):
            read = partial(self._number, place)
        names = "names-" + re.sub(r"\W", "-", "-".join(map(str, place)))
        box = el(
            "input",
            value=shown(value),
            placeholder=shown(default),
            list=names if known else None,
            autocomplete="off",
            on=partial(self._type, place, read),
            **self.marks(place),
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
            row |= {"name": f"{noun} {len(held or []) + 1}"} if "name" in row else {}
            return self.put(place, [*(held or []), row])
        names = (f"{noun} {number}" for number in itertools.count(len(held or {}) + 1))
        return self.put((*place, next(name for name in names if name not in (held or {}))), row)

    def _rename(self, place: Place, name: str) -> object:
        held, name = self.get(place[:-1]), name.strip()
        if not name or name in held:
            raise InputError(f'"{place[-1]}" needs a name of its own.')
        return self.put(place[:-1], {name if k == place[-1] else k: v for k, v in held.items()})

    def _label(self, place: Place) -> str:
        return self.labels.get(_meaning(place)) or label_of(place)

    def _number(self, place: Place, text: str) -> object:
        return number_or_text(text, self.units.get(_meaning(place), {}))


def label_of(place: Place) -> str:
    return _LABELS.get(_meaning(place), str(place[-1]).replace("_", " "))


def _meaning(place: Place) -> str:
    return "speed left" if place[-2:] == ("if_lost", "speed") else str(place[-1])


def _point(text: str) -> object:
    return [number_or_text(figure) for figure in re.findall(r"[^\s,;()\[\]]+", text)]


def _is_table(field: inspect.Field) -> bool:
    return isinstance(_members(field.type)[-1], inspect.StructType | inspect.DictType)


def shown(value: object) -> str:
    if isinstance(value, list):
        commas = any("," in str(each) for each in value)
        return "".join(f"{each}; " for each in value) if commas else ", ".join(map(str, value))
    return "" if value is None else str(value).removesuffix(".0" * isinstance(value, float))


def _name(held: Any) -> str:
    return str(held.get("name") if isinstance(held, dict) else held)


@cache
def _fields_of(kind: type) -> dict[str, inspect.Field]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {field.name: field for field in info.fields}


def _members(kind: inspect.Type) -> list[inspect.Type]:
    every = kind.types if isinstance(kind, inspect.UnionType) else [kind]
    return [each for each in every if not isinstance(each, inspect.NoneType)]
