"""Each feature through each interface, in milliseconds, at the usual size / at ten times that."""

import asyncio
import gc
import itertools
import json
import shutil
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
import tomlkit

import tiltdodge
from bench.browser import CLICK_TO_PAINT, visiting
from bench.campaign import grown
from bench.measure import SKIRMISH, TILTDODGE, skirmish
from tiltdodge import Campaign, Table
from tiltdodge.discord.commands import create_bot
from tiltdodge.files.library import locate
from tiltdodge.files.reading import read_toml

Times = dict[str, float]
ATTACK = "Kestrel fire 4 missiles at Scout 5"
POSTED = "Kestrel\n1. Fire 2 missiles at anyone\nRest: fire lasers at anyone"
STANDING = "if 4+ missiles: shoot, then dodge; otherwise autododge; always roll"


class Case:
    """A bundled scenario that the engine was not tuned on, and a fight of it that is under way."""

    def __init__(self, name: str, folder: Path, scale: int) -> None:
        data = read_toml(locate(name))
        data["units"][0]["player"] = "kim"
        for unit in data["units"][1:]:
            unit["count"] = unit.get("count", 1) * scale + (scale - 1) * (unit["name"] == "Dusty")
        # In the raid the guards hardly matter, so a search for their number would run to hundreds.
        self.group, self.vary = ("Skull", "level") if "map" in data else ("Scout", "count")
        self.folder, self.file = folder, folder / "case.toml"
        self.file.write_text(tomlkit.dumps(data), encoding="utf-8")
        (folder / "post.txt").write_text(POSTED, encoding="utf-8")
        self.scenario = tiltdodge.load_scenario(self.file)
        self._names = (folder / f"{number}.fight" for number in itertools.count())
        self.saved = self.vacant()
        with Table.create(self.scenario, self.saved, seed=1) as table:
            table.do("set Kestrel main body 100000")
            table.auto(10 * scale)
            in_sight = ["place Kestrel 1200, 600", "place Scout 5 1200, 800"] * ("map" in data)
            for line in ("repair Scout 5", "set Kestrel actions 4", "rearm Kestrel", *in_sight):
                table.do(line)

    def vacant(self) -> Path:
        return next(self._names)

    def copy(self) -> Path:
        return Path(shutil.copy(self.saved, self.vacant()))


def timed(work: Callable[[], object]) -> float:
    # Or one feature would pay for collecting what all the others left.
    gc.collect()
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
    times["sim, 100 fights"] = timed(lambda: tiltdodge.simulate(scenario, 100))
    times["compare, 4 sets"] = timed(lambda: tiltdodge.compare(tiltdodge.variants(case.file), 20))
    times["balance"] = timed(lambda: tiltdodge.balance(scenario, case.group, case.vary, fights=20))
    return times


def command(*words: object) -> float:
    line = [TILTDODGE, *map(str, words)]
    return timed(lambda: subprocess.run(line, check=True, capture_output=True))


def command_line(case: Case) -> Times:
    revealed = case.copy()
    command("reveal", revealed)
    return {
        "start a fight": command("new", case.file, case.vacant()),
        "status": command("show", case.saved),
        "an order": command("do", case.copy(), "pass"),
        "undo": command("undo", case.copy()),
        "auto, 20 actions": command("auto", case.copy(), "--steps=20"),
        "odds of an attack": command("odds", case.saved, ATTACK),
        "advice": command("advise", case.saved),
        "standing orders": command("standing", case.copy(), "Kestrel", STANDING),
        "pasted orders": command("orders", case.copy(), case.folder / "post.txt"),
        "post": command("post", case.copy(), "--format=discord"),
        "verify": command("verify", revealed),
        "sim, 100 fights": command("sim", case.file, "--fights=100"),
        "compare, 4 sets": command("compare", case.file, "--fights=20"),
        "balance": command("balance", case.file, f"--{case.vary}={case.group}", "--fights=20"),
        "the rules": command("rules"),
    }


def served(case: Case) -> dict[str, Times]:
    with visiting() as visit:
        server = visit.server
        name = server.fight(case.scenario)
        shutil.copy(case.saved, server.path(name))

        def call(path: str, body: object = None) -> float:
            began = time.perf_counter()
            status, reply = server.api(f"/fights/{name}{path}", body)
            assert status == 200, json.dumps(reply)
            return 1000 * (time.perf_counter() - began)

        api = {"status": call(""), "legal orders": call("/options")}
        api["an order"] = call("/orders", {"text": "pass"})
        api["undo"] = call("/undo", {})
        api["standing orders"] = call("/orders", {"text": f"standing Kestrel {STANDING}"})
        page = visit.gm("/")
        web = {"the rules": timed(lambda: visit.open(page, "/rules"))}
        web["status"] = timed(lambda: visit.open(page, f"/fight/{name}"))
        web["win chance"] = timed(
            lambda: page.wait_for_selector(".course", state="attached", timeout=300_000)
        )
        web["an order"] = page.evaluate(CLICK_TO_PAINT)
        return {"API": api, "Web": web}


async def on_discord(case: Case) -> Times:
    async with simcord.run(create_bot(case.folder), settle_timeout=300) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("fight")
        role = guild.create_role("GMs", permissions=discord.Permissions(manage_messages=True))
        gm = guild.add_member(env.create_user("gm"), roles=[role])
        times = {}
        for feature, slash, options in (
            ("start a fight", "start", {"scenario": case.file.name}),
            ("status", "status", {}),
            ("odds of an attack", "odds", {"attack": ATTACK}),
            ("an order", "order", {"text": "pass"}),
            ("undo", "undo", {}),
            ("standing orders", "standing", {"text": STANDING, "unit": "Kestrel"}),
            ("post", "post", {}),
        ):
            began = time.perf_counter()
            await gm.slash(channel, slash, **options)
            times[feature] = 1000 * (time.perf_counter() - began)
        assert not env.errors
        return times


def of_a_fight(name: str, folder: Path, scale: int) -> dict[str, Times]:
    case = Case(name, folder, scale)
    return {
        "Python": python(case),
        "Command": command_line(case),
        **served(case),
        "Discord": asyncio.run(on_discord(case)),
    }


def of_a_campaign(folder: Path, scale: int) -> dict[str, Times]:
    saved, fight = grown(folder / "a.campaign", 10 * scale, 10 * scale), folder / "a.fight"
    typed = {
        "status": command("campaign", "show", saved),
        "a sheet": command("campaign", "show", saved, "Ace 7"),
        "deploy": command("campaign", "deploy", saved, SKIRMISH, fight, "--side=Defenders"),
    }
    command("do", fight, "force winner Defenders")
    typed["debrief"] = command("campaign", "debrief", saved, fight)
    typed["repair"] = command("campaign", "repair", saved)
    command("campaign", "undo", saved)
    with Campaign.open(saved) as campaign:
        called = {
            "status": timed(campaign.status),
            "a sheet": timed(lambda: campaign.sheet("Ace 7")),
        }
        deploy = partial(campaign.deploy, skirmish("frontiers"), "Defenders", folder / "b.fight")
        called["deploy"] = timed(lambda: deploy().close())
        with Table.open(folder / "b.fight") as table:
            table.do("force winner Defenders")
            called["debrief"] = timed(lambda: campaign.debrief(table))
        called["repair"] = timed(campaign.repair)
        sheet = campaign.sheet("Ace 7").sheet.id
    with visiting() as visit:
        shutil.copy(saved, visit.server.home / "campaigns")
        page = visit.gm("/")
        pages = {"status": "/campaign/a", "a sheet": f"/campaign/a/sheet/{sheet}"}
        web = {label: timed(partial(visit.open, page, path)) for label, path in pages.items()}
    return {"Python": called, "Command": typed, "Web": web}


def show(title: str, measure: Callable[[Path, int], dict[str, Times]]) -> None:
    with TemporaryDirectory(dir=".") as one, TemporaryDirectory(dir=".") as other:
        small, large = measure(Path(one).resolve(), 1), measure(Path(other).resolve(), 10)
    print(f"\n  {title}\n  {'':<20}", *(f"{interface:>16}" for interface in small))
    for feature in dict.fromkeys(feature for times in small.values() for feature in times):
        cells = [
            f"{small[by][feature]:,.0f} / {large[by][feature]:,.0f}" if feature in small[by] else ""
            for by in small
        ]
        print(f"  {feature:<20}", *(f"{cell:>16}" for cell in cells))


def run() -> None:
    show("On a line: 11 and 110 units", partial(of_a_fight, "hive-road"))
    show(
        "A mission on a map: 29 and 290 units, reserves included", partial(of_a_fight, "hive-raid")
    )
    show("A campaign: 10 and 100 pilots and missions", of_a_campaign)
