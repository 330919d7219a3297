"""The GM's tools on the map of a fight: terrain and fog."""

from functools import partial

from tiltdodge.core.forms import filled
from tiltdodge.mecha.table.map_overrides import ADD_TERRAIN, REMOVE_TERRAIN, SET_TERRAIN
from tiltdodge.mecha.table.map_views import MapView, TerrainView
from tiltdodge.render.scene import Point
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import button, labelled, select, tool
from tiltdodge.web.mecha.map_maker import TERRAIN_KINDS
from tiltdodge.web.mecha.rulings import Rulings


class TerrainTools:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._set = partial(Rulings(screen).correct, SET_TERRAIN.name)
        self.drawing = False

    def buttons(self, field: MapView) -> Child:
        fog = partial(self._screen.give, "fog off" if field.fog else "fog on")
        return [
            tool("Add terrain", "add_home_work", self._toggle, aria_pressed=self.drawing),
            tool("Fog", "cloud", fog, aria_pressed=field.fog),
        ]

    def changes(self, terrain: TerrainView) -> Child:
        name = terrain.name
        remove = partial(self._screen.give, filled(REMOVE_TERRAIN.syntax, {"terrain": name}))
        return [
            button("Set M.D.C.", partial(self._set, (name,), terrain.mdc or 0), "small", "edit"),
            button(f"Remove {name}", remove, "small", "delete"),
        ]

    def ask(self, corners: list[Point]) -> None:
        self.drawing = False
        words = " to ".join(f"{x}, {y}" for x, y in corners)
        fields = [
            labelled("kind", select(TERRAIN_KINDS, "building", name="kind", autofocus=True)),
            labelled("name", el("input", name="name")),
            labelled("height (m)", el("input", name="height", inputmode="numeric")),
            labelled("M.D.C.", el("input", name="mdc", inputmode="numeric")),
        ]
        add = partial(self._add, words)
        self._screen.dialog.ask("Add terrain", "Add", add, el(".fields", fields))

    def _toggle(self) -> None:
        self.drawing = not self.drawing
        self._screen.draw()

    async def _add(self, corners: str, fields: dict[str, str]) -> None:
        await self._screen.give(filled(ADD_TERRAIN.syntax, fields | {"corners": corners}))
