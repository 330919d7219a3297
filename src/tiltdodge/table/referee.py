"""The seam between the table and a game: one referee runs mecha fights, another fleet actions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Literal, Self

from msgspec import Struct

from tiltdodge.core.game import Game, Piece
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.scenario import Scenario
from tiltdodge.table.overrides import Overrides
from tiltdodge.table.sight import Sight
from tiltdodge.table.store import State
from tiltdodge.table.tape import Option, Tape, TapeChooser


class Command(Struct, frozen=True):
    kind: Literal["begin", "order", "answer", "override"]
    text: str = ""
    """Checked, and in words that the referee will read the same way again."""
    by_bot: bool = False


class PieceView(Struct, kw_only=True):
    """A piece as one viewer may see it. Each game adds its own fields; masked ones are None."""

    name: str
    side: str
    player: str | None
    destroyed: bool
    hidden: bool
    masked: bool
    bot: bool


class Referee(ABC):
    """Holds one live game, and speaks for it in text and in stored values."""

    game: Game

    @classmethod
    @abstractmethod
    def start(cls, scenario: Scenario) -> Self:
        """A game that has not begun."""

    @classmethod
    @abstractmethod
    def restore(cls, state: State) -> Self: ...

    @abstractmethod
    def save(self) -> State:
        """Keyed finely, since a step stores each value that it changed."""

    def attach(self, tape: Tape) -> None:
        """Take dice and choices from `tape`, and start an empty log."""
        self.game.roller = tape
        self.game.chooser = TapeChooser(tape)
        self.game.log = []
        tape.apply_override = self.override

    @abstractmethod
    def read(self, text: str, sight: Sight, asked: Piece | None) -> Command:
        """Check a line against the rules and the viewer's rights, changing nothing.

        `asked` is the piece that a question waits for, if one does.
        """

    @abstractmethod
    def perform(self, command: Command) -> None:
        """One whole step, until a person or a bot must give the next order."""

    @abstractmethod
    def overrides(self) -> Overrides:
        """As the GM may use them."""

    def override(self, text: str) -> None:
        """Apply an override alone, as when it interrupts a question."""
        self.overrides().apply(text)

    @abstractmethod
    def bot_order(self, for_anyone: bool) -> str | None:
        """A bot's next order, if the piece to act is a bot's or `for_anyone` is set."""

    def posted_order(self) -> str | None:
        """The next of the orders that were handed in ahead for the piece to act, if it is legal."""
        return None

    def holdup(self, sight: Sight) -> str:
        """Why there is such an order, and yet `posted_order` does not give it."""
        return ""

    def awaits_gm(self) -> bool:
        """Whether that order waits for the GM to say how it is read."""
        return False

    def reminders(self, sight: Sight) -> list[str]:
        """Of a deadline, or of posts that the GM has yet to see to."""
        return []

    def concurrent(self) -> tuple[str, ...]:
        """Fields of its views, or "turn", that one person may change while another acts."""
        return ()

    def due(self) -> list[Piece]:
        """Every piece that is to be given an order now."""
        piece = self.turn()
        return [] if piece is None else [piece]

    def owed(self) -> Sequence[Piece]:
        """Pieces whose turns the game has gone past, since a pause would give them away."""
        return []

    def due_for(self, sight: Sight) -> list[Piece]:
        """Those who command such a piece are offered its turn before the present one."""
        return [*filter(sight.commands, self.owed())][:1] or self.due()

    def turn_for(self, sight: Sight) -> Piece | None:
        return next(filter(sight.knows, self.due_for(sight)), None)

    @abstractmethod
    def options(self, sight: Sight) -> list[Option]:
        """The orders that the viewer may give now."""

    def at_any_time(self, piece: Piece, sight: Sight) -> list[Option]:
        """The orders that one of the viewer's pieces may be given out of its turn."""
        return []

    @abstractmethod
    def completions(
        self, text: str, sight: Sight, asked: Piece | None
    ) -> Iterator[tuple[int, str]]:
        """Words that could continue `text`, each with the offset from which it would replace it."""

    @abstractmethod
    def views(self, sight: Sight) -> Sequence[PieceView]: ...

    def map(self, sight: Sight) -> Struct | None:
        """What the pieces stand on, if it is more than their own views can tell."""
        return None

    @abstractmethod
    def turn(self) -> Piece | None: ...

    @abstractmethod
    def moment(self) -> str:
        """Such as "Melee 2"."""

    @abstractmethod
    def rulebook(self) -> Rulebook: ...

    @abstractmethod
    def prepare_playouts(self) -> None:
        """Hand every piece to a quick bot, or refuse if bots cannot play this game out."""
