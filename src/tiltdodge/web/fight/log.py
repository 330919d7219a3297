"""The log. Each total opens to its dice, its modifiers and their rules."""

from collections.abc import Callable
from functools import partial

from tiltdodge.dice.record import Die, Roll
from tiltdodge.files import reference
from tiltdodge.render.lines import die_label, joint, modifier
from tiltdodge.table.sight import Line
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import icon

_MOST_DICE = 60

Explain = Callable[[str], object]


def entries(lines: list[Line], explain: Explain) -> Node:
    # Keyed by content, so that an opened entry stays open as the log moves on.
    seen: dict[int, int] = {}
    items = []
    for line in lines:
        mark = hash((line.text, line.total, repr(line.rolls)))
        seen[mark] = seen.get(mark, 0) + 1
        items.append(
            el(
                f"li.{line.kind}" + ".opens" * line.opens,
                _entry(line, explain),
                key=f"{mark:x}-{seen[mark]}",
            )
        )
    return el("ol", items)


def _entry(line: Line, explain: Explain) -> Child:
    total = _total(line)
    figures = line.figures if line.kind == "override" else f"({line.figures})"
    words = el(
        "span.words",
        line.text,
        line.outcome and [", ", joint(line.outcome), el("b", line.outcome)],
        line.figures and [" ", el("span.figures", figures)],
    )
    if not (line.rolls or line.modifiers):
        return el(".line", words, total is not None and el("span.total", total), title=line.rule)

    def row(what: Child, rule: str) -> Node:
        cited = rule in reference.entries() or rule.startswith("HR-")
        button = el("button.rule", rule, on=partial(explain, rule), type="button")
        return el("", el("span", what), button if cited else el("span.rule", rule))

    physical = any(die.physical for roll in line.rolls for die in roll.dice)
    workings = [
        *(row(_dice(roll), roll.rule) for roll in line.rolls),
        *(row(modifier(item), item.rule) for item in line.modifiers),
        row(
            [
                line.total is not None and el("b", "Total ", line.total),
                line.against is not None and [" against ", line.against],
            ],
            line.rule,
        ),
    ]
    shown = total is not None and el("span.total" + ".physical" * physical, total)
    return el("details", el("summary.line", words, shown), el(".workings", workings))


def _total(line: Line) -> int | Node | None:
    if line.total is not None or not line.rolls:
        return line.total
    roll = line.rolls[-1]
    # Several rolls, or dice that are not added up, have no one figure.
    if len(line.rolls) > 1 or not (roll.notation or len(roll.dice) == 1):
        return icon("casino")
    return roll.value if roll.notation else roll.dice[0].face


def _dice(roll: Roll) -> Child:
    notation = roll.notation or (f"D{roll.dice[0].sides}" if roll.dice else "")
    return [
        f"{roll.purpose} {notation} ",
        map(_die, roll.dice[:_MOST_DICE]),
        len(roll.dice) > _MOST_DICE and " …",
        any(die.physical for die in roll.dice) and " physical",
    ]


def _die(die: Die) -> Node:
    return el("span.die", die.face, title=die_label(die))
