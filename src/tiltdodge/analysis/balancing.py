"""How hard a fight is for the players, and what would make it as hard as the GM wants."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from tiltdodge.analysis import variants
from tiltdodge.analysis.estimates import Estimate
from tiltdodge.analysis.report import CharacterReport, Simulation
from tiltdodge.analysis.simulation import Progress, Series, chosen
from tiltdodge.analysis.workers import hire
from tiltdodge.core.game import Game, Side
from tiltdodge.core.missions.planning import side_named
from tiltdodge.core.scenario import Member, Scenario
from tiltdodge.dice.roller import Roller
from tiltdodge.errors import InputError
from tiltdodge.names import find, fold, pick

FIGHTS = 2_000
HIGHEST_LEVEL = 15
# Our own scale: the lowest win chance that earns each word.
LABELS = ((0.95, "easy"), (0.8, "fair"), (0.6, "hard"), (0.35, "desperate"), (0.0, "hopeless"))


class Difficulty(Struct):
    side: str
    win: Estimate
    label: str
    losses: float
    """The side's units that are destroyed in a fight, on average."""
    deaths: float
    """Its pilots who are killed, where the rules say."""
    fights: int
    characters: list[CharacterReport] = []
    """Those of the side."""
    draws: float = 0.0


class Balance(Struct):
    side: str
    target: float
    vary: Literal["count", "level"]
    units: str
    best: int
    """The count or level whose win chance is nearest to the target."""
    reached: bool
    """False if the target lies beyond every count or level that there is."""
    tried: dict[int, Difficulty]
    seed: int


def players_side(game: Game, side: str | None = None) -> str:
    """The side named, or else the first that has a player, or else the first."""
    if side is not None:
        return pick(side, [each.name for each in game.sides], "side")
    return next((piece.side.name for piece in game.pieces() if piece.player), game.sides[0].name)


def difficulty(
    scenario: Scenario, side: str | None = None, fights: int | None = None, seed: int = 0
) -> Difficulty:
    """A quick look in this process. The seed is fixed, so only an edit moves the answer."""
    with hire(1) as here:
        series = Series(scenario, seed, here, lambda done: None)
        return _rated(series.run(fights, usual=FIGHTS), players_side(series.game, side))


def balance(
    scenario: Scenario,
    units: str | None = None,
    vary: Literal["count", "level"] = "count",
    target: float = 0.75,
    *,
    side: str | None = None,
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = lambda done: None,
    scheduler: str | None = None,
) -> Balance:
    """The count of `units`, or their pilots' level, at which `side` wins `target` of its fights.

    `units` defaults to the enemy's largest group. For a level it may also name a whole side.
    """
    if not 0 < target < 1:
        raise InputError("the win chance to aim for must be between 0% and 100%")
    game = scenario.build(Roller())
    ours, seed = players_side(game, side), chosen(seed)
    if units is None:
        name, members = _largest_enemy(scenario, game, side_named(game, ours))
    else:
        name, members = _chosen_units(scenario, units, vary == "level")
    helps = not side_named(game, members[0].side).opposes(side_named(game, ours))
    most = HIGHEST_LEVEL if vary == "level" else scenario.room_for(members)
    tried: dict[int, Difficulty] = {}
    with hire(workers, scheduler) as hired:

        def enough(value: int) -> bool:
            if vary == "level":
                changed = scenario.with_level({member.name for member in members}, value)
            else:
                changed = variants.with_count(scenario, name, value)
            fought = Series(changed, seed, hired, progress).run(fights, usual=FIGHTS)
            tried[value] = _rated(fought, ours)
            return (tried[value].win.value >= target) == helps

        first = _least(enough, len(members) if vary == "count" else most // 2, most)
    best = min(tried, key=lambda value: (abs(tried[value].win.value - target), abs(value - first)))
    reached = 1 < first <= most or tried[best].win.low <= target <= tried[best].win.high
    return Balance(ours, target, vary, name, best, reached, dict(sorted(tried.items())), seed)


def _least(enough: Callable[[int], bool], guess: int, most: int) -> int:
    """The least value from 1 that is enough, or one past `most`. Large values are tried last."""
    low, high = 0, guess
    while not enough(high):
        if high == most:
            return most + 1
        low, high = high, min(most, high * 2)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def _largest_enemy(scenario: Scenario, game: Game, ours: Side) -> tuple[str, list[Member]]:
    """Of those that can fight, if any can."""
    foes = {piece.name: piece for piece in game.pieces() if piece.side.opposes(ours)}
    groups = [each for each in variants.groups(scenario).items() if each[1][0].name in foes]
    if not groups:
        raise InputError(f"{ours.name} has no enemy")
    return max(groups, key=lambda each: (game.able(foes[each[1][0].name]), len(each[1])))


def _chosen_units(scenario: Scenario, name: str, or_side: bool) -> tuple[str, list[Member]]:
    groups = variants.groups(scenario)
    everyone = scenario.members()
    for side in {member.side for member in everyone} if or_side else ():
        groups.setdefault(side, [b for b in everyone if fold(b.side) == fold(side)])
    return find(name, {known: (known, group) for known, group in groups.items()}, "unit")


def _rated(fought: Simulation, side: str) -> Difficulty:
    win, ours = fought.win_rates[side], [unit for unit in fought.units if unit.side == side]
    return Difficulty(
        side,
        win,
        next(label for lowest, label in LABELS if win.value >= lowest),
        sum(unit.destroyed.value for unit in ours),
        sum(unit.pilot_killed.value for unit in ours if unit.pilot_killed is not None),
        fought.fights,
        [each for each in fought.characters if each.side == side],
        fought.draw_rate.value,
    )
