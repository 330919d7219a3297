"""Each feature through each interface, in milliseconds, with 11 units and with 110."""

import asyncio
import itertools
import json
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
import tomlkit
from playwright.sync_api import sync_playwright
from tests.webrig import Server, Visitors, launch

import tiltdodge
from bench.measure import TILTDODGE
from bench.web import CLICK_TO_PAINT
from tiltdodge import Table
from tiltdodge.discord.commands import create_bot
from tiltdodge.files.library import locate
from tiltdodge.files.reading import read_toml

Times = dict[str, float]
ATTACK = "Kestrel fire 4 missiles at Scout 5"
POSTED = "Kestrel\n1. Fire 2 missiles at anyone\nRest: fire lasers at anyone"
STANDING = "if 4+ missiles: shoot, then dodge; otherwise autododge; always roll"


class Case:
    """A bundled scenario that the engine was not tuned on, and a fight of it that is under way."""

    def __init__(self, folder: Path, scale: int) -> None:
        data = read_toml(locate("hive-road"))
        data["units"][0]["player"] = "kim"
        for unit in data["units"][1:]:
            unit["count"] = unit.get("count", 1) * scale + (scale - 1) * (unit["name"] == "Dusty")
        self.folder, self.file = folder, folder / "case.toml"
        self.file.write_text(tomlkit.dumps(data), encoding="utf-8")
        (folder / "post.txt").write_text(POSTED, encoding="utf-8")
        self.scenario = tiltdodge.load_scenario(self.file)
        self._names = (folder / f"{number}.fight" for number in itertools.count())
        self.saved = self.vacant()
        with Table.create(self.scenario, self.saved, seed=1) as table:
            table.do("set Kestrel main body 100000")
            table.auto(10 * scale)
            for line in ("repair Scout 5", "set Kestrel actions 4", "rearm Kestrel"):
                table.do(line)

    def vacant(self) -> Path:
        return next(self._names)

    def copy(self) -> Path:
        return Path(shutil.copy(self.saved, self.vacant()))


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def python(case: Case) -> Times:
    scenario = case.scenario
    on_a_table: dict[str, Callable[[Table], object]] = {
        "status": Table.status,
        "legal orders": Table.options,
        "an order": lambda table: table.do("pass"),
        "undo": Table.undo,
        "auto, 20 actions": lambda table: table.auto(20),
        "odds of an attack": lambda table: tiltdodge.fight_odds(table, ATTACK),
        "advice": tiltdodge.advise,
        "standing orders": lambda table: tiltdodge.stand(table, "Kestrel", STANDING),
        "pasted orders": lambda table: tiltdodge.hand_in(table, [POSTED]),
        "post": lambda table: tiltdodge.post(table, "discord"),
        "verify": lambda table: (tiltdodge.reveal(table), tiltdodge.verify(table)),
    }
    times = {"start a fight": timed(lambda: Table.create(scenario, case.vacant()).close())}
    for feature, work in on_a_table.items():
        with Table.open(case.copy()) as table:
            times[feature] = timed(lambda work=work, table=table: work(table))
    times["sim, 1,000 fights"] = timed(lambda: tiltdodge.simulate(scenario, 1000))
    times["compare, 4 sets"] = timed(lambda: tiltdodge.compare(tiltdodge.variants(case.file), 200))
    times["balance"] = timed(lambda: tiltdodge.balance(scenario, "Scout", fights=200))
    return times


def command_line(case: Case) -> Times:
    def run(*words: object) -> float:
        command = [TILTDODGE, *map(str, words)]
        return timed(lambda: subprocess.run(command, check=True, capture_output=True))

    revealed = case.copy()
    run("reveal", revealed)
    return {
        "start a fight": run("new", case.file, case.vacant()),
        "status": run("show", case.saved),
        "an order": run("do", case.copy(), "pass"),
        "undo": run("undo", case.copy()),
        "auto, 20 actions": run("auto", case.copy(), "--steps=20"),
        "odds of an attack": run("odds", case.saved, ATTACK),
        "advice": run("advise", case.saved),
        "standing orders": run("standing", case.copy(), "Kestrel", STANDING),
        "pasted orders": run("orders", case.copy(), case.folder / "post.txt"),
        "post": run("post", case.copy(), "--format=discord"),
        "verify": run("verify", revealed),
        "sim, 1,000 fights": run("sim", case.file, "--fights=1000"),
        "compare, 4 sets": run("compare", case.file, "--fights=200"),
        "balance": run("balance", case.file, "--count=Scout", "--fights=200"),
        "the rules": run("rules"),
    }


def served(case: Case, web: Times) -> Times:
    """The API's times. Those of the pages go into `web`, if there is a browser."""
    server = Server(case.folder / "home")
    try:
        name = server.fight(case.scenario)
        shutil.copy(case.saved, server.path(name))

        def call(path: str, body: object = None) -> float:
            began = time.perf_counter()
            status, reply = server.api(f"/fights/{name}{path}", body)
            assert status == 200, json.dumps(reply)
            return 1000 * (time.perf_counter() - began)

        times = {"status": call(""), "legal orders": call("/options")}
        times["an order"] = call("/orders", {"text": "pass"})
        times["undo"] = call("/undo", {})
        times["standing orders"] = call("/orders", {"text": f"standing Kestrel {STANDING}"})
        if chromium := shutil.which("chromium"):
            with sync_playwright() as playwright:
                visit = Visitors(launch(playwright, chromium), server)
                page = visit.gm("/")
                web["the rules"] = timed(lambda: visit.open(page, "/rules"))
                web["status"] = timed(lambda: visit.open(page, f"/fight/{name}"))
                web["win chance"] = timed(
                    lambda: page.wait_for_selector(".course", timeout=300_000)
                )
                web["an order"] = page.evaluate(CLICK_TO_PAINT)
        return times
    finally:
        server.kill()


async def on_discord(case: Case) -> Times:
    async with simcord.run(create_bot(case.folder), settle_timeout=300) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("fight")
        role = guild.create_role("GMs", permissions=discord.Permissions(manage_messages=True))
        gm = guild.add_member(env.create_user("gm"), roles=[role])
        times = {}
        for feature, command, options in (
            ("start a fight", "start", {"scenario": case.file.name}),
            ("status", "status", {}),
            ("odds of an attack", "odds", {"attack": ATTACK}),
            ("an order", "order", {"text": "pass"}),
            ("undo", "undo", {}),
            ("standing orders", "standing", {"text": STANDING, "unit": "Kestrel"}),
            ("post", "post", {}),
        ):
            began = time.perf_counter()
            await gm.slash(channel, command, **options)
            times[feature] = 1000 * (time.perf_counter() - began)
        assert not env.errors
        return times


def measure(scale: int) -> dict[str, Times]:
    with TemporaryDirectory(dir=".") as folder:
        case, web = Case(Path(folder).resolve(), scale), {}
        return {
            "Python": python(case),
            "Command": command_line(case),
            "API": served(case, web),
            "Web": web,
            "Discord": asyncio.run(on_discord(case)),
        }


def run() -> None:
    small, large = measure(1), measure(10)
    print(f"  {'':<20}", *(f"{interface:>16}" for interface in small))
    for feature in dict.fromkeys(feature for times in small.values() for feature in times):
        cells = [
            f"{small[by][feature]:,.0f} / {large[by][feature]:,.0f}" if feature in small[by] else ""
            for by in small
        ]
        print(f"  {feature:<20}", *(f"{cell:>16}" for cell in cells))
