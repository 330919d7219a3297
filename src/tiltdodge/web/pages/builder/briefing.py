"""The card beside the builder's sections: how hard the fight is, and what to do with it."""

from functools import partial
from typing import Any

from tiltdodge.analysis import variants
from tiltdodge.analysis.balancing import balance
from tiltdodge.errors import InputError
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.names import fold
from tiltdodge.render.reports import balance_lines
from tiltdodge.web.kit.nodes import Child, el, tell
from tiltdodge.web.kit.widgets import button, card, link, note, tag
from tiltdodge.web.pages.builder.difficulty import Gauge
from tiltdodge.web.pages.builder.encounter import Encounter, scenario_of
from tiltdodge.web.pages.home import start
from tiltdodge.web.workers import Solo

UNSAVED = "unsaved/"
"""Before a draft's id, where the simulator is given a scenario's key."""


class Briefing:
    def __init__(self) -> None:
        self._gauge: Gauge | None = None
        self._worker = Solo()

    def draw(self, encounter: Encounter) -> Child:
        self._gauge = self._gauge or Gauge(encounter.draw)
        scenario, draft = encounter.scenario, encounter.draft
        if scenario is None:
            fault = note(encounter.fault, kind="bad")
            unfinished = len({unit["side"] for unit in encounter.units}) < 2
            body = note("Add units to two sides.") if unfinished else fault
            return card("Briefing", body, kind="sticky")
        key = UNSAVED + draft.id if draft.is_changed else draft.opened
        return card(
            "Briefing",
            el(".tags", tag(scenario.field.book.name), tag([len(scenario.units), " units"])),
            (note(text, kind="warn") for text in scenario.notes),
            self._gauge.draw(scenario),
            button("Start the fight", partial(_start, encounter), "primary", "play_arrow"),
            button("Save as a scenario", encounter.save, glyph="save"),
            button("Balance for a 75% chance", partial(self._balance, encounter), glyph="balance"),
            link("Simulate", f"/simulate?scenario={key}", glyph="insights"),
            kind="sticky",
        )

    async def _balance(self, encounter: Encounter) -> None:
        tell("Trying more and fewer enemies…")
        scenario, before = scenario_of(encounter.draft), encounter.draft.fingerprint
        found = await self._worker.run(partial(balance, scenario, seed=0, workers=1))
        if encounter.draft.fingerprint != before:
            raise InputError("The encounter was changed meanwhile, so balance it again.")
        encounter.expanded = None
        encounter.form.put(("units",), resized(encounter.units, scenario, found.units, found.best))
        tell(balance_lines(found)[0])


async def _start(encounter: Encounter) -> None:
    await start(scenario_of(encounter.draft))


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
