"""The addresses of a campaign's pages and files."""

import asyncio

from fastapi import Request, Response
from nicegui import app

from tiltdodge.errors import TiltdodgeError
from tiltdodge.web.campaign import portraits
from tiltdodge.web.campaign.debriefing import DebriefingPage
from tiltdodge.web.campaign.hub import Hub
from tiltdodge.web.campaign.sheet import SheetPage
from tiltdodge.web.kit.frame import page
from tiltdodge.web.pages.home import receive, refusal, send
from tiltdodge.web.site import site


@page("/campaign/{name}", "Campaign")
async def campaign(name: str) -> None:
    await Hub(name).open()


@page("/campaign/{name}/sheet/{character}", "Sheet")
async def sheet(name: str, character: str, edit: str = "") -> None:
    await SheetPage(name, character, bool(edit)).open()


@page("/campaign/{name}/debrief/{fight}", "Debriefing")
async def debrief(name: str, fight: str) -> None:
    await DebriefingPage(name, fight).open()


@app.get("/campaign/{name}/portrait/{character}")
async def portrait(request: Request, name: str, character: str) -> Response:
    try:
        site().admit_gm(request)
        view = await asyncio.to_thread(lambda: site().campaigns.named(name).sheet(character))
    except TiltdodgeError as error:
        return refusal(error)
    kind, content = portraits.decoded(view.sheet.portrait)
    return Response(content, 200, {"Cache-Control": "private, max-age=86400"}, kind)


@app.get("/campaign/{name}/download")
async def download_campaign(request: Request, name: str) -> Response:
    return await send(request, site().campaigns, name)


@app.post("/upload-campaign")
async def upload_campaign(request: Request, name: str) -> Response:
    return await receive(request, site().campaigns, name)
