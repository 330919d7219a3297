"""The builder's map, and where each unit starts on it."""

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
    _uses = 0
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
        scenario, sides = self.editor.scenario, side_looks(self.editor.sides)
        if scenario is None:
            return []
        fight = scenario.build(FastRoller())
        units = unit_views(fight, Sight(fight, GM))
        tokens = [scene.token(unit, sides.get(unit.side, "side0")) for unit in units]
        for token in tokens:
            token.drags = True
        return tokens

    def place(self, name: str, at: Point) -> None:
        """One that is dragged out of a group gets a row of its own, as do the others."""
        encounter, before = self.editor, self.editor.units
        if encounter.scenario is None:
            return
        members, places = iter(encounter.scenario.members()), {t.name: t.at for t in self.tokens()}
        places[name], rows = at, []
        for row in before:
            names = [next(members).name for _ in range(row.get("count", 1))]
            if name in names:
                rows += [row | {"name": n, "count": 1, "position": [*places[n]]} for n in names]
            else:
                rows.append(row)
        encounter.expanded = None
        encounter.form.put(("units",), rows)
        if fault := encounter.fault:
            encounter.form.put(("units",), before)
            raise InputError(fault)

    def replaced(self, kind: str) -> None:
        data = self.editor.draft.data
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
