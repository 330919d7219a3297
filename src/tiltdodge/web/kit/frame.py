"""What every page has: the styles, the bar across the top, and the check at the door."""

import functools
import re
import zlib
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from nicegui import app, ui
from starlette.responses import Response

from tiltdodge.errors import BusyError, TiltdodgeError
from tiltdodge.web.kit.nodes import Child, Node, Panel, el, reason
from tiltdodge.web.kit.widgets import card, icon, link, tool
from tiltdodge.web.site import site
from tiltdodge.web.tokens import NotAdmittedError

WEB = Path(__file__).parent.parent
STATIC = WEB / "static"
PLACES = {
    "/": ("Fights", "flag"),
    "/build": ("Encounter", "groups"),
    "/simulate": ("Simulator", "insights"),
    "/hangar": ("Hangar", "precision_manufacturing"),
    "/battle": ("Fleets", "rocket_launch"),
    "/house-rules": ("House rules", "tune"),
    "/library": ("Library", "inventory_2"),
    "/rules": ("Rules", "menu_book"),
}

_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}

Builder = Callable[..., Awaitable[None]]


def install() -> None:
    app.config.quasar_config["loadingBar"]["skipHijack"] = True
    # The shared styles first, so that a board's own have the last word.
    sheets = sorted(WEB.glob("*/*.css"), key=lambda path: (path.parent != STATIC, path))
    styles = portable("".join(path.read_text("utf-8") for path in sheets)).encode()
    address = f"/static/{zlib.crc32(styles):x}.css"
    app.get(address)(lambda: Response(styles, headers=_FOR_GOOD, media_type="text/css"))
    app.add_static_files("/static", STATIC, max_cache_age=0)
    ui.add_head_html(f'<link rel="stylesheet" href="{address}">', shared=True)
    ui.add_head_html('<script src="/static/page.js"></script>', shared=True)


def portable(css: str) -> str:
    """Browsers from before 2024 lack light-dark(), and would draw black on black."""
    color = r"((?:[^(),]|\([^()]*\))+)"
    return re.sub(rf"light-dark\({color},{color}\)", r"var(--if-light, \1) var(--if-dark,\2)", css)


def page(path: str, title: str, gm: bool = True) -> Callable[[Builder], Builder]:
    """As `ui.page`, for the GM unless told otherwise. A refusal is shown in its place."""

    def decorate(build: Builder) -> Builder:
        @functools.wraps(build)
        async def guarded(**parameters: Any) -> None:
            try:
                if gm:
                    site().admit_gm(ui.context.client.request)
                await build(**parameters)
            except TiltdodgeError as error:
                ui.context.client.status_code = 403 if isinstance(error, NotAdmittedError) else 404
                turn_away(error)

        return ui.page(path, title=f"{title} · tiltdodge", response_timeout=30)(guarded)

    return decorate


def turn_away(error: TiltdodgeError) -> None:
    title = "No entry" if isinstance(error, NotAdmittedError) else "Not available"
    back = site().is_gm(ui.context.client.request) and el("", link("Home", "/", "", "arrow_back"))
    replace_page(title, card("Why", el("p", reason(error))), back)
    if isinstance(error, BusyError):
        with ui.context.client.content:
            ui.timer(1, ui.navigate.reload, once=True)


def replace_page(title: str, *content: Child) -> None:
    with ui.context.client.content.clear():
        Panel(bar(), el(".page.narrow", el("h1", title), content))


def bar(*middle: Child, home: bool = False) -> Node:
    mark = [el("img", src="/static/mark.svg", alt=""), el("span", "tilt", el("b", "dodge"))]
    brand = el("a.brand", mark, href="/", aria_label="Home") if home else el(".brand", mark)
    return el(".bar", brand, middle, tool("Light or dark", "contrast", None, data_theme=True))


def menu(here: str) -> None:
    links = [
        el("a", icon(glyph), el("span", label), href=path, aria_current=path == here and "page")
        for path, (label, glyph) in PLACES.items()
    ]
    Panel(bar(el("nav", links, aria_label="Pages"), home=True))


def heading(title: str, about: str, *tools: Child) -> Node:
    return el(".heading", el("", el("h1", title), el("p", about)), el(".buttons", tools))
