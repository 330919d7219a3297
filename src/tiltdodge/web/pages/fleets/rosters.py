"""The ships and groups on each side of a fleet battle."""

import itertools
from functools import partial
from typing import get_args

from tiltdodge.fleet.engine.specs import GroupSpec, Kind, ShipSpec
from tiltdodge.names import fold
from tiltdodge.web.kit.forms import Place
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, labelled, select, submit, tool
from tiltdodge.web.pages.builder import mission, sides
from tiltdodge.web.pages.builder.base import Row
from tiltdodge.web.pages.fleets.battle import BattleBuilder, names_of

_OF_A_SHIP = ("tactics", "hidden", "position", "course", "velocity", "damage")
_OF_A_GROUP = ("craft", "ace", "launched", "tactics", "position", "course")
_OF_MECHA = ("mode", "command_armor")


def draw(builder: BattleBuilder) -> Child:
    return sides.draw(builder, partial(_side, builder))


def _side(builder: BattleBuilder, side: str) -> Child:
    rows: list[Node] = []
    loose = {at: row for at, row in enumerate(builder.groups) if row["side"] == side}
    for at, ship in enumerate(builder.ships):
        if ship["side"] == side:
            carried = [n for n, row in loose.items() if _carries(ship, row)]
            rows += [_row(builder, "ships", at), *(_row(builder, "groups", n) for n in carried)]
            loose = {n: row for n, row in loose.items() if n not in carried}
    rows += [_row(builder, "groups", at) for at in loose]
    offered = {n: f"{n}, {builder.price({'design': n}):,} points" for n in builder.designs}
    wanted = labelled(f"Add to {side}", select(offered, next(iter(offered)), name="design"))
    groups = [
        button(f"{kind}, {builder.price({'name': kind, 'type': kind})}", add, "small", "add")
        for kind in get_args(Kind)
        for add in [partial(_add_group, builder, side, kind)]
    ]
    return [
        builder.spending(side),
        el("ul.rows.unit-rows.fleet-rows", rows),
        el("form.inline-form", wanted, submit("Add", "add"), on=partial(_add_ship, builder, side)),
        el("fieldset", el("legend", "Add a group"), el(".buttons", groups)),
    ]


def _carries(ship: Row, group: Row) -> bool:
    return fold(group.get("ship", "")) in map(fold, names_of(ship))


def _row(builder: BattleBuilder, roster: str, at: int) -> Node:
    form, place = builder.form, (roster, at)
    row, is_ship = form.get(place), roster == "ships"
    number, name = at + len(builder.ships) * (not is_ship), row.get("name", "")
    if is_ship:
        fields = form.fields(ShipSpec, place, ("name", "count", "player", "bot"))
        design = mission.pick(
            builder, "design", (*place, "design"), {n: n for n in builder.designs}
        )
        fields.children.insert(2, design)
    else:
        fields = form.fields(GroupSpec, place, ("name", "count", "type"))
        own = [n for ship in builder.ships if ship["side"] == row["side"] for n in names_of(ship)]
        homes = {"": "none"} | {each: each for each in own}
        fields.children.insert(3, mission.pick(builder, "ship", (*place, "ship"), homes))
    fields.children.insert(
        5 if is_ship else 4, el("b.price", builder.price(row) * len(names_of(row)))
    )
    keys = _OF_A_SHIP if is_ship else (*_OF_A_GROUP, *_OF_MECHA)
    if any(form.at_fault((*place, key)) for key in keys):
        builder.expanded = number
    expanded = builder.expanded == number
    expand = partial(sides.expand, builder, None if expanded else number)
    return el(
        "li" + ".carried" * bool(row.get("ship")),
        fields,
        tool(f"Details of {name}", "badge", expand, aria_pressed=expanded),
        tool(f"Remove {name}", "close", partial(_remove, builder, place, name)),
        form.complaint(place, exactly=True),
        (form.complaint((*place, key)) for key in ("design", "ship", "aboard", "side")),
        expanded and _details(builder, place, row),
    )


def _details(builder: BattleBuilder, place: Place, row: Row) -> Node:
    form = builder.form
    if place[0] == "ships":
        details = form.fields(ShipSpec, place, _OF_A_SHIP)
    else:
        mecha = row.get("type") == "mecha" or bool(row.keys() & {*_OF_MECHA, "aboard"})
        details = form.fields(GroupSpec, place, [*_OF_MECHA * mecha, *_OF_A_GROUP, "player", "bot"])
        foes = [n for ship in builder.ships if ship["side"] != row["side"] for n in names_of(ship)]
        hosts = {"": "no enemy"} | {name: name for name in foes}
        details.children += [mission.pick(builder, "aboard", (*place, "aboard"), hosts)] * mecha
    side = select(builder.sides, row["side"], on=partial(form.put, (*place, "side")))
    moves = [] if row.get("ship") else [labelled("side", side)]
    details.children[:0] = [*moves, *mission.of_unit(builder, place)]
    label = f"Details of {row.get('name', '')}"
    return el(".stack.unit-details", details, role="group", aria_label=label)


def _remove(builder: BattleBuilder, place: Place, name: str) -> None:
    """A ship's groups stay, with no ship. `name` makes a second click on the same place stale."""
    builder.expanded, row = None, builder.form.get(place)
    for group in builder.groups:
        for key in ("ship", "aboard"):
            if fold(group.get(key, "")) in map(fold, names_of(row)):
                del group[key]
    builder.form.put(place, None)


def _vacant(builder: BattleBuilder, stem: str) -> str:
    """Lettered, so that the new row's own count can number it."""
    taken = {fold(n) for row in builder.units for n in (row.get("name", ""), *names_of(row))}
    letters = (chr(ord("B") + n % 25) * (n // 25 + 1) for n in itertools.count())
    names = itertools.chain([stem], (f"{stem} {letter}" for letter in letters))
    return next(name for name in names if fold(name) not in taken)


def _add_ship(builder: BattleBuilder, side: str, fields: dict[str, str]) -> None:
    row = {"name": _vacant(builder, fields["design"]), "side": side, "design": fields["design"]}
    builder.expanded = None
    builder.form.put(("ships",), [*builder.ships, row])


def _add_group(builder: BattleBuilder, side: str, kind: str) -> None:
    """In the first free bay, if the side has one."""
    row = {"name": _vacant(builder, kind.title()), "side": side, "type": kind}
    bays = {fold(name): design.bays for name, design in builder.designs.items()}
    held = [fold(group.get("ship", "")) for group in builder.groups for _ in names_of(group)]
    free = (
        name
        for ship in builder.ships
        for name in names_of(ship)
        if ship["side"] == side and held.count(fold(name)) < bays.get(fold(ship["design"]), 0)
    )
    home = next(free, None)
    builder.form.put(("groups",), [*builder.groups, row | ({"ship": home} if home else {})])
