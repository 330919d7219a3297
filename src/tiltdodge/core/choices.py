"""The way in which a rule asks for a decision, without knowing who makes it."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from tiltdodge.core.game import Game, Piece


@final
class Prompt:
    """A decision among fixed options. The first is the default, which a simulation takes.

    `text` is a template over {unit}. The piece's own player decides, unless it is `for_gm`.
    """

    def __init__(
        self, rule: str, text: str, options: list[str], for_gm: bool = False, unattended: str = ""
    ) -> None:
        self.rule = rule
        self.text = text
        self.options = options
        self.for_gm = for_gm
        self.unattended = unattended or options[0]
        """What a bot answers at a table."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Chooser:
    def choose(self, game: Game, piece: Piece, prompt: Prompt) -> str:
        return prompt.options[0]
