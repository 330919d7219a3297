"""The roster, and the status sheet of one ship or group."""

from functools import partial

from tiltdodge.fleet.table.summary import strength, whereabouts
from tiltdodge.fleet.table.views import BodyView, GroupView, ShipView, SystemView
from tiltdodge.web.fleet.protocol import Bridge
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import card, tag


def roster(board: Bridge, picked: BodyView | None) -> Node:
    pieces, rows = list(board.pieces.values()), []
    for index, side in enumerate(dict.fromkeys(piece.side for piece in pieces)):
        members = [piece for piece in pieces if piece.side == side]
        points = el("span.count", sum(piece.points for piece in members), " points")
        rows.append(el(f"li.flag.side{index % 6}", el("h3", side), points))
        for piece in members:
            row = el(
                f"button.member.side{index % 6}" + ".out" * bool(piece.out),
                el("span.name", piece.name),
                el("span.tags", piece.hidden and tag("hidden", "warn"), _tags(piece)),
                el("span.left", "" if piece.out else strength(piece)),
                on=partial(board.pick, piece.name),
                type="button",
                aria_pressed=piece is picked,
                data_unit=piece.name,
            )
            rows.append(el("li", row, key=piece.name))
    return card("Fleets", el("ol", rows), kind="fleets")


def _tags(piece: BodyView) -> Child:
    if piece.out:
        return tag(piece.out.split()[-1], "bad")
    if isinstance(piece, ShipView) and piece.withdrawing and not piece.due:
        return tag("withdrawing", "warn")
    if isinstance(piece, ShipView) and piece.plotted:
        return tag(piece.plot or "plotted", "good")
    inside = isinstance(piece, GroupView) and piece.host and piece.station
    return [piece.due and tag("to act", "lit"), inside and tag(inside)]


def sheet(board: Bridge, piece: BodyView) -> Node:
    labels = [tag(piece.kind), piece.player and tag(piece.player, "lit"), piece.bot and tag("bot")]
    body = _ship(board, piece) if isinstance(piece, ShipView) else None
    body = _group(board, piece) if isinstance(piece, GroupView) else body
    fate = [piece.hidden and tag("hidden", "warn"), piece.out and tag(piece.out, "bad")]
    return card(
        piece.name, el(".tags", labels, fate), body, board.overrides_of(piece), kind="sheet"
    )


def _stats(board: Bridge, piece: BodyView, figures: dict[str, int], fixed: dict[str, int]) -> Node:
    """The GM can click any of `figures` to override it."""

    def figure(name: str, value: int) -> Node:
        if not board.gm or name in fixed:
            return el("span.figure", value)
        act = partial(board.ask_figure, piece.name, name, value)
        label = f"{piece.name}'s {name}: {value}"
        return el("button.figure", value, on=act, type="button", aria_label=label, title="Override")

    cells = (el("", el("dt", n), el("dd", figure(n, v))) for n, v in (figures | fixed).items())
    return el("dl.stats", cells)


def _ship(board: Bridge, ship: ShipView) -> Child:
    figures = {"hull": ship.hull, "course": ship.course, "velocity": ship.velocity}
    stats = _stats(board, ship, figures, {"thrust": ship.thrust, "defense": ship.defense_factors})
    rows, damage = [], sum(ship.rows) - ship.hull
    for boxes in ship.rows:
        rows.append(el("", (el("i.crossed" if box < damage else "i") for box in range(boxes))))
        damage -= boxes
    track = el(".boxes", rows, role="img", aria_label=f"{strength(ship)} damage points")
    inside = [
        el("li", el("b", group.name), f" {strength(group)}, {whereabouts(group)}")
        for group in board.pieces.values()
        if isinstance(group, GroupView) and group.host == ship.name
    ]
    systems = el(".systems", (_system(board, ship, system) for system in ship.systems))
    return [stats, track, systems, inside and el("ul.inside", inside)]


def _system(board: Bridge, ship: ShipView, system: SystemView) -> Node:
    state = "lost" if system.lost else "halved" if system.damaged else "fired" * system.fired
    arcs = "".join(arc[0].upper() for arc in ("port", "fore", "starboard") if arc in system.arcs)
    text: Child = [system.name, arcs and el("small", arcs), state and el("small", state)]
    if not board.gm or ship.out:
        return el(f"span.system.{state}", text)
    act = partial(board.ask_system, ship, system)
    return el(f"button.system.{state}", text, on=act, type="button", title="Override")


def _group(board: Bridge, group: GroupView) -> Child:
    figures = {"craft": group.craft, "endurance": group.endurance, "course": group.course}
    remarks = [group.mode and tag(group.mode, "lit"), (tag(each, "warn") for each in group.remarks)]
    place = whereabouts(group)
    stats = _stats(board, group, figures, {"speed": round(group.rings["move"])})
    return [stats, el(".tags", remarks, place and tag(place))]
