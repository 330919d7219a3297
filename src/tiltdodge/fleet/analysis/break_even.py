"""What a group is worth in Full Thrust points, from the standard fighters needed to match it."""

from collections.abc import Callable
from statistics import fmean
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.analysis.simulation import simulate
from tiltdodge.errors import InputError
from tiltdodge.fleet.content.scenario import FleetScenario, read_fleet_scenario
from tiltdodge.fleet.engine.numbers import Numbers

FLEETS = {
    "escorts": ["Destroyer", "Light carrier", "Destroyer", "Frigate"],
    "cruisers": ["Heavy cruiser", "Light carrier", "Escort cruiser"],
    "capitals": ["Battleship", "Fleet carrier", "Heavy cruiser"],
}
# The first two have prices in the game, and so are a check on the method.
KINDS: dict[str, dict[str, Any]] = {
    "standard": {"type": "standard"},
    "heavy": {"type": "heavy"},
    "mecha": {"type": "mecha"},
    "armored mecha": {"type": "mecha", "command_armor": True},
}
DISTANCES = range(40, 88, 3)
"""At any one distance, who can reach whom in which turn outweighs a whole group."""
_MOST_GROUPS = 60


class Price(Struct):
    group: str
    by_fleet: dict[str, float]
    points: float
    default: int


def break_even(
    fights: int = 10_000,
    seed: int = 1,
    groups: int = 4,
    workers: int | None = None,
    progress: Callable[[], object] = lambda: None,
) -> list[Price]:
    """`groups` of each kind meet more and more standard groups, with the same ships each side."""
    if not 1 <= groups <= 12:
        raise InputError("the number of groups must be from 1 to 12")
    prices = Numbers(_scenario([], {}, 1, 1).book).group_points
    found = []
    for kind, keys in KINDS.items():
        by_fleet = {}
        for fleet, ships in FLEETS.items():
            matched = _matched_by(ships, keys, groups, fights, seed, workers)
            by_fleet[fleet] = prices["standard"] * matched / groups
            progress()
        found.append(Price(kind, by_fleet, fmean(by_fleet.values()), prices[kind]))
    return found


def _matched_by(
    ships: list[str], keys: dict[str, Any], groups: int, fights: int, seed: int, workers: int | None
) -> float:
    """The standard groups at which wins equal losses, between the whole numbers either side."""

    def lead(standard: int) -> int:
        scenario, each = _scenario(ships, keys, groups, standard), -(-fights // len(DISTANCES))
        starts = ((replace(scenario, distance=apart), seed + apart) for apart in DISTANCES)
        runs = [simulate(start, each, dice, workers).wins for start, dice in starts]
        return sum(wins["Priced"] - wins["Standard"] for wins in runs)

    count, here = groups, lead(groups)
    step = 1 if here > 0 else -1
    while here != 0 and 0 <= count + step <= _MOST_GROUPS:
        there = lead(count + step)
        if there * here <= 0:
            return count + step * here / (here - there)
        count, here = count + step, there
    return count


def _scenario(ships: list[str], keys: dict[str, Any], groups: int, standard: int) -> FleetScenario:
    """Every group starts in space, so that the size of a hangar does not set the price."""
    sides = (("Priced", keys, groups), ("Standard", KINDS["standard"], standard))
    fleets = [
        {"name": f"{side} {at}", "side": side, "design": design}
        for side, _, _ in sides
        for at, design in enumerate(ships)
    ]
    wings = [
        {"name": f"{side} group", "side": side, "count": count} | kind
        for side, kind, count in sides
        if count
    ]
    return read_fleet_scenario({"ships": fleets, "groups": wings})
