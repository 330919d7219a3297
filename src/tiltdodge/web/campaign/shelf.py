"""The campaigns on the home page."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from tiltdodge.core.english import counted
from tiltdodge.errors import TiltdodgeError
from tiltdodge.mecha.campaign import stories
from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.web.campaign import pieces, settings
from tiltdodge.web.campaign.page import address
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.nodes import Node, el, leave_for, tell
from tiltdodge.web.kit.widgets import (
    button,
    card,
    icon,
    labelled,
    link,
    note,
    select,
    tag,
    tool,
    tool_link,
)
from tiltdodge.web.site import site

_MOST_FACES = 6


class Shelf:
    def __init__(self, dialog: Dialog, redraw: Callable[[], Awaitable[None]]) -> None:
        self._dialog, self._redraw = dialog, redraw

    def draw(self) -> Node:
        """It reads the files, and so is for a thread."""
        own = [self._campaign(*each) for each in site().campaigns.paths().items()]
        bundled = [self._story(name, first=not own) for name in stories.bundled()]
        upload = el("input", type="file", data_upload="/upload-campaign")
        tools = [
            el("label.button.small", icon("upload"), el("span", "Upload a campaign"), upload),
            button("New campaign", self._ask_for_name, "small", "add"),
        ]
        body = el(".cards", own, bundled) if own else bundled
        return card("Campaigns", body, tools=tools, kind="open")

    def _campaign(self, name: str, path: Path) -> Node:
        delete = tool(f"Delete {name}", "delete", partial(self._confirm_delete, name))
        try:
            status = site().campaigns.opened(path).status()
        except TiltdodgeError as error:
            return el("article.entry", el("h3", name), note(str(error), kind="bad"), delete)
        news = [f"Under way: {each.title}" for each in status.deployments]
        news += [f"Next: {each.title}" for each in status.ahead]
        return el(
            "article.entry",
            el(".tags", tag(status.rules), tag(pieces.day(status.date), "lit")),
            el("h3", status.name),
            el("p", news[0] if news else counted(len(status.characters), "character")),
            el(".faces-row", (pieces.face(c.name, "") for c in status.characters[:_MOST_FACES])),
            el("p.small", path.name),
            el(
                ".buttons",
                link("Open", address(name), "primary", "play_arrow"),
                tool_link("Download", "download", address(name, "download")),
                delete,
            ),
            aria_label=name,
        )

    def _story(self, name: str, first: bool) -> Node:
        story = stories.load(name)
        begin = button("Begin the campaign", partial(self._create, story.title, story=name))
        faces = el(".faces-row", (pieces.face(each.pilot.name, "") for each in story.characters))
        size = f"{len(story.characters)} characters · {len(story.missions)} missions"
        if not first:
            about = [el(".tags", tag(size)), el("h3", story.title), el("p", story.about)]
            return el("article.entry", about, el(".buttons", begin), aria_label=story.title)
        begin.tag += "primary"
        title = el("", el("p.eyebrow", f"Start here · {size}"), el("h2", story.title))
        return el(
            ".sortie", el(".stack", title, el("p.prose", story.about), faces), el(".buttons", begin)
        )

    async def _ask_for_name(self) -> None:
        rules = await asyncio.to_thread(settings.rule_sets)
        self._dialog.ask(
            "New campaign",
            "Create",
            self._create_empty,
            labelled("Name", el("input", name="name", required=True, autofocus=True)),
            labelled("Rules", select(rules, "frontiers", name="rules")),
        )

    async def _create_empty(self, fields: dict[str, str]) -> None:
        await self._create(fields["name"], rules=fields["rules"])

    async def _create(self, title: str, rules: str | None = None, story: str = "") -> None:
        def create() -> str:
            path = site().campaigns.new_path(title)
            Campaign.create(path, title, rules=rules, story=story).close()
            return path.stem

        name = await asyncio.to_thread(create)
        self._dialog.close()
        await leave_for(address(name))

    def _confirm_delete(self, name: str) -> None:
        text = "Its players' links stop working. Its file goes to the deleted folder."
        self._dialog.ask(f"Delete {name}", "Delete", partial(self._delete, name), el("p", text))

    async def _delete(self, name: str, fields: dict[str, str]) -> None:
        tell(f"Moved to {await asyncio.to_thread(site().campaigns.discard, name)}")
        await self._redraw()
