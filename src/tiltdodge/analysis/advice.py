"""A piece's options, ranked by how often its side goes on to win."""

from msgspec import Struct

from tiltdodge.analysis.estimates import Estimate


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
