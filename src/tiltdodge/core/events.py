"""What happened, as data. Not compiled, since msgspec types would lose their validation."""

from typing import Final

from msgspec import Struct

from tiltdodge.dice.record import Roll

# Who may read an event.
EVERYONE: Final = "everyone"
OWN_SIDE: Final = "own side"
GM_ONLY: Final = "gm"


def literal(words: str) -> str:
    """A user's words, fit to be part of a template."""
    return words.replace("{", "(").replace("}", ")")


class Modifier(Struct, frozen=True, omit_defaults=True):
    """One item of a total: `plus` is added, or else the total is scaled by `times` / `over`."""

    label: str
    rule: str
    plus: int = 0
    times: int = 1
    over: int = 1
    secret: bool = False
    """Only the GM may know its cause."""


class Event(Struct, frozen=True, omit_defaults=True):
    """`text`, `outcome` and `unseen` are templates over {unit}, {target}, {n} and {what}.

    Pieces are held by id, so that each viewer can be told only of those that they know.
    """

    rule: str
    text: str
    kind: str = ""
    """"heading", "override", "speech", "note", "dice", or empty for ordinary play."""
    unit: int = -1
    target: int = -1
    n: int = 0
    what: str = ""
    rolls: list[Roll] = []
    modifiers: list[Modifier] = []
    total: int | None = None
    against: int | None = None
    outcome: str = ""
    figures: str = ""
    """A remark for those who may read the unit's figures, such as "120 left"."""
    unseen: str = ""
    """Stands for `text` while the unit is hidden. Without it the event is hidden too."""
    audience: str = EVERYONE
    hidden: list[int] = []
    """The pieces named here that were hidden at the time."""
    unseen_by: list[tuple[int, int]] = []
    """Each other piece named here, with each side that did not know of it at the time."""
