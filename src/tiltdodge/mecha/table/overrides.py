"""The GM's overrides, and how they are worded. docs/orders.md lists them."""

from collections.abc import Callable
from typing import NamedTuple

from tiltdodge import limits
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine.conditions import BANS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.unit import REMOVED, Unit
from tiltdodge.mecha.orders.slots import Knows, Slots
from tiltdodge.mecha.table import figures, forces, rulings


class Override(NamedTuple):
    syntax: str
    apply: Callable[..., None]
    """Takes the fight, then the value of each slot by name."""
    for_players: bool = False


OVERRIDES = (
    Override("set melee [to] {number}", figures.set_melee),
    Override("set {unit} {figure} [to] {number}", figures.set_figure),
    Override("set {unit} {weapon} [{burst}] damage [to] {dice}", figures.set_damage),
    Override("set {unit} mode [to] {mode}", figures.set_mode),
    Override("pin {unit} [initiative] [at] {number}", figures.pin),
    Override("unpin {unit} [initiative]", figures.unpin),
    Override("damage {unit} [by] {dice} [to {guard}]", figures.deal_damage),
    Override("repair {units}", figures.repair),
    Override("rearm {units}", figures.rearm),
    Override(
        "give {unit} {name} [with {changes}] [without {bans}] [for {melees}] [{secrecy}]",
        figures.give,
    ),
    Override("clear {unit} {condition}", figures.clear),
    Override("add [{count}] {model} to {side} [as {name}] [at {number}] [{secrecy}]", forces.add),
    Override("remove {units}", forces.remove),
    Override("hide {units}", forces.flag("hidden", True, "hides {unit}")),
    Override("reveal {units}", forces.flag("hidden", False, "reveals {unit}")),
    Override("unmask {units}", forces.flag("open", True, "lets everyone read {unit}'s figures")),
    Override("mask {units}", forces.flag("open", False, "masks {unit}'s figures")),
    Override("bot {units} [as {level}]", forces.hand_to_bot),
    Override("manual {units}", forces.flag("bot", False, "takes {unit} back from its bot")),
    Override("assign {units} to {name}", forces.assign),
    Override("standing [orders] [for] {units} [:] [{text}]", forces.standing, for_players=True),
    Override("force {result}", rulings.force),
    Override("force winner {side}", rulings.force_end),
    Override("force draw", rulings.force_end),
    Override("now {text}", rulings.out_of_turn),
)


def _allowed(for_gm: bool) -> list[Override]:
    return [override for override in OVERRIDES if for_gm or override.for_players]


def verbs(for_gm: bool) -> set[str]:
    return {override.syntax.split()[0] for override in _allowed(for_gm)}


def match(reader: Reader, for_gm: bool) -> tuple[Override, Values] | None:
    for override in _allowed(for_gm):
        values = reader.read(override.syntax)
        if values is not None:
            return override, values
    return None


def subjects(found: tuple[Override, Values]) -> list[Unit]:
    return list(found[1].get("units", []))


def apply(found: tuple[Override, Values], fight: Fight, field: Battlefield) -> None:
    override, values = found
    fight.rules.wake()
    override.apply(fight, **values, **({"field": field} if override.apply is forces.add else {}))
    fight.revision += 1


def slots(fight: Fight, knows: Knows) -> dict[str, Slot]:
    """The slots of an order, and those that only overrides use."""
    present = [unit for unit in fight.units if unit.out != REMOVED and knows(unit)]
    sides = {unit.side.name: [u for u in present if u.side is unit.side] for unit in present}

    def group(reader: Reader, at: int, values: Values) -> Readings:
        groups = [*((unit.name, [unit]) for unit in present), *sides.items(), ("all", present)]
        return reader.named(at, "a unit or a side", groups)

    def units(reader: Reader, at: int, values: Values) -> Readings:
        for groups, end in reader.several(at, values, group):
            yield [unit for each in groups for unit in each], end

    def side(reader: Reader, at: int, values: Values) -> Readings:
        yield from reader.named(at, "a side", [(name, name) for name in sides])
        yield from reader.free(at, "a side")

    def condition(reader: Reader, at: int, values: Values) -> Readings:
        held = [(each.effect.name, each) for each in values["unit"].conditions]
        return reader.named(at, "a condition that it has", held)

    return Slots(fight, knows).readers | {
        "units": units,
        "side": side,
        "condition": condition,
        "figure": lambda r, at, v: r.named(at, "a figure", figures.settable(fight, v["unit"])),
        "number": lambda reader, at, _: reader.number(at, -limits.NUMBER),
        "name": lambda reader, at, _: reader.free(at, "a name"),
        "model": lambda reader, at, _: reader.free(at, "a mecha"),
        "text": lambda reader, at, _: reader.free(at, "more"),
        "changes": lambda reader, at, values: reader.several(at, values, _change),
        "bans": lambda reader, at, values: reader.several(at, values, _ban),
        "melees": _melees,
        "level": lambda reader, at, _: reader.slot("green|regular|ace", at),
        "secrecy": lambda r, at, _: r.named(at, '"hidden"', [("hidden", True), ("secret", True)]),
        "result": lambda reader, at, _: reader.named(at, "a result", rulings.RESULTS.items()),
    }


def _change(reader: Reader, at: int, values: Values) -> Readings:
    for amount, end in reader.number(at, -1000, 1000):
        for stat, after in reader.named(end, "a total", [(stat, stat) for stat in STATS]):
            yield (stat, amount), after


def _ban(reader: Reader, at: int, values: Values) -> Readings:
    return reader.named(at, "something to forbid", BANS.items())


def _melees(reader: Reader, at: int, values: Values) -> Readings:
    for melees, end in reader.number(at, 1, limits.MELEES):
        yield from reader.named(end, '"melees"', [("melees", melees), ("melee", melees)])
