"""Adds a character: rolled up, blank, or read from a pasted sheet."""

import asyncio
from functools import partial
from typing import Any

from tiltdodge.errors import InputError
from tiltdodge.mecha.campaign.campaign import Campaign, roll_up
from tiltdodge.mecha.campaign.sheets import edited, trained_for
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.statblock.sheet.imported import read_sheet
from tiltdodge.mecha.engine.specs import PilotSpec
from tiltdodge.web.campaign.page import CampaignPage, address
from tiltdodge.web.kit.nodes import Child, el, leave_for
from tiltdodge.web.kit.widgets import button, labelled, select

PASTE, ROLL, FORM = "Paste a sheet", "Roll one up", "Fill in a form"
_GLYPHS = {PASTE: "content_paste", ROLL: "casino", FORM: "edit"}


def buttons(page: CampaignPage[Any]) -> Child:
    return [button(way, partial(_ask, page, way), "small", glyph) for way, glyph in _GLYPHS.items()]


def models() -> list[str]:
    """The hangar's machines, without its people and whatever cannot be read."""
    hangar, found = Hangar(), []
    for name in hangar.names():
        try:
            if hangar.mecha(name)[1].person is None:
                found.append(name)
        except InputError:
            continue
    return found


async def _ask(page: CampaignPage[Any], way: str) -> None:
    pasted = way == PASTE
    machines = {"": "none"} | {name: name for name in await asyncio.to_thread(models)}
    text = el("textarea", name="text", rows=12, required=True, autofocus=True)
    hint = "as on the sheet" if pasted else None
    name = el("input", name="name", required=not pasted, autofocus=not pasted, placeholder=hint)
    page.dialog.ask(
        way,
        "Add",
        partial(_add, page, way),
        pasted and labelled("Sheet", text),
        el(
            ".fields",
            labelled("Name", name, "whole"),
            labelled("Player", el("input", name="player", placeholder=hint, autocomplete="off")),
            labelled("New machine", select(machines, "", name="model")),
        ),
    )


async def _add(page: CampaignPage[Any], way: str, fields: dict[str, str]) -> None:
    sheet, to_check = await asyncio.to_thread(_sheet, way, fields)
    typed = {key: fields[key].strip() for key in ("name", "player") if fields[key].strip()}
    sheet = edited(sheet, typed)
    if not sheet.name:
        raise InputError("This sheet gives no name. What is the character called?")
    id = await page.change(Campaign.add_character, sheet, fields["model"], to_check=to_check)
    page.dialog.close()
    await leave_for(address(page.name, "sheet", id) + "?edit=1" * (way == FORM))


def _sheet(way: str, fields: dict[str, str]) -> tuple[PilotSpec, dict[str, list[str]]]:
    if way == PASTE:
        read = read_sheet(fields["text"])
        return read.character, {"Guessed": read.guesses, "Not read": read.unread}
    sheet = roll_up() if way == ROLL else PilotSpec(level=1, hand_to_hand="basic")
    return trained_for(sheet, fields["model"]), {}
