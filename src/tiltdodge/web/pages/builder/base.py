"""What the builders of both games share: a scenario file that sections edit, and its sides."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from tiltdodge.core.scenario import Scenario
from tiltdodge.files.library import load_scenario, read_any
from tiltdodge.names import find
from tiltdodge.web.documents import FLEET_BATTLES, SCENARIOS, every_scenario
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.library import drafts
from tiltdodge.web.library.drafts import Draft
from tiltdodge.web.library.editor import Editor

Row = dict[str, Any]
UNSAVED = "unsaved/"
"""Before a draft's id, where a page is given a scenario's key."""


def scenario_of(draft: Draft) -> Scenario:
    return read_any(draft.data, SCENARIOS.folder, draft.name or "Untitled")


def unsaved() -> dict[str, Draft]:
    kinds = (SCENARIOS, FLEET_BATTLES)
    return {UNSAVED + draft.id: draft for kind in kinds for draft in drafts.of_kind(kind.name)}


def scenario_named(key: str) -> Scenario:
    if draft := unsaved().get(key):
        return scenario_of(draft)
    return load_scenario(find(key, every_scenario(), "scenario").path)


class Builder(Editor):
    rosters: ClassVar[tuple[str, ...]]
    """The keys of the file that list its pieces."""
    first_sides: ClassVar[tuple[str, str]]
    pieces: ClassVar[str]
    """What they are called."""
    period: ClassVar[str]
    doctrines: ClassVar[bool]
    target: ClassVar[float]
    """The win chance that Balance aims for."""
    effort: ClassVar[int]
    """Pieces times fights for the live figure, so that it keeps up with the edits."""

    def __init__(
        self,
        sections: Sequence[Callable[[Self], Child]],
        aside: Callable[[Self], Child],
        key: str,
        draft: str,
    ) -> None:
        self._sections: Sequence[Callable[[Any], Child]] = sections
        self._aside: Callable[[Any], Child] = aside
        self.scenario: Scenario | None = None
        """As the draft stands, unless it has a `fault`."""
        self.expanded: int | None = None
        """The row whose details are shown."""
        self.added: Counter[str] = Counter()
        """By side. The field for adding to one is emptied when this rises."""
        super().__init__(key, draft)

    @property
    def units(self) -> list[Row]:
        return [row for roster in self.rosters for row in self.draft.data.get(roster, [])]

    @property
    def sides(self) -> list[str]:
        """With those that have no units yet."""
        sides: list[str] = self.draft.notes.setdefault("sides", [])
        sides += [s for s in dict.fromkeys(unit["side"] for unit in self.units) if s not in sides]
        sides += [side for side in self.first_sides if side not in sides][: max(0, 2 - len(sides))]
        return sides

    @property
    def key(self) -> str:
        """By which other pages find it as it stands."""
        return UNSAVED + self.draft.id if self.draft.is_changed else self.draft.opened

    @abstractmethod
    def heading(self) -> Node: ...

    @abstractmethod
    def resize(self, group: str, count: int) -> None:
        """Field the same pieces as `variants.with_count` would."""

    def summary(self) -> Child:
        """More for the head of the briefing."""
        return None

    def extras(self) -> Child:
        """More for its foot, when there is no fault."""
        return None

    def page(self) -> Child:
        sections = el(".stack.loose", (draw(self) for draw in self._sections))
        return [self.heading(), self.unsaved(), el(".columns", sections, self._aside(self))]
