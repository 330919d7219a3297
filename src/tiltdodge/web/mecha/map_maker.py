"""Making a map: the `[map]` of a draft, in the map editor and in the encounter builder."""

import asyncio
import copy
from contextlib import suppress
from functools import partial
from typing import Any, get_args

from nicegui.events import UploadEventArguments

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.files import pictures
from tiltdodge.files.reading import convert
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content import generated_maps, maps
from tiltdodge.mecha.engine.specs import MapSpec, TerrainKind, TerrainSpec, ZoneSpec
from tiltdodge.mecha.table.scene import empty_scene
from tiltdodge.render.scene import DOT, Point, Token
from tiltdodge.web.kit.faults import plainly
from tiltdodge.web.kit.nodes import Child, attempt, el, tell
from tiltdodge.web.kit.numbers import METERS, number_or_text
from tiltdodge.web.kit.widgets import button, chip, labelled, note, tool
from tiltdodge.web.library.editor import Editor
from tiltdodge.web.library.kinds import Data
from tiltdodge.web.map.view import Gesture, MapView

BLANK = {"size": [2000, 1400]}
TERRAIN_KINDS = get_args(TerrainKind)
HOW_TO_DRAW = "Drag out a rectangle, or tap each corner and then the first again."
_ZONE = "zone"
_GLYPHS = {"city": "location_city", "forest": "forest", "canyon": "landscape"}
_UNDOS = 50


class MapMaker:
    editor: Editor

    def __init__(self) -> None:
        self._view = MapView(self._gesture, slotted=True)
        self._view.take_files(limits.PICTURE_UPLOAD_BYTES, self._upload, self._too_large)
        self._tool, self._seed = "", "1"
        self._picked: tuple[str, int] | None = None
        self._before: list[Data | None] = []
        self._draft = ""

    def tokens(self) -> list[Token]:
        """The units that stand on it."""
        return []

    def place(self, name: str, at: Point) -> None:
        """One of its `tokens` was dragged."""

    def replaced(self, kind: str) -> None:
        """Another map is about to take its place: a generated one, if it has a `kind`."""

    def rescaled(self, factor: float) -> None:
        """All that is on the map is about to be spread by this much."""

    @property
    def data(self) -> Data | None:
        data: Data | None = self.editor.draft.data.get("map")
        return data

    def draw(self, editor: Editor) -> Child:
        self.editor = editor
        if editor.draft.id != self._draft:
            self._draft, self._before, self._picked = editor.draft.id, [], None
        seed = el("input", value=self._seed, on=self._set_seed, inputmode="numeric")
        makers = [
            button(kind, partial(self._generate, kind), "", _GLYPHS.get(kind, "scatter_plot"))
            for kind in generated_maps.KINDS
        ]
        blank = button("Blank", partial(self.replace, BLANK), "", "crop_landscape")
        picture = button("Picture", None, "", "image", data_map_file=True)
        undo = self._before and tool("Undo on the map", "undo", self._undo)
        top = el(".buttons.makers", makers, labelled("Seed", seed, "short"), blank, picture)
        if self.data is None:
            return [top, undo]
        self._view.tools.show(undo)
        # While a field holds something unreadable, the last drawing stands.
        with suppress(InputError):
            self._show(convert(self.data, MapSpec))
        tools = [
            chip(kind or "select", partial(self._take_tool, kind), kind == self._tool)
            for kind in ("", *TERRAIN_KINDS, _ZONE)
        ]
        return [
            top,
            el(".chips", tools, role="group", aria_label="Draw"),
            self._view.slot,
            self._shape_fields(),
            self._map_fields(self.data),
            editor.form.complaint(("map",)),
        ]

    def replace(self, data: Data | None, kind: str = "") -> None:
        self._picked = None
        self.replaced(kind)
        self._change(copy.deepcopy(data))

    def _show(self, spec: MapSpec) -> None:
        spec.terrain = maps.named(spec.terrain)
        scene = empty_scene(spec)
        places = [(key, n) for key in ("zones", "terrain") for n in range(len(getattr(spec, key)))]
        scene.tokens = self.tokens()
        for shape, place in zip(scene.ground, places, strict=True):
            shape.name = f"{place[0]} {place[1]}"
            if place == self._picked:
                shape.looks += " picked"
                scene.tokens += [
                    Token(f"#{n}", (x, y), "corner", DOT, role="spot", drags=True)
                    for n, (x, y) in enumerate(shape.points)
                ]
        self._view.show(scene, "draw" if self._tool else "")
        self._view.show_backdrop(scene.backdrop)

    def _shape_fields(self) -> Child:
        if self._picked is None:
            return note(HOW_TO_DRAW if self._tool else "Tap a shape to change it, or pick a tool.")
        place, kind = ("map", *self._picked), ZoneSpec if "zones" in self._picked else TerrainSpec
        remove = button("Remove", partial(self._remove, *self._picked), "small", "delete")
        fields = self.editor.form.fields(kind, place, but=("shape",))
        fields.children.append(remove)
        fields.attributes["key"] = str(place)
        return fields

    def _map_fields(self, data: Data) -> Child:
        fields = self.editor.form.fields(MapSpec, ("map",), ("fog",))
        sizes = [
            labelled(f"{label} (m)", el("input", value=f"{meters:g}", on=partial(self._resize, n)))
            for n, (label, meters) in enumerate(zip(("width", "depth"), data["size"], strict=False))
        ]
        if "picture" in data:
            scale = el("input", value=f"{data['picture']['width']:g}", on=self._rescale)
            remove = button("Remove the picture", self._remove_picture, "small")
            sizes += [labelled("picture's width (m)", scale), remove]
        fields.children[:0] = sizes
        return fields

    def _change(self, data: Data | None) -> None:
        """What would spoil the map is refused, by name."""
        try:
            if data is not None:
                maps.checked_map(convert(data, MapSpec))
        except InputError as error:
            raise InputError(plainly(str(error))) from None
        self._before = [*self._before[-_UNDOS:], copy.deepcopy(self.data)]
        self.editor.form.put(("map",), data)

    def _edited(self) -> Data:
        return copy.deepcopy(self.data or BLANK)

    def _undo(self) -> None:
        self._picked = None
        self.editor.form.put(("map",), self._before.pop())

    def _set_seed(self, text: str) -> None:
        self._seed = text.strip()

    def _generate(self, kind: str) -> None:
        """The same kind again takes the next seed."""
        seed, now = number_or_text(self._seed or "1"), self._edited()
        if not isinstance(seed, int):
            raise InputError("The seed must be a whole number.")
        size = round(now["size"][0]), round(now["size"][1])
        made = plain(generated_maps.generate(kind, seed, size))
        if made["terrain"] == now.get("terrain"):
            made = plain(generated_maps.generate(kind, seed := seed + 1, size))
        self._seed = str(seed)
        self.replace(made | ({"fog": True} if now.get("fog") else {}), kind)

    def _take_tool(self, kind: str) -> None:
        self._tool, self._picked = kind, None
        self.editor.draw()

    def _gesture(self, gesture: Gesture) -> None:
        data, name = self._edited(), gesture.name
        width, depth = data["size"]
        points = [
            [round(min(max(x, 0), width)), round(min(max(y, 0), depth))] for x, y in gesture.points
        ]
        if gesture.kind == "draw" and self._tool:
            self._add(data, points)
        elif gesture.kind == "drop" and name.startswith("#") and self._picked:
            data[self._picked[0]][self._picked[1]]["shape"][int(name[1:])] = points[0]
            self._change(data)
        elif gesture.kind == "drop":
            self.place(name, (points[0][0], points[0][1]))
        elif gesture.kind in ("point", "cancel"):
            key, _, number = name.partition(" ")
            self._tool, self._picked = "", (key, int(number)) if name else None
            self.editor.draw()

    def _add(self, data: Data, points: list[list[int]]) -> None:
        key = "zones" if self._tool == _ZONE else "terrain"
        shapes: list[dict[str, Any]] = data.setdefault(key, [])
        taken = {shape.get("name") for shape in shapes}
        names = (f"{self._tool.title()} {n + 1}" for n in range(len(shapes) + 1))
        shape = {"name": next(name for name in names if name not in taken), "shape": points}
        shapes.append(shape if key == "zones" else shape | {"kind": self._tool})
        self._change(data)
        self._picked = key, len(shapes) - 1
        self.editor.draw()

    def _remove(self, key: str, number: int) -> None:
        data, self._picked = self._edited(), None
        del data[key][number]
        self._change(data)

    def _resize(self, way: int, text: str) -> None:
        data = self._edited()
        data["size"][way] = _meters(text)
        self._change(data)

    def _rescale(self, text: str) -> None:
        """What was traced over the picture stays on it."""
        data = self._edited()
        picture = data["picture"]
        factor = _meters(text) / picture["width"]
        shapes = [*data.get("terrain", []), *data.get("zones", [])]
        for point in [
            data["size"],
            picture.get("at", []),
            *(p for s in shapes for p in s["shape"]),
        ]:
            point[:] = [round(figure * factor, 1) for figure in point]
        picture["width"] = _meters(text)
        self._change(data)
        self.rescaled(factor)

    def _remove_picture(self) -> None:
        self._change({key: value for key, value in self._edited().items() if key != "picture"})

    async def _upload(self, event: UploadEventArguments) -> None:
        await attempt(self._take_picture, await event.file.read())

    async def _take_picture(self, content: bytes) -> None:
        """It spans the map's width. A map with nothing on it takes the picture's shape."""
        try:
            address, aspect = await asyncio.to_thread(pictures.reencode, content)
        except InputError as error:
            raise InputError(f"The picture was not taken: {error}.") from None
        await asyncio.to_thread(pictures.fit_to_serve, address)
        data = self._edited()
        width, depth = data["size"]
        least = depth if data.get("terrain") or data.get("zones") else 0
        data["size"] = [width, max(least, round(width * aspect))]
        self._change(data | {"picture": {"image": address, "width": width}})

    def _too_large(self) -> None:
        tell(f"A picture can be at most {limits.PICTURE_UPLOAD_BYTES // 10**6} MB.", refusal=True)


def _meters(text: str) -> float:
    meters = number_or_text(text.strip(), METERS)
    if isinstance(meters, str) or not meters > 0:
        raise InputError(f'"{text}" is not a length, such as 2000 or 2 km.')
    return meters
