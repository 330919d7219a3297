"""The briefing, how each objective stands, and for the GM who is yet to come."""

import itertools
from functools import partial

from tiltdodge.table.missions import ArrivalView, ObjectiveView
from tiltdodge.table.status import Status
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, icon, tag

_GLYPHS = {"open": "radio_button_unchecked", "met": "check_circle", "failed": "cancel"}


def draw(screen: Screen) -> Child:
    status = screen.look.status
    if not (status.briefing or status.objectives or status.arrivals):
        return None
    briefing = el("details", el("summary", "Briefing"), el("p", status.briefing), open=True)
    return card(
        "Mission",
        el(
            ".stack",
            _standing(status),
            status.briefing and briefing,
            tabindex=0,
            role="group",
            aria_label="Objectives and briefing",
        ),
        tools=button("Read all", partial(_show_whole, screen), "small"),
        kind="mission",
    )


def _show_whole(screen: Screen) -> None:
    """The card has room for only a few lines, and a briefing is to be read aloud."""
    status = screen.look.status
    whole = el(".mission.whole", status.briefing and el("p", status.briefing), _standing(status))
    screen.dialog.show(status.title, whole, wide=True)


def _standing(status: Status) -> Child:
    sides = dict.fromkeys(objective.side for objective in status.objectives)
    return [
        [_side(side, [o for o in status.objectives if o.side == side]) for side in sides],
        bool(status.arrivals) and _arrivals(status.arrivals),
    ]


def _side(side: str, objectives: list[ObjectiveView]) -> Node:
    return el("", el("h3", side), el("ul", map(_objective, objectives)))


def _objective(objective: ObjectiveView) -> Node:
    state = objective.state
    return el(
        f"li.{state}",
        icon(_GLYPHS[state]),
        el("b", objective.title),
        state != "open" and tag(state, "good" if state == "met" else "bad"),
        objective.optional and tag("optional"),
        objective.secret and tag("secret", "warn"),
        el("span.progress", objective.progress),
    )


def _arrivals(arrivals: list[ArrivalView]) -> Node:
    rows = [
        el("li", el("b", in_short([each.name for each in group])), el("span.progress", when))
        for when, group in itertools.groupby(arrivals, lambda each: each.when)
    ]
    return el("", el("h3", "Yet to come"), el("ul", rows))


def in_short(names: list[str]) -> str:
    """With "Pod 1, Pod 2, Pod 3" as "Pod 1 to 3"."""
    runs: list[list[str]] = []
    for name in names:
        stem, _, number = name.rpartition(" ")
        if runs and number.isdecimal() and runs[-1][-1] == f"{stem} {int(number) - 1}":
            runs[-1].append(name)
        else:
            runs.append([name])
    return ", ".join(
        f"{run[0]} to {run[-1].split()[-1]}" if len(run) > 2 else ", ".join(run) for run in runs
    )
