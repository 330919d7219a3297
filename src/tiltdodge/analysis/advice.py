"""A piece's options, ranked by how often its side goes on to win."""

from collections import Counter

from msgspec import Struct

from tiltdodge.analysis.estimates import Estimate, average
from tiltdodge.errors import InputError

MOST_PLAYOUTS = 100_000


class Choice(Struct):
    text: str
    win: Estimate
    gain: Estimate
    """In win chance over the usual choice, playout for playout, which is the finer comparison."""
    usual: bool
    """It is what the `regular` bot would do."""


class Advice(Struct):
    unit: str
    side: str
    playouts: int
    options: list[Choice]
    """The best first."""


def check_playouts(playouts: int) -> None:
    if not 1 <= playouts <= MOST_PLAYOUTS:
        raise InputError(f"the number of playouts must be from 1 to {MOST_PLAYOUTS:,}")


def gain_over(usual_wins: list[bool], wins: list[bool]) -> Estimate:
    """From whether each playout was won, after the usual choice and after another."""
    gaps, count = Counter(a - b for a, b in zip(wins, usual_wins, strict=True)), len(wins)
    gain = average({gap: times / count for gap, times in gaps.items()}, count)
    # Where few playouts differ or none does, their spread understates the doubt: the rule of three.
    margin = max(gain.margin, 3 / count)
    return Estimate(gain.value, gain.value - margin, gain.value + margin)
