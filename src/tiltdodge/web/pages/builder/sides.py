"""The builder's sides, in either game: a card for each, and adding, renaming and removing them."""

import itertools
from collections.abc import Callable
from functools import partial

from tiltdodge.errors import InputError
from tiltdodge.names import fold, tidy
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, tool
from tiltdodge.web.pages.builder import mission
from tiltdodge.web.pages.builder.base import Builder


def draw(builder: Builder, body: Callable[[str], Child]) -> Child:
    return [
        [_side(builder, number, side, body(side)) for number, side in enumerate(builder.sides)],
        el("", button("Add a side", partial(_add_side, builder), "small", "add")),
    ]


def expand(builder: Builder, at: int | None) -> None:
    builder.expanded = at
    builder.draw()


def _side(builder: Builder, number: int, side: str, body: Child) -> Node:
    name = el("input", value=side, on=partial(_rename, builder, side), aria_label="Side's name")
    remove = tool(f"Remove the side {side}", "close", partial(_ask_to_remove, builder, side))
    return card(side, body, tools=[name, remove], kind=f"force.side{number % 6}")


def _add_side(builder: Builder) -> None:
    names = (f"Side {n}" for n in itertools.count(len(builder.sides) + 1))
    builder.sides.append(next(name for name in names if name not in builder.sides))
    builder.changed()


def _ask_to_remove(builder: Builder, side: str) -> None:
    remove = partial(_remove_side, builder, side)
    if names := [unit.get("name", "") for unit in builder.units if unit["side"] == side]:
        text = el("p", f"Its {builder.pieces} go with it: {', '.join(names)}.")
        builder.dialog.ask(f"Remove {side}", "Remove", remove, text)
    else:
        remove({})


def _remove_side(builder: Builder, side: str, fields: dict[str, str]) -> None:
    builder.expanded = None
    builder.draft.notes["sides"] = [each for each in builder.sides if each != side]
    mission.follow_side(builder.draft.data, side, None)
    for roster in builder.rosters:
        rows = builder.draft.data.get(roster, [])
        rows[:] = [row for row in rows if row["side"] != side]
    builder.changed()


def _rename(builder: Builder, side: str, name: str) -> None:
    name, sides = tidy(name), builder.sides
    if any(fold(other) == fold(name) for other in sides if other != side):
        raise InputError(f'There is already a side called "{name}".')
    sides[sides.index(side)] = name
    for unit in builder.units:
        unit["side"] = name if unit["side"] == side else unit["side"]
    mission.follow_side(builder.draft.data, side, name)
    builder.changed()
