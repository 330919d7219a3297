"""The seam between the fight screen and a game, which draws its own pieces."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from tiltdodge.table.referee import PieceView
from tiltdodge.table.tape import Option
from tiltdodge.web.fight.phrases import Phrase
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child
from tiltdodge.web.seat import Look


class InHand(NamedTuple):
    """The order that the viewer has picked and not yet given."""

    text: str = ""
    weapon: str = ""
    target: str = ""
    chances: Mapping[str, str] = {}
    """To hit each target, as far as they are known."""


class Board(ABC):
    """It is built in the middle column, under the orders. The left one is `screen.side`."""

    groups: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The verbs whose buttons are folded away, under each title."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    @abstractmethod
    def show(self, look: Look) -> None:
        """Called whenever the fight changes, and on `screen.draw()`."""

    def options(self, look: Look) -> list[Option]:
        """Those for the buttons. A board leaves out what it offers in its own way."""
        return look.options

    def ranges(self, look: Look) -> dict[str, float]:
        """How far each piece is from the one whose turn it is, if the board knows."""
        return {}

    def weigh(self, hand: InHand) -> None:  # noqa: B027
        """Called after `show`, and again as odds come in."""

    def values_of(self, slot: str, words: Mapping[str, str]) -> list[str] | None:
        """What a detail of this order could be, if the board knows. Empty: it does not apply."""
        return None

    def submission(self, phrase: Phrase) -> str:
        """What to give the table for an order with details."""
        return phrase.text()

    def describe(self, words: dict[str, str]) -> Child:
        """A remark for the button of an order with these words, such as a weapon's damage."""
        return None

    def describe_target(self, name: str) -> Child:
        return None

    def tools(self) -> Child:
        """Buttons for the bar across the top."""
        return None


def for_a_bot(pieces: Iterable[PieceView], side: str) -> str:
    """What to name in handing a side to bots, so that its players keep their own."""
    members = [piece for piece in pieces if piece.side == side]
    unplayed = [piece.name for piece in members if not piece.player]
    return side if len(unplayed) == len(members) else ", ".join(unplayed)


def board_for(game: str) -> type[Board]:
    """Each game's pages are in the package of its name."""
    board: type[Board] = importlib.import_module(f"tiltdodge.web.{game}.board").BOARD
    return board
