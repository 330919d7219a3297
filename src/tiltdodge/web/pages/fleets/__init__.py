"""Preparing a fleet action: the battle builder, the ship designer and the status sheets."""

from nicegui import ui

from tiltdodge.errors import InputError
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.nodes import Panel
from tiltdodge.web.pages.builder import mission
from tiltdodge.web.pages.builder.base import scenario_named
from tiltdodge.web.pages.builder.briefing import Briefing
from tiltdodge.web.pages.fleets import paper, rosters
from tiltdodge.web.pages.fleets.battle import BattleBuilder, setting
from tiltdodge.web.pages.fleets.designer import Designer


@frame.page("/battle", "Fleet battle")
async def battle_builder(open: str = "", draft: str = "") -> None:
    BattleBuilder((setting, rosters.draw, mission.draw), Briefing().draw, open, draft)


@frame.page("/shipyard", "Shipyard")
async def shipyard(open: str = "", draft: str = "") -> None:
    Designer(open, draft)


@frame.page("/status-sheets", "Status sheets")
async def status_sheets(battle: str = "") -> None:
    scenario = scenario_named(battle)
    if not isinstance(scenario, FleetScenario):
        raise InputError(f'"{scenario.title}" is no fleet battle.')
    frame.menu("/battle")
    ui.add_head_html('<script src="/static/sheet.js"></script>')
    Panel(paper.page(scenario))
