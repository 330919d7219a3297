"""The ways in: the GM's link, a fight, and a guest's link."""

from fastapi.responses import RedirectResponse
from nicegui import app, ui

from tiltdodge.web.campaign.player import PlayerPage, mission_of, return_after
from tiltdodge.web.fight.screen import FightScreen
from tiltdodge.web.kit.frame import page
from tiltdodge.web.site import site
from tiltdodge.web.tokens import NotAdmittedError


@app.get("/enter/{token}")
def enter(token: str) -> RedirectResponse:
    """Admission has put the token in a cookie, so it can leave the address bar."""
    return RedirectResponse("/", 303)


@page("/fight/{name}", "Fight")
async def fight(name: str) -> None:
    await FightScreen.open(site().token_in(ui.context.client.request), name)


@page("/join/{token}", "Fight", gm=False)
async def join(token: str) -> None:
    if not site().tokens.holder(token).of_campaign:
        await FightScreen.open(token)
    elif mission := await mission_of(token):
        await FightScreen.open(token)
        return_after(mission, token)
    else:
        await PlayerPage("").open()


@page("/join/{token}/sheet", "Sheet", gm=False)
async def own_sheet(token: str) -> None:
    if not site().tokens.holder(token).of_campaign:
        raise NotAdmittedError("This link is for one fight, and has no sheet.")
    await PlayerPage(await mission_of(token)).open()
