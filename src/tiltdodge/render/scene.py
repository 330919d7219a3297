"""A map as things to draw, for either game. The screen and a post's picture both draw these.

x runs east and y north. `looks` are words for the styles, such as "building" or "ring side0".
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

Point = tuple[float, float]
SIDE_COLORS = 6
DOT = "0,-.3 .3,0 0,.3 -.3,0"
CRAFT = {
    "fighter": "0,-1 .2,-.2 .85,.5 .85,.7 .25,.5 0,.75 -.25,.5 -.85,.7 -.85,.5 -.2,-.2",
    "guardian": "0,-.9 .9,.15 .35,.15 .55,.9 0,.35 -.55,.9 -.35,.15 -.9,.15",
    "battloid": "0,-.95 .22,-.55 .7,-.5 .7,.2 .35,.05 .45,.9 .12,.9 0,.35 -.12,.9 -.45,.9 -.35,.05 "
    "-.7,.2 -.7,-.5 -.22,-.55",
}
"""A token's outline in each mode."""


class Shape(Struct, omit_defaults=True):
    """A polygon; with `open`, a line; with `radius`, a circle about its one point."""

    looks: str
    points: Sequence[Sequence[float]]
    open: bool = False
    radius: float = 0
    label: str = ""
    name: str = ""
    """What a tap on it reports."""
    about: str = ""
    shadow: float = 0
    """How far it falls."""


class Token(Struct, omit_defaults=True):
    """It keeps its size on the screen, whatever the zoom."""

    name: str
    at: Point
    looks: str
    outline: str
    """Corners such as "0,-1 1,1 -1,1", about a unit circle, with y down."""
    heading: float = 0
    """Degrees clockwise from north."""
    caption: str = ""
    alarm: str = ""
    health: float | None = None
    role: Literal["piece", "ghost", "spot"] = "piece"
    """A ghost cannot be picked. A spot can, but has no label."""
    drags: bool = False


class Frame(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    @classmethod
    def around(cls, points: Iterable[Point], margin: float) -> "Frame":
        xs, ys = zip(*(list(points) or [(0, 0)]), strict=True)
        return cls(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


class Backdrop(NamedTuple):
    address: str
    """A data: URL."""
    frame: Frame


class Scene(Struct):
    frame: Frame
    """What shows until the viewer pans or zooms."""
    unit: str
    """It follows a distance."""
    bounded: bool = False
    """The world ends at the frame."""
    ground: list[Shape] = []
    lines: list[Shape] = []
    tokens: list[Token] = []
    backdrop: Backdrop | None = None


def side_looks(sides: Iterable[str]) -> dict[str, str]:
    return {side: f"side{n % SIDE_COLORS}" for n, side in enumerate(dict.fromkeys(sides))}
