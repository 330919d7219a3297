"""A fleet action as things to draw, in inches."""

from collections.abc import Sequence

from tiltdodge.core.game import WITHDRAWN
from tiltdodge.fleet.engine.geometry import east, north
from tiltdodge.fleet.engine.helm import Track
from tiltdodge.fleet.table.summary import strength
from tiltdodge.fleet.table.views import BodyView, GroupView, ShipView
from tiltdodge.render.scene import CRAFT, Frame, Point, Scene, Shape, Token, side_looks
from tiltdodge.table.referee import PieceView

_SHIP = "0,-1.7 .62,-.35 .62,.8 .96,1.35 0,1 -.96,1.35 -.62,.8 -.62,-.35"
_MARGIN = 10


def scene(units: Sequence[PieceView]) -> Scene | None:
    """Ships afloat, hulks among them, and groups in space. None in a battle without a map."""
    pieces = [piece for piece in units if isinstance(piece, BodyView) and piece.position]
    if not pieces:
        return None
    looks, places = side_looks(unit.side for unit in units), {p.name: at(p) for p in pieces}
    tokens: list[Token] = []
    lines: list[Shape] = []
    for piece in pieces:
        side, (x, y) = looks[piece.side], at(piece)
        if isinstance(piece, ShipView) and piece.hull > 0 and piece.out != WITHDRAWN:
            tokens.append(_token(piece, side, strength(piece), pieces))
            speed, course = piece.velocity, piece.course
            ahead = x + speed * east(course), y + speed * north(course)
            lines.append(Shape(f"course-line {side}", [(x, y), ahead], open=True))
            if piece.track:
                route, end = track(piece, piece.track, f"written {side}")
                lines.append(route)
                tokens.append(end)
        elif isinstance(piece, GroupView) and piece.station == "space":
            tokens.append(_token(piece, side, f"\u00d7{piece.craft}", pieces))
            if piece.quarry in places:
                lines.append(Shape(f"run {side}", [(x, y), places[piece.quarry]], open=True))
    frame = Frame.around((token.at for token in tokens if token.role == "piece"), _MARGIN)
    return Scene(frame, '"', lines=lines, tokens=tokens)


def at(piece: BodyView) -> Point:
    return piece.position or (0.0, 0.0)


def degrees(course: int) -> int:
    return course % 12 * 30


def ghost(piece: BodyView, where: Point, course: int, looks: str) -> Token:
    return Token("", where, looks, _outline(piece), degrees(course), role="ghost")


def track(ship: BodyView, way: Track, looks: str) -> tuple[Shape, Token]:
    points = [at(ship), (way.mid_x, way.mid_y), (way.x, way.y)]
    end = ghost(ship, points[-1], way.course, looks)
    return Shape(f"route {looks}", points, open=True), end


def _outline(piece: BodyView) -> str:
    return CRAFT.get(piece.mode or "", CRAFT["fighter"]) if isinstance(piece, GroupView) else _SHIP


def _token(piece: BodyView, side: str, caption: str, pieces: list[BodyView]) -> Token:
    boarders = sum(
        group.craft
        for group in pieces
        if isinstance(group, GroupView) and (group.host, group.station) == (piece.name, "aboard")
    )
    looks = side + " hulk" * bool(piece.out) + " due" * (piece.due and piece.yours)
    looks += " unseen" * piece.hidden
    alarm = f"{boarders} aboard" if boarders else ""
    heading = degrees(piece.course)
    return Token(piece.name, at(piece), looks, _outline(piece), heading, caption, alarm)
