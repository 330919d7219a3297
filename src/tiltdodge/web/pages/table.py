"""The ways in: the GM's link, a fight, and a guest's link."""

from fastapi.responses import RedirectResponse
from nicegui import app, ui

from tiltdodge.web.fight.screen import FightScreen
from tiltdodge.web.kit.frame import page
from tiltdodge.web.site import site
from tiltdodge.web.tokens import THE_GM, NotAdmittedError

_COOKIE_SECONDS = 365 * 24 * 3600


@app.get("/enter/{token}")
def enter(token: str) -> RedirectResponse:
    response = RedirectResponse("/", 303)
    try:
        if site().tokens.holder(token) == THE_GM:
            response.set_cookie(site().cookie, token, _COOKIE_SECONDS, httponly=True)
    except NotAdmittedError:
        pass  # The home page says what to do.
    return response


@page("/fight/{name}", "Fight")
async def fight(name: str) -> None:
    await FightScreen.open(site().token_in(ui.context.client.request), name)


@page("/join/{token}", "Fight", gm=False)
async def join(token: str) -> None:
    await FightScreen.open(token)
