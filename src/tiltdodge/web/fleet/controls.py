"""The card on which an order is put together, from the options that the table offers."""

import math
from functools import partial

from tiltdodge.fleet.engine.helm import spell_plot
from tiltdodge.fleet.table.odds import FleetOdds
from tiltdodge.fleet.table.summary import brief, grounded
from tiltdodge.fleet.table.views import ShipView
from tiltdodge.web.fleet.protocol import Bridge
from tiltdodge.web.fleet.unsent_order import UnsentOrder
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, chip, labelled, note, select

_PLAIN = {"hold": "Hold", "divert": "Defend the corridors", "leave": "Leave the ship"}
_LEAVING = {"withdraw": "Withdraw", "stay": "Stop withdrawing", "reveal": "Come out of hiding"}
_COURSES = {"": "nearest enemy"} | {str(course): f"course {course}" for course in range(1, 13)}


def draw(board: Bridge, unsent: UnsentOrder) -> Child:
    leaving = [
        button(_LEAVING[option.words["verb"]], partial(board.give, option.text), "small")
        for option in unsent.offered(*_LEAVING)
    ]
    if unsent.plots:
        return [_helm(board, unsent), el("", leaving)]
    plain = [
        button(_PLAIN[option.words["verb"]], partial(board.give, option.text))
        for option in unsent.offered(*_PLAIN)
    ]
    landings = [
        button(f"Land on {option.words['ship']}", partial(board.give, option.text))
        for option in unsent.offered("land")
    ]
    move = unsent.offered("move", "launch", "transform") and unsent.move()
    moves = [_go(board, move)] if move else []
    attacks = [_attack(board, text) for text in unsent.attacks().values()]
    rows = [_flight(board, unsent), _aim(board, unsent), _sabotage(board, unsent)]
    return [rows, el(".go", leaving, plain, landings, moves, attacks)]


def _go(board: Bridge, text: str) -> Node:
    return button(text, partial(board.give, text), "primary", "bolt")


def _attack(board: Bridge, text: str) -> Node:
    """One that the rules refuse, as at a stated range, has the reason in place of its button."""
    odds = board.odds.get(text)
    if isinstance(odds, str):
        return el(".choice", note(odds))
    return el(".choice", el("p.note.chances", brief(odds) if odds else None), _go(board, text))


def _row(label: str, *chips: Child) -> Node:
    return el(".row", el("h3", label), el(".chips", chips, role="group", aria_label=label))


def _helm(board: Bridge, unsent: UnsentOrder) -> Child:
    turning, burn = unsent.helm
    turns = sorted({each for each, _ in unsent.plots})
    burns = sorted({each for _, each in unsent.plots})

    preview, ship = unsent.plots[unsent.helm], unsent.piece
    assert isinstance(ship, ShipView)
    return [
        _row(
            "Turn",
            [
                chip(spell_plot(t, 0) if t else "0", partial(board.helm, turning=t), t == turning)
                for t in turns
            ],
        ),
        _row(
            "Speed",
            [chip(f"{b:+}" if b else "0", partial(board.helm, burn=b), b == burn) for b in burns],
        ),
        (cost := grounded(ship, preview.plot)) and note(f"{cost}.", kind="warn"),
        el(
            ".go",
            note(f"Ends on course {preview.track.course} at velocity {ship.velocity + burn}."),
            _go(board, f"{ship.name} plot {preview.plot}"),
        ),
    ]


def _flight(board: Bridge, unsent: UnsentOrder) -> Child:
    modes = [option.words["mode"] for option in unsent.offered("transform")]
    chips = [
        chip(
            mode,
            partial(board.set, "mode", "" if mode == unsent.mode else mode),
            mode == unsent.mode,
        )
        for mode in modes
    ]
    facing = select(_COURSES, unsent.facing, on=partial(board.set, "facing"))
    return [
        chips and _row("Transform", chips),
        unsent.flies()
        and _row("Move", note("Click a place on the map, or a piece."), labelled("Facing", facing)),
    ]


def _aim(board: Bridge, unsent: UnsentOrder) -> Child:
    piece, targets = unsent.piece, unsent.targets()
    if not targets:
        return None
    chips = [
        chip(
            [name, _distance(board, unsent, name), _mean(board, unsent, name)],
            partial(board.aim, name),
            name == unsent.target,
        )
        for name in targets
    ]
    weapons = [
        chip(name, partial(board.toggle, name), name in unsent.weapons) for name in unsent.able()
    ]
    whole = chip("all that bear", partial(board.set, "weapons", []), not unsent.chosen())
    aims = unsent.aims("fire", "attack")
    aim = select({"": "no system"} | {a: a for a in aims}, unsent.aim, on=partial(board.set, "aim"))
    inches = el(
        "input", type="number", min=0, value=unsent.range, on=partial(board.set, "range"), live=True
    )
    fields = [
        aims and labelled("Aim at", aim),
        piece.position is None and labelled("Range", inches, "short"),
    ]
    return [_row("Target", chips, fields), weapons and _row("With", whole, weapons)]


def _distance(board: Bridge, unsent: UnsentOrder, name: str) -> Child:
    here, there = unsent.piece.position, board.pieces[name].position
    return here and there and el("span.cost", f'{math.dist(here, there):.1f}"')


def _sabotage(board: Bridge, unsent: UnsentOrder) -> Child:
    systems = unsent.aims("sabotage")
    if not systems:
        return None
    system = unsent.aim if unsent.aim in systems else systems[0]
    counts = {"": "this group", "all": "all aboard"} | {str(n): str(n) for n in range(2, 13, 2)}
    return _row(
        "Sabotage",
        labelled("System", select(systems, system, on=partial(board.set, "aim"))),
        labelled("Battloids", select(counts, unsent.count, on=partial(board.set, "count"))),
    )


def _mean(board: Bridge, unsent: UnsentOrder, name: str) -> Child:
    odds = board.odds.get(unsent.by_target().get(name, ""))
    if not isinstance(odds, FleetOdds):
        return None
    harm = "damage" if odds.counts == "damage" else "kills"
    return el("span.chance", f"{odds.mean:.1f} {harm}", title=brief(odds))
