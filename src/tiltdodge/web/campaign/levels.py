"""Shows what a new level changes, and takes it."""

from functools import partial
from typing import Any

from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.web.campaign.page import CampaignPage
from tiltdodge.web.campaign.pieces import whole_number
from tiltdodge.web.kit.nodes import Child, el, tell
from tiltdodge.web.kit.widgets import grid, labelled, note


async def ask(page: CampaignPage[Any], id: str, name: str) -> None:
    coming = await page.ask(Campaign.next_level, id)
    rows: list[list[Child]] = [[g.name, g.before, el("b", g.after)] for g in coming.gains]
    rows.append(["hit points", "", el("b", f"+{coming.hit_points}")])
    die = el("input", name="face", placeholder="rolled for you", inputmode="numeric")
    page.dialog.ask(
        f"{name}: level {coming.level}",
        "Take the level",
        partial(_take, page, id, name),
        not coming.earned and note("They have not earned it yet.", kind="warn"),
        grid(["What changes", "Now", "Then"], rows, "What changes"),
        labelled("Your own D6 for hit points", die),
    )


async def _take(page: CampaignPage[Any], id: str, name: str, fields: dict[str, str]) -> None:
    face = whole_number(fields["face"], "The D6")
    taken = await page.change(Campaign.level_up, id, face, by=page.viewer)
    tell(f"{name} is level {taken.level}. Hit points: +{taken.hit_points}.")
