"""The seam between the fight screen and a game, which draws its own pieces."""

from __future__ import annotations

import importlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tiltdodge.table.tape import Option
from tiltdodge.web.kit.nodes import Child
from tiltdodge.web.seat import Look

if TYPE_CHECKING:
    from tiltdodge.web.fight.screen import Screen


class Board(ABC):
    """It is built in the middle column, under the orders. The left one is `screen.side`."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    @abstractmethod
    def show(self, look: Look) -> None:
        """Called whenever the fight changes, and on `screen.draw()`."""

    def offers(self, option: Option) -> bool:
        """False keeps an option off the buttons, for one that the board offers in its own way."""
        return True

    def values_of(self, slot: str, words: Mapping[str, str]) -> list[str] | None:
        """What a detail of this order could be, if the board knows. Empty: it does not apply."""
        return None

    def describe(self, words: dict[str, str]) -> Child:
        """A remark for the button of an order with these words, such as a weapon's damage."""
        return None

    def describe_target(self, name: str) -> Child:
        return None

    def tools(self) -> Child:
        """Buttons for the bar across the top."""
        return None


def board_for(game: str) -> type[Board]:
    """Each game's pages are in the package of its name."""
    board: type[Board] = importlib.import_module(f"tiltdodge.web.{game}.board").BOARD
    return board
