"""The home page: campaigns, saved fights, and scenarios to start."""

import asyncio
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from nicegui import app, ui

from tiltdodge.core.english import counted
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import TiltdodgeError
from tiltdodge.files.library import load_scenario
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.render.scene import side_looks
from tiltdodge.render.summary import whats_next
from tiltdodge.web.api import read_body
from tiltdodge.web.campaign.shelf import Shelf
from tiltdodge.web.documents import every_scenario
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.nodes import Child, Node, Panel, el, leave_for, tell
from tiltdodge.web.kit.widgets import button, card, icon, link, note, tag, tool, tool_link
from tiltdodge.web.library.controls import Controls
from tiltdodge.web.library.kinds import Document
from tiltdodge.web.saves import UPLOAD_BYTES, Saves
from tiltdodge.web.site import site
from tiltdodge.web.tokens import THE_GM, NotAdmittedError

_FIRST_FIGHTS = 12


async def start(scenario: Scenario) -> None:
    name = await asyncio.to_thread(site().fights.start, scenario)
    await leave_for(f"/fight/{quote(name)}")


class Home:
    def __init__(self) -> None:
        frame.menu("/")
        self._dialog, self._panel = Dialog(), Panel()
        self._controls = Controls(self._dialog, self.draw)
        self._campaigns = Shelf(self._dialog, self.draw)
        self._most = _FIRST_FIGHTS
        self._drawing = asyncio.Lock()

    async def draw(self, changed: Document | None = None) -> None:
        """One at a time, or an earlier drawing could end last and bring back what was deleted."""
        async with self._drawing:
            self._panel.show(await asyncio.to_thread(self._page))

    def _page(self) -> Node:
        paths = site().fights.paths()
        fights = [self._fight(name, paths[name]) for name in list(paths)[: self._most]]
        more = len(paths) > self._most and button("Older fights", self._more, "quiet")
        upload = el("input", type="file", data_upload="/upload")
        return el(
            ".page",
            frame.heading(
                "Ready room",
                "Run a campaign, pick up a fight where it stopped, or launch a new one.",
                el("label.button", icon("upload"), el("span", "Upload a fight"), upload),
                link("Build an encounter", "/build", "primary", "add"),
            ),
            self._campaigns.draw(),
            fights and card("Saved fights", el(".cards", fights), more, kind="open"),
            card(
                "Scenarios",
                el(".cards", map(self._scenario, every_scenario().values())),
                kind="open",
            ),
            self._controls.undo(),
            el(
                "p.foot",
                el("span", "Saved in ", el("code", str(site().fights.folder))),
                el("a", "JSON API", href="/api-docs"),
                button("Revoke the GM's link", self._confirm_revoke, "small.quiet"),
                site().is_application and button("Quit tiltdodge", self._quit, "small"),
            ),
        )

    def _fight(self, name: str, path: Path) -> Child:
        delete = tool(f"Delete {name}", "delete", partial(self._delete, name))
        try:
            status = site().fights.table(path).status(lines=0)
            played = datetime.fromtimestamp(path.stat().st_mtime).strftime("%d %b, %H:%M")
        except FileNotFoundError:
            return None
        except TiltdodgeError as error:
            return el("article.entry", el("h3", name), note(str(error), kind="bad"), delete)
        sides: dict[str, list[bool]] = {}
        for unit in status.units:
            sides.setdefault(unit.side, []).append(unit.destroyed)
        address = quote(name)
        return el(
            "article.entry",
            el(".tags", tag(status.rules), tag("over" if status.over else status.moment, "lit")),
            el("h3", status.title),
            el("p", whats_next(status)),
            _forces(sides),
            el("p.small", f"{path.name} · {played}"),
            el(
                ".buttons",
                link("Resume", f"/fight/{address}", "primary", "play_arrow"),
                tool_link("Download", "download", f"/download/{address}"),
                delete,
            ),
            aria_label=name,
        )

    def _scenario(self, document: Document) -> Node:
        name, path = document.key, document.path
        try:
            scenario = load_scenario(path)
        except TiltdodgeError:
            return self._controls.card(document)
        sides: dict[str, list[bool]] = {}
        for piece in scenario.build(FastRoller()).pieces():
            if not (isinstance(piece, Unit) and piece.machine):
                sides.setdefault(piece.side.name, []).append(False)
        mecha = scenario if isinstance(scenario, MechaScenario) else None
        query = f"?scenario={quote(name)}"
        return el(
            "article.entry",
            el(
                ".tags",
                tag(mecha.field.book.name if mecha else scenario.game),
                mecha is not None and tag(mecha.field.environment),
                document.own and tag("yours", "lit"),
            ),
            el("h3", scenario.title),
            el("p", scenario.about),
            _forces(sides),
            el(
                ".buttons",
                button("Start", partial(self._start, path), "primary", "play_arrow"),
                link("Edit", document.address, "quiet"),
                tool_link("Simulate", "insights", f"/simulate{query}"),
                self._controls.delete(document),
            ),
            isinstance(scenario, FleetScenario) and scenario.map and _solo(scenario, list(sides)),
            aria_label=scenario.title,
        )

    async def _start(self, path: Path) -> None:
        await start(load_scenario(path))

    async def _more(self) -> None:
        self._most *= 4
        await self.draw()

    async def _delete(self, name: str) -> None:
        try:
            tell(f"Moved to {await asyncio.to_thread(site().fights.discard, name)}")
        finally:
            # Another tab may have deleted it already.
            await self.draw()

    def _quit(self) -> None:
        # Or the page would go on saying that it has lost its connection.
        ui.run_javascript(
            "document.getElementById('popup').remove(); window.socket.off('disconnect')"
        )
        frame.replace_page(
            "tiltdodge has stopped", el("p", "All is saved. You can close this tab.")
        )
        asyncio.get_running_loop().call_later(0.5, setattr, site().server, "should_exit", True)

    def _confirm_revoke(self) -> None:
        text = (
            "Every other browser and script that uses it is locked out. This one gets a new link."
        )
        self._dialog.ask("Revoke the GM's link", "Revoke", self._revoke, el("p", text))

    def _revoke(self, fields: dict[str, str]) -> None:
        site().tokens.revoke(THE_GM)
        ui.navigate.to(f"/enter/{site().tokens.of(THE_GM)}")


def _solo(scenario: FleetScenario, sides: list[str]) -> Node:
    buttons = (
        button(f"Play {side} against the bot", partial(start, scenario.solo(side)), "small")
        for side in sides
    )
    return el(".chips", buttons)


def _forces(sides: dict[str, list[bool]]) -> Child:
    """Each side has a flag for each of its units: whether that is destroyed."""
    rows = [
        el(
            f"li.{look}",
            el("b", side),
            el("span", counted(len(lost), "unit"), any(lost) and [", ", sum(lost), " destroyed"]),
        )
        for (side, lost), look in zip(sides.items(), side_looks(sides).values(), strict=True)
    ]
    return el("ul.forces", rows)


@frame.page("/", "Fights")
async def home_page() -> None:
    await Home().draw()


@app.get("/download/{name}")
async def download(request: Request, name: str) -> Response:
    return await send(request, site().fights, name)


@app.post("/upload")
async def upload(request: Request, name: str) -> Response:
    return await receive(request, site().fights, name)


async def send(request: Request, saves: Saves[Any], name: str) -> Response:
    try:
        site().admit_gm(request)
        content = await asyncio.to_thread(saves.export, name)
    except TiltdodgeError as error:
        return refusal(error)
    saved_as = f"attachment; filename*=UTF-8''{quote(name)}.{saves.noun}"
    return Response(content, 200, {"Content-Disposition": saved_as}, "application/vnd.sqlite3")


async def receive(request: Request, saves: Saves[Any], name: str) -> Response:
    try:
        site().admit_gm(request)
        content = await read_body(request, UPLOAD_BYTES)
        name = await asyncio.to_thread(saves.adopt, name, content)
    except TiltdodgeError as error:
        return refusal(error)
    return PlainTextResponse(f"/{saves.noun}/{quote(name)}")


def refusal(error: TiltdodgeError) -> Response:
    return PlainTextResponse(str(error), 403 if isinstance(error, NotAdmittedError) else 400)
