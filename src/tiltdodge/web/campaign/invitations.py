"""Each player's one link for the whole campaign."""

from functools import partial
from typing import Any

from tiltdodge.mecha.campaign.campaign import Campaign
from tiltdodge.mecha.campaign.views import CharacterView
from tiltdodge.names import fold
from tiltdodge.web.campaign.page import CampaignPage
from tiltdodge.web.kit import sharing
from tiltdodge.web.kit.nodes import el
from tiltdodge.web.kit.widgets import labelled, note, select, submit
from tiltdodge.web.tokens import Holder


def show(page: CampaignPage[Any], origin: str = "") -> None:
    origin, redraw = sharing.chosen(origin), partial(show, page)
    played: dict[str, list[CharacterView]] = {}
    for character in page.look.status.characters:
        played.setdefault(fold(character.player), []).append(character)
    free = {each.id: each.name for each in played.pop("", []) if each.fate != "dead"}
    guests = [
        sharing.invitation(
            Holder(str(page.path), player, page.id),
            own[0].player,
            ", ".join(each.name for each in own),
            origin,
            redraw,
            partial(_unassign, page, origin, [each.id for each in own]),
        )
        for player, own in played.items()
    ]
    assign = [
        labelled("Player's name", el("input", name="player", required=True, autocomplete="off")),
        labelled("Plays", select(free, next(iter(free), ""), name="character")),
        submit("Assign"),
    ]
    page.dialog.show(
        "Invite players",
        el("p", "One link lasts the campaign. It shows their sheet, and leads into each fight."),
        sharing.reach(origin, redraw),
        free and el("form.inline-form", assign, on=partial(_assign, page, origin), key=len(free)),
        free
        and page.look.status.deployments
        and note("For a mission that is under way, assign them in its own Invite too."),
        el(".guests", guests),
        wide=True,
    )


async def _assign(page: CampaignPage[Any], origin: str, fields: dict[str, str]) -> None:
    await page.change(Campaign.edit_character, fields["character"], {"player": fields["player"]})
    show(page, origin)


async def _unassign(page: CampaignPage[Any], origin: str, characters: list[str]) -> None:
    for character in characters:
        await page.ask(Campaign.edit_character, character, {"player": ""})
    await page.refresh()
    show(page, origin)
