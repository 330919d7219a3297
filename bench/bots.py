"""Mirror matches: each side of each bundled scenario against a copy of itself."""

from collections import Counter

from msgspec.structs import replace

from bench.measure import report
from tiltdodge import load_scenario, simulate
from tiltdodge.analysis.estimates import share
from tiltdodge.files.library import bundled
from tiltdodge.mecha.content.scenario import MechaScenario

# The stronger bot, the weaker, and the fights with each of them listed first.
MATCHES = (("regular", "green", 1000), ("ace", "regular", 50))


def mirror(scenario: MechaScenario, side: str, levels: tuple[str, str]) -> MechaScenario:
    """Two sides, each named for its bots, with no standing orders and nothing hidden."""
    plain = {"position": None, "hidden": False, "defense": ""}
    units = [
        replace(b, unit=replace(b.unit, name=f"{n} {b.unit.name}", side=n, tactics=n, **plain))
        for n in levels
        for b in scenario.units
        if b.unit.side == side
    ]
    return replace(scenario, units=units)


def run() -> None:
    scenarios = {name: load_scenario(name) for name in bundled()}
    for strong, weak, fights in MATCHES:
        overall: Counter[str] = Counter()
        for name, scenario in scenarios.items():
            if not isinstance(scenario, MechaScenario) or scenario.plan.objectives:
                continue
            for side in dict.fromkeys(blueprint.unit.side for blueprint in scenario.units):
                wins: Counter[str] = Counter()
                for seed, levels in enumerate([(strong, weak), (weak, strong)]):
                    result = simulate(mirror(scenario, side, levels), fights, seed)
                    wins.update(result.wins | {"draws": result.draws})
                figure = f"{wins[strong]} to {wins[weak]}, {wins['draws']} drawn"
                report(f"{strong} against {weak}: {name}, {side}", figure)
                overall.update(wins)
        rate = share(overall[strong] / overall.total(), overall.total())
        figure = f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"
        report(f"{strong} against {weak}, overall", figure, "60%", rate.value >= 0.6)
