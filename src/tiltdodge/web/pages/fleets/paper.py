"""Status sheets to print and mark with a pencil."""

from tiltdodge.core.game import IN_RESERVE, Side
from tiltdodge.dice.roller import NOBODY, Roller
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.fleet.engine import ships
from tiltdodge.fleet.engine.battle import Battle
from tiltdodge.fleet.engine.geometry import ARCS, Body
from tiltdodge.fleet.engine.groups import MODES, Group
from tiltdodge.fleet.engine.numbers import Numbers
from tiltdodge.fleet.engine.ships import Ship, System
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, note, tag

_TURNS = 10
"""Those for which a ship's sheet has room."""


def page(scenario: FleetScenario) -> Node:
    battle = scenario.build(Roller())
    heading = frame.heading(
        "Status sheets",
        f"{scenario.title}. Each side starts on a page of its own.",
        button("Print", None, "primary", "print", data_print=True),
    )
    return el(".page.status-sheets", heading, (_side(battle, side) for side in battle.sides))


def _side(battle: Battle, side: Side) -> Node:
    numbers = battle.numbers
    fleet = [ship for ship in battle.ships if ship.side is side]
    groups = [group for group in battle.groups if group.side is side]
    bands = f"{numbers.short_range:g}, {numbers.medium_range:g} and {numbers.long_range:g}"
    return card(
        side.name,
        note(f"Beam dice are for {bands} inches. Check the systems at the end of each hull row."),
        (_sheet(each, each.design, [ship_body(numbers, each), _log(each)]) for each in fleet),
        el(".wings", (_group(battle, group) for group in groups)),
        tools=el("b", sum(body.points for body in (*fleet, *groups)), " points"),
        kind="open",
    )


def _sheet(body: Body, kind: str, content: Child) -> Node:
    labels = [kind, f"{body.points:,} points", body.player, "hidden" * body.hidden]
    labels.append("arrives later" * (body.out == IN_RESERVE))
    head = el("header", el("h3", body.name), el(".tags", (tag(each) for each in labels if each)))
    return el("article.status-sheet", head, content, aria_label=body.name)


def _boxes(count: int, crossed: int = 0) -> Node:
    boxes = (el("i.crossed" if at < crossed else "i") for at in range(count))
    return el("span.ticks", boxes, role="img", aria_label=f"{count} to mark off")


def _line(label: str, *content: Child) -> Node:
    return el("", el("dt", label), el("dd", content))


def ship_body(numbers: Numbers, ship: Ship) -> Node:
    """Its hull and its systems."""
    rows, damage = [], ship.full_hull - ship.hull
    for at, count in enumerate(ship.rows):
        lost_on = numbers.thresholds[min(at, len(numbers.thresholds) - 1)]
        end = "destroyed" if at == len(ship.rows) - 1 else f"lost on {lost_on}{'+' * (lost_on < 6)}"
        rows.append(el("span.hull-row", _boxes(count, damage), el("small", end)))
        damage -= count
    lines = [_line(f"hull {ship.full_hull:,}", rows)]
    if ship.guns:
        lines.append(_line("guns", map(_gun, ship.guns)))
    for kind in range(ships.PDAF, ships.DRIVES):
        if count := sum(system.kind == kind for system in ship.systems):
            lines.append(_line(f"{ships.KINDS[kind]} \u00d7 {count}", _boxes(count)))
    lines.append(_line(f"thrust {ship.full_thrust}", _boxes(2), el("small", "halved, then dead")))
    if ship.crew():
        lines.append(_line(f"defense {ship.crew():,}", _boxes(ship.crew())))
    return el("dl.tallies", lines)


def _gun(gun: System) -> Node:
    arcs = ", ".join(name for name in ("port", "fore", "starboard") if gun.arcs & ARCS[name])
    dice = "/".join(map(str, gun.battery.dice)) if gun.battery else ""
    return el("span.gun", _boxes(1), el("b", gun.name), el("small", f"{dice} {arcs}"))


def _log(ship: Ship) -> Node:
    rows = {"plot": "", "velocity": str(ship.velocity), "course": str(ship.course)}
    turns = (el("th", turn, scope="col") for turn in ("turn", "start", *range(1, _TURNS + 1)))
    body = (
        el("tr", el("th", name, scope="row"), el("td", first), [el("td")] * _TURNS)
        for name, first in rows.items()
    )
    return el("table.plots", el("thead", el("tr", turns)), el("tbody", body))


def _group(battle: Battle, group: Group) -> Node:
    numbers = battle.numbers
    speeds = zip(MODES, numbers.speeds, strict=True)
    modes = (el("span.gun", _boxes(1, m == MODES[group.mode]), f"{m} {s:g}") for m, s in speeds)
    lines = [
        _line("craft", _boxes(group.craft)),
        _line("endurance", _boxes(group.endurance)),
        _line("morale failed", _boxes(numbers.morale_failures)),
        _line("speed", modes if group.mecha else f"{numbers.speeds[0]:g}"),
        group.home != NOBODY and _line("ship", battle.piece(group.home).name),
    ]
    kind = group.kind + ", Command Armor" * (group.mecha and group.heavy) + ", Ace" * group.ace
    return _sheet(group, kind, el("dl.tallies", lines))
