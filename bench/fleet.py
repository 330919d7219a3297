"""The fleet game: one battle of three ships and four groups a side, in d20.roll("1d20+3") calls."""

from bench.measure import baseline, report
from tiltdodge import load_scenario, simulate


def run() -> None:
    scenario, rolls = load_scenario("fleet-action"), baseline()
    runs = [simulate(scenario, 10_000, seed, workers=1) for seed in range(3)]
    battles = max(run.fights / run.seconds for run in runs)
    figure = f"{rolls:,.0f} / {battles:,.0f} = {rolls / battles:.1f}"
    report("Baseline calls for one fleet-action battle", figure, "50", rolls <= 50 * battles)
