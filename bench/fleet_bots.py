"""The fleet's ace against its regular bot, each with the same fleet."""

from typing import Any

from bench.measure import report
from tiltdodge.analysis.estimates import share
from tiltdodge.dice.fast import FastRoller
from tiltdodge.fleet.content.scenario import FleetScenario, read_fleet_scenario

BATTLES = 24
Fleet = tuple[list[str], list[str]]
"""Designs, and the types of the groups in the first ship's bays."""

# The ace's settings were not chosen on any of these.
FLEETS: dict[str, Fleet] = {
    "escorts": (["Destroyer", "Frigate", "Frigate"], []),
    "cruisers": (["Heavy cruiser", "Escort cruiser", "Destroyer"], []),
    "battle line": (["Battleship", "Escort cruiser"], []),
    "carrier and cruiser": (["Light carrier", "Heavy cruiser"], ["mecha", "standard", "heavy"]),
    "mecha carrier": (["Fleet carrier", "Frigate"], ["mecha", "mecha", "mecha", "interceptor"]),
}


def mirror(fleet: Fleet, ace: str, distance: int) -> FleetScenario:
    ships: list[dict[str, Any]] = []
    groups: list[dict[str, Any]] = []
    for side in ("North", "South"):
        tactics = "ace" if side == ace else "regular"
        for at, design in enumerate(fleet[0]):
            ships.append(
                {"name": f"{side} {at}", "side": side, "design": design, "tactics": tactics}
            )
        for at, kind in enumerate(fleet[1]):
            groups.append({"name": f"{side} wing {at}", "ship": f"{side} 0", "type": kind})
    return read_fleet_scenario({"distance": distance, "ships": ships, "groups": groups})


def match(fleet: Fleet, battles: int) -> tuple[int, int]:
    """The ace's wins and losses. It changes ends after each battle, and the distance varies."""
    wins = losses = 0
    for number in range(battles):
        ace = ("North", "South")[number % 2]
        battle = mirror(fleet, ace, 40 + number // 2 * 7 % 45).build(FastRoller(number))
        battle.play_out()
        if battle.winner is not None:
            wins += battle.winner.name == ace
            losses += battle.winner.name != ace
    return wins, losses


def _row(label: str, wins: int, losses: int, battles: int, target: str = "") -> None:
    won = share(wins / battles, battles)
    figure = f"{won.value:.0%} ({won.low:.0%} to {won.high:.0%}), {losses} lost"
    report(f"Fleet ace's wins: {label}", figure, target, won.value >= 0.65)


def run() -> None:
    results = []
    for name, fleet in FLEETS.items():
        results.append(match(fleet, BATTLES))
        _row(name, *results[-1], BATTLES)
    wins, losses = map(sum, zip(*results, strict=True))
    _row("all", wins, losses, BATTLES * len(FLEETS), "65%")
