"""The web table: click to paint in Chromium, with 40 units, 8 viewers and 2,000 saved steps."""

import statistics
import time

import msgspec
from tests.webrig import Server, Visitors, bytes_loaded

from bench.browser import CLICK_TO_PAINT, visiting
from bench.measure import SKIRMISH, report
from tiltdodge.files.reading import read_toml
from tiltdodge.mecha.content.generated_maps import generate

PLAYERS = ["Kim", "Lee", "Max", "Noa", "Oli", "Pat"]
CLICKS = 40


def long_fight(server: Server, mapped: bool) -> str:
    data = read_toml(SKIRMISH)
    fighters, pods, artillery = data["units"]
    played = [fighters | {"name": name, "count": 1, "player": name} for name in PLAYERS]
    data["units"] = [*played, fighters, pods | {"count": 24}, artillery | {"count": 6}]
    for model in ("fighter", "pod"):
        data["mecha"][model]["parts"]["main body"] = 100_000
    if mapped:
        data |= {"map": msgspec.to_builtins(generate("city")), "distance": 1000}
    name = server.fight(data)
    with server.table(name) as table, table.session(write=True):
        table.auto(2_000)
        assert table.last_step() >= 2_000 and len(table.status().units) == 40
    return name


def figures(label: str, times: list[float], must: int = 0) -> None:
    median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
    figure = f"{median:.0f} ms, 9 in 10 by {slow:.0f}"
    report(label, figure, f"{must} ms" if must else "", slow <= must)


def measure(visit: Visitors, mapped: bool) -> None:
    server = visit.server
    name, where = long_fight(server, mapped), "on a map" if mapped else "on a line"
    gm = visit.gm(f"/fight/{name}")
    guests = [visit.player(name, guest) for guest in [*PLAYERS, ""]]
    sent = bytes_loaded(guests[0]) / 1000
    report(f"A player's first page, {where}", f"{sent:.0f} kB", "600 kB", sent <= 600)
    gm.wait_for_selector(".chances:not([aria-busy=true])", timeout=300_000)
    clicks, calls = [], []
    for _ in range(CLICKS):
        clicks.append(gm.evaluate(CLICK_TO_PAINT))
        gm.wait_for_timeout(700)
    figures(f"Click to paint, {where}", clicks, 150)
    for _ in range(CLICKS):
        began = time.perf_counter()
        assert server.api(f"/fights/{name}")[0] == 200
        calls.append(1000 * (time.perf_counter() - began))
    figures(f"The status through the JSON API, {where}", calls)


def run() -> None:
    for mapped in (False, True):
        with visiting() as visit:
            measure(visit, mapped)
