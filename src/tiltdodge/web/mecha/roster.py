"""The turn order, with each unit at a glance."""

from collections.abc import Callable, Sequence
from functools import partial

from tiltdodge.mecha.engine.on_foot import PICKED_UP
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.table.status import Status
from tiltdodge.web.kit.nodes import DESKS, Child, Node, el
from tiltdodge.web.kit.widgets import card, tag
from tiltdodge.web.mecha import health

_MOST_PIPS = 10


def draw(status: Status, units: list[UnitView], picked: str, pick: Callable[[str], object]) -> Node:
    sides = list(dict.fromkeys(unit.side for unit in units))
    asked = status.waiting and status.waiting.unit
    tailers = [unit for unit in units if unit.tailing and not unit.out]
    rows = []
    for unit in sorted(units, key=lambda unit: (unit.out is not None, not unit.place, unit.place)):
        looks = f"button.unit.side{sides.index(unit.side) % 6}"
        looks += ".asked" * (unit.name == asked) + ".out" * bool(unit.out)
        row = el(
            looks,
            _summary(unit, [other.name for other in tailers if other.tailing == unit.name]),
            on=partial(pick, unit.name),
            type="button",
            aria_pressed=unit.name == picked,
            aria_current=unit.name == status.turn,
            data_unit=unit.name,
            reveal=unit.name == status.turn,
            reveal_if=DESKS,
        )
        rows.append(el("li", row, key=unit.name))
    left = sum(not unit.out for unit in units)
    count = el("span.count", left, " of ", len(units))
    return card("Turn order", el("ol.roster", rows), tools=count)


def _summary(unit: UnitView, tails: list[str]) -> Child:
    body = health.body(unit)
    left = unit.parts[body]
    return [
        el("span.initiative", "\u2013" if unit.out else unit.initiative),
        el("span.name", unit.name),
        el("span.actions", None if unit.out else pips(unit)),
        health.gauge(unit, body),
        el("span.left", "?" if left is None else left),
        el("span.tags", tags(unit, tails, brief=True)),
    ]


def pips(unit: UnitView) -> Child:
    if unit.actions is None:
        return None
    if unit.modules:
        cells = [el("span.some" if left else "span", left) for left in unit.modules]
        return el("span.modules", cells, title="Actions in each module")
    said = f"{unit.actions} action{'s' * (unit.actions != 1)} left"
    if not 0 < unit.actions <= _MOST_PIPS:
        return el("span.pips", unit.actions, title=said)
    marks = [el("i") for _ in range(unit.actions)]
    return el("span.pips", marks, role="img", aria_label=said, title=said)


def tags(unit: UnitView, tails: Sequence[str] = (), brief: bool = False) -> Child:
    if unit.character_fate:
        looks = "good" if unit.character_fate == "fit" else "warn"
        whose = "" if unit.on_foot else "pilot "
        return [unit.out and tag(unit.out, "bad"), tag(whose + unit.character_fate, looks)]
    if unit.out == PICKED_UP:
        return tag(unit.out, "good")
    if unit.out and unit.on_foot:
        return tag(unit.fate or unit.out, "bad")
    if unit.out:
        return [tag(unit.out, "bad"), unit.fate and tag(f"pilot {unit.fate}")]
    return [
        unit.player and tag(unit.player, "lit"),
        unit.hidden and tag("hidden", "warn"),
        unit.bot and tag("bot"),
        brief and unit.mode and tag(unit.mode),
        unit.tailing and tag(f"tailing {unit.tailing}", "good"),
        tails and tag(f"tailed by {', '.join(tails)}", "bad"),
        brief and [tag(each.name, "warn") for each in unit.conditions if each.name != "tailing"],
    ]
