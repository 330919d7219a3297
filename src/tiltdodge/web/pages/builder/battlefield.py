"""The builder's map, and where each unit starts on it."""

from copy import deepcopy

from msgspec.structs import replace

from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.mecha.table import scene
from tiltdodge.mecha.table.views import unit_views
from tiltdodge.render.scene import Point, Token, side_looks
from tiltdodge.table.sight import GM, Sight
from tiltdodge.web.documents import MAPS, SHELVES
from tiltdodge.web.kit.nodes import Child, tell
from tiltdodge.web.kit.widgets import button, card, note, select
from tiltdodge.web.mecha.map_maker import MapMaker
from tiltdodge.web.pages.builder.encounter import Encounter

_APART = 600
"""The meters between the sides on a new map, unless a distance was stated."""


class Battlefield(MapMaker):
    editor: Encounter

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[list[Token]] = []
        """The units of each row, as of the last time that the encounter had no fault."""
        self._uses = 0
        """Each sets the list of saved maps back to its prompt."""

    def section(self, encounter: Encounter) -> Child:
        body = self.draw(encounter)
        saved = {each.key: each.name for each in SHELVES.every(MAPS) if not each.unreadable}
        choices = {"": "Use a saved map"} | saved
        tools: Child = [
            saved and select(choices, "", on=self._use, aria_label="Saved map", key=self._uses),
            self.data is not None
            and [
                button("Keep in the library", self._keep, "small.quiet", "inventory_2"),
                button("No map", self._drop, "small.quiet", "close"),
            ],
        ]
        about = (
            "Drag the units to where they start."
            if self.data
            else "With none, units stand on a line."
        )
        return card("Map", body, note(about), tools=tools, kind="battlefield")

    def tokens(self) -> list[Token]:
        """They stay while there is a fault, so that one can be dragged out of a new building."""
        encounter, scenario = self.editor, self.editor.scenario
        if scenario is not None:
            fight, sides = scenario.build(FastRoller()), side_looks(encounter.sides)
            placed = {
                unit.name: replace(scene.token(unit, sides.get(unit.side, "side0")), drags=True)
                for unit in unit_views(fight, Sight(fight, GM))
            }
            members = iter(scenario.members())
            names = [
                [next(members).name for _ in range(r.get("count", 1))] for r in encounter.units
            ]
            self._rows = [[placed[name] for name in row if name in placed] for row in names]
        elif len(self._rows) != len(encounter.units):
            self._rows = []
        return [token for row in self._rows for token in row]

    def place(self, name: str, at: Point) -> None:
        """One that is dragged out of a group gets a row of its own, as do the others."""
        encounter, before, sound = self.editor, self.editor.units, not self.editor.fault
        for number, tokens in enumerate(self._rows):
            if name in (token.name for token in tokens):
                moved = [replace(t, at=at) if t.name == name else t for t in tokens]
                row = before[number] | {"count": 1}
                rows = [
                    deepcopy(row) | {"name": token.name, "position": [*token.at]} for token in moved
                ]
                self._rows[number : number + 1] = [[token] for token in moved]
                encounter.expanded = None
                encounter.form.put(("units",), [*before[:number], *rows, *before[number + 1 :]])
                break
        if sound and (fault := encounter.fault):
            encounter.form.put(("units",), before)
            raise InputError(fault)

    def replaced(self, kind: str) -> None:
        data, self._rows = self.editor.draft.data, []
        for unit in self.editor.units:
            unit.pop("position", None)
            unit.pop("altitude", None)
        if kind:
            data.setdefault("distance", _APART)
            data["environment"] = "space" if kind == "asteroid field" else "atmosphere"

    def rescaled(self, factor: float) -> None:
        for unit in self.editor.units:
            if isinstance(unit.get("position"), list):
                unit["position"] = [round(float(figure) * factor) for figure in unit["position"]]
        self.editor.changed()

    def _use(self, key: str) -> None:
        self._uses += 1
        if key:
            self.replace(MAPS.normal(SHELVES.at(MAPS, key).data)["map"])

    def _drop(self) -> None:
        self.replace(None)

    def _keep(self) -> None:
        kept = SHELVES.create(MAPS, self.editor.draft.name, {"map": self.data})
        self.editor.draw()
        tell(f'The library has this map as "{kept.name}".')
