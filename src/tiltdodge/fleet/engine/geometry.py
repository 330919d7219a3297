"""The table, in inches. Course 12 runs up the y axis, and course 3 along the x axis."""

from __future__ import annotations

import math
from typing import Final

from tiltdodge.core.game import Piece, Side

COURSES: Final = 12
FORE: Final = 1
PORT: Final = 2
STARBOARD: Final = 4
AFT: Final = 8
ALL_BUT_AFT: Final = 7
ARCS: Final = {"fore": FORE, "port": PORT, "starboard": STARBOARD}
SLACK: Final = 1e-6
"""What lies exactly on a limit is within it, whatever the rounding."""
MEASURED: Final = -1.0
"""In place of a stated range: take it from the map."""

# Written out, so that no result depends on a platform's sine.
_LONG: Final = 0.8660254037844386
_SINES: Final = [0.0, 0.5, _LONG, 1.0, _LONG, 0.5, 0.0, -0.5, -_LONG, -1.0, -_LONG, -0.5]


def turned(course: int, points: int) -> int:
    """Points to port are negative (FB-3)."""
    return (course + points - 1) % COURSES + 1


def east(course: int) -> float:
    return _SINES[course % COURSES]


def north(course: int) -> float:
    return _SINES[(course + 3) % COURSES]


def course_along(dx: float, dy: float) -> int:
    """The course nearest to a direction."""
    wide, tall = abs(dx), abs(dy)
    # The tangent of 15 degrees, which is half a point.
    half = 0.2679491924311227
    points = 0 if wide <= tall * half else 1 if wide <= tall else 2 if wide * half <= tall else 3
    if dy < 0:
        points = 6 - points
    return turned(COURSES, points if dx >= 0 else -points)


class Body(Piece):
    """A ship or a group."""

    def __init__(self, id: int, name: str, side: Side) -> None:
        super().__init__(id, name, side)
        self.open = True
        self.x = 0.0
        self.y = 0.0
        self.course = COURSES
        self.points = 0
        self.withdrew_in = 0
        """The turn in which it began to withdraw, if it has."""
        self.due = False
        """It has yet to act in this phase."""

    def distance_to(self, x: float, y: float) -> float:
        dx, dy = x - self.x, y - self.y
        return math.sqrt(dx * dx + dy * dy)

    def range_to(self, other: Body, stated: float = MEASURED) -> float:
        """Ready to compare with a limit."""
        return (stated if stated >= 0 else self.distance_to(other.x, other.y)) - SLACK

    def arcs_to(self, other: Body, stated: float = MEASURED) -> int:
        """FB-5. On a boundary both arcs count. Whoever states a range has judged the arc."""
        if stated >= 0:
            return ALL_BUT_AFT
        dx, dy = other.x - self.x, other.y - self.y
        sine, cosine = east(self.course), north(self.course)
        ahead, right = dx * sine + dy * cosine, dx * cosine - dy * sine
        arcs = FORE if ahead + SLACK >= abs(right) else 0
        if abs(right) + SLACK >= abs(ahead):
            arcs |= STARBOARD if right > 0 else PORT
        return arcs or AFT

    def face(self, x: float, y: float) -> None:
        if x != self.x or y != self.y:
            self.course = course_along(x - self.x, y - self.y)

    def copy_body(self, other: Body) -> None:
        self.x = other.x
        self.y = other.y
        self.course = other.course
        self.out = other.out
        self.hidden = other.hidden
        self.due = other.due
        self.withdrew_in = other.withdrew_in
