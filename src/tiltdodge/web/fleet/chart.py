"""The map. It is drawn in inches, with y turned over, since the table's runs up the screen."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tiltdodge.fleet.engine.geometry import east, north
from tiltdodge.fleet.engine.helm import Track
from tiltdodge.fleet.table.summary import strength
from tiltdodge.fleet.table.views import BodyView, GroupView, ShipView
from tiltdodge.web.fleet.unsent_order import Point, UnsentOrder
from tiltdodge.web.kit.nodes import Child, Node, el

_SHIP = "M0 -1.5L.55 -.3L.55 .7L.85 1.2L0 .9L-.85 1.2L-.55 .7L-.55 -.3Z"
_CRAFT = {
    "guardian": "M0 -.8L.75 .2L.35 .2L.5 .8L0 .35L-.5 .8L-.35 .2L-.75 .2Z",
    "battloid": "M0 -.85L.25 -.5L.65 -.4L.65 .2L.35 .1L.4 .8L0 .45L-.4 .8L-.35 .1L-.65 .2"
    "L-.65 -.4L-.25 -.5Z",
}
_FIGHTER = "M0 -.8L.7 .65L0 .3L-.7 .65Z"
_ARCS = {"fore": 0, "starboard": 90, "port": 270}
_MARGIN = 10
_MARKS_ACROSS = 40


class Clicks(NamedTuple):
    piece: Callable[[str], object]
    point: Callable[[float, float], object]
    helm: Callable[[tuple[int, int]], object]


class Frame(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def mark(self) -> float:
        """The inches taken by a marker, which keeps its size on the screen."""
        return max(self.width / 1.25, self.height) / _MARKS_ACROSS

    @property
    def grid(self) -> int:
        return int(6 * 2 ** max(0, math.ceil(math.log2(self.mark / 2.5))))


def on_map(pieces: list[BodyView]) -> list[BodyView]:
    """Ships afloat, hulks among them, and groups in space."""
    return [
        piece
        for piece in pieces
        if (isinstance(piece, ShipView) and piece.hull > 0)
        or (isinstance(piece, GroupView) and piece.station == "space")
    ]


def frame(pieces: list[BodyView], focus: BodyView | None, zoom: float) -> Frame:
    """Everything, with room to move; or, zoomed in, what is around `focus`."""
    points = [_at(piece) for piece in on_map(pieces)] or [(0.0, 0.0)]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    if zoom > 1 and focus is not None:
        x, y = _at(focus)
    width, height = ((max(along) - min(along) + 2 * _MARGIN) / zoom for along in (xs, ys))
    return Frame(x, y, width, height)


def draw(
    pieces: list[BodyView],
    picked: BodyView | None,
    unsent: UnsentOrder | None,
    view: Frame,
    on: Clicks,
) -> Node:
    sides = list(dict.fromkeys(piece.side for piece in pieces))
    shown, mark = on_map(pieces), view.mark
    looks = {piece.name: f"side{sides.index(piece.side) % 6}" for piece in pieces}
    places = {piece.name: _at(piece) for piece in pieces}
    targets = unsent.targets() if unsent else []
    spots = _label_spots(shown, mark)
    lines = [
        _path(f"run.{looks[group.name]}", [places[group.name], places[group.quarry]])
        for group in shown
        if isinstance(group, GroupView) and group.quarry
    ]
    written = [
        _track(ship, ship.track, mark, f"written.{looks[ship.name]}")
        for ship in shown
        if isinstance(ship, ShipView) and ship.track
    ]
    markers = [
        el(
            f"g.piece.{looks[piece.name]}"
            + ".picked" * (piece is picked)
            + ".due" * (piece.due and piece.yours)
            + ".target" * (piece.name in targets)
            + ".aimed" * (unsent is not None and piece.name == unsent.target)
            + ".hulk" * bool(piece.out),
            _marker(piece, mark, spots[piece.name], pieces),
            on=partial(on.piece, piece.name),
            role="button",
            tabindex=0,
            aria_label=f"{piece.name} on the map",
            key=piece.name,
        )
        for piece in shown
    ]
    ground = _ground(view, on.point if unsent and unsent.flies() else None)
    reach = (
        picked is not None
        and not picked.out
        and el(f"g.{looks[picked.name]}", _reach(picked, unsent, mark))
    )
    plan = unsent is not None and el(
        f"g.{looks[unsent.piece.name]}", _plan(unsent, places, mark, on)
    )
    left, top = view.x - view.width / 2, -view.y - view.height / 2
    return el(
        "svg.chart",
        [ground, reach, lines, written, plan, markers],
        viewBox=f"{left:.2f} {top:.2f} {view.width:.2f} {view.height:.2f}",
        style=f"font-size:{mark * 1.05:.3f}px",
        role="group",
        aria_label="Map",
    )


def _at(piece: BodyView) -> Point:
    return piece.position or (0.0, 0.0)


def _moved(x: float, y: float, course: int = 12, scale: float = 1) -> str:
    return f"translate({x:.2f} {-y:.2f}) rotate({course % 12 * 30}) scale({scale:.3f})"


def _path(kind: str, points: list[Point]) -> Node:
    return el(f"path.{kind}", d="M" + "L".join(f"{x:.2f} {-y:.2f}" for x, y in points))


def _ground(view: Frame, on: Callable[[float, float], object] | None) -> Child:
    """It runs well past the frame, to fill a window of any shape."""
    step, half = view.grid, 2 * max(view.width, view.height)
    across, down = (round((centre - half) / step) * step for centre in (view.x, -view.y))
    size = 2 * round(half)
    rules = (
        f"M{across + at} {down}v{size}M{across} {down + at}h{size}" for at in range(0, size, step)
    )
    box = {"x": across, "y": down, "width": size, "height": size}
    floor = el("rect.ground" + ".open" * bool(on), on=on, point=True, **box)
    return [floor, el("path.grid", d="".join(rules))]


def _wedge(radius: float, degrees: int) -> Node:
    edge = radius * math.sqrt(0.5)
    d = f"M0 0L{-edge:.2f} {-edge:.2f}A{radius} {radius} 0 0 1 {edge:.2f} {-edge:.2f}Z"
    return el("path.arc", d=d, transform=f"rotate({degrees})")


def _ring(radius: float, label: str, mark: float, kind: str = "") -> Child:
    text = el("text.measure", f'{label} {radius:g}"'.strip(), y=f"{-radius - mark * 0.3:.2f}")
    return [el(f"circle.ring.{kind}", r=radius), text]


def _reach(piece: BodyView, unsent: UnsentOrder | None, mark: float) -> Child:
    """Arcs and range rings: where the piece is, or where the order in hand would put it."""
    (x, y), course = _at(piece), piece.course
    if unsent is not None and unsent.plots:
        _, _, x, y, course = unsent.plots[unsent.helm].track
    if isinstance(piece, ShipView):
        arcs = {arc for system in piece.systems if not system.lost for arc in system.arcs}
        radius = max(piece.rings.values(), default=6)
        wedges = [_wedge(radius, degrees) for arc, degrees in _ARCS.items() if arc in arcs]
        rings = [_ring(inches, "", mark) for inches in piece.rings.values()]
        return [
            el("g", wedges, transform=_moved(x, y, course)),
            el("g", rings, transform=_moved(x, y)),
        ]
    if unsent is not None and unsent.flies():
        ring = el("g", _ring(unsent.reach(), "move", mark, "move"), transform=_moved(x, y))
        there = unsent.point and el(
            "g", _ring(piece.rings["attack"], "attack", mark), transform=_moved(*unsent.point)
        )
        return [ring, there]
    if isinstance(piece, GroupView) and piece.host:
        return None
    rings = [
        _ring(piece.rings[name], name, mark) for name in ("attack", "board") if name in piece.rings
    ]
    wedge = el("g", _wedge(piece.rings["attack"], 0), transform=_moved(x, y, course))
    return [wedge, el("g", rings, transform=_moved(x, y))]


def _track(ship: BodyView, track: Track, mark: float, kind: str) -> Node:
    path = _path("track", [_at(ship), (track.mid_x, track.mid_y), (track.x, track.y)])
    ghost = el("path.ghost", d=_SHIP, transform=_moved(track.x, track.y, track.course, mark))
    return el(f"g.{kind}", path, ghost)


def _plan(unsent: UnsentOrder, places: dict[str, Point], mark: float, on: Clicks) -> Child:
    piece = unsent.piece
    if unsent.plots:
        ends = [
            el(
                "circle.end",
                el("title", each.plot),
                cx=f"{each.track.x:.2f}",
                cy=f"{-each.track.y:.2f}",
                r=f"{min(mark * 0.3, 0.3):.2f}",
                on=partial(on.helm, helm),
                data_plot=each.plot,
            )
            for helm, each in unsent.plots.items()
        ]
        return [ends, _track(piece, unsent.plots[unsent.helm].track, mark, "preview")]
    if unsent.point is not None:
        facing = int(unsent.facing or piece.course)
        ghost = el("path.ghost", d=_outline(piece), transform=_moved(*unsent.point, facing, mark))
        return el("g.preview", _path("track", [_at(piece), unsent.point]), ghost)
    if unsent.target in places:
        return _path("line-of-fire", [_at(piece), places[unsent.target]])
    return None


def _outline(piece: BodyView) -> str:
    return _CRAFT.get(piece.mode or "", _FIGHTER) if isinstance(piece, GroupView) else _SHIP


def _caption(piece: BodyView) -> str:
    return f"\u00d7{piece.craft}" if isinstance(piece, GroupView) else strength(piece)


def _marker(piece: BodyView, mark: float, spot: Point, pieces: list[BodyView]) -> Child:
    x, y = _at(piece)
    boarders = sum(
        group.craft
        for group in pieces
        if isinstance(group, GroupView) and (group.host, group.station) == (piece.name, "aboard")
    )
    heading = None
    if isinstance(piece, ShipView):
        ahead = x + piece.velocity * east(piece.course), y + piece.velocity * north(piece.course)
        heading = _path("heading", [(x, y), ahead])
    label = el(
        "text.label",
        [el("tspan.name", piece.name), " ", el("tspan", _caption(piece))],
        boarders > 0 and el("tspan.alarm", f"{boarders} aboard", x=f"{spot[0]:.2f}", dy="1.1em"),
        x=f"{spot[0]:.2f}",
        y=f"{-spot[1]:.2f}",
    )
    halo = el("circle.halo", r=1.7 if isinstance(piece, ShipView) else 1.15)
    body = el(
        "g", halo, el("path.body", d=_outline(piece)), transform=_moved(x, y, piece.course, mark)
    )
    far = abs(spot[1] - y) > 1.5 * mark
    return [heading, far and _path("leader", [(x, y), spot]), body, label]


def _label_spots(pieces: list[BodyView], mark: float) -> dict[str, Point]:
    """Where each label starts: the nearest place that covers no marker and no other label."""
    taken = [(x - mark, x + mark, y) for x, y in map(_at, pieces)]
    spots = {}
    for piece in pieces:
        width = 0.6 * mark * (len(piece.name) + len(_caption(piece)) + 1)
        for left, y in _nearby(_at(piece), width, mark):
            if all(left + width < a or left > b or abs(y - c) > 1.25 * mark for a, b, c in taken):
                break
        taken.append((left, left + width, y))
        spots[piece.name] = (left, y)
    return spots


def _nearby(point: Point, width: float, mark: float) -> Iterator[Point]:
    x, y = point
    for row in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5):
        yield x + 1.5 * mark, y - row * 1.35 * mark
        yield x - 1.5 * mark - width, y - row * 1.35 * mark
