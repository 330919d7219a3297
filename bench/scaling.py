"""Scaling: CPU time at the usual size and at ten times that, without the start of a process."""

import itertools
import os
import shutil
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import tomlkit

from bench.measure import SKIRMISH, report
from tiltdodge import Table, load_scenario
from tiltdodge.files.reading import read_toml
from tiltdodge.mecha.content.hangar import Hangar, own_folder
from tiltdodge.mecha.content.hangar_writer import mecha_toml, save_mecha
from tiltdodge.mecha.content.statblock.imported import read_stat_block

Jobs = dict[str, Callable[[], object]]
# Ten times the job, and as much again for noise and the caches.
MOST_GROWTH = 20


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


def jobs(folder: Path, scale: int) -> Jobs:
    path, block = scenario_file(folder, scale), stat_block(scale)
    scenario = load_scenario(path)
    names = (folder / f"{number}.fight" for number in itertools.count())
    saved = next(names)
    Table.create(scenario, saved, seed=1).close()
    own_folder().mkdir(parents=True)
    mecha = Hangar().mecha("VF-1A")[1]
    for number in range(30 * scale):
        text = mecha_toml(f"Mark {number}", mecha)
        (own_folder() / f"{number}.toml").write_text(text, encoding="utf-8")

    def on_a_copy(work: Callable[[Table], object]) -> None:
        with Table.open(shutil.copy(saved, next(names))) as table:
            work(table)
            table.status()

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
        "auto for 20 and 200 actions, 16 and 160 units": lambda: on_a_copy(
            lambda table: table.auto(20 * scale)
        ),
        "Read a stat block, 15 and 141 entries": lambda: read_stat_block(block),
        "import the same, into 30 and 300 mecha": import_block,
    }


def milliseconds(scale: int) -> dict[str, float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, TILTDODGE_HOME=folder),
    ):
        return {
            label: 1000 * min(timeit.repeat(job, number=1, repeat=3, timer=time.process_time))
            for label, job in jobs(Path(folder), scale).items()
        }


def run() -> None:
    usual, large = milliseconds(1), milliseconds(10)
    for label in usual:
        growth = large[label] / usual[label]
        figure = f"{usual[label]:,.1f} and {large[label]:,.1f} ms = {growth:.1f}x"
        report(label, figure, f"under {MOST_GROWTH}x", growth < MOST_GROWTH)
