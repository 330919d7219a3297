"""Each bundled mission: Skull's wins with bots that pursue its objectives, and that do not."""

from bench.measure import report
from tiltdodge import Campaign, load_scenario
from tiltdodge.analysis.estimates import Estimate, share
from tiltdodge.analysis.loops.statistics import Statistics
from tiltdodge.analysis.loops.trials import run_trials
from tiltdodge.analysis.simulation import origin_of
from tiltdodge.core.missions.planning import side_named
from tiltdodge.dice.fast import FastRoller
from tiltdodge.files.library import bundled
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.content.scenario import MechaScenario

FIGHTS = 300
SKULL_FLIGHT = ["last-convoy", "downed-bird", "hive-raid"]


def wins(scenario: MechaScenario, pursue: bool, fights: int = FIGHTS) -> Estimate:
    """Bots that do not pursue them only fight. All the other sides play as usual."""
    fight, start = scenario.build(FastRoller()), scenario.build(FastRoller())
    skull = side_named(fight, "Skull")
    if not pursue:
        fight.mission = fight.mission.but(objectives=[])
        crew = Crew(fight)
        for unit in fight.units:
            if unit.side is skull:
                unit.tactic = crew.regular(unit)
    counted = run_trials(Statistics(fight), start, origin_of(0), range(fights))
    return share(counted.wins[skull.index] / fights, fights)


def run() -> None:
    for name in bundled():
        scenario = load_scenario(name)
        if isinstance(scenario, MechaScenario) and scenario.plan.objectives:
            keen, heedless = wins(scenario, True), wins(scenario, False)
            figure = f"{keen.value:.0%} against {heedless.value:.0%}"
            report(name, figure, "clearly more", keen.low > heedless.high)
    with Campaign.create(story="skull-flight") as campaign:
        for name in SKULL_FLIGHT:
            flown = campaign.scenario_for(load_scenario(name), "Skull")
            report(f"{name}, flown by Skull Flight", f"{wins(flown, True, 1_000).value:.0%}")
