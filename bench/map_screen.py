"""The map in Chromium, with 100 units and 300 shapes, drawn with no graphics card."""

import math
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Page
from tests.chart_rig import pixel
from tests.webrig import Server

from bench.browser import visiting
from bench.measure import SKIRMISH, report
from tiltdodge.files.reading import read_toml

STEPS = 120
COUNT_FRAMES = """() => {
  const run = (window.counted = { frames: 0, began: performance.now() });
  const tick = () => window.counted === run && (run.frames++, requestAnimationFrame(tick));
  requestAnimationFrame(tick);
}"""
RATE = "(1000 * counted.frames) / (performance.now() - counted.began)"


def crowded_city(server: Server) -> str:
    data = read_toml(SKIRMISH)
    lots = [(column * 150, row * 140) for column in range(20) for row in range(15)]
    corners = ((40, 40), (120, 40), (120, 110), (40, 110))
    terrain = [
        {"kind": "building", "height": 30, "shape": [[x + a, y + b] for a, b in corners]}
        for x, y in lots
    ]
    data["map"] = {"size": [3000, 2100], "terrain": terrain}
    data["units"] = [
        data["units"][n % 2] | {"name": f"Unit {n + 1}", "count": 1, "position": [x + 10, y + 10]}
        for n, (x, y) in enumerate(lots[::3])
    ]
    return server.fight(data)


def circle(page: Page, start: tuple[float, float]) -> None:
    x, y = pixel(page, *start)
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(STEPS):
        page.mouse.move(x + 80 * math.sin(step / 10), y + 80 - 80 * math.cos(step / 10))
    page.mouse.up()


def zoom(page: Page) -> None:
    for step in range(12):
        page.mouse.wheel(0, -100 if step % 6 < 3 else 100)
        page.wait_for_timeout(300)


def pinch(page: Page) -> None:
    (x, y), session = pixel(page, 1500, 1000), page.context.new_cdp_session(page)
    for step in range(STEPS):
        apart = 70 - 30 * math.cos(step / 10)
        fingers = [{"x": x + way * apart, "y": y} for way in (-1, 1)]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def rate(page: Page, label: str, gesture: Callable[[], None]) -> None:
    page.evaluate(COUNT_FRAMES)
    gesture()
    frames = page.evaluate(RATE)
    report(label, f"{frames:.0f} frames a second", "30", frames >= 30)


def run() -> None:
    with visiting() as visit:
        name = crowded_city(visit.server)
        page = visit.stranger()
        page.emulate_media(reduced_motion="no-preference")
        page.context.request.get(visit.server.gm_link, max_redirects=0)
        visit.open(page, f"/fight/{name}")
        actor = page.locator(".token.acting").evaluate("(node) => node.thing.at")
        rate(page, "Dragging a unit", partial(circle, page, actor))
        rate(page, "Panning", partial(circle, page, (1500, -150)))
        rate(page, "Zooming, a turn of the wheel every 0.3 s", partial(zoom, page))
        rate(page, "Pinching", partial(pinch, page))
