"""Orders pasted from a post: what both games' readers share."""

from collections.abc import Iterable

from msgspec import Struct

from tiltdodge.core.markup import COMMENT
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import GM, Line, Viewer
from tiltdodge.table.steps import Manner
from tiltdodge.table.table import Table


class Receipt(Struct):
    read_back: list[str] = []
    """How the orders were understood."""
    warnings: list[str] = []
    story: list[str] = []
    """The lines that were not taken for orders."""
    log: list[Line] = []
    doubts: list[str] = []
    """The lines that wait for the GM to say how they are read."""

    def lines(self) -> list[str]:
        notes = [f"Note: {warning}" for warning in self.warnings]
        return [*self.read_back, *notes, *(f"For the GM: {doubt}" for doubt in self.doubts)]


def hand_in(
    table: Table, posts: Iterable[str], by: Viewer = GM, unit: str = "", check: bool = False
) -> Receipt:
    """File the orders in some posts, and play on until a person is needed.

    With `check`, nothing is filed.
    """
    return table.kind.hand_in(table, posts, by, unit, check)


def template(table: Table, viewer: Viewer = GM, unit: str = "") -> str:
    """A form on which the viewer can write orders; for the GM, one for each player."""
    return table.kind.template(table, viewer, unit)


def refuse(problems: list[str]) -> None:
    if problems:
        advice = f"Nothing was filed. Mend these, or put {COMMENT} before a line of story."
        raise InputError("\n".join([advice, *problems]))


def take(table: Table, command: Command, by: Viewer) -> None:
    with table.session(write=True) as present:
        if present.question is not None and present.question.dice:
            raise IllegalOrderError("The fight is waiting for physical dice. Give those first.")
        table.step(command, Manner(by))
