"""The ways in: the GM's link, a fight, and a guest's link."""

from fastapi.responses import RedirectResponse
from nicegui import app, ui

from tiltdodge.web.fight.screen import FightScreen
from tiltdodge.web.kit.frame import page
from tiltdodge.web.site import site


@app.get("/enter/{token}")
def enter(token: str) -> RedirectResponse:
    """Admission has put the token in a cookie, so it can leave the address bar."""
    return RedirectResponse("/", 303)


@page("/fight/{name}", "Fight")
async def fight(name: str) -> None:
    await FightScreen.open(site().token_in(ui.context.client.request), name)


@page("/join/{token}", "Fight", gm=False)
async def join(token: str) -> None:
    await FightScreen.open(token)
