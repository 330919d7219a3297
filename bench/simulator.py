"""The simulator: attacks a second on one core, beside d20.roll("1d20+3") calls a second."""

import subprocess
import sys
from collections.abc import Callable

from bench.measure import SKIRMISH, TILTDODGE, baseline, beside, report, skirmish
from tiltdodge import load_scenario, simulate
from tiltdodge.analysis.simulation import FIGHTS
from tiltdodge.core.scenario import Scenario
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import MechaScenario


def rate(scenario: Scenario, fights: int = FIGHTS, workers: int = 1) -> Callable[[int], float]:
    def attacks_a_second(seed: int) -> float:
        run = simulate(scenario, fights, seed, workers)
        return run.attacks / run.seconds

    return attacks_a_second


def against_baseline(label: str, scenario: Scenario, must: int) -> None:
    attacks, rolls = beside(rate(scenario), baseline)
    figure = f"{attacks:,.0f} / {rolls:,.0f} = {attacks / rolls:.1f}x"
    report(label, figure, f"{must}x", attacks >= must * rolls)


def in_a_crowd(label: str, crowd: Scenario, usual: Scenario) -> None:
    many, few = beside(rate(crowd, 2_000), rate(usual, 20_000))
    report(label, f"{many / few:.2f}", "0.7", many >= 0.7 * few)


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
        against_baseline(f"4 against 12, {' + '.join(rules)}", skirmish(rules), 12)
    for name in bundled():
        scenario = load_scenario(name)
        if isinstance(scenario, MechaScenario):
            against_baseline(f"The bundled {name}", scenario, 4 if scenario.field.map else 10)
    for rules in bases:
        in_a_crowd(f"40 against 120, relative, {rules}", skirmish(rules, 10), skirmish(rules))
    scenario = skirmish("frontiers")
    in_turn = [[rate(scenario, 100_000, workers)(seed) for workers in (2, 1)] for seed in range(3)]
    two, one = map(max, zip(*in_turn, strict=True))
    gain = two / one
    report("Two workers against one", f"{gain:.2f}x", "1.8x", gain >= 1.8)
    few, many = peak_megabytes(1_000), peak_megabytes(200_000)
    report("Memory, 1,000 and 200,000 fights", f"{few:.0f} and {many:.0f} MB", "150 MB", many < 150)
