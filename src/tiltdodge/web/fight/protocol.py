"""All that the parts of the fight screen, and the games' boards, may ask of it."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from tiltdodge.table.referee import PieceView
from tiltdodge.web.kit.dialog import Dialog
from tiltdodge.web.kit.nodes import Child, Panel
from tiltdodge.web.seat import Look, Seat

T = TypeVar("T")


class Screen(Protocol):
    seat: Seat
    look: Look
    dialog: Dialog
    side: Panel
    """The left column."""

    async def give(self, text: str, seen: str | None = None) -> None:
        """Give an order, an answer or an override, and show what comes of it.

        It is refused if the fight has moved on from `seen`, or else from what its sender saw.
        """

    async def undo(self, past_bots: bool = False) -> None:
        """As the table's. It is for the GM alone."""

    async def redo(self) -> None:
        """Likewise."""

    async def change(self, work: Callable[[], T]) -> T:
        """Do other work on the table, after this page's earlier changes, and show the result."""

    def commands(self, piece: PieceView) -> bool:
        """Whether to offer its controls. The table has the last word."""

    def faces_field(self) -> Child:
        """Where the GM types physical dice for the next rolls."""

    async def aim(self, target: str) -> None:
        """Make this the target of the order in hand."""

    async def refresh(self) -> None:
        """Read the fight again, and draw it."""

    async def redraw(self) -> None:
        """Draw again after another order was picked."""

    def draw(self) -> None: ...
