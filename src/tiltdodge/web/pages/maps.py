"""The map editor. A saved map is copied into an encounter from the builder."""

from tiltdodge.web.documents import MAPS
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import button, card, save_bar
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor
from tiltdodge.web.mecha.map_maker import BLANK, MapMaker


class MapEditor(Editor):
    kind = MAPS

    def __init__(self, key: str, draft: str) -> None:
        self._maker = MapMaker()
        super().__init__(key, draft)

    def blank(self) -> Draft:
        return Draft(self.kind.name, "Map", {"map": {"size": [*BLANK["size"]]}})

    def page(self) -> Child:
        body = card("Map", el(".fields", self.name_field("title")), self._maker.draw(self))
        save = save_bar(self.fault, button("Save the map", self.save, "primary", "save"))
        return [
            frame.heading(
                "Maps",
                "Generate one, draw one, or trace a picture. Any encounter can then use it.",
                button("New map", self.new, glyph="add"),
            ),
            self.unsaved(),
            el(".columns.index", self.index(), el(".stack", body, save)),
        ]


@frame.page("/maps", "Maps")
async def maps(open: str = "", draft: str = "") -> None:
    MapEditor(open, draft)
