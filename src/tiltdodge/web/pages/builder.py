"""The encounter builder. What it edits is a scenario file."""

import copy
import itertools
import re
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from nicegui import ui

from tiltdodge.analysis.balancing import balance
from tiltdodge.errors import InputError
from tiltdodge.files.reading import load
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.mecha.content.scenario import MechaScenario, ScenarioFile
from tiltdodge.mecha.engine.specs import UnitSpec
from tiltdodge.names import find, fold
from tiltdodge.render.reports import balance_lines
from tiltdodge.web import documents
from tiltdodge.web.documents import HOUSE_RULES, SCENARIOS
from tiltdodge.web.kit import frame, vocabulary
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.forms import Form, Place
from tiltdodge.web.kit.nodes import Child, Node, Panel, el, tell
from tiltdodge.web.kit.widgets import button, card, labelled, link, note, submit, tag, tool
from tiltdodge.web.pages.difficulty import Gauge
from tiltdodge.web.pages.home import start
from tiltdodge.web.pages.simulator import DRAFT
from tiltdodge.web.site import site
from tiltdodge.web.workers import Solo

_SIDES = ("Defenders", "Attackers")


class Builder:
    def __init__(self) -> None:
        frame.menu("/build")
        self._draft = copy.deepcopy(site().draft)
        self._form = Form(self._draft.data, self.draw, self._known, vocabulary.LEADING)
        self._dialog, self._panel = Dialog(), Panel()
        self._gauge = Gauge(self._show)
        self._worker = Solo()
        self._editing: int | None = None
        self._models: list[str] = []

    @property
    def _units(self) -> list[dict[str, Any]]:
        units: list[dict[str, Any]] = self._draft.data.setdefault("units", [])
        return units

    def draw(self) -> None:
        """Each page edits a copy, and the one edited last is kept."""
        site().draft = self._draft
        self._show()

    def _show(self) -> None:
        scenario, fault = None, ""
        try:
            self._models = Hangar(self._own_mecha()).names()
            scenario = self._draft.scenario()
        except InputError as error:
            fault = str(error)
        sides = list(dict.fromkeys([*(unit["side"] for unit in self._units), *self._draft.sides]))
        spare = [side for side in _SIDES if side not in sides]
        sides += spare[: max(0, 2 - len(sides))]
        self._draft.sides = sides
        left: list[Child] = [
            self._setting(),
            (self._side(number, side) for number, side in enumerate(sides)),
            el("", button("Add a side", self._add_side, "small", "add")),
            el("datalist", (el("option", value=name) for name in self._models), id="models"),
        ]
        self._panel.show(
            el(
                ".page",
                frame.heading(
                    "Encounter",
                    "Pick the rules, field the sides, and hand out the units.",
                    button("Start over", self._clear, "quiet"),
                ),
                el(".columns", el(".stack.loose", left), self._summary(scenario, fault)),
            )
        )
        if self._editing is not None and self._dialog.is_open:
            self._edit(self._editing)

    def _own_mecha(self) -> dict[str, Any]:
        return msgspec.convert({"mecha": self._draft.data.get("mecha", {})}, ScenarioFile).mecha

    def _known(self, place: Place) -> list[str]:
        lists = {"mecha": self._models, "side": self._draft.sides}
        return lists.get(str(place[-1])) or vocabulary.known_words(place)

    def _setting(self) -> Node:
        own = {f"../{HOUSE_RULES}/{p.name}": name for name, p in documents.own(HOUSE_RULES).items()}
        rules = vocabulary.listed(self._draft.data.get("rules", "classic"))
        choose = partial(self._form.put, ("rules",))
        options: Child = None
        with suppress(InputError):  # The summary says what is wrong.
            book = load_rulebook(rules, {}, documents.folder(SCENARIOS))
            options = el("details", el("summary", "Options"), vocabulary.options(self._form, book))
        return card(
            "Setting",
            self._form.fields(ScenarioFile, (), ("title", "environment", "distance", "about")),
            vocabulary.rule_sets(vocabulary.built_in() | own, rules, choose),
            options,
        )

    def _side(self, number: int, side: str) -> Node:
        members = [at for at, unit in enumerate(self._units) if unit["side"] == side]
        wanted = el(
            "input",
            name="units",
            list="models",
            placeholder="3 Battle Pods" if number else "VF-1A",
            required=True,
            autocomplete="off",
            key=len(members),
        )
        add = [labelled(f"Add to {side}", wanted), submit("Add", "add")]
        name = el("input", value=side, on=partial(self._rename, side), aria_label="Side's name")
        return card(
            side,
            el("ul.rows.unit-rows", map(self._row, members)),
            el("form.inline-form", add, on=partial(self._add, side)),
            tools=name,
            kind=f"force.side{number % 6}",
        )

    def _row(self, at: int) -> Node:
        unit, place = self._units[at], ("units", at)
        name = unit.get("name", "")
        return el(
            "li",
            self._form.fields(
                UnitSpec, place, ("name", "count", "mecha", "player", "bot", "hidden")
            ),
            tool(f"Pilot and details of {name}", "badge", partial(self._edit, at)),
            tool(f"Remove {name}", "close", partial(self._form.put, place, None)),
        )

    def _summary(self, scenario: MechaScenario | None, fault: str) -> Node:
        body: Child = note(fault, kind="bad") if self._units else note("Add units to two sides.")
        if scenario is not None:
            body = [
                el(".tags", tag(scenario.field.book.name), tag([len(scenario.units), " units"])),
                (note(text, kind="warn") for text in scenario.notes),
                self._gauge.draw(scenario),
                button("Start the fight", self._start, "primary", "play_arrow"),
                button("Save as a scenario", self._save, glyph="save"),
                button("Balance for a 75% chance", self._balance, glyph="balance"),
                link("Simulate", f"/simulate?scenario={DRAFT}", glyph="insights"),
            ]
        return card("Briefing", body, kind="sticky")

    def _edit(self, at: int) -> None:
        self._editing, place = at, ("units", at)
        self._dialog.show(
            self._units[at].get("name") or "Unit",
            note("With nothing filled in, the pilot is the mecha's usual one."),
            vocabulary.pilot(self._form, (*place, "pilot")),
            el("h3", "The unit"),
            self._form.fields(
                UnitSpec, place, ("tactics", "mode", "position", "age", "defense", "traits")
            ),
            el(".buttons.ends", button("Done", self._dialog.close, "primary")),
            wide=True,
        )

    def _add(self, side: str, fields: dict[str, str]) -> None:
        found = re.fullmatch(r"(?:([0-9]{1,6})\s*[x\u00d7]?\s+)?(.*)", fields["units"].strip())
        assert found is not None
        hangar, model = Hangar(self._own_mecha()), found[2]
        if not hangar.has(model) and hangar.has(model[:-1]):
            model = model[:-1]
        proper, count = hangar.mecha(model)[0], int(found[1] or 1)
        name = model if fold(model) != fold(proper) else proper
        taken = {fold(unit.get("name", "")) for unit in self._units}
        names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
        name = name if count > 1 else next(each for each in names if fold(each) not in taken)
        self._units.append({"name": name, "side": side, "mecha": proper, "count": count})
        self.draw()

    def _add_side(self) -> None:
        self._draft.sides.append(f"Side {len(self._draft.sides) + 1}")
        self.draw()

    def _rename(self, side: str, name: str) -> None:
        name = name.strip() or side
        for unit in self._units:
            unit["side"] = name if unit["side"] == side else unit["side"]
        self._draft.sides = [name if each == side else each for each in self._draft.sides]
        self.draw()

    async def _balance(self) -> None:
        tell("Trying more and fewer enemies…")
        found = await self._worker.run(partial(balance, self._draft.scenario(), seed=0, workers=1))
        rows = [unit for unit in self._units if fold(unit.get("name", "")) == fold(found.units)]
        tell(balance_lines(found)[0])
        if len(rows) == 1:
            rows[0]["count"] = found.best
            self.draw()

    def _clear(self) -> None:
        self._draft.reset({})
        self.draw()

    async def _start(self) -> None:
        await start(self._draft.scenario())

    def _save(self) -> None:
        title = self._draft.scenario().title
        self._draft.opened = documents.save(
            SCENARIOS, title, self._draft.file(), self._draft.opened
        )
        tell(f"Saved as {self._draft.opened}")


@frame.page("/build", "Encounter")
async def build(scenario: str = "") -> None:
    if scenario:
        path = find(scenario, documents.scenarios(), "scenario")
        site().draft = documents.Draft()
        site().draft.reset(
            {"title": path.stem} | msgspec.to_builtins(load(path, ScenarioFile)), path
        )
        # So that a reload keeps the edits.
        ui.navigate.history.replace("/build")
    Builder().draw()
