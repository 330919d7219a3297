"""The scenario file that the builder's sections edit."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from tiltdodge.analysis import variants
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.scenario import MechaScenario, read_scenario
from tiltdodge.mecha.engine.specs import MechaSpec
from tiltdodge.names import fold
from tiltdodge.web.documents import SCENARIOS
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.forms import Place
from tiltdodge.web.kit.nodes import Node
from tiltdodge.web.kit.widgets import button
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.pages.builder.base import Builder


class Encounter(Builder):
    kind = SCENARIOS
    rosters = ("units",)
    first_sides = ("Defenders", "Attackers")
    pieces, period, doctrines = "units", "melee", True
    target, effort = 0.75, 30_000
    scenario: MechaScenario | None
    models: Sequence[str] = ()

    def hangar(self) -> Hangar:
        return Hangar(convert(self.draft.data.get("mecha", {}), dict[str, MechaSpec], "mecha"))

    def blank(self) -> Draft:
        return Draft(self.kind.name, "Encounter", {"rules": "frontiers"})

    def known(self, place: Place) -> list[str]:
        return list(self.models) if place[-1] == "mecha" else super().known(place)

    def usual(self, place: Place) -> object:
        """A unit with no pilot of its own has its mecha's, so an edit starts from that one."""
        match place:
            case ("units", int(at), "pilot"):
                with suppress(InputError):
                    return plain(self.hangar().mecha(self.units[at].get("mecha", ""))[1].pilot)
        return None

    def check(self) -> None:
        self.scenario = None
        self.models = self.hangar().names()
        self.scenario = read_scenario(
            self.draft.data, self.kind.folder, self.draft.name or "Untitled"
        )

    def heading(self) -> Node:
        return frame.heading(
            "Encounter",
            "Pick the rules, field the sides, and hand out the units.",
            button("New encounter", self.new, glyph="add"),
        )

    def resize(self, group: str, count: int) -> None:
        assert self.scenario is not None
        self.form.put(("units",), resized(self.units, self.scenario, group, count))


def resized(
    rows: list[dict[str, Any]], scenario: MechaScenario, group: str, count: int
) -> list[dict[str, Any]]:
    """The scenario's rows, with the same units in them as `variants.with_count` would field."""
    copies = variants.copies(scenario, group, count)
    members = iter(scenario.members())
    kept: list[dict[str, Any]] = []
    sized: list[dict[str, Any]] = []
    place = None
    for row in rows:
        names = [next(members).name for _ in range(row.get("count", 1))]
        if names[0] not in copies:
            kept.append(row)
            continue
        place = len(kept) if place is None else place
        row = row | {"name": variants.group_of(names[0]), "count": sum(copies[n] for n in names)}
        if sized and sized[-1] | {"count": 0} == row | {"count": 0}:
            sized[-1]["count"] += row["count"]
        elif row["count"]:
            sized.append(row)
    kept[place:place] = sized
    return _numbered(kept, sized[0]["name"])


def _numbered(rows: list[dict[str, Any]], name: str) -> list[dict[str, Any]]:
    """A row with a count is numbered on from its namesakes, and a lone one must fit in."""
    namesakes = [row for row in rows if fold(variants.group_of(row["name"])) == fold(name)]
    last = 0
    for row in sorted(namesakes, key=lambda row: bool(row.get("hidden") or row.get("arrives"))):
        last += row.get("count", 1)
        if len(namesakes) > 1 and row.get("count", 1) == 1:
            row["name"] = f"{name} {last}"
    return rows
