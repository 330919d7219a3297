"""A scene as a PNG, to go with a post. It shows nothing that the scene does not hold."""

import io
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont

from tiltdodge.files import pictures
from tiltdodge.render.scene import Point, Scene, Shape, Token

Box = tuple[float, float, float, float]

_LONGEST = 1200
_FINE = 2
"""It is drawn this much larger and then shrunk, since Pillow draws jagged edges."""
_MARGIN, _TOKEN, _LETTERS = 36 * _FINE, 11 * _FINE, 14 * _FINE
_RING = _TOKEN + 4 * _FINE
_PAPER, _FLOOR, _INK, _MUTED, _RULE = "#ffffff", "#f4f5f1", "#151a24", "#4d586c", "#4d586c22"
_COLORS = {
    "side0": "#00699b",
    "side1": "#b3283c",
    "side2": "#805a00",
    "side3": "#6d3fc0",
    "side4": "#0d6b41",
    "side5": "#a3430a",
    "building": "#aab2c2",
    "rock": "#b9a892",
    "woods": "#a9cf9c",
    "rough": "#ddd0b0",
    "water": "#a5cfec",
    "smoke": "#cfcfd4",
    "zone": "#855000",
}
_FONTS = ("arial.ttf", "Arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf")
_STATES = {"sound": "#1a9c5f", "hurt": "#c98200", "failing": "#d0203a"}


def png(scene: Scene) -> bytes:
    canvas = _Canvas(scene)
    canvas.floor()
    for shape in [*scene.ground, *scene.lines]:
        canvas.shape(shape)
    placed = list(zip(scene.tokens, canvas.spread(scene.tokens), strict=True))
    for token, at in placed:
        canvas.token(token, at)
    for token, at in placed:
        canvas.label(token, at)
    for shape in reversed(scene.ground):
        canvas.name(shape)
    canvas.image.reduce(_FINE).save(saved := io.BytesIO(), "PNG", compress_level=3)
    return saved.getvalue()


def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """One of the system's, since Pillow's own has no accents."""
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def _color(looks: str) -> str:
    return next((_COLORS[word] for word in looks.split() if word in _COLORS), _MUTED)


def _square(center: Point, half: float) -> Box:
    return center[0] - half, center[1] - half, center[0] + half, center[1] + half


class _Canvas:
    def __init__(self, scene: Scene) -> None:
        west, south, east, north = scene.frame
        self._scene = scene
        self._scale = _LONGEST * _FINE / max(east - west, north - south)
        size = [round(span * self._scale) + 2 * _MARGIN for span in (east - west, north - south)]
        self.image = Image.new("RGB", (size[0], size[1]), _PAPER)
        self._pen = ImageDraw.Draw(self.image, "RGBA")
        self._font, self._small = map(_font, (_LETTERS, _LETTERS * 0.8))
        self._taken: list[Box] = []

    def floor(self) -> None:
        """With figures along two edges, from which to read a place for an order."""
        scene, pen = self._scene, self._pen
        west, south, east, north = scene.frame
        (left, top), (right, bottom) = self._at((west, north)), self._at((east, south))
        pen.rectangle((left, top, right, bottom), _FLOOR, _MUTED)
        if scene.backdrop is not None:
            self._paper(scene.backdrop.address, scene.backdrop.frame)
        least = max(east - west, north - south) / 12
        decade = 10 ** math.floor(math.log10(least))
        step = next(n * decade for n in (1, 2, 5, 10) if n * decade >= least)
        for n in range(math.ceil(west / step), math.floor(east / step) + 1):
            x, _ = self._at((n * step, 0))
            pen.line((x, top, x, bottom), _RULE, _FINE)
            pen.text((x, bottom + 8), f"{n * step:g}{scene.unit}", _MUTED, self._small, "mt")
        for n in range(math.ceil(south / step), math.floor(north / step) + 1):
            _, y = self._at((0, n * step))
            pen.line((left, y, right, y), _RULE, _FINE)
            pen.text((left - 8, y), f"{n * step:g}", _MUTED, self._small, "rm")

    def shape(self, shape: Shape) -> None:
        points, color = [self._at(point) for point in shape.points], _color(shape.looks)
        if shape.open:
            self._pen.line(points, color, _FINE)
            return
        zone = "zone" in shape.looks
        self._pen.polygon(points, color + ("14" if zone else "70" if self._scene.backdrop else ""))
        self._pen.line([*points, points[0]], color if zone else _MUTED, _FINE)

    def spread(self, tokens: Sequence[Token]) -> list[Point]:
        """A piece that would cover another finds room as a label does, and is tied to its place."""
        places, covered = [self._at(token.at) for token in tokens], []
        for n, token in enumerate(tokens):
            # A ship's arcs are read from its very place, so it gives way only when all but hidden.
            half = _TOKEN if "based" in token.looks else _TOKEN / 2
            if token.role == "piece" and not self._claim(_square(places[n], half)):
                covered.append(n)
        for n in covered:
            if box := next(filter(self._claim, _around(places[n], 2 * _RING, 2 * _RING)), None):
                aside = box[0] + _RING, box[1] + _RING
                self._pen.line([places[n], aside], _MUTED, _FINE)
                places[n] = aside
        return places

    def token(self, token: Token, at: Point) -> None:
        (x, y), color, looks = at, _color(token.looks), token.looks.split()
        hollow, based = token.role == "ghost" or "hulk" in looks, "based" in looks
        if based:
            self._pen.ellipse(_square((x, y), _TOKEN), _PAPER if hollow else color, color, _FINE)
        if token.health is not None:
            state = next((_STATES[word] for word in looks if word in _STATES), _MUTED)
            self._pen.arc(_square(at, _RING), -90, 360 * token.health - 90, state, 3 * _FINE)
        turn = complex(math.cos(angle := math.radians(token.heading)), math.sin(angle))
        corners = (complex(*map(float, pair.split(","))) for pair in token.outline.split())
        turned = [corner * turn * _TOKEN * 0.78 for corner in corners]
        fill = None if hollow else _PAPER if based else color
        self._pen.polygon([(x + c.real, y + c.imag) for c in turned], fill, color, hollow * _FINE)
        self._taken.append(_square(at, _RING))

    def label(self, token: Token, at: Point) -> None:
        if not token.name:
            return
        text = " ".join(filter(None, [token.name, token.caption, token.alarm]))
        color, width = _color(token.looks), self._font.getlength(text) + 8
        box = next(filter(self._claim, _around(at, width, _LETTERS * 1.25)), None)
        if box is not None:
            near = min(max(at[0], box[0]), box[2]), min(max(at[1], box[1]), box[3])
            share = _TOKEN / math.dist(at, near)
            rim = at[0] + (near[0] - at[0]) * share, at[1] + (near[1] - at[1]) * share
            self._pen.line([rim, near], color, _FINE)
            self._pen.rectangle(box, _PAPER + "e6")
            self._pen.text((box[0] + 4, (box[1] + box[3]) / 2), text, color, self._font, "lm")

    def name(self, shape: Shape) -> None:
        """Inside it, where there is room. An order can go by that name."""
        xs, ys = zip(*map(self._at, shape.points), strict=True)
        x, half = (min(xs) + max(xs)) / 2, _LETTERS / 2
        y = min(ys) + _LETTERS if "zone" in shape.looks else (min(ys) + max(ys)) / 2
        for text in filter(None, [shape.name, shape.label]):
            width = self._small.getlength(text)
            box = x - width / 2, y - half, x + width / 2, y + half
            if width < (max(xs) - min(xs)) * 1.3 and self._claim(box):
                self._pen.text((x, y), text, _INK, self._small, "mm")
                return

    def _paper(self, address: str, frame: Sequence[float]) -> None:
        west, south, east, north = frame
        (left, top), (right, bottom) = self._at((west, north)), self._at((east, south))
        image = pictures.pixels(address)
        across, down = image.width / (right - left), image.height / (bottom - top)
        fitted = image.transform(
            self.image.size,
            Image.Transform.AFFINE,
            (across, 0, -left * across, 0, down, -top * down),
            Image.Resampling.BILINEAR,
        )
        self.image.paste(fitted, mask=fitted)

    def _claim(self, box: Box) -> bool:
        left, top, right, bottom = box
        if min(left, top) < 0 or right > self.image.width or bottom > self.image.height:
            return False
        if any(a < right and left < c and b < bottom and top < d for a, b, c, d in self._taken):
            return False
        self._taken.append(box)
        return True

    def _at(self, point: Sequence[float]) -> Point:
        frame, scale = self._scene.frame, self._scale
        return _MARGIN + (point[0] - frame.west) * scale, _MARGIN + (frame.north - point[1]) * scale


def _around(at: Point, width: float, height: float) -> Iterator[Box]:
    """Where something could go beside a token, the nearest first."""
    for out in (2 * _TOKEN * n for n in range(1, 7)):
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)):
            left, top = (
                at[0] + x * out + (x - 1) * width / 2,
                at[1] + y * out + (y - 1) * height / 2,
            )
            yield left, top, left + width, top + height
