"""The scenario file that the builder's sections edit."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.files.writing import plain
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.scenario import MechaScenario, read_scenario
from tiltdodge.mecha.engine.specs import MechaSpec
from tiltdodge.web.documents import SCENARIOS
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.forms import Place
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import button
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor

Section = Callable[["Encounter"], Child]

_SIDES = ("Defenders", "Attackers")


def scenario_of(draft: Draft) -> MechaScenario:
    return read_scenario(draft.data, SCENARIOS.folder, draft.name or "Encounter")


class Encounter(Editor):
    kind = SCENARIOS

    def __init__(self, sections: Sequence[Section], aside: Section, key: str, draft: str) -> None:
        self._sections, self._aside = sections, aside
        self.scenario: MechaScenario | None = None
        """As the draft stands, unless it has a `fault`."""
        self.models: list[str] = []
        self.expanded: int | None = None
        """The row whose pilot and details are shown."""
        super().__init__(key, draft)

    @property
    def units(self) -> list[dict[str, Any]]:
        units: list[dict[str, Any]] = self.draft.data.get("units", [])
        return units

    @property
    def sides(self) -> list[str]:
        """With those that have no units yet."""
        sides: list[str] = self.draft.notes.setdefault("sides", [])
        sides += [s for s in dict.fromkeys(unit["side"] for unit in self.units) if s not in sides]
        sides += [side for side in _SIDES if side not in sides][: max(0, 2 - len(sides))]
        return sides

    def hangar(self) -> Hangar:
        return Hangar(convert(self.draft.data.get("mecha", {}), dict[str, MechaSpec], "mecha"))

    def blank(self) -> Draft:
        return Draft(self.kind.name, "Encounter", {"rules": "frontiers"})

    def known(self, place: Place) -> list[str]:
        return self.models if place[-1] == "mecha" else super().known(place)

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
        self.scenario = scenario_of(self.draft)

    def page(self) -> Child:
        sections = el(".stack.loose", (draw(self) for draw in self._sections))
        return [
            frame.heading(
                "Encounter",
                "Pick the rules, field the sides, and hand out the units.",
                button("New encounter", self.new, glyph="add"),
            ),
            self.unsaved(),
            el(".columns", sections, self._aside(self)),
        ]
