"""The card on which an order is put together, from the options that the table offers."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from tiltdodge.fleet.helm import spell_plot
from tiltdodge.table.fleet.odds import FleetOdds
from tiltdodge.table.fleet.views import ShipView
from tiltdodge.web.fleet.draft import Draft
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, chip, labelled, note, percent, select

if TYPE_CHECKING:
    from tiltdodge.web.fleet.board import FleetBoard

_PLAIN = {"hold": "Hold", "divert": "Defend the corridors", "leave": "Leave the ship"}
_WEAPONS = ("battery", "needle", "PDAF", "ADAF")
_COURSES = {"": "nearest enemy"} | {str(course): f"course {course}" for course in range(1, 13)}


def draw(board: FleetBoard, draft: Draft) -> Child:
    if draft.plots:
        return _helm(board, draft)
    plain = [
        button(_PLAIN[option.words["verb"]], partial(board.give, option.text))
        for option in draft.offered(*_PLAIN)
    ]
    landings = [
        button(f"Land on {option.words['ship']}", partial(board.give, option.text))
        for option in draft.offered("land")
    ]
    move = draft.offered("move", "launch", "transform") and draft.move()
    moves = [_go(board, move)] if move else []
    attacks = [
        el(".choice", _odds(board.odds.get(text)), _go(board, text))
        for text in draft.attacks().values()
    ]
    rows = [_flight(board, draft), _aim(board, draft), _sabotage(board, draft)]
    return [rows, el(".go", plain, landings, moves, attacks)]


def _go(board: FleetBoard, text: str) -> Node:
    return button(text, partial(board.give, text), "primary", "bolt")


def _row(label: str, *chips: Child) -> Node:
    return el(".row", el("h3", label), el(".chips", chips, role="group", aria_label=label))


def _helm(board: FleetBoard, draft: Draft) -> Child:
    turning, burn = draft.helm
    turns = sorted({each for each, _ in draft.plots})
    burns = sorted({each for _, each in draft.plots})

    def choice(label: str, helm: tuple[int, int], alone: tuple[int, int], pressed: bool) -> Node:
        """A choice that the other setting leaves no thrust for resets that setting."""
        return chip(
            label, partial(board.set, "helm", helm if helm in draft.plots else alone), pressed
        )

    preview, ship = draft.plots[draft.helm], draft.piece
    assert isinstance(ship, ShipView)
    return [
        _row(
            "Turn",
            [
                choice(spell_plot(t, 0) if t else "0", (t, burn), (t, 0), t == turning)
                for t in turns
            ],
        ),
        _row(
            "Speed",
            [choice(f"{b:+}" if b else "0", (turning, b), (0, b), b == burn) for b in burns],
        ),
        el(
            ".go",
            note(f"Ends on course {preview.track.course} at velocity {ship.velocity + burn}."),
            _go(board, f"{ship.name} plot {preview.plot}"),
        ),
    ]


def _flight(board: FleetBoard, draft: Draft) -> Child:
    modes = [option.words["mode"] for option in draft.offered("transform")]
    chips = [
        chip(
            mode, partial(board.set, "mode", "" if mode == draft.mode else mode), mode == draft.mode
        )
        for mode in modes
    ]
    facing = select(_COURSES, draft.facing, on=partial(board.set, "facing"))
    return [
        chips and _row("Transform", chips),
        draft.flies()
        and _row("Move", note("Click a place on the map, or a piece."), labelled("Facing", facing)),
    ]


def _aim(board: FleetBoard, draft: Draft) -> Child:
    piece, targets = draft.piece, draft.targets()
    if not targets:
        return None
    chips = [
        chip([name, _distance(board, draft, name)], partial(board.aim, name), name == draft.target)
        for name in targets
    ]
    fitted = piece.systems if isinstance(piece, ShipView) else []
    weapons = [
        chip(each.name, partial(board.toggle, each.name), each.name in draft.weapons)
        for each in fitted
        if each.kind in _WEAPONS and not (each.lost or each.fired)
    ]
    whole = chip("all that bear", partial(board.set, "weapons", []), not draft.weapons)
    aims = draft.aims("fire", "attack")
    aim = select({"": "no system"} | {a: a for a in aims}, draft.aim, on=partial(board.set, "aim"))
    inches = el(
        "input", type="number", min=0, value=draft.range, on=partial(board.set, "range"), live=True
    )
    fields = [
        aims and labelled("Aim at", aim),
        piece.position is None and labelled("Range", inches, "short"),
    ]
    return [_row("Target", chips, fields), weapons and _row("With", whole, weapons)]


def _distance(board: FleetBoard, draft: Draft, name: str) -> Child:
    here, there = draft.piece.position, board.pieces[name].position
    return here and there and el("span.cost", f'{math.dist(here, there):.1f}"')


def _sabotage(board: FleetBoard, draft: Draft) -> Child:
    systems = draft.aims("sabotage")
    if not systems:
        return None
    system = draft.aim if draft.aim in systems else systems[0]
    counts = {"": "this group", "all": "all aboard"} | {str(n): str(n) for n in range(2, 13, 2)}
    return _row(
        "Sabotage",
        labelled("System", select(systems, system, on=partial(board.set, "aim"))),
        labelled("Battloids", select(counts, draft.count, on=partial(board.set, "count"))),
    )


def _odds(odds: FleetOdds | str | None) -> Child:
    """A string says why there are none."""
    if not isinstance(odds, FleetOdds):
        return odds and note(odds)
    fate = "destroyed" if odds.damage else "the boarders win"
    parts = [
        odds.counts and odds.damage and f"{odds.mean:.1f} {odds.counts} on average",
        (odds.destroyed or not odds.damage) and f"{percent(odds.destroyed)} {fate}",
        odds.system is not None and f"{percent(odds.system)} to hit the system",
        odds.losses and f"loses {odds.losses:.1f}",
    ]
    text = "; ".join(part for part in parts if isinstance(part, str) and part)
    return el("p.note.chances", text, not odds.exact and " (sampled)")
