"""How each {slot} of a mecha order is read, written and enumerated."""

from collections.abc import Callable, Iterator
from typing import Any

from tiltdodge import limits
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.modes import mode_names
from tiltdodge.combat.moves import ACTUAL_RANGE, CLOSING, OPENING, Order
from tiltdodge.combat.unit import REMOVED, Unit
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.dice.notation import Dice
from tiltdodge.errors import InputError

Knows = Callable[[Unit], bool]
Named = list[tuple[str, Any]]

HEADINGS = {"closing": CLOSING, "opening": OPENING}
_KINDS = {"aim": "a part of the target", "guard": "a part", "heading": '"closing" or "opening"'}


def everyone(unit: Unit) -> bool:
    return True


class Slots:
    """The slots of one fight, for someone who `knows` only some of its units."""

    def __init__(self, fight: Fight, knows: Knows = everyone) -> None:
        self._units = [(u.name, u) for u in fight.units if u.out != REMOVED and knows(u)]
        named = ("unit", "target", "weapon", "burst", "aim", "guard", "mode", "heading")
        self.readers: dict[str, Slot] = {slot: self._reader(slot) for slot in named} | {
            "count": lambda reader, at, _: reader.number(at, 1, limits.VOLLEY),
            "range": _meters,
            "meters": lambda reader, at, values: (r for r in _meters(reader, at, values) if r[0]),
            "dice": _dice,
            "others": lambda r, at, values: r.several(at, values, self.readers["target"]),
            "weapons": lambda r, at, values: r.several(at, values, self.readers["weapon"]),
        }

    def choices(self, slot: str, values: Values) -> Named:
        """What a slot could name, given the slots before it."""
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
            case "heading":
                return list(HEADINGS.items())
        return [(word, word) for word in slot.split("|") if word and "|" in slot]

    def _reader(self, slot: str) -> Slot:
        def read(reader: Reader, at: int, values: Values) -> Readings:
            choices = self.choices(slot, values)
            yield from reader.named(at, _KINDS.get(slot, f"a {slot}"), choices)
            yield from reader.among(at, _other_spellings(slot, choices, values))

        return read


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
        if slot == "weapon":
            yield name[:-1] if name.endswith("s") else name + "s", value


def _meters(reader: Reader, at: int, values: Values) -> Readings:
    for meters, end in reader.number(at):
        yield meters, end
        yield from reader.among(end, [("m", meters), ("meters", meters)])


def _dice(reader: Reader, at: int, values: Values) -> Readings:
    for text, end in reader.free(at, "dice such as 2D6x10"):
        if len(text) > limits.DICE_TEXT:
            return
        try:
            yield Dice(text), end
        except InputError:
            continue


def fill(order: Order, values: Values) -> Order:
    for slot, value in values.items():
        setattr(order, "choice" if "|" in slot else slot, value)
    return order


def word_for(order: Order, slot: str) -> str:
    """The text of one slot, or nothing if the order leaves it unstated."""
    value = getattr(order, "choice" if "|" in slot else slot)
    if slot == "range":
        return "" if value == ACTUAL_RANGE else str(value)
    if not value:
        return ""
    if slot == "heading":
        return "closing" if value == CLOSING else "opening"
    if slot == "burst":
        return f"{value.name} burst" if value.name else ""
    if isinstance(value, list):
        return " and ".join(item.name for item in value)
    return str(getattr(value, "name", value))
