"""The odds of one attack against one defense, or against each that is legal."""

from msgspec import Struct

from tiltdodge.analysis.estimates import Estimate
from tiltdodge.core.scenario import Scenario
from tiltdodge.games import game_named


class Odds(Struct, kw_only=True):
    """What an attack does to its target. A figure is None where it would reveal masked ones."""

    order: str
    defense: str
    exact: bool
    samples: int
    hit: float
    """Something lands, if only on a shield."""
    critical: float | None
    destroyed: float | None
    mean: float | None
    damage: dict[int, float]
    defended: float
    """The chance that any of the defense is made: 0 if it is never legal."""
    intervals: dict[str, Estimate] = {}
    """For each sampled figure."""
    share: float | None = None
    """For an answer: the damage to expect, as a share of that with no defense."""
    masked: bool = False
    notes: list[str] = []
    """What the figures take for granted, or leave out."""
    sampled: float = 0.0
    """The chance of the outcomes that were sampled. All the others were counted."""
    answers: list[str] = []
    """The verb of each defense that the target makes, in some outcome or other."""


def attack_odds(scenario: Scenario, order: str, defense: str) -> Odds:
    """One attack between fresh units, which are engaged and have all their actions to spend."""
    return game_named(scenario.game).attack_odds(scenario, order, defense)[0]


def compare_defenses(scenario: Scenario, order: str) -> list[Odds]:
    return game_named(scenario.game).attack_odds(scenario, order, None)
