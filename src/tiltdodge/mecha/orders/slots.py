"""How each {slot} of a mecha order is read, written and enumerated."""

import re
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from tiltdodge import limits
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.dice.notation import Dice
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import mode_names
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, CLOSING, OPENING, TO_A_PLACE, Order
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import weapon_refusal
from tiltdodge.mecha.orders.places import COVERS, Places

Knows = Callable[[Unit], bool]
Named = list[tuple[str, Any]]

HEADINGS = {"closing": CLOSING, "opening": OPENING}
_MOST_COMBINED = 6
_KINDS = {"aim": "a part of the target", "guard": "a part", "heading": '"closing" or "opening"'}


def everyone(unit: Unit) -> bool:
    return True


class Slots:
    """The slots of one fight, for someone who `knows` only some of its units."""

    def __init__(self, fight: Fight, knows: Knows = everyone, only: Unit | None = None) -> None:
        units = fight.units if only is None else [only]
        self._units = [(u.name, u) for u in units if u.exists() and knows(u)]
        named = ("unit", "target", "weapon", "burst", "aim", "guard", "mode", "heading")
        self.readers: dict[str, Slot] = {slot: self._reader(slot) for slot in named} | {
            "count": lambda reader, at, _: reader.number(at, 1, limits.VOLLEY),
            "range": _meters,
            "meters": lambda reader, at, values: (r for r in _meters(reader, at, values) if r[0]),
            "dice": _dice,
            "others": self._others,
            "weapons": lambda r, at, values: r.several(at, values, self._loaded_weapon),
            "guards": lambda r, at, values: r.several(at, values, self._location),
            "amount": _amount,
            "stunt": lambda reader, at, _: reader.free(at, "the stunt, in your own words"),
            "cover": lambda reader, at, _: iter(()),
        }
        self._places = None if fight.map is None else Places(fight.map, self._units)
        if self._places is not None:
            self.readers |= {**self._places.readers, "heading": self._heading}

    def choices(self, slot: str, values: Values) -> Named:
        """What a slot could name, given the slots before it; for a list, some likely ones."""
        unit: Unit = values.get("unit")  # type: ignore[assignment]
        match slot:
            case "unit" | "target":
                return self._units
            case "weapon":
                return [(weapon.name, weapon) for weapon in unit.weapons]
            case "burst" if "weapon" in values:
                return [(f"{b.name} burst", b) for b in values["weapon"].bursts if b.name]
            case "aim" | "guard":
                owner = values["target"] if slot == "aim" else unit
                return [(part.name, part) for part in owner.parts]
            case "mode":
                return [(mode.name, mode) for mode in unit.modes if mode.name]
            case "weapons":
                guns = [(weapon, weapon.shot) for weapon in unit.weapons if weapon.shoots]
                ready = [gun for gun in guns[:_MOST_COMBINED] if not weapon_refusal(unit, *gun, 1)]
                groups = [*combinations(ready, 2), *([ready] if len(ready) > 2 else [])]
                return [("", list(group)) for group in groups]
            case "place" | "rise" | "drop" | "terrain" if self._places is not None:
                return self._places.likely(slot, unit)
            case "others" if self._places is not None:
                return [("", None)]
            case "others":
                target = values["target"]
                near = [other for _, other in self._units if other is not target]
                return [("", sorted(near, key=target.distance_to)[:2])] if near else []
            case "dice":
                return [("", Dice("1D6x10"))]
            case "amount":
                return [("", 1.0)]
            case "stunt":
                return [("", "something daring")]
            case "heading":
                return list(HEADINGS.items())
        return [(word, word) for word in slot.split("|") if word and "|" in slot]

    def _reader(self, slot: str) -> Slot:
        def read(reader: Reader, at: int, values: Values) -> Readings:
            choices = self.choices(slot, values)
            if slot == "burst" and not choices:
                return
            kind = _KINDS.get(slot, f"a {slot}")
            if slot == "mode" and not choices:
                kind = f"a mode, but {values['unit'].name} cannot transform (CL-20)"
            yield from reader.named(at, kind, choices)
            yield from reader.among(at, _other_spellings(slot, choices, values))

        return read

    def _others(self, reader: Reader, at: int, values: Values) -> Readings:
        yield from reader.several(at, values, self.readers["target"])
        yield from reader.among(at, [("no one", []), ("nobody", [])])

    def _heading(self, reader: Reader, at: int, values: Values) -> Readings:
        """On a map, an attack may be made from any place within a move."""
        yield from self._reader("heading")(reader, at, values)
        for _, end in reader.named(at, '"from"', [("from", 0), ("moving to", 0)]):
            yield from reader.slot("place", end, values)

    def _loaded_weapon(self, reader: Reader, at: int, values: Values) -> Readings:
        for weapon, end in reader.slot("weapon", at, values):
            for burst, after in reader.slot("burst", end, {**values, "weapon": weapon}):
                yield (weapon, burst), after
            yield (weapon, weapon.shot), end

    def _location(self, reader: Reader, at: int, values: Values) -> Readings:
        return reader.named(at, "a part", [(part.name, part) for part in values["unit"].locations])


def _other_spellings(slot: str, choices: Named, values: Values) -> Iterator[tuple[str, Any]]:
    if slot == "mode":
        choices = list(mode_names(values["unit"].modes).items())
        yield from choices
    for name, value in choices if slot in ("weapon", "burst", "aim", "guard", "mode") else ():
        if slot == "burst":
            yield value.name, value
        elif slot == "mode":
            yield f"{name} mode", value
        else:
            yield f"the {name}", value
        if slot == "aim":
            yield from ((f"{lead} {name}", value) for lead in ("at", "at the", "for the"))
        if slot == "weapon":
            yield name[:-1] if name.endswith("s") else name + "s", value


def _meters(reader: Reader, at: int, values: Values) -> Readings:
    for meters, end in reader.number(at):
        yield meters, end
        yield from reader.among(end, [("m", meters), ("meters", meters)])


def _amount(reader: Reader, at: int, values: Values) -> Readings:
    reader.expect(at, "a number", [])
    word = "".join(reader.words[at : at + 1])
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,6})?", word) and float(word) > 0:
        yield float(word), at + 1


def _dice(reader: Reader, at: int, values: Values) -> Readings:
    for text, end in reader.free(at, "dice such as 2D6x10"):
        if len(text) > limits.DICE_TEXT:
            return
        try:
            yield Dice(text), end
        except InputError:
            continue


def _field(slot: str) -> str:
    if slot in ("rise", "drop"):
        return "place"
    return "choice" if "|" in slot or slot == "stunt" else slot


def fill(order: Order, values: Values) -> Order:
    for slot, value in values.items():
        if slot == "heading" and isinstance(value, Place):
            order.heading, order.place = TO_A_PLACE, value
        elif slot != "unit":
            setattr(order, _field(slot), value)
    return order


def word_for(order: Order, slot: str) -> str:
    """The text of one slot, or nothing if the order leaves it unstated."""
    value = getattr(order, _field(slot))
    if slot == "range":
        return "" if value == ACTUAL_RANGE else str(value)
    if not value:
        return "no one" if slot == "others" and value is not None else ""
    if isinstance(value, Place):
        return value.words()
    if slot == "cover":
        return next(words for words in COVERS if COVERS[words] == value)
    if slot == "heading" and order.place is not None:
        return f"from {order.place.words()}"
    if slot == "heading":
        return "closing" if value == CLOSING else "opening"
    if slot == "burst":
        return f"{value.name} burst" if value.name else ""
    if slot == "amount":
        return f"{value:.6f}".rstrip("0").removesuffix(".")
    if slot == "weapons":
        return " and ".join(w.name + (f" {b.name} burst" if b.name else "") for w, b in value)
    if isinstance(value, list):
        return " and ".join(item.name for item in value)
    return str(getattr(value, "name", value))
