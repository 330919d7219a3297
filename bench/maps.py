"""Maps: the simulator among 60 buildings, and whether bots get stuck on generated terrain."""

import sys
from pathlib import Path

import msgspec

from bench.measure import SKIRMISH, report
from bench.simulator import against_baseline, in_a_crowd
from tiltdodge.core.scenario import Scenario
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


def mishaps() -> list[str]:
    """Of each fight on a generated map that stalled, or in which a unit was stuck."""
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    rig = __import__("map_rig")
    return [
        f"{kind} {seed}, dice {dice}: {mishap}"
        for kind in KINDS
        for seed in range(MAPS)
        for dice, mishap in rig.mishaps(rig.generated_fight(kind, seed), FIGHTS_ON_EACH)
    ]


def run() -> None:
    for rules in [name for name, file in sets().items() if not file.add_on]:
        usual = in_a_city(rules)
        against_baseline(f"Among 60 buildings, {rules}", usual, 4)
        in_a_crowd(f"40 against 120 there, relative, {rules}", in_a_city(rules, 10), usual)
    found, fights = mishaps(), len(KINDS) * MAPS * FIGHTS_ON_EACH
    report(f"Stalled or stuck, in {fights:,} generated fights", str(len(found)), "0", not found)
    for each in found[:10]:
        print(f"    {each}")
