"""What the table and the simulator need of a scenario, whichever game it is for."""

from typing import ClassVar

from msgspec import Struct

from tiltdodge.core.game import Game
from tiltdodge.dice.roller import Roller


class Scenario(Struct, kw_only=True):
    """Checked, plain data, so that it can be sent to a worker."""

    game: ClassVar[str]
    title: str
    about: str = ""
    notes: list[str] = []
    """Things about the file that its author should know, though none is an error."""

    def build(self, roller: Roller) -> Game:
        """A game that has not begun, with a bot for each piece."""
        raise NotImplementedError
