"""Maps: the simulator among 60 buildings, and whether bots ever stall on generated terrain."""

import sys
from pathlib import Path

import msgspec

from bench.measure import SKIRMISH, baseline, report
from bench.simulator import rate
from tiltdodge import limits
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.files.reading import read_toml
from tiltdodge.mecha.content.generated_maps import KINDS, generate
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import read_scenario

MAPS, FIGHTS_ON_EACH = 25, 100


def in_a_city(rules: str, scale: int = 1) -> Scenario:
    """The skirmish, with its sides 1,000 m apart in the streets."""
    data = read_toml(SKIRMISH)
    units = [unit | {"count": unit["count"] * scale} for unit in data["units"]]
    # On the line they have no need to move, and no speed.
    data["mecha"] = {name: model | {"speed": 280} for name, model in data["mecha"].items()}
    city = msgspec.to_builtins(generate("city"))
    return read_scenario(data | {"rules": rules, "units": units, "map": city, "distance": 1000})


def stalled() -> list[tuple[str, int, int]]:
    """The kind of map, its seed and the dice's, for each fight that ran to the last melee."""
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    generated_fight = __import__("map_rig").generated_fight
    found = []
    for kind in KINDS:
        for seed in range(MAPS):
            scenario, dice = generated_fight(kind, seed), FastRoller()
            fight, start = scenario.build(dice), scenario.build(FastRoller())
            for number in range(FIGHTS_ON_EACH):
                fight.copy_from(start)
                dice.seed(number)
                fight.play_out()
                found += [(kind, seed, number)] * (fight.melee >= limits.MELEES)
    return found


def run() -> None:
    for rules in [name for name, file in sets().items() if not file.add_on]:
        rolls, attacks = baseline(), rate(in_a_city(rules), 5_000)
        figure = f"{attacks:,.0f} / {rolls:,.0f} = {attacks / rolls:.1f}x"
        report(f"Among 60 buildings, {rules}", figure, "4x", attacks >= 4 * rolls)
        share = rate(in_a_city(rules, 10), 500) / attacks
        report(f"40 against 120 there, relative, {rules}", f"{share:.2f}", "0.7", share >= 0.7)
    count, fights = len(stalled()), len(KINDS) * MAPS * FIGHTS_ON_EACH
    report(f"Stalled, of {fights:,} fights on generated maps", str(count), "0", count == 0)
