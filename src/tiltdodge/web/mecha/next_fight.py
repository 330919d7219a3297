"""Carries the survivors of a finished fight into the next."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from tiltdodge.analysis.balancing import players_side
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import InputError
from tiltdodge.files.library import load_scenario
from tiltdodge.mecha.table.survivors import carry_over
from tiltdodge.names import find
from tiltdodge.table.table import Table
from tiltdodge.web import documents
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import el
from tiltdodge.web.kit.widgets import labelled, link, note, select, submit
from tiltdodge.web.site import site

# No side can have this name, since names are trimmed.
_NEW_SIDE = " "


class Plan(NamedTuple):
    scenario: str
    side: str = ""
    join: str = ""
    repair: bool = False
    rearm: bool = False

    def carried(self, table: Table, scenarios: dict[str, Scenario]) -> Scenario:
        planned, sides = find(self.scenario, scenarios, "scenario"), filter(None, [self.side])
        join, new_side = self.join.strip(), self.join == _NEW_SIDE
        return carry_over(table, planned, sides, self.repair, self.rearm, join, new_side)


async def ask(screen: Screen, key: str = "") -> None:
    """It opens on choices that will work, for the scenario `key` or else for any."""
    scenarios = await asyncio.to_thread(readable_scenarios)
    sides = list(dict.fromkeys(unit.side for unit in screen.look.status.units))
    tried = {key: scenarios[key]} if key in scenarios else scenarios
    plan = await asyncio.to_thread(_workable, screen.seat.table_for_gm, tried, sides)
    titles = {name: scenario.title for name, scenario in scenarios.items()}
    whose = {"": "the players, or the winner"} | {side: side for side in sides}
    theirs = {member.side: member.side for member in scenarios[plan.scenario].members()}
    joins = {"": "their own side"} | theirs | {_NEW_SIDE: "no one: a new side"}
    choose = select(titles, plan.scenario, name="scenario", on=partial(ask, screen))
    fields = [
        labelled("Scenario", choose, "whole"),
        labelled("Survivors of", select(whose, plan.side, name="side")),
        labelled("They join", select(joins, plan.join, name="join")),
        labelled("Repair them", el("input", type="checkbox", name="repair", checked=plan.repair)),
        labelled("Rearm them", el("input", type="checkbox", name="rearm")),
    ]
    why = plan.repair and note("They cannot go into this scenario without repairs.")
    buttons = el(".buttons", submit("Carry them over"))
    form = el("form.stack", el(".fields", fields), why, buttons, on=partial(_carry, screen))
    screen.dialog.show("The next fight", form)


def readable_scenarios() -> dict[str, Scenario]:
    found: dict[str, Scenario] = {}
    for key, document in documents.every_scenario().items():
        if document.kind is documents.SCENARIOS:
            with suppress(InputError):
                found[key] = load_scenario(document.path)
    return found


def _workable(table: Table, scenarios: dict[str, Scenario], sides: list[str]) -> Plan:
    """The plan that asks least: best with no repairs, and on the survivors' own side."""
    plans = (
        Plan(key, side, players_side(scenario.build(Roller())) if joining else "", repair)
        for side in ("", *sides)
        for repair in (False, True)
        for joining in (False, True)
        for key, scenario in scenarios.items()
    )
    for plan in plans:
        with suppress(InputError):
            plan.carried(table, scenarios)
            return plan
    return Plan(next(iter(scenarios)))


async def _carry(screen: Screen, fields: dict[str, str]) -> None:
    def start() -> tuple[str, list[str]]:
        boxes = ("repair" in fields, "rearm" in fields)
        plan = Plan(fields["scenario"], fields["side"], fields["join"], *boxes)
        carried = plan.carried(screen.seat.table_for_gm, readable_scenarios())
        return site().fights.start(carried), carried.notes

    name, notes = await asyncio.to_thread(start)
    go = link("Go to the fight", f"/fight/{quote(name)}", "primary", "play_arrow")
    screen.dialog.show("The next fight", (el("p", text) for text in notes), go)
