"""The GM's overrides in a mecha fight, and how they are worded. docs/orders.md lists them."""

import re
from collections.abc import Mapping
from typing import ClassVar

from tiltdodge import limits
from tiltdodge.core.events import EVERYONE
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.mecha.bots import doctrines
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine.conditions import BANS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.orders.slots import Knows, Slots, everyone
from tiltdodge.mecha.table import aftermath, figures, forces, map_overrides, rulings
from tiltdodge.table import mission_overrides
from tiltdodge.table.overrides import (
    ASSIGN,
    MANUAL,
    Field,
    Override,
    Overrides,
    endings,
    flag,
    hand_to_bot,
)

_ARRIVAL = "[as {name}] [at {spot}] [in {due}] [{secrecy}]"
_PLACED = {"due": "arrives in melee", "spot": "position (m)"}
OVERRIDES = (
    Override("add [{count}] {model} to {side} " + _ARRIVAL, forces.add, "Reinforcements", _PLACED),
    Override(
        "add [{count}] {model} to new side {faction} " + _ARRIVAL,
        forces.add_side,
        "A new side",
        _PLACED,
    ),
    Override("set melee [to] {number}", figures.set_melee, "Set the melee"),
    Override("set {unit} {figure} [to] {number}", figures.set_figure),
    Override("set {unit} {weapon} [{burst}] damage [to] {dice}", figures.set_damage),
    Override("set {unit} mode [to] {mode}", figures.set_mode),
    Override("damage {unit} [by] {dice} [to {guard}]", figures.deal_damage, "damage"),
    Override(
        "give {unit} {label} [with {changes}] [without {bans}] [for {melees}] [{secrecy}]",
        figures.give,
        "condition",
    ),
    Override("clear {unit} {condition}", figures.clear),
    ASSIGN,
    Override("bot {units} [as {level}]", hand_to_bot, "bot", suits=lambda u: not u.bot),
    MANUAL,
    Override("doctrine [for] {units} [:] {doctrine} [{whom}]", forces.set_doctrine, "doctrine"),
    Override("hide {units}", forces.hide, "hide", suits=lambda u: not u.hidden),
    Override("hide {units} from {side}", forces.hide_from, "hide from"),
    Override("reveal {units}", forces.reveal, "reveal"),
    Override("pin {unit} [initiative] [at] {number}", figures.pin, "pin", {"number": "initiative"}),
    Override("unpin {unit} [initiative]", figures.unpin, "unpin"),
    Override(
        "unmask {units}",
        flag("open", True, "lets everyone read {unit}'s figures", EVERYONE),
        "unmask",
        suits=lambda u: not u.open,
    ),
    Override(
        "mask {units}",
        flag("open", False, "masks {unit}'s figures", EVERYONE),
        "mask",
        suits=lambda u: u.open,
    ),
    Override(
        "fate {unit} [:] {fate}",
        aftermath.rule_fate,
        "fate",
        suits=lambda u: bool(u.player or u.out),
    ),
    Override("repair {units}", figures.repair, "repair"),
    Override("rearm {units}", figures.rearm, "rearm"),
    Override("remove {units}", forces.remove, "remove"),
    Override("standing [orders] [for] {units} [:] [{text}]", forces.standing, for_players=True),
    Override("force {result}", rulings.force),
    Override("now {text}", rulings.out_of_turn, "Act out of turn"),
    *mission_overrides.overrides("fight", "melee"),
    *endings("fight"),
)
_TOTAL = "|".join(STATS)
_CHANGE = re.compile(rf"(?<!\w)[+-]?[0-9]+%? ?(?:to )?(?:{_TOTAL})\b|\b(?:{_TOTAL}) ?[+-] ?[0-9]")


class MechaOverrides(Overrides):
    game: Fight
    declared = OVERRIDES
    fields: ClassVar[Mapping[str, Field]] = {
        **Overrides.fields,
        **mission_overrides.FIELDS,
        "model": Field("mecha", typed=True),
        "spot": Field(typed=True),
        "faction": Field("side"),
        "label": Field("name"),
        "changes": Field(example="-2 strike, +1 dodge", typed=True),
        "bans": Field(example="missiles, beams", typed=True),
        "melees": Field(example="until cleared"),
        "dice": Field("damage", "2D6x10"),
        "guard": Field("part", "main body"),
        "level": Field(example="as before"),
        "whom": Field("to hunt or guard", "no one"),
        "secrecy": Field("shown", "openly"),
    }

    def __init__(self, fight: Fight, field: Battlefield, knows: Knows = everyone) -> None:
        self._field = field
        present = [unit for unit in fight.units if unit.exists() and knows(unit)]
        slots: dict[str, Slot] = {
            **mission_overrides.slots(fight),
            "condition": _condition,
            "figure": lambda r, at, v: r.named(at, "a figure", figures.settable(fight, v["unit"])),
            "number": lambda reader, at, _: reader.number(at, -limits.NUMBER),
            "label": _label,
            "faction": lambda reader, at, _: reader.new_name(at),
            "model": self._model,
            "changes": lambda reader, at, values: reader.several(at, values, _change),
            "bans": lambda reader, at, values: reader.several(at, values, _ban),
            "melees": _melees,
            "level": lambda reader, at, _: reader.slot("green|regular|ace", at),
            "doctrine": lambda reader, at, _: reader.slot("|".join(doctrines.KINDS), at),
            "whom": lambda reader, at, _: reader.named(
                at, "a unit or a side", doctrines.names(present).items()
            ),
            "secrecy": _secrecy,
            "fate": lambda r, at, _: r.named(
                at, "a fate", [*aftermath.FATES.items(), ("by the rules", "")]
            ),
            "result": lambda reader, at, _: reader.named(at, "a result", rulings.RESULTS.items()),
        }
        readers = Slots(fight, knows).readers | slots
        if fight.map is not None:
            readers |= {**map_overrides.SLOTS, "spot": readers["place"]}
        super().__init__(fight, present, {"spot": readers["number"], **readers})

    def allowed(self, for_gm: bool) -> list[Override]:
        on_a_map = map_overrides.ON_A_MAP if for_gm and self.game.map is not None else ()
        return [*on_a_map, *super().allowed(for_gm)]

    def run(self, override: Override, values: Values) -> None:
        self.game.rules.wake()
        super().run(override, values | ({"field": self._field} if "model" in values else {}))
        map_overrides.settle(self.game)
        self.game.revision += 1

    def _model(self, reader: Reader, at: int, values: Values) -> Readings:
        """Any words before a "to". The hangar says which are no mecha."""
        if at == len(reader.words):
            reader.expect(at, "a mecha", Hangar(self._field.mecha).names())
        for model, end in reader.free(at, "a mecha"):
            if "to" in reader.words[end:]:
                reader.advise(end + 1, 'To begin another side, say "to new side NAME".')
            elif "to" in reader.words[at:] and not reader.one_field:
                return
            yield model, end


def _condition(reader: Reader, at: int, values: Values) -> Readings:
    held = [(each.effect.name, each) for each in values["unit"].conditions]
    return reader.named(at, "a condition that it has", held)


def _label(reader: Reader, at: int, values: Values) -> Readings:
    """A name that spoke of a penalty would show it on the sheet, and never apply it."""
    for name, end in reader.new_name(at):
        if _CHANGE.search(" ".join(reader.words[at:end])):
            reader.advise(
                end - 1, 'Give its changes apart from its name: "dazzled with -2 strike".'
            )
            return
        yield name, end


def _change(reader: Reader, at: int, values: Values) -> Readings:
    """ "-2 strike", "-2 to strike" or "strike -2"."""
    totals = [(stat, stat) for stat in STATS]
    for amount, end in reader.number(at, -1000, 1000):
        end += reader.words[end : end + 1] == ("to",)
        for stat, after in reader.named(end, "a total", totals):
            yield (stat, amount), after
    for stat, end in reader.among(at, totals):
        for amount, after in reader.number(end, -1000, 1000):
            yield (stat, amount), after


def _ban(reader: Reader, at: int, values: Values) -> Readings:
    return reader.named(at, "something to forbid", BANS.items())


def _melees(reader: Reader, at: int, values: Values) -> Readings:
    for melees, end in reader.number(at, 1, limits.MELEES):
        yield from reader.named(end, '"melees"', [("melees", melees), ("melee", melees)])
        yield melees, end


def _secrecy(reader: Reader, at: int, values: Values) -> Readings:
    yield from reader.named(at, '"hidden"', [("hidden", True)])
    yield from reader.among(at, [("secret", True)])
