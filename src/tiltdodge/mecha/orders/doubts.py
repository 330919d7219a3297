"""A line of a post that could not be read for certain, and waits for the GM."""

from typing import Literal

from msgspec import Struct

from tiltdodge.dice.roller import NOBODY

MOST_DOUBTS = 30


class Doubt(Struct, omit_defaults=True):
    line: str
    reason: str
    readings: list[str] = []
    """The likeliest first."""
    kind: Literal["order", "standing orders", "heading"] = "order"
    unit: int = NOBODY
    places: int = 0
    """As for `Phrasing.extend`."""
    held: list[str] = []
    """The lines under a heading."""
    beside: list[int] = []
    """The units that the same post gave orders to, which those lines would add to."""
    sender: str = ""
    id: int = 0

    def told(self) -> str:
        likely = f" Likeliest: {self.readings[0]}" if self.readings else ""
        return f'"{self.line}": {self.reason}{likely}'
