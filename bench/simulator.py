"""The simulator: attacks a second on one core, beside d20.roll("1d20+3") calls a second."""

import json
import os
import subprocess

from bench.measure import SKIRMISH, TILTDODGE, baseline, report, skirmish
from tiltdodge import simulate
from tiltdodge.content.rulebooks import sets
from tiltdodge.core.scenario import Scenario


def rate(scenario: Scenario, fights: int, workers: int = 1) -> float:
    runs = [simulate(scenario, fights, seed, workers) for seed in range(3)]
    return max(run.attacks / run.seconds for run in runs)


def peak_megabytes(fights: int) -> float:
    command = [TILTDODGE, "sim", str(SKIRMISH), f"--fights={fights}", "--workers=1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        assert json.load(process.stdout)["fights"] == fights
        return os.wait4(process.pid, 0)[2].ru_maxrss / 1024


def run() -> None:
    bases = [name for name, file in sets().items() if not file.add_on]
    add_ons = [["frontiers", name] for name, file in sets().items() if file.add_on]
    for rules in [[name] for name in bases] + add_ons:
        rolls, attacks = baseline(), rate(skirmish(rules), 20_000)
        figure = f"{attacks:,.0f} / {rolls:,.0f} = {attacks / rolls:.1f}x"
        report(f"4 against 12, {' + '.join(rules)}", figure, "10x", attacks >= 10 * rolls)
    for rules in bases:
        share = rate(skirmish(rules, 10), 2_000) / rate(skirmish(rules), 20_000)
        report(f"40 against 120, relative, {rules}", f"{share:.2f}", "0.5", share >= 0.5)
    scenario = skirmish("frontiers")
    gain = rate(scenario, 100_000, workers=2) / rate(scenario, 100_000)
    report("Two workers against one", f"{gain:.2f}x", "1.7x", gain >= 1.7)
    few, many = peak_megabytes(1_000), peak_megabytes(200_000)
    report("Memory, 1,000 and 200,000 fights", f"{few:.0f} and {many:.0f} MB", "150 MB", many < 150)
