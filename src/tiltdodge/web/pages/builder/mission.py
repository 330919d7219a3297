"""The builder's mission: the briefing, the objectives, how sides behave, and who comes late."""

from contextlib import suppress
from functools import partial
from typing import Any

from tiltdodge.analysis.variants import group_of
from tiltdodge.core.missions.objectives import label
from tiltdodge.core.missions.specs import (
    HOLD,
    KINDS,
    SURVIVE,
    ObjectiveSpec,
    SideSpec,
    listed,
)
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.mecha.bots import doctrines
from tiltdodge.names import fold
from tiltdodge.web.kit.forms import Place, shown
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, labelled, note, select, tool
from tiltdodge.web.pages.builder.encounter import Encounter

_AIMS = {
    "destroy": "destroy",
    "protect": "protect",
    "escape": "get away",
    HOLD: "hold",
    SURVIVE: "survive",
}
_NEUTRAL = "(neutral)"
_LATEST = 20
"""The last melee that is offered for an arrival. A file may name a later one."""


def draw(encounter: Encounter) -> Child:
    form, sides = encounter.form, list(dict.fromkeys(unit["side"] for unit in encounter.units))
    if len(sides) < 2:
        return card("Mission", note("Field two sides, and then give them something to fight for."))
    text = el(
        "textarea",
        value=form.get(("briefing",)) or "",
        rows=3,
        on=partial(_put, encounter, ("briefing",)),
    )
    count = len(form.get(("objectives",)) or [])
    return card(
        "Mission",
        labelled("briefing, which the players read", text),
        el("h3", "Objectives"),
        not count and note("With none, each side fights until it or its enemies are beaten."),
        el("ul.rows.objectives", (_objective(encounter, at, sides) for at in range(count))),
        el("", button("Add an objective", partial(_add, encounter, sides), "small", "add")),
        el("h3", "How each side fights"),
        el("ul.rows.stances", (_stance(encounter, side, sides) for side in sides)),
        note("Objects, routes and late arrivals are among each unit's details."),
    )


def _names(encounter: Encounter, side: str | None = None) -> list[str]:
    """Of the units, with those that they are numbered from."""
    rows = [unit for unit in encounter.units if side in (None, unit["side"])]
    names = [name for unit in rows if (name := unit.get("name", ""))]
    return list(dict.fromkeys(each for name in names for each in (group_of(name), name)))


def _on_map(encounter: Encounter, key: str) -> list[dict[str, Any]]:
    shapes = encounter.draft.data.get("map", {}).get(key, [])
    return [shape for shape in shapes if shape.get("name")]


def _zones(encounter: Encounter) -> list[str]:
    return [zone["name"] for zone in _on_map(encounter, "zones")]


def _subjects(encounter: Encounter, kind: str, sides: list[str]) -> list[str]:
    if kind == HOLD:
        single = [unit.get("name", "") for unit in encounter.units if unit.get("count", 1) == 1]
        return _zones(encounter) + single
    terrain = [each["name"] for each in _on_map(encounter, "terrain") if each.get("mdc")]
    return _names(encounter) + sides + terrain * (kind != "escape")


def _put(encounter: Encounter, place: Place, text: str) -> None:
    encounter.form.put(place, text.strip() or None)


def _pick(encounter: Encounter, name: str, place: Place, choices: dict[str, str]) -> Node:
    """Whatever a file holds there stays on offer."""
    form = encounter.form
    held = shown(form.get(place))
    control = select(
        choices | ({} if held in choices else {held: held}),
        held,
        on=partial(_put, encounter, place),
    )
    return labelled(name, control)


def _objective(encounter: Encounter, at: int, sides: list[str]) -> Node:
    form, place = encounter.form, ("objectives", at)
    row = form.get(place)
    kind = next((kind for kind in KINDS if kind in row), KINDS[0])
    keys = {HOLD: ["melees", "by"], SURVIVE: [SURVIVE]}.get(kind, ["at_least", "by"])
    fields = form.fields(ObjectiveSpec, place, [*keys, "optional", "secret"])
    subjects = {each: each for each in _subjects(encounter, kind, sides)}
    fields.children[:0] = [
        _pick(encounter, "side", (*place, "side"), {side: side for side in sides}),
        labelled("must", select(_AIMS, kind, on=partial(_change_aim, encounter, at, sides))),
        *([] if kind == SURVIVE else [_pick(encounter, "what", (*place, kind), subjects)]),
    ]
    remove = tool(f"Remove objective {at + 1}", "close", partial(form.put, place, None))
    return el("li", el("", fields, form.complaint(place, exactly=True)), remove)


def _likely(encounter: Encounter, side: str, kind: str, sides: list[str]) -> str | int:
    if kind == SURVIVE:
        return 4
    if kind == HOLD:
        return next(iter(_subjects(encounter, kind, sides)), "")
    foes = [unit for unit in encounter.units if unit["side"] != side]
    marked = min(foes, key=lambda unit: not unit.get("object"))
    return str(marked.get("name", "")) if kind == "destroy" else side


def _add(encounter: Encounter, sides: list[str]) -> None:
    rows = encounter.form.get(("objectives",)) or []
    unused = [kind for kind in KINDS if not any(kind in row for row in rows)]
    kind = (unused or KINDS)[0]
    row = {"side": sides[0], kind: _likely(encounter, sides[0], kind, sides)}
    encounter.form.put(("objectives",), [*rows, row])


def _change_aim(encounter: Encounter, at: int, sides: list[str], kind: str) -> None:
    old = encounter.form.get(("objectives", at))
    kept = {key: old[key] for key in ("side", "optional", "secret") if key in old}
    aim = _likely(encounter, old.get("side", sides[0]), kind, sides)
    encounter.form.put(("objectives", at), kept | {kind: aim})


def _stance(encounter: Encounter, side: str, sides: list[str]) -> Node:
    form = encounter.form
    key = next((name for name in form.get(("sides",)) or {} if fold(name) == fold(side)), side)
    place, spec = ("sides", key), form.get(("sides", key)) or {}
    held = _NEUTRAL if spec.get("neutral") else next(iter(listed(spec.get("allies", []))), "")
    stances = {"": "for itself"} | {other: f"with {other}" for other in sides if other != side}
    stance = select(stances | {_NEUTRAL: "neutral"}, held, on=partial(_take_side, encounter, place))
    leaders = {"": "no one"} | {name: name for name in _names(encounter, side)}
    exits = {"": "any edge"} | {zone: zone for zone in _zones(encounter)}
    fields = form.fields(SideSpec, place, ["morale"])
    fields.children[:0] = [el("b", side), labelled("fights", stance)]
    fields.children += [
        _pick(encounter, "leader", (*place, "leader"), leaders),
        _doctrine(encounter, (*place, "doctrine"), side, "spread"),
        *([_pick(encounter, "leaves by", (*place, "exits"), exits)] if len(exits) > 1 else []),
    ]
    wrong = None if form.at_fault((*place, "morale")) else form.complaint(place)
    return el("li", el("", fields, wrong, role="group", aria_label=f"How {side} fights"))


def _take_side(encounter: Encounter, place: Place, stance: str) -> None:
    spec = encounter.form.get(place) or {}
    rest = {key: value for key, value in spec.items() if key not in ("allies", "neutral")}
    taken = {"neutral": True} if stance == _NEUTRAL else {"allies": [stance]} if stance else {}
    encounter.form.put(place, rest | taken or None)


def _doctrine(encounter: Encounter, place: Place, side: str, usual: str) -> Node:
    own = _names(encounter, side)
    others = [name for name in _names(encounter) if name not in own]
    choices = [doctrines.SPREAD, doctrines.FOCUS, doctrines.NEAREST]
    choices += [f"{doctrines.HUNT} {name}" for name in others]
    choices += [f"{doctrines.GUARD} {name}" for name in own + others]
    return _pick(encounter, "doctrine", place, {"": f"({usual})"} | {c: c for c in choices})


def of_unit(encounter: Encounter, at: int) -> list[Node]:
    """More fields for a unit's details."""
    unit, place = encounter.units[at], ("units", at)
    arrives = unit.get("arrives") or {}
    arrives = arrives if isinstance(arrives, dict) else {"melee": arrives}
    when = next((f"{key} {arrives[key]}" for key in ("melee", "out", "met") if key in arrives), "")
    times = {"": "at the start"} | {f"melee {n}": f"in melee {n}" for n in range(2, _LATEST + 1)}
    others = [name for name in _names(encounter) if name != unit.get("name")]
    times |= {f"out {name}": f"when {name} is out" for name in others}
    times |= {f"met {name}": f'when "{name}" is met' for name in _objectives(encounter)}
    set_time = partial(_set_arrival, encounter, at, arrives.get("at"))
    zones = {"": "where it stands"} | {zone: zone for zone in _zones(encounter)}
    set_zone = partial(_set_arrival, encounter, at, when=when)
    return [
        _doctrine(encounter, (*place, "doctrine"), unit["side"], "its side's"),
        labelled("arrives", select({when: when} | times, when, on=set_time)),
        labelled("arrives at", select(zones, arrives.get("at", ""), on=set_zone)),
    ][: 3 if when and len(zones) > 1 else 2]


def _objectives(encounter: Encounter) -> list[str]:
    with suppress(InputError):
        if encounter.scenario is not None and encounter.scenario.plan.objectives:
            fight = encounter.scenario.build(FastRoller())
            return [label(fight, objective) for objective in fight.mission.objectives]
    return []


def _set_arrival(encounter: Encounter, at: int, zone: str | None, when: str) -> None:
    key, _, value = when.partition(" ")
    arrives: dict[str, str | int] = {key: int(value) if key == "melee" else value}
    arrives |= {"at": zone} if zone else {}
    plain = arrives["melee"] if list(arrives) == ["melee"] else arrives
    encounter.form.put(("units", at, "arrives"), plain if when else None)


def follow_side(data: dict[str, Any], old: str, new: str | None) -> None:
    """A side has been renamed or, with no new name, removed."""

    def renamed(names: Any) -> list[str]:
        each = [new if fold(name) == fold(old) else name for name in listed(names)]
        return [name for name in each if name is not None]

    sides = {n: spec for name, spec in data.get("sides", {}).items() for n in renamed(name)}
    for spec in sides.values():
        spec["allies"] = renamed(spec.get("allies", []))
    for row in data.get("objectives", []):
        for key in {"side", "destroy", "protect", "escape"} & row.keys():
            names = renamed(row[key])
            row[key] = names[0] if len(names) == 1 else names
    objectives = [row for row in data.get("objectives", []) if [] not in row.values()]
    data.update(sides=sides, objectives=objectives)
