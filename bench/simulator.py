"""The simulator: attacks a second on one core, beside d20.roll("1d20+3") calls a second."""

import subprocess
import sys

from bench.measure import SKIRMISH, TILTDODGE, baseline, report, skirmish
from tiltdodge import load_scenario, simulate
from tiltdodge.core.scenario import Scenario
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import MechaScenario


def rate(scenario: Scenario, fights: int, workers: int = 1) -> float:
    runs = [simulate(scenario, fights, seed, workers) for seed in range(3)]
    return max(run.attacks / run.seconds for run in runs)


def peak_megabytes(fights: int) -> float:
    command = [TILTDODGE, "sim", str(SKIRMISH), f"--fights={fights}", "--workers=1", "--json"]
    # By way of a small process, since a child starts out with its parent's peak.
    watcher = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", watcher, *command])) / 1024


def run() -> None:
    bases = [name for name, file in sets().items() if not file.add_on]
    add_ons = [["frontiers", name] for name, file in sets().items() if file.add_on]
    for rules in [[name] for name in bases] + add_ons:
        rolls, attacks = baseline(), rate(skirmish(rules), 20_000)
        figure = f"{attacks:,.0f} / {rolls:,.0f} = {attacks / rolls:.1f}x"
        report(f"4 against 12, {' + '.join(rules)}", figure, "12x", attacks >= 12 * rolls)
    for name in bundled():
        scenario = load_scenario(name)
        if isinstance(scenario, MechaScenario):
            must, fights = (4, 2_000) if scenario.field.map else (10, 10_000)
            times = rate(scenario, fights) / baseline()
            report(f"The bundled {name}", f"{times:.1f}x", f"{must}x", times >= must)
    for rules in bases:
        share = rate(skirmish(rules, 10), 2_000) / rate(skirmish(rules), 20_000)
        report(f"40 against 120, relative, {rules}", f"{share:.2f}", "0.7", share >= 0.7)
    scenario = skirmish("frontiers")
    gain = rate(scenario, 100_000, workers=2) / rate(scenario, 100_000)
    report("Two workers against one", f"{gain:.2f}x", "1.8x", gain >= 1.8)
    few, many = peak_megabytes(1_000), peak_megabytes(200_000)
    report("Memory, 1,000 and 200,000 fights", f"{few:.0f} and {many:.0f} MB", "150 MB", many < 150)
