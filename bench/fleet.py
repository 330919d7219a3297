"""The fleet game: one battle of three ships and four groups a side, in d20.roll("1d20+3") calls."""

from bench.measure import baseline, beside, report
from tiltdodge import load_scenario, simulate


def run() -> None:
    scenario = load_scenario("fleet-action")

    def battles_a_second(seed: int) -> float:
        run = simulate(scenario, seed=seed, workers=1)
        return run.fights / run.seconds

    battles, rolls = beside(battles_a_second, baseline)
    figure = f"{rolls:,.0f} / {battles:,.0f} = {rolls / battles:.1f}"
    report("Baseline calls for one fleet-action battle", figure, "50", rolls <= 50 * battles)
