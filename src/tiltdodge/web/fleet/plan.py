"""What the order in hand adds to the map: arcs, range rings, and where it would lead."""

import math
from collections.abc import Iterator, Mapping

from tiltdodge.fleet.table.scene import at, degrees, ghost, track
from tiltdodge.fleet.table.views import BodyView, GroupView, ShipView
from tiltdodge.render.scene import DOT, Point, Shape, Token
from tiltdodge.web.fleet.unsent_order import UnsentOrder

_ARCS = {"fore": 0, "starboard": 90, "port": 270}


def marked(token: Token, picked: BodyView, unsent: UnsentOrder | None) -> str:
    """The looks of a token, with its part in the order."""
    marks = {
        "picked": token.name == picked.name,
        "target": unsent is not None and token.name in unsent.targets(),
        "aimed": unsent is not None and token.name == unsent.target,
    }
    return " ".join([token.looks, *(mark for mark, holds in marks.items() if holds)])


def reach(piece: BodyView, unsent: UnsentOrder | None, side: str) -> Iterator[Shape]:
    """From where the piece is, or where the order in hand would put it."""
    here, course = at(piece), piece.course
    if unsent is not None and unsent.plots:
        end = unsent.plots[unsent.helm].track
        here, course = (end.x, end.y), end.course
    if isinstance(piece, ShipView):
        arcs = {arc for system in piece.systems if not system.lost for arc in system.arcs}
        radius = max(piece.rings.values(), default=6)
        for arc, off in _ARCS.items():
            if arc in arcs:
                yield _wedge(here, radius, degrees(course) + off, side)
        yield from (_ring(here, inches, "", side) for inches in piece.rings.values())
    elif unsent is not None and unsent.flies():
        yield _ring(here, unsent.reach(), "move", f"move {side}")
        if unsent.point:
            yield _ring(unsent.point, piece.rings["attack"], "attack", side)
    elif not (isinstance(piece, GroupView) and piece.host):
        yield _wedge(here, piece.rings["attack"], degrees(course), side)
        named = (name for name in ("attack", "board") if name in piece.rings)
        yield from (_ring(here, piece.rings[name], name, side) for name in named)


def course_of(
    unsent: UnsentOrder, pieces: Mapping[str, BodyView], side: str
) -> Iterator[Shape | Token]:
    piece = unsent.piece
    if unsent.plots:
        for each in unsent.plots.values():
            yield Token(each.plot, (each.track.x, each.track.y), side, DOT, role="spot")
        yield from track(piece, unsent.plots[unsent.helm].track, f"preview {side}")
    elif unsent.point is not None:
        yield Shape(f"route preview {side}", [at(piece), unsent.point], open=True)
        yield ghost(piece, unsent.point, int(unsent.facing or piece.course), f"preview {side}")
    elif unsent.target in pieces:
        yield Shape("line-of-fire", [at(piece), at(pieces[unsent.target])], open=True)


def _wedge(tip: Point, radius: float, middle: int, side: str) -> Shape:
    angles = (math.radians(middle + off) for off in range(-45, 46, 3))
    rim = [(tip[0] + radius * math.sin(a), tip[1] + radius * math.cos(a)) for a in angles]
    return Shape(f"arc {side}", [tip, *((round(x, 2), round(y, 2)) for x, y in rim)])


def _ring(center: Point, radius: float, name: str, looks: str) -> Shape:
    return Shape(f"ring {looks}", [center], radius=radius, label=f'{name} {radius:g}"'.strip())
