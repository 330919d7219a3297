"""The library's page: every document of every kind, and the way in and out for their files."""

from functools import partial
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse
from nicegui import app

from tiltdodge import limits
from tiltdodge.errors import TiltdodgeError
from tiltdodge.names import find
from tiltdodge.web.api import read_body
from tiltdodge.web.documents import SHELVES
from tiltdodge.web.kit import frame
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.nodes import Child, Node, Panel, el
from tiltdodge.web.kit.widgets import button, card, link, note
from tiltdodge.web.library import drafts
from tiltdodge.web.library.controls import Controls, upload
from tiltdodge.web.library.kinds import Document, Kind
from tiltdodge.web.library.shelves import text_of
from tiltdodge.web.pages.home import refusal
from tiltdodge.web.pages.mend import as_text
from tiltdodge.web.saves import slug
from tiltdodge.web.site import site


class Library:
    def __init__(self) -> None:
        frame.menu("/library")
        self._controls, self._panel = Controls(Dialog(), self.draw), Panel()
        self.draw()

    def draw(self, changed: Document | None = None) -> None:
        heading = frame.heading(
            "Library", "All that you have prepared, and what came with the table."
        )
        shelves = map(self._shelf, SHELVES.kinds.values())
        self._panel.show(el(".page.library", heading, shelves, self._controls.undo()))

    def _shelf(self, kind: Kind) -> Node:
        every, controls = SHELVES.every(kind), self._controls
        own, starters = ([controls.card(d) for d in every if d.own is o] for o in (True, False))
        unsaved = [
            link(draft.name, f"{page}?draft={draft.id}", "small", "edit")
            for page, shelf in ((kind.page, kind.name), (f"/mend/{kind.name}", as_text(kind)))
            for draft in drafts.of_kind(shelf)
        ]
        deleted = [
            button(each.name, partial(controls.restore, kind, each.path), "small", "undo")
            for each in SHELVES.deleted(kind)
        ]
        new = kind.page and link("New", f"{kind.page}?draft={drafts.new_id()}", "small", "add")
        return card(
            kind.plural,
            el(".cards", own) if own else note("You have none of your own yet."),
            unsaved and el(".buttons", note("Not saved yet:"), unsaved),
            _folded("Starters", ".cards", starters),
            _folded("Deleted", ".buttons", deleted, note("Pick one to bring it back.")),
            tools=[upload(kind), new],
            kind="open",
        )


def _folded(title: str, tag: str, items: list[Node], about: Child = None) -> Child:
    summary = el("summary", f"{title} ({len(items)})")
    return items and el("details", summary, el(".stack", about, el(tag, items)), key=title)


@frame.page("/library", "Library")
async def library() -> None:
    Library()


@app.get("/library/download/{kind}")
async def download_document(request: Request, kind: str, key: str) -> Response:
    try:
        site().admit_gm(request)
        document = SHELVES.at(find(kind, SHELVES.kinds, "kind of document"), key)
        content = text_of(document).encode() if document.is_entry else document.path.read_bytes()
    except TiltdodgeError as error:
        return refusal(error)
    name = f"{slug(document.name)}.toml" if document.is_entry else document.path.name
    saved_as = f"attachment; filename*=UTF-8''{quote(name)}"
    return Response(content, 200, {"Content-Disposition": saved_as}, "application/toml")


@app.post("/library/upload/{kind}")
async def upload_document(request: Request, kind: str, name: str) -> Response:
    try:
        site().admit_gm(request)
        content = await read_body(request, limits.FILE_BYTES)
        adopted = SHELVES.adopt(find(kind, SHELVES.kinds, "kind of document"), name, content)
    except TiltdodgeError as error:
        return refusal(error)
    return PlainTextResponse(adopted[0].address if len(adopted) == 1 else "/library")
