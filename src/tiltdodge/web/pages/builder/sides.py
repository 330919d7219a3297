"""The builder's sides, and the units on each."""

import itertools
import re
from functools import partial

from tiltdodge.analysis.variants import group_of
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.specs import UnitSpec
from tiltdodge.names import fold, tidy
from tiltdodge.web.kit import vocabulary
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, labelled, note, select, submit, tool
from tiltdodge.web.pages.builder import mission
from tiltdodge.web.pages.builder.encounter import Encounter

_IN_THE_ROW = ("name", "count", "mecha", "player", "bot", "hidden")
_DETAILS = ("tactics", "mode", "position", "age", "object", "route", "defense", "traits")


def draw(encounter: Encounter) -> Child:
    return [
        [_side(encounter, number, side) for number, side in enumerate(encounter.sides)],
        el("", button("Add a side", partial(_add_side, encounter), "small", "add")),
        el("datalist", (el("option", value=name) for name in encounter.models), id="models"),
    ]


def _side(encounter: Encounter, number: int, side: str) -> Node:
    members = [at for at, unit in enumerate(encounter.units) if unit["side"] == side]
    wanted = el(
        "input",
        name="units",
        list="models",
        placeholder="3 Battle Pods" if number else "VF-1A",
        required=True,
        autocomplete="off",
        key=len(members),
    )
    add = [labelled(f"Add to {side}", wanted), submit("Add", "add")]
    name = el("input", value=side, on=partial(_rename, encounter, side), aria_label="Side's name")
    return card(
        side,
        el("ul.rows.unit-rows", (_row(encounter, at) for at in members)),
        el("form.inline-form", add, on=partial(_add, encounter, side)),
        tools=[
            name,
            tool(f"Remove the side {side}", "close", partial(_ask_to_remove, encounter, side)),
        ],
        kind=f"force.side{number % 6}",
    )


def _row(encounter: Encounter, at: int) -> Node:
    name, expanded = encounter.units[at].get("name", ""), encounter.expanded == at
    form, place = encounter.form, ("units", at)
    if any(form.at_fault((*place, key)) for key in ("pilot", *_DETAILS)):
        encounter.expanded, expanded = at, True
    expand = partial(_expand, encounter, None if expanded else at)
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
    details.children[1:1] = mission.of_unit(encounter, at)
    return el(
        ".stack.unit-details",
        whose,
        vocabulary.pilot(form, pilot, built, "these rules"),
        el("h3", "The unit"),
        details,
        role="group",
        aria_label=f"Details of {unit.get('name', '')}",
    )


def _expand(encounter: Encounter, at: int | None) -> None:
    encounter.expanded = at
    encounter.draw()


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
    encounter.form.put(("units",), [*encounter.units, unit])


def _add_side(encounter: Encounter) -> None:
    names = (f"Side {n}" for n in itertools.count(len(encounter.sides) + 1))
    encounter.sides.append(next(name for name in names if name not in encounter.sides))
    encounter.changed()


def _ask_to_remove(encounter: Encounter, side: str) -> None:
    remove = partial(_remove_side, encounter, side)
    if names := [unit.get("name", "") for unit in encounter.units if unit["side"] == side]:
        text = el("p", f"Its units go with it: {', '.join(names)}.")
        encounter.dialog.ask(f"Remove {side}", "Remove", remove, text)
    else:
        remove({})


def _remove_side(encounter: Encounter, side: str, fields: dict[str, str]) -> None:
    encounter.expanded = None
    encounter.draft.notes["sides"] = [each for each in encounter.sides if each != side]
    mission.follow_side(encounter.draft.data, side, None)
    encounter.form.put(("units",), [unit for unit in encounter.units if unit["side"] != side])


def _rename(encounter: Encounter, side: str, name: str) -> None:
    name, sides = tidy(name), encounter.sides
    if any(fold(other) == fold(name) for other in sides if other != side):
        raise InputError(f'There is already a side called "{name}".')
    sides[sides.index(side)] = name
    for unit in encounter.units:
        unit["side"] = name if unit["side"] == side else unit["side"]
    mission.follow_side(encounter.draft.data, side, name)
    encounter.changed()
