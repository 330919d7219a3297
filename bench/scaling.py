"""Scaling: CPU time, and the peak of Python's memory, at the usual size and at ten times that."""

import itertools
import os
import shutil
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import tomlkit

from bench.campaign import grown
from bench.measure import SKIRMISH, report, skirmish
from tiltdodge import GM, Campaign, Table, load_scenario, post, simulate
from tiltdodge.files.library import locate
from tiltdodge.files.reading import read_toml
from tiltdodge.mecha.content.hangar import Hangar, own_folder
from tiltdodge.mecha.content.hangar_writer import mecha_toml, save_mecha
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.content.statblock.imported import read_stat_block
from tiltdodge.mecha.engine import travel
from tiltdodge.render.picture import png

Jobs = dict[str, Callable[[], object]]
# Ten times the job, and a tenth more for noise.
MOST_GROWTH = 11


def scenario_file(folder: Path, scale: int) -> Path:
    """Each unit is listed by itself, which is the costly way to write it."""
    data = read_toml(SKIRMISH)
    data["units"] = [
        unit | {"name": f"{unit['name']} {number + 1}", "count": 1}
        for unit in data["units"]
        for number in range(unit["count"] * scale)
    ]
    path = folder / "scenario.toml"
    path.write_text(tomlkit.dumps(data), encoding="utf-8")
    return path


def stat_block(scale: int) -> str:
    parts = [f"Plates #{n} (2) - {20 + n} each" for n in range(9 * scale)]
    weapons = [
        f"{n + 1}. Cannon #{n}\nRange: 4000 ft (1200 m)\n"
        "Mega-Damage: 3D6 short burst, 6D6 long burst\nPayload: 200 rounds"
        for n in range(5 * scale)
    ]
    lines = ["Probe", "M.D.C. by Location:", "Main Body - 250", *parts, "Weapons:", *weapons]
    return "\n".join(lines)


def at_a_copy(saved: Path, work: Callable[[Table], object]) -> None:
    with Table.open(shutil.copy(saved, saved.with_name("copy.fight"))) as table:
        work(table)
        table.status()


def with_files(folder: Path, scale: int) -> Jobs:
    path, block = scenario_file(folder, scale), stat_block(scale)
    scenario = load_scenario(path)
    names = (folder / f"{number}.fight" for number in itertools.count())
    saved = next(names)
    Table.create(scenario, saved, seed=1).close()
    crowded = next(names)
    Table.create(skirmish("frontiers", 10), crowded, seed=1).close()
    own_folder().mkdir(parents=True)
    mecha = Hangar().mecha("VF-1A")[1]
    for number in range(30 * scale):
        text = mecha_toml(f"Mark {number}", mecha)
        (own_folder() / f"{number}.toml").write_text(text, encoding="utf-8")

    on_a_copy = partial(at_a_copy, saved)

    def import_block() -> None:
        imported = read_stat_block(block)
        save_mecha(imported.name, imported.mecha)

    return {
        "Load a scenario, 16 and 160 units": lambda: load_scenario(path),
        "Load a hangar, 30 and 300 mecha": lambda: Hangar().mecha("Mark 1"),
        "new, 16 and 160 units": lambda: Table.create(scenario, next(names)).close(),
        "do, 16 and 160 units": lambda: on_a_copy(lambda table: table.do("pass")),
        "show, 16 and 160 units": lambda: on_a_copy(lambda table: None),
        "auto for 20 actions, 16 and 160 units": lambda: on_a_copy(lambda table: table.auto(20)),
        "auto for 20 and 200 actions, 160 units": lambda: at_a_copy(
            crowded, lambda table: table.auto(20 * scale)
        ),
        "Read a stat block, 15 and 141 entries": lambda: read_stat_block(block),
        "import the same, into 30 and 300 mecha": import_block,
    }


def town(scale: int) -> dict[str, Any]:
    """A map of 48 buildings, or one ten times as long."""
    corners = ((40, 40), (120, 40), (120, 110), (40, 110))
    lots = itertools.product(range(0, 900 * scale, 150), range(0, 1120, 140))
    shapes = ([[x + a, y + b] for a, b in corners] for x, y in lots)
    terrain = [{"kind": "building", "height": 30, "mdc": 400, "shape": each} for each in shapes]
    return {"size": [900 * scale, 1120], "terrain": terrain}


def of_a_scenario(data: dict[str, Any], saved: Path, sizes: str) -> Jobs:
    scenario = read_scenario(data)
    Table.create(scenario, saved, seed=1).close()
    on_a_copy = partial(at_a_copy, saved)
    found: Jobs = {
        "load and start": lambda: Table.create(read_scenario(data)).close(),
        "legal orders": lambda: on_a_copy(Table.options),
        "auto for 20": lambda: on_a_copy(lambda table: table.auto(20)),
        "a post": lambda: on_a_copy(lambda table: post(table, "discord")),
        "sim of 20": lambda: simulate(scenario, 20, seed=1, workers=1),
    }
    if "map" in data:
        found["its picture"] = lambda: on_a_copy(lambda table: png(table.kind.scene(table, GM)))
    return {f"{sizes}: {label}": job for label, job in found.items()}


def on_maps(folder: Path, scale: int) -> Jobs:
    data = read_toml(SKIRMISH) | {"distance": 800}
    crowd = [unit | {"count": unit["count"] * scale} for unit in data["units"]]
    wide = data | {"map": town(scale)}
    mobile = {name: model | {"speed": 280} for name, model in data["mecha"].items()}
    crowded = data | {"map": town(1) | {"fog": True}, "units": crowd, "mecha": mobile}
    return {
        **of_a_scenario(wide, folder / "wide.fight", "48 and 480 buildings"),
        **of_a_scenario(crowded, folder / "crowded.fight", "16 and 160 units in fog"),
    }


def on_a_mission(folder: Path, scale: int) -> Jobs:
    """Ten times the units, the arrivals and the objectives."""
    data = read_toml(locate("last-convoy"))
    data["units"] = [unit | {"count": unit.get("count", 1) * scale} for unit in data["units"]]
    numbered = enumerate(data["objectives"] * scale)
    data["objectives"] = [objective | {"name": f"Aim {n}"} for n, objective in numbered]
    return of_a_scenario(data, folder / "mission.fight", "A mission, and tenfold")


def in_a_campaign(folder: Path, scale: int) -> Jobs:
    saved = grown(folder / "saved.campaign", 10 * scale, 10 * scale)
    scenario = skirmish("frontiers", scale)

    def on_a_copy(work: Callable[[Campaign], object]) -> None:
        with Campaign.open(shutil.copy(saved, folder / "copy.campaign")) as campaign:
            work(campaign)

    def fly(campaign: Campaign) -> None:
        with campaign.deploy(scenario, "Defenders") as table:
            table.do("force winner Defenders")
            campaign.debrief(table)

    works: dict[str, Callable[[Campaign], object]] = {
        "show": Campaign.status,
        "journal": Campaign.journal,
        "deploy, debrief": fly,
        "repair, advance": lambda campaign: (campaign.repair(), campaign.advance(7)),
    }
    sizes = "10 and 100 pilots and missions"
    return {f"{sizes}: {label}": partial(on_a_copy, work) for label, work in works.items()}


def cost(job: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds and megabytes, with no map's routes remembered from the run before."""
    forget = travel._router.cache_clear
    seconds = min(timeit.repeat(job, forget, time.process_time, repeat=3, number=1))
    forget()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1000 * seconds, peak / 1e6


def costs(jobs: Callable[[Path, int], Jobs], scale: int) -> dict[str, tuple[float, float]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, TILTDODGE_HOME=folder),
    ):
        return {label: cost(job) for label, job in jobs(Path(folder), scale).items()}


def run() -> None:
    for jobs in (with_files, on_maps, on_a_mission, in_a_campaign):
        usual, large = costs(jobs, 1), costs(jobs, 10)
        for label, (ms, mb) in large.items():
            slower, larger = ms / usual[label][0], mb / usual[label][1]
            figure = f"{ms:7,.0f} ms = {slower:4.1f}x, {mb:5.1f} MB = {larger:4.1f}x"
            report(label, figure, f"{MOST_GROWTH}x", max(slower, larger) <= MOST_GROWTH)
