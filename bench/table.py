"""The table: an order applied and saved, early and late in a fight; and whole commands."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from bench.measure import TILTDODGE, best_of, report, skirmish
from tiltdodge import Table

SAMPLES = 101
ORDER = "now Skull 1 fire lasers at Pod 1"


def grown(path: Path, steps: int) -> Table:
    """A fight with so many steps behind it, most of them attacks, and everyone still in it."""
    table = Table.create(skirmish("frontiers"), path, seed=1)
    with table.session(write=True):
        for line in ("standing all roll", "set Pod 1 main body 1000000"):
            table.do(line)
        while table.last_step() < steps:
            table.do(ORDER if table.last_step() % 50 > 3 else "set Skull 1 actions 100")
        table.do("set Skull 1 actions 100")
    return table


def one_order(table: Table) -> float:
    """It is then undone, so that the fight stays as long as it was."""
    start = time.perf_counter()
    table.do(ORDER)
    seconds = time.perf_counter() - start
    table.undo()
    return seconds


def run() -> None:
    # Not in the system's temporary folder, which may be memory and so cost nothing to flush.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        long = Path(folder, "long.fight")
        with grown(Path(folder, "short.fight"), 10) as short, grown(long, 2_000) as table:
            pairs = [(one_order(short), one_order(table)) for _ in range(SAMPLES)]
        early, late = map(statistics.median, zip(*pairs, strict=True))
        figure = f"{late * 1000:.1f} / {early * 1000:.1f} ms = {late / early:.2f}x"
        report("An order saved, step 2,000 against step 10", figure, "1.5x", late <= 1.5 * early)
        for words in (["do", str(long), ORDER], ["roll", "1D20+3"]):
            command = [TILTDODGE, *words]
            seconds = best_of(
                9, lambda c=command: subprocess.run(c, check=True, capture_output=True)
            )
            label = f"A whole `tiltdodge {words[0]}` process"
            report(label, f"{seconds:.3f} s", "0.25 s", seconds <= 0.25)
