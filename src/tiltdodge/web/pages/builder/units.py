"""The units on each side of an encounter."""

import itertools
import re
from functools import partial

from tiltdodge.analysis.variants import group_of
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.engine.specs import UnitSpec
from tiltdodge.names import fold
from tiltdodge.web.kit import vocabulary
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, labelled, note, select, submit, tool
from tiltdodge.web.pages.builder import mission, sides
from tiltdodge.web.pages.builder.encounter import Encounter

_IN_THE_ROW = ("name", "count", "mecha", "player", "bot", "hidden")
_DETAILS = ("tactics", "mode", "position", "age", "object", "route", "defense", "traits")


def draw(encounter: Encounter) -> Child:
    return [
        sides.draw(encounter, partial(_side, encounter)),
        el("datalist", (el("option", value=name) for name in encounter.models), id="models"),
    ]


def _side(encounter: Encounter, side: str) -> Child:
    members = [at for at, unit in enumerate(encounter.units) if unit["side"] == side]
    wanted = el(
        "input",
        name="units",
        list="models",
        placeholder="3 Battle Pods" if encounter.sides.index(side) else "VF-1A",
        required=True,
        autocomplete="off",
        key=encounter.added[side],
    )
    add = [labelled(f"Add to {side}", wanted), submit("Add", "add")]
    return [
        el("ul.rows.unit-rows", (_row(encounter, at) for at in members)),
        el("form.inline-form", add, on=partial(_add, encounter, side)),
    ]


def _row(encounter: Encounter, at: int) -> Node:
    name, expanded = encounter.units[at].get("name", ""), encounter.expanded == at
    form, place = encounter.form, ("units", at)
    if any(form.at_fault((*place, key)) for key in ("pilot", *_DETAILS)):
        encounter.expanded, expanded = at, True
    expand = partial(sides.expand, encounter, None if expanded else at)
    return el(
        "li",
        form.fields(UnitSpec, place, _IN_THE_ROW),
        tool(f"Pilot and details of {name}", "badge", expand, aria_pressed=expanded),
        tool(f"Remove {name}", "close", partial(_remove, encounter, at, name)),
        form.complaint(place, exactly=True),
        expanded and _details(encounter, at),
    )


def _details(encounter: Encounter, at: int) -> Node:
    form, unit, pilot = encounter.form, encounter.units[at], ("units", at, "pilot")
    whose: Child = note("This is the mecha's usual pilot. What you change is for this unit alone.")
    if "pilot" in unit:
        whose = el("", button("Back to the usual pilot", partial(form.put, pilot, None), "small"))
    built = None
    if scenario := encounter.scenario:
        first = sum(row.get("count", 1) for row in encounter.units[:at])
        built = scenario.field.empty(FastRoller()).add(scenario.units[first]).pilot
    details = form.fields(UnitSpec, ("units", at), _DETAILS)
    side = select(encounter.sides, unit["side"], on=partial(form.put, ("units", at, "side")))
    details.children.insert(0, labelled("side", side))
    details.children[1:1] = mission.of_unit(encounter, ("units", at))
    return el(
        ".stack.unit-details",
        whose,
        vocabulary.pilot(form, pilot, built, "these rules"),
        el("h3", "The unit"),
        details,
        role="group",
        aria_label=f"Details of {unit.get('name', '')}",
    )


def _remove(encounter: Encounter, at: int, name: str) -> None:
    """`name` makes a second click on the same place stale."""
    encounter.expanded = None
    encounter.form.put(("units", at), None)


def _add(encounter: Encounter, side: str, fields: dict[str, str]) -> None:
    found = re.fullmatch(r"(?:([0-9]{1,6})\s*[x\u00d7]?\s+)?(.*)", fields["units"].strip())
    assert found is not None
    hangar, model = encounter.hangar(), found[2]
    if not hangar.has(model) and hangar.has(model[:-1]):
        model = model[:-1]
    proper, count = hangar.mecha(model)[0], int(found[1] or 1)
    name = model if fold(model) != fold(proper) else proper
    rows = [(fold(unit.get("name", "")), unit.get("count", 1)) for unit in encounter.units]
    namesakes = sum(n for each, n in rows if isinstance(n, int) and group_of(each) == fold(name))
    if count == 1 and (namesakes or fold(name) in dict(rows)):
        names = (f"{name} {n}" for n in itertools.count(max(namesakes, 1) + 1))
        name = next(each for each in names if fold(each) not in dict(rows))
    unit = {"name": name, "side": side, "mecha": proper, "count": count}
    encounter.added[side] += 1
    encounter.form.put(("units",), [*encounter.units, unit])
