"""Polygons, and the few things that a map asks of them. A shape includes its own edges."""

from math import sqrt
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

BERTH: Final = 1.5
"""The meters by which a route clears a wall. It must be more than rounding to a meter can take."""


def span(east: float, north: float) -> float:
    """`math.hypot`, which compiled code would have to call through Python."""
    return sqrt(east * east + north * north)


def whole(meters: float) -> i64:
    return i64(meters + 0.5) if meters >= 0.0 else -i64(0.5 - meters)


@final
class Corner:
    """A place just outside a shape's point, where a route may bend."""

    def __init__(self, x: float, y: float, ax: float, ay: float, bx: float, by: float) -> None:
        """`a` is the direction of the wall that arrives there, and `b` of the one that leaves."""
        out = BERTH / max(0.02, 1.0 + ax * bx + ay * by)
        self.x: Final[i64] = whole(x + (ay + by) * out)
        self.y: Final[i64] = whole(y - (ax + bx) * out)
        self.ax: Final = ax
        self.ay: Final = ay
        self.bx: Final = bx
        self.by: Final = by

    def skirted_from(self, x: i64, y: i64) -> bool:
        """No shortest way runs straight at a corner: it passes with both walls to one side."""
        east, north = float(self.x - x), float(self.y - y)
        a, b = self.ax * north - self.ay * east, self.bx * north - self.by * east
        return a * b <= 0.0 or min(abs(a), abs(b)) < 4.0 * BERTH


@final
class Shape:
    def __init__(self, points: list[list[float]]) -> None:
        ring = [p for at, p in enumerate(points) if p != points[at - 1]]
        turning = sum(
            [ring[at - 1][0] * p[1] - p[0] * ring[at - 1][1] for at, p in enumerate(ring)]
        )
        ring = ring if turning > 0 else ring[::-1]
        xs, ys = [float(p[0]) for p in ring], [float(p[1]) for p in ring]
        # Counterclockwise, and closed by the first point again.
        closed_xs, closed_ys = [*xs, xs[0]], [*ys, ys[0]]
        self._xs: Final = vec[float](closed_xs)
        self._ys: Final = vec[float](closed_ys)
        self.west: Final[float] = min(xs)
        self.east: Final[float] = max(xs)
        self.south: Final[float] = min(ys)
        self.north: Final[float] = max(ys)
        self.x: Final[float] = (min(xs) + max(xs)) / 2.0
        self.y: Final[float] = (min(ys) + max(ys)) / 2.0
        self.radius: Final[float] = span(max(xs) - min(xs), max(ys) - min(ys)) / 2.0
        self._is_box: Final = len(ring) == 4 and len(set(xs)) == len(set(ys)) == 2

    def covers(self, x: float, y: float) -> bool:
        if x < self.west or x > self.east or y < self.south or y > self.north:
            return False
        if self._is_box:
            return True
        xs, ys, inside = self._xs, self._ys, False
        bx, by = xs[0] - x, ys[0] - y
        for at in range(1, len(xs)):
            ax, ay, bx, by = bx, by, xs[at] - x, ys[at] - y
            turn = ax * by - ay * bx
            if turn == 0.0 and ax * bx + ay * by <= 0.0:
                return True
            if (ay > 0.0) != (by > 0.0) and (turn > 0.0) == (by > ay):
                inside = not inside
        return inside

    def is_wide_of(self, x: float, y: float, dx: float, dy: float) -> bool:
        """A quick test: whether the box around it lies all to one side of a line."""
        off = dx * (self.y - y) - dy * (self.x - x)
        return abs(off) > abs(dx) * (self.north - self.y) + abs(dy) * (self.east - self.x) + 1e-3

    def share(self, x: float, y: float, dx: float, dy: float, low: float, high: float) -> float:
        """How much of a line lies within, counting only from `low` to `high` of its length."""
        if dx == 0.0 and dy == 0.0:
            return high - low if self.covers(x, y) else 0.0
        # Each way out adds, and each way in subtracts. A line along an edge is tried on both sides.
        xs, ys, left, right = self._xs, self._ys, 0.0, 0.0
        bx, by = xs[0] - x, ys[0] - y
        b = dx * by - dy * bx
        for at in range(1, len(xs)):
            ax, ay, a = bx, by, b
            bx, by = xs[at] - x, ys[at] - y
            b = dx * by - dy * bx
            if a != b and a * b <= 0.0:
                along = (ax * by - ay * bx) / (b - a)
                along = max(low, min(high, along))
                along = -along if a > b else along
                left += along if (a > 0.0) != (b > 0.0) else 0.0
                right += along if (a < 0.0) != (b < 0.0) else 0.0
        inside = max(left, right)
        return inside if inside > 1e-9 else 0.0

    def nearest(self, x: float, y: float, outward: float) -> tuple[float, float]:
        """The nearest point of its edge, moved so many meters out from the shape."""
        xs, ys = self._xs, self._ys
        least, found = -1.0, (x, y)
        for at in range(len(xs) - 1):
            dx, dy = xs[at + 1] - xs[at], ys[at + 1] - ys[at]
            length = span(dx, dy)
            along = ((x - xs[at]) * dx + (y - ys[at]) * dy) / (length * length)
            along = max(0.0, min(1.0, along))
            px, py = xs[at] + along * dx, ys[at] + along * dy
            gap = span(px - x, py - y)
            if least < 0.0 or gap < least:
                least, found = gap, (px + outward * dy / length, py - outward * dx / length)
        return found

    def gap(self, x: float, y: float) -> float:
        if self.covers(x, y):
            return 0.0
        px, py = self.nearest(x, y, 0.0)
        return span(px - x, py - y)

    def corners(self) -> list[Corner]:
        """Those that point outward."""
        xs, ys, count = self._xs, self._ys, len(self._xs) - 1
        found: list[Corner] = []
        for at in range(count):
            before = (at + count - 1) % count
            ax, ay = xs[at] - xs[before], ys[at] - ys[before]
            bx, by = xs[at + 1] - xs[at], ys[at + 1] - ys[at]
            if ax * by - ay * bx > 0.0:
                a, b = span(ax, ay), span(bx, by)
                found.append(Corner(xs[at], ys[at], ax / a, ay / a, bx / b, by / b))
        return found
