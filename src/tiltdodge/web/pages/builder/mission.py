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
from tiltdodge.web.pages.builder.base import Builder, Row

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


def draw(builder: Builder) -> Child:
    form, sides = builder.form, list(dict.fromkeys(unit["side"] for unit in builder.units))
    if len(sides) < 2:
        return card("Mission", note("Field two sides, and then give them something to fight for."))
    text = el(
        "textarea",
        value=form.get(("briefing",)) or "",
        rows=3,
        on=partial(_put, builder, ("briefing",)),
    )
    count = len(form.get(("objectives",)) or [])
    return card(
        "Mission",
        labelled("briefing, which the players read", text),
        el("h3", "Objectives"),
        not count and note("With none, each side fights until it or its enemies are beaten."),
        el("ul.rows.objectives", (_objective(builder, at, sides) for at in range(count))),
        el("", button("Add an objective", partial(_add, builder, sides), "small", "add")),
        el("h3", "How each side fights"),
        el("ul.rows.stances", (_stance(builder, side, sides) for side in sides)),
        note(f"Late arrivals, and more, are among the details of the {builder.pieces}."),
    )


def _names(builder: Builder, side: str | None = None) -> list[str]:
    """Of the units, with those that they are numbered from."""
    rows = [unit for unit in builder.units if side in (None, unit["side"])]
    names = [name for unit in rows if (name := unit.get("name", ""))]
    return list(dict.fromkeys(each for name in names for each in (group_of(name), name)))


def _on_map(builder: Builder, key: str) -> list[dict[str, Any]]:
    drawn = builder.draft.data.get("map")
    shapes = drawn.get(key, []) if isinstance(drawn, dict) else []
    return [shape for shape in shapes if shape.get("name")]


def _zones(builder: Builder) -> list[str]:
    return [zone["name"] for zone in _on_map(builder, "zones")]


def _subjects(builder: Builder, kind: str, sides: list[str]) -> list[str]:
    if kind == HOLD:
        single = [unit.get("name", "") for unit in builder.units if unit.get("count", 1) == 1]
        return _zones(builder) + single
    terrain = [each["name"] for each in _on_map(builder, "terrain") if each.get("mdc")]
    return _names(builder) + sides + terrain * (kind != "escape")


def _put(builder: Builder, place: Place, text: str) -> None:
    builder.form.put(place, text.strip() or None)


def pick(builder: Builder, name: str, place: Place, choices: dict[str, str]) -> Node:
    """Whatever a file holds there stays on offer."""
    form = builder.form
    held = shown(form.get(place))
    control = select(
        choices | ({} if held in choices else {held: held}),
        held,
        on=partial(_put, builder, place),
    )
    return labelled(name, control)


def _objective(builder: Builder, at: int, sides: list[str]) -> Node:
    form, place = builder.form, ("objectives", at)
    row = form.get(place)
    kind = next((kind for kind in KINDS if kind in row), KINDS[0])
    keys = {HOLD: ["melees", "by"], SURVIVE: [SURVIVE]}.get(kind, ["at_least", "by"])
    fields = form.fields(ObjectiveSpec, place, [*keys, "optional", "secret"])
    subjects = {each: each for each in _subjects(builder, kind, sides)}
    fields.children[:0] = [
        pick(builder, "side", (*place, "side"), {side: side for side in sides}),
        labelled("must", select(_AIMS, kind, on=partial(_change_aim, builder, at, sides))),
        *([] if kind == SURVIVE else [pick(builder, "what", (*place, kind), subjects)]),
    ]
    remove = tool(f"Remove objective {at + 1}", "close", partial(form.put, place, None))
    return el("li", el("", fields, form.complaint(place, exactly=True)), remove)


def _likely(builder: Builder, side: str, kind: str, sides: list[str]) -> str | int:
    if kind == SURVIVE:
        return 4
    if kind == HOLD:
        return next(iter(_subjects(builder, kind, sides)), "")
    foes = [unit for unit in builder.units if unit["side"] != side]
    marked = min(foes, key=lambda unit: not unit.get("object"))
    return str(marked.get("name", "")) if kind == "destroy" else side


def _add(builder: Builder, sides: list[str]) -> None:
    rows = builder.form.get(("objectives",)) or []
    unused = [kind for kind in KINDS if not any(kind in row for row in rows)]
    kind = (unused or KINDS)[0]
    row = {"side": sides[0], kind: _likely(builder, sides[0], kind, sides)}
    builder.form.put(("objectives",), [*rows, row])


def _change_aim(builder: Builder, at: int, sides: list[str], kind: str) -> None:
    old = builder.form.get(("objectives", at))
    kept = {key: old[key] for key in ("side", "optional", "secret") if key in old}
    aim = _likely(builder, old.get("side", sides[0]), kind, sides)
    builder.form.put(("objectives", at), kept | {kind: aim})


def _stance(builder: Builder, side: str, sides: list[str]) -> Node:
    form = builder.form
    key = next((name for name in form.get(("sides",)) or {} if fold(name) == fold(side)), side)
    place, spec = ("sides", key), form.get(("sides", key)) or {}
    held = _NEUTRAL if spec.get("neutral") else next(iter(listed(spec.get("allies", []))), "")
    stances = {"": "for itself"} | {other: f"with {other}" for other in sides if other != side}
    stance = select(stances | {_NEUTRAL: "neutral"}, held, on=partial(_take_side, builder, place))
    leaders = {"": "no one"} | {name: name for name in _names(builder, side)}
    exits = {"": "any edge"} | {zone: zone for zone in _zones(builder)}
    fields = form.fields(SideSpec, place, ["morale"])
    fields.children[:0] = [el("b", side), labelled("fights", stance)]
    fields.children += [
        pick(builder, "leader", (*place, "leader"), leaders),
        *_doctrine(builder, (*place, "doctrine"), side, "spread"),
        *([pick(builder, "leaves by", (*place, "exits"), exits)] if len(exits) > 1 else []),
    ]
    wrong = None if form.at_fault((*place, "morale")) else form.complaint(place)
    return el("li", el("", fields, wrong, role="group", aria_label=f"How {side} fights"))


def _take_side(builder: Builder, place: Place, stance: str) -> None:
    spec = builder.form.get(place) or {}
    rest = {key: value for key, value in spec.items() if key not in ("allies", "neutral")}
    taken = {"neutral": True} if stance == _NEUTRAL else {"allies": [stance]} if stance else {}
    builder.form.put(place, rest | taken or None)


def _doctrine(builder: Builder, place: Place, side: str, usual: str) -> list[Node]:
    if not builder.doctrines:
        return []
    own = _names(builder, side)
    others = [name for name in _names(builder) if name not in own]
    choices = [doctrines.SPREAD, doctrines.FOCUS, doctrines.NEAREST]
    choices += [f"{doctrines.HUNT} {name}" for name in others]
    choices += [f"{doctrines.GUARD} {name}" for name in own + others]
    return [pick(builder, "doctrine", place, {"": f"({usual})"} | {c: c for c in choices})]


def of_unit(builder: Builder, place: Place) -> list[Node]:
    """More fields for a unit's details."""
    unit: Row = builder.form.get(place)
    arrives = unit.get("arrives") or {}
    arrives = arrives if isinstance(arrives, dict) else {"melee": arrives}
    when = next((f"{key} {arrives[key]}" for key in ("melee", "out", "met") if key in arrives), "")
    times = {"": "at the start"}
    times |= {f"melee {n}": f"in {builder.period} {n}" for n in range(2, _LATEST + 1)}
    others = [name for name in _names(builder) if name != unit.get("name")]
    times |= {f"out {name}": f"when {name} is out" for name in others}
    times |= {f"met {name}": f'when "{name}" is met' for name in _objectives(builder)}
    set_time = partial(_set_arrival, builder, place, arrives.get("at"))
    zones = {"": "where it stands"} | {zone: zone for zone in _zones(builder)}
    set_zone = partial(_set_arrival, builder, place, when=when)
    where = select(zones, arrives.get("at", ""), on=set_zone)
    return [
        *_doctrine(builder, (*place, "doctrine"), unit["side"], "its side's"),
        labelled("arrives", select({when: when} | times, when, on=set_time)),
        *([labelled("arrives at", where)] if when and len(zones) > 1 else []),
    ]


def _objectives(builder: Builder) -> list[str]:
    with suppress(InputError):
        if builder.scenario is not None and builder.scenario.plan.objectives:
            fight = builder.scenario.build(FastRoller())
            return [label(fight, objective) for objective in fight.mission.objectives]
    return []


def _set_arrival(builder: Builder, place: Place, zone: str | None, when: str) -> None:
    key, _, value = when.partition(" ")
    arrives: dict[str, str | int] = {key: int(value) if key == "melee" else value}
    arrives |= {"at": zone} if zone else {}
    plain = arrives["melee"] if list(arrives) == ["melee"] else arrives
    builder.form.put((*place, "arrives"), plain if when else None)


def follow_side(data: dict[str, Any], old: str, new: str | None) -> None:
    """A side has been renamed or, with no new name, removed."""
    held = data.get("sides", {})
    data["sides"] = {n: spec for name, spec in held.items() for n in _renamed(name, old, new)}
    for spec in data["sides"].values():
        spec["allies"] = _renamed(spec.get("allies", []), old, new)
    _follow_aims(data, {"side", "destroy", "protect", "escape"}, old, new)


def follow_name(data: dict[str, Any], old: str, new: str) -> None:
    """A piece has been renamed."""
    for spec in data.get("sides", {}).values():
        if fold(spec.get("leader", "")) == fold(old):
            spec["leader"] = new
    _follow_aims(data, {"destroy", "protect", "escape", HOLD}, old, new)


def _follow_aims(data: dict[str, Any], keys: set[str], old: str, new: str | None) -> None:
    for row in data.get("objectives", []):
        for key in keys & row.keys():
            names = _renamed(row[key], old, new)
            row[key] = names[0] if len(names) == 1 else names
    data["objectives"] = [row for row in data.get("objectives", []) if [] not in row.values()]


def _renamed(names: str | list[str], old: str, new: str | None) -> list[str]:
    each = [new if fold(name) == fold(old) else name for name in listed(names)]
    return [name for name in each if name is not None]
