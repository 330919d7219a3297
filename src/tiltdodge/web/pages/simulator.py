"""The simulator's page: fight a scenario many times, and chart what happens."""

import asyncio
from functools import partial
from statistics import fmean
from typing import ClassVar
from urllib.parse import quote

from nicegui import ui

from tiltdodge.analysis.report import Simulation
from tiltdodge.analysis.simulation import simulate
from tiltdodge.analysis.usage import Use
from tiltdodge.build import SLOW_BUILD
from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import InputError
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.mecha.table.scene import empty_scene
from tiltdodge.render.reports import USE_HEADINGS, grouped, use_cells, weapon_figures
from tiltdodge.render.scene import Shape, side_looks
from tiltdodge.render.spreadsheets import simulation_csv
from tiltdodge.table.replay import replay
from tiltdodge.web import documents
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Child, Node, Panel, el, leave_for
from tiltdodge.web.kit.numbers import number_or_text
from tiltdodge.web.kit.widgets import (
    button,
    card,
    estimate,
    grid,
    labelled,
    meter,
    note,
    percent,
    select,
    submit,
)
from tiltdodge.web.map.view import MapView
from tiltdodge.web.pages.builder.base import scenario_named, unsaved
from tiltdodge.web.saves import slug
from tiltdodge.web.site import site
from tiltdodge.web.workers import Solo

_SIZES = {str(size): f"{size:,}" for size in (100, 1_000, 10_000, 100_000)}
_REPORTS = {"results": "Results", "usage": "Moves and rules too (slower)"}


class Simulator:
    _last: ClassVar[tuple[dict[str, str], tuple[Scenario, Simulation]] | None] = None
    """The latest run and what was asked for it, to come back to after reading one of its fights."""

    def __init__(self, scenario: str) -> None:
        frame.menu("/simulate")
        self._panel, self._map = Panel(), MapView(slotted=True)
        self._asked = {"scenario": scenario, "fights": "10000", "seed": "", "report": "results"}
        self._done: tuple[Scenario, Simulation] | None = None
        if self._last and scenario in ("", self._last[0]["scenario"]):
            self._asked, self._done = self._last
        self._running = False
        self._worker = Solo()
        self.draw()

    def draw(self) -> None:
        names = {name: each.name for name, each in documents.every_scenario().items()}
        names |= {key: f"{draft.name} (not saved)" for key, draft in unsaved().items()}
        asked = self._asked
        # One that has since been deleted, or saved under a name, leaves the list blank.
        chosen = asked["scenario"] or next(iter(names))
        controls = [
            labelled("Scenario", select(names, chosen, name="scenario", required=True)),
            labelled("Fights", select(_SIZES, asked["fights"], name="fights")),
            labelled("Seed", el("input", name="seed", placeholder="any", value=asked["seed"])),
            labelled("Report", select(_REPORTS, asked["report"], name="report")),
            submit("Simulate", "play_arrow", disabled=self._running),
        ]
        results: Child = self._done and not self._running and self._report(self._done[1])
        self._panel.show(
            el(
                ".page",
                frame.heading("Simulator", "Bots fight it out, under the same rules as the table."),
                card("Run", el("form.fields.run", controls, on=self._run)),
                self._running
                and el(
                    ".banner.working", "Fighting…", button("Stop", self._worker.stop), role="status"
                ),
                results,
            )
        )

    def _report(self, result: Simulation) -> Child:
        sides = {side: f"side{number % 6}" for number, side in enumerate(result.wins)}
        outcomes = [(s, rate, result.first_wins.get(s)) for s, rate in result.win_rates.items()]
        rows = [
            el(
                f"li.{sides.get(side, 'draws')}",
                el("h3", side),
                estimate(rate),
                first and button(f"Read fight {first:,}", partial(self._read, first), "small"),
            )
            for side, rate, first in [*outcomes, ("Draws", result.draw_rate, result.first_draw)]
        ]
        tactics = "; ".join(dict.fromkeys(unit.tactics for unit in result.units)) or "regular bot"
        about = f"{result.fights:,} fights in {result.seconds:.1f} s, seed {result.seed}. "
        number = el("input", name="number", type="number", min=1, max=result.fights, required=True)
        wins = card(
            result.title,
            el("ul.outcomes", rows),
            note(about, f"The marks show 95% intervals. Tactics assumed: {tactics}."),
            not result.compiled and note(SLOW_BUILD, kind="warn"),
            el(
                "form.inline-form",
                labelled("Any fight, by number", number),
                submit("Read"),
                on=self._read_typed,
            ),
            tools=button("CSV", self._download, "small", "download"),
        )
        charts = [wins, _mission(result), _length(result), _losses(result, sides), _weapons(result)]
        charts.append(self._wrecks(result))
        if result.usage is not None:
            charts += [_uses("Move", result.usage.moves), _uses("Rule", result.usage.rules)]
        return el(".columns.even", charts)

    def _wrecks(self, result: Simulation) -> Child:
        scenario = self._done and self._done[0]
        if not (isinstance(scenario, MechaScenario) and scenario.field.map and result.wrecks):
            return None
        scene, sides = empty_scene(scenario.field.map), side_looks(result.wins)
        most, widest = max(each.mean for each in result.wrecks), max(scene.frame) / 50
        scene.lines = [
            Shape(f"losses {sides[w.side]}", [w.position], radius=widest * (w.mean / most) ** 0.5)
            for w in result.wrecks
        ]
        self._map.show(scene)
        self._map.show_backdrop(scene.backdrop)
        about = f"In each side's color, by area. The largest mark is {most:.2g} units a fight."
        return card("Where units were destroyed", self._map.slot, note(about))

    async def _run(self, fields: dict[str, str]) -> None:
        seed = number_or_text(fields["seed"].strip()) if fields["seed"].strip() else None
        if not isinstance(seed, int | None):
            raise InputError("The seed must be a whole number.")
        scenario = scenario_named(fields["scenario"])
        self._asked, self._running = fields, True
        self.draw()
        try:
            usage = fields["report"] == "usage"
            job = partial(simulate, scenario, int(fields["fights"]), seed, 1, usage=usage)
            self._done = scenario, await self._worker.run(job)
            Simulator._last = fields, self._done
            ui.navigate.history.replace(f"/simulate?scenario={quote(fields['scenario'])}")
        finally:
            self._running = False
            self.draw()

    async def _read_typed(self, fields: dict[str, str]) -> None:
        await self._read(int(float(fields["number"])))

    async def _read(self, number: int) -> None:
        assert self._done is not None
        scenario, result = self._done
        path = site().fights.new_path(f"simulated {number} {scenario.title}")
        await asyncio.to_thread(lambda: replay(scenario, result.seed, number, path).close())
        await leave_for(f"/fight/{quote(path.stem)}")

    def _download(self) -> None:
        assert self._done is not None
        result = self._done[1]
        ui.download.content(simulation_csv(result), f"{slug(result.title)}.csv", "text/csv")


def _mission(result: Simulation) -> Child:
    objectives: list[list[Child]] = [
        [each.side, each.title + " (optional)" * each.optional, estimate(each.met)]
        for each in result.objectives
    ]
    characters: list[list[Child]] = [
        [each.name, estimate(each.shot_down), estimate(each.dies)] for each in result.characters
    ]
    return [
        objectives and card("Objectives", grid(["Side", "Objective", "Met"], objectives, "Met")),
        characters
        and card("Characters", grid(["Character", "Shot down", "Dies"], characters, "Risks")),
    ]


def _length(result: Simulation) -> Child:
    length = result.length
    if length is None:
        return None
    most = max(length.fights.values())
    span = range(min(length.fights), max(length.fights) + 1)
    bars = [
        el(
            "li",
            el("span", percent(count / result.fights)),
            el("i", style=f"height:{count / most:.1%}"),
            el("b", ended),
        )
        for ended, count in (dict.fromkeys(span, 0) | length.fights).items()
    ]
    chart = el("ol.histogram", bars, tabindex=0, aria_label=f"The {length.period} in which it ends")
    return card(
        "Length", chart, note(f"A fight lasts {length.mean.value:.1f} {length.period}s on average.")
    )


def _losses(result: Simulation, sides: dict[str, str]) -> Child:
    rows: list[list[Child]] = []
    for name, group in grouped(result.units):
        lost = fmean(unit.destroyed.value for unit in group)
        deaths = [unit.pilot_killed.value for unit in group if unit.pilot_killed]
        unsaid = any(unit.pilot_unknown for unit in group)
        killed = "\u2013" if not deaths or (unsaid and not any(deaths)) else percent(fmean(deaths))
        rows.append([name, _bar(lost, percent(lost), sides[group[0].side]), killed])
    remark = any(unit.pilot_unknown for unit in result.units) and note(
        "Only certain deaths count: the rules do not always say what becomes of a pilot."
    )
    return rows and card(
        "Losses", grid(["Unit", "Destroyed", "Pilot killed"], rows, "Losses"), remark
    )


def _weapons(result: Simulation) -> Child:
    figures = weapon_figures(result.units)
    most = max((damage for _, damage, _ in figures), default=0) or 1
    rows: list[list[Child]] = [
        [*names, _bar(damage / most, f"{damage:,.0f}"), ammo is not None and f"{ammo:,.1f}"]
        for names, damage, ammo in figures
    ]
    table = grid(["Unit", "Weapon", "Damage", "Ammo used"], rows, "Weapons")
    return rows and card("Weapons", table, note("For each unit, in one fight."))


def _uses(kind: str, uses: list[Use]) -> Child:
    rows: list[list[Child]] = [[*use_cells(use)] for use in uses]
    return card(f"{kind}s in play", grid([kind, *USE_HEADINGS], rows, f"{kind}s in play"))


def _bar(share: float, text: str, kind: str = "") -> Node:
    return el(f".estimate.{kind}", el("b", text), meter(share))


@frame.page("/simulate", "Simulator")
async def simulator(scenario: str = "") -> None:
    Simulator(scenario)
