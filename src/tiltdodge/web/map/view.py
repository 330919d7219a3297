"""The map, on the Leaflet inside NiceGUI. It draws a scene, and reports gestures."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from nicegui import ui
from nicegui.elements import leaflet  # noqa: F401  It puts "nicegui-leaflet" in the import map.
from nicegui.events import GenericEventArguments, Handler, UploadEventArguments

from tiltdodge.errors import InputError
from tiltdodge.render.scene import Backdrop, Frame, Point, Scene, Shape, Token
from tiltdodge.web.kit.nodes import Panel, attempt, el

_Coordinate = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Gesture(Struct):
    kind: Literal["pick", "point", "drag", "drop", "draw", "cancel"]
    """A tap on a token or on the ground; a token in hand or let go; a finished outline; Escape."""
    name: str
    """Of the token, or of the shape that was tapped."""
    points: Annotated[list[tuple[_Coordinate, _Coordinate]], Meta(min_length=1)]

    @property
    def at(self) -> Point:
        return self.points[0]


class Shot(Struct):
    """It is drawn for a moment, once."""

    id: str
    looks: str
    start: Point
    end: Point
    count: int = 1


class _Layer(ui.element, component="layer.js"):
    """An element of its own, so that moving a token does not send the terrain again."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.props["name"] = name

    def show(self, content: object) -> None:
        text = msgspec.json.encode(content).decode()
        if text != self.props.get("content") and not self.is_deleted:
            self.props["content"] = text


class MapView(ui.element, component="view.js"):
    def __init__(
        self, on: Callable[[Gesture], object] | None = None, slotted: bool = False
    ) -> None:
        """A `slotted` one shows wherever a panel draws its `slot`."""
        with ui.element().props("hidden") if slotted else nullcontext():
            super().__init__()
        self.opening: Frame | None = None
        """The part of a bounded scene to show at first."""
        self.slot = el("map-slot")
        self._on = on
        self.on("gesture", self._act)
        with self:
            names = "setting", "picture", "ground", "lines", "tokens", "plan", "shots"
            self._layers = {name: _Layer(name) for name in names}
            self.tools = Panel().classes("map-tools")
            self.prompt = Panel().classes("map-prompt")

    def show(self, scene: Scene, pointer: Literal["", "point", "draw"] = "") -> None:
        """`pointer` says what the ground is open to: a tap, or drawing an outline."""
        setting = {"frame": scene.frame, "unit": scene.unit, "bounded": scene.bounded}
        self._layers["setting"].show(setting | {"pointer": pointer, "opening": self.opening})
        self._layers["ground"].show(scene.ground)
        self._layers["lines"].show(scene.lines)
        self._layers["tokens"].show(scene.tokens)

    def show_plan(self, things: Sequence[Shape | Token]) -> None:
        """What follows the order in hand, and so changes often."""
        self._layers["plan"].show(things)

    def show_backdrop(self, backdrop: Backdrop | None) -> None:
        self._layers["picture"].show(backdrop)

    def take_files(
        self, most: int, on: Handler[UploadEventArguments], too_large: Callable[[], None]
    ) -> None:
        """One that is dropped on it, or chosen after a click on anything with `data_map_file`."""
        with self:
            upload = ui.upload(max_file_size=most, on_rejected=too_large, auto_upload=True)
        upload.on_upload(on).on_upload(upload.reset).classes("hidden")
        self.props["uploader"] = upload.id

    def show_shots(self, shots: Sequence[Shot]) -> None:
        self._layers["shots"].show(shots)

    async def _act(self, event: GenericEventArguments) -> None:
        seen, gesture = event.args
        try:
            await attempt(self._take, gesture, seen=seen)
        finally:
            if not self.is_deleted:
                self.run_method("answered")

    def _take(self, sent: object) -> object:
        try:
            gesture = msgspec.convert(sent, Gesture)
        except msgspec.ValidationError:
            raise InputError("That is no place on the map.") from None
        return self._on and self._on(gesture)
