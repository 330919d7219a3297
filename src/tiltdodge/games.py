"""The games on offer, and all that the shared packages may ask of one."""

from __future__ import annotations

import importlib
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from tiltdodge.errors import InputError

if TYPE_CHECKING:
    from tiltdodge.analysis.advice import Advice
    from tiltdodge.analysis.attacks import Odds
    from tiltdodge.analysis.loops.statistics import Statistics
    from tiltdodge.core.game import Game
    from tiltdodge.core.rulebook import Rulebook
    from tiltdodge.core.scenario import Scenario
    from tiltdodge.files.rule_sets import SetFile
    from tiltdodge.render.scene import Scene
    from tiltdodge.table.pasting import Receipt
    from tiltdodge.table.referee import Referee
    from tiltdodge.table.sight import Viewer
    from tiltdodge.table.status import Status
    from tiltdodge.table.store import Migration
    from tiltdodge.table.table import Table

NAMES = ("mecha", "fleet")
"""Each is a package whose `game` module has a GAME. The first takes what no other claims."""


class Answer(NamedTuple):
    data: object
    lines: list[str]


class GameKind(ABC):
    """Its methods import what they need, so that opening one game does not load the other."""

    name: ClassVar[str]
    data: ClassVar[Path]
    """The folder that holds its bundled `scenarios` and its rule `reference`."""
    help: ClassVar[str]
    """Its orders in brief, for the terminal."""
    rules_key: ClassVar[str]
    """The key of the saved value that has the rulebook as its `book`."""
    advises: ClassVar[bool] = False
    """It has `option_odds`."""

    def claims(self, keys: Mapping[str, Any]) -> bool:
        """Whether a scenario file with these top-level keys is for this game."""
        return False

    @abstractmethod
    def read_scenario(self, data: Mapping[str, Any], folder: Path, title: str) -> Scenario: ...

    @abstractmethod
    def rule_sets(self) -> dict[str, SetFile]:
        """The first is the one that the others amend."""

    def edition(self) -> int:
        """Changes with the files of its `rule_sets`, and is far quicker than parsing them."""
        paths = sorted([*self.data.glob("*.toml"), *self.data.glob("sets/**/*.toml")])
        return zlib.crc32(b"".join(path.read_bytes() for path in paths))

    @abstractmethod
    def load_rulebook(self, rules: list[str]) -> Rulebook: ...

    @abstractmethod
    def referee(self) -> type[Referee]: ...

    def migrations(self) -> dict[str, Migration]:
        """What brings its older saves up to date: in order, by names that never change."""
        return {}

    @abstractmethod
    def statistics(self, game: Game, start: Game) -> Statistics:
        """What to count as `game` is played out from `start`, again and again."""

    @abstractmethod
    def moves(self, game: Game) -> dict[str, str]:
        """Those that its pieces could be told to make, by name, each with its rule's id."""

    @abstractmethod
    def play_noting_moves(self, game: Game) -> Iterable[str]:
        """As `Game.play_out`, naming each move that is made."""

    @abstractmethod
    def rows(self, status: Status) -> list[dict[str, str]]:
        """Each piece's row, by column. What is masked or has nothing to say is empty."""

    @abstractmethod
    def scene(self, table: Table, viewer: Viewer) -> Scene | None:
        """Its map as the viewer knows it, if it has one."""

    def whats_next(self, status: Status) -> str:
        return f"It is {status.turn}'s turn." if status.turn else "Waiting for the GM."

    @abstractmethod
    def odds(
        self, source: Scenario | Table, order: str | None, defense: str | None, viewer: Viewer
    ) -> Answer:
        """What the `odds` command says of a scenario or a saved fight."""

    def attack_odds(self, scenario: Scenario, order: str, defense: str | None) -> list[Odds]:
        """Against one list of defenses, or else against each that is legal."""
        raise InputError(f'"{scenario.title}" is a {self.name} action, which has no defenses')

    def option_odds(self, table: Table, viewer: Viewer, texts: Iterable[str]) -> dict[str, Odds]:
        return {}

    @abstractmethod
    def advise(self, table: Table, playouts: int | None = None, seed: int = 0) -> Advice: ...

    @abstractmethod
    def hand_in(
        self, table: Table, posts: Iterable[str], by: Viewer, unit: str, check: bool
    ) -> Receipt:
        """As `table.pasting` has it."""

    @abstractmethod
    def template(self, table: Table, viewer: Viewer, unit: str) -> str: ...


@cache
def game_named(name: str) -> GameKind:
    if name not in NAMES:
        raise LookupError(name)
    game: GameKind = importlib.import_module(f"tiltdodge.{name}.game").GAME
    return game


def games() -> list[GameKind]:
    return [game_named(name) for name in NAMES]


def game_claiming(keys: Mapping[str, Any]) -> GameKind:
    usual, *others = games()
    return next((game for game in others if game.claims(keys)), usual)
