"""The web table: click to paint in Chromium, with 40 units, 8 viewers and 2,000 saved steps."""

import shutil
import statistics
import time
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from tests.webrig import Server, Visitors, launch

from bench.measure import SKIRMISH, report
from tiltdodge.files.reading import read_toml

PLAYERS = ["Kim", "Lee", "Max", "Noa", "Oli", "Pat"]
CLICKS = 40
# From the click until the frame after the one that shows the new state.
CLICK_TO_PAINT = """async () => {
  const title = document.querySelector("[data-revision]");
  const watch = (done) => new MutationObserver(done).observe(title, { attributes: true });
  const changed = new Promise(watch);
  const began = performance.now();
  const any = (selector) => document.querySelector(selector);
  (any(".question .tile, .go button") ?? any(".at-once")).click();
  await changed;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - began;
}"""


def long_fight(server: Server) -> str:
    data = read_toml(SKIRMISH)
    fighters, pods, artillery = data["units"]
    played = [fighters | {"name": name, "count": 1, "player": name} for name in PLAYERS]
    data["units"] = [*played, fighters, pods | {"count": 24}, artillery | {"count": 6}]
    for model in ("fighter", "pod"):
        data["mecha"][model]["parts"]["main body"] = 100_000
    name = server.fight(data)
    with server.table(name) as table, table.session(write=True):
        table.auto(2_000)
        assert table.last_step() >= 2_000 and len(table.status().units) == 40
    return name


def figures(label: str, times: list[float], must: int = 0) -> None:
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    figure = f"{median:.0f} ms, 9 in 10 by {slow:.0f}"
    report(label, figure, f"{must} ms" if must else "", median <= must)


def run() -> None:
    chromium = shutil.which("chromium")
    if chromium is None:
        print("  Skipped: it needs chromium on the PATH.")
        return
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(home)
        try:
            name, visit = long_fight(server), Visitors(launch(playwright, chromium), server)
            gm = visit.gm(f"/fight/{name}")
            for guest in [*PLAYERS, ""]:
                visit.player(name, guest)
            gm.wait_for_selector(".course", timeout=300_000)
            clicks, calls = [], []
            for _ in range(CLICKS):
                clicks.append(gm.evaluate(CLICK_TO_PAINT))
                gm.wait_for_timeout(700)
            figures("Click to paint, the GM's order or answer", clicks, 150)
            for _ in range(CLICKS):
                began = time.perf_counter()
                assert server.api(f"/fights/{name}")[0] == 200
                calls.append(1000 * (time.perf_counter() - began))
            figures("The status, through the JSON API", calls)
        finally:
            server.kill()
