"""A campaign of 40 characters: opened, changed and saved at mission 200 and at mission 1."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from bench.measure import report, skirmish
from tiltdodge import Campaign, roll_up

SAMPLES = 41
CHARACTERS = 40


def grown(path: Path, missions: int, characters: int = CHARACTERS) -> Path:
    scenario = skirmish("frontiers")
    with Campaign.create(path) as campaign, campaign.session(write=True):
        names = [f"Ace {number}" for number in range(characters)]
        for seed, name in enumerate(names):
            campaign.add_character(roll_up(name, seed), "VF-1A")
        for mission in range(missions):
            crew = {name: name for name in names[mission % 10 :: 10]}
            with campaign.deploy(scenario, "Defenders", crew=crew) as table:
                table.do(f"damage Ace {mission % 10} by 5")
                table.do("force winner Defenders")
                campaign.debrief(table)
    return path


def seconds(path: Path, work: Callable[[Campaign], object]) -> float:
    start = time.perf_counter()
    with Campaign.open(path) as campaign:
        work(campaign)
    return time.perf_counter() - start


def run() -> None:
    works: dict[str, Callable[[Campaign], object]] = {
        "Opened and shown": Campaign.status,
        "A sheet saved": lambda c: c.edit_character("Ace 7", {"notes": str(time.time())}),
    }
    # Not in the system's temporary folder, which may be memory and so cost nothing to flush.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        young, old = (grown(Path(folder, f"{n}.campaign"), n) for n in (1, 200))
        for label, work in works.items():
            pairs = [(seconds(young, work), seconds(old, work)) for _ in range(SAMPLES)]
            early, late = map(statistics.median, zip(*pairs, strict=True))
            figure = f"{late * 1000:.1f} / {early * 1000:.1f} ms = {late / early:.2f}x"
            report(f"{label}, mission 200 against 1", figure, "1.5x", late <= 1.5 * early)
        print(f"  The file has {old.stat().st_size / 1e6:.1f} MB.")
