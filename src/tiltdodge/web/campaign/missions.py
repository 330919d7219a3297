"""The missions under way, the one that is proposed, and deploying."""

import asyncio
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from tiltdodge.analysis.balancing import players_side
from tiltdodge.core.english import counted
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import TiltdodgeError
from tiltdodge.files.library import load_scenario
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.deployment import Crew
from tiltdodge.mecha.campaign.records import Deployment
from tiltdodge.mecha.campaign.views import CampaignStatus
from tiltdodge.names import find
from tiltdodge.web.campaign.page import CampaignPage, address
from tiltdodge.web.campaign.pieces import damaged, outcome, spent
from tiltdodge.web.kit.nodes import Child, Node, el, leave_for
from tiltdodge.web.kit.widgets import button, labelled, link, note, select, tag
from tiltdodge.web.mecha.next_fight import readable_scenarios
from tiltdodge.web.site import site


class UnderWay(NamedTuple):
    mission: Deployment
    fight: str
    """Its name on this server, or nothing if it is not here."""
    over: bool


def under_way(campaign: Campaign) -> list[UnderWay]:
    fights, found = site().fights, []
    for mission in campaign.deployments():
        path = site().campaigns.fight_of(mission)
        name = next((name for name, each in fights.paths().items() if each == path), "")
        over = path is not None and fights.table(path).status(lines=0).over
        found.append(UnderWay(mission, name, over))
    return found


def cautions(campaign: Campaign, status: CampaignStatus) -> list[str]:
    """What the GM should know before sending everyone on the proposed mission."""
    if not status.ahead or status.deployments:
        return []
    try:
        planned = load_scenario(status.ahead[0].scenario)
        notes = campaign.scenario_for(planned, status.ahead[0].side).notes[len(planned.notes) :]
    except TiltdodgeError as error:
        return [str(error)]
    worn = [m.name for m in status.machines if m.pilot and (damaged(m) or spent(m) or m.faults)]
    return notes + [f"Still to repair or rearm: {', '.join(worn)}."] * bool(worn)


class Missions:
    def __init__(self, page: CampaignPage[Any]) -> None:
        self._page = page

    def draw(self, status: CampaignStatus, going: list[UnderWay], notes: list[str]) -> Child:
        if going:
            another = button("Deploy others", self._choose, "quiet")
            return [self._going(each, status, each is going[-1] and another) for each in going]
        if not status.characters:
            about = "Add the characters below: paste their sheets, or roll them up."
            return _orders("First", "Muster the squadron", about, [], None)
        if not status.ahead:
            go = button("Deploy", self._choose, "primary", "flight_takeoff")
            about = "Send them into any scenario, with the damage that they have now."
            return _orders("Standing by", "The next mission", about, [], go)
        chapter = status.ahead[0]
        deploy = partial(self._deploy, chapter.scenario, chapter.side, None)
        buttons = [
            button("Deploy", deploy, "primary", "flight_takeoff"),
            button("Change the plan", partial(self._choose, chapter.scenario), "quiet"),
            button("Skip", partial(self._page.change, Campaign.skip_mission), "quiet"),
        ]
        label = f"Next · {counted(len(status.ahead), 'mission')} to go"
        return _orders(label, chapter.title, chapter.text, notes, buttons)

    def _going(self, going: UnderWay, status: CampaignStatus, more: Child) -> Node:
        mission, fight = going.mission, f"/fight/{quote(going.fight)}"
        crew = ", ".join(each.name for each in status.characters if each.id in mission.characters)
        debrief = address(self._page.name, "debrief", going.fight)
        buttons = [
            going.over and link("Debrief", debrief, "primary", "fact_check"),
            going.fight and link("To the fight", fight, "primary" * (not going.over), "play_arrow"),
            button(
                "Call off", partial(self._page.change, Campaign.call_off, mission.fight), "quiet"
            ),
            more,
        ]
        lost = ["Its fight is not among the saved ones. Upload it on the home page."]
        label = "Over" if going.over else "Under way"
        return _orders(label, mission.title, crew, [] if going.fight else lost, buttons)

    async def _choose(self, key: str = "") -> None:
        status: CampaignStatus = self._page.look.status
        every = await asyncio.to_thread(readable_scenarios)
        key = key if key in every else next(iter(every))
        sides = dict.fromkeys(member.side for member in every[key].members())
        ours = players_side(every[key].build(Roller()))
        away = {id for mission in status.deployments for id in mission.characters}
        machines = {"": "on foot"} | {each.name: each.name for each in status.machines}
        crew = [
            el(
                "li",
                el(
                    "label",
                    el(
                        "input",
                        type="checkbox",
                        name=f"goes {each.id}",
                        defaultChecked=each.fate == "fit" and each.id not in away,
                    ),
                    each.name,
                    each.fate != "fit" and outcome(each.fate),
                    each.id in away and tag("away", "warn"),
                ),
                select(machines, each.machine or "", name=each.id, aria_label=f"{each.name} in"),
            )
            for each in status.characters
            if each.fate in ("fit", "wounded")
        ]
        titles = {name: scenario.title for name, scenario in every.items()}
        self._page.dialog.ask(
            "Deploy",
            "Launch",
            self._launch,
            el(
                ".fields",
                labelled("Scenario", select(titles, key, name="scenario", on=self._choose)),
                labelled("In place of", select(list(sides), ours, name="side", key=key)),
            ),
            note(every[key].about),
            el("ul.crew", crew),
        )

    async def _launch(self, fields: dict[str, str]) -> None:
        going = [key.removeprefix("goes ") for key in fields if key.startswith("goes ")]
        crew = {id: fields[id] or None for id in going}
        await self._deploy(fields["scenario"], fields["side"], crew)

    async def _deploy(self, key: str, side: str, crew: Crew | None) -> None:
        def deploy(campaign: Campaign, seen: str | None) -> str:
            scenario = find(key, readable_scenarios(), "scenario")
            path = site().fights.new_path(scenario.title)
            campaign.deploy(scenario, side, path, crew, seen=seen).close()
            return path.stem

        name = await self._page.change(deploy)
        self._page.dialog.close()
        await leave_for(f"/fight/{quote(name)}")


def _orders(label: str, title: str, about: str, notes: list[str], buttons: Child) -> Node:
    return el(
        "section.sortie",
        el(
            ".stack",
            el("", el("p.eyebrow", label), el("h2", title)),
            el("p.prose", about),
            (note(text, kind="warn") for text in notes),
        ),
        el(".buttons", buttons),
        aria_label=title,
    )
