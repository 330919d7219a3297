"""Who rolls each piece's dice, and who sees them fall."""

from collections.abc import Container

from tiltdodge.core.game import Game, Piece
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.names import fold
from tiltdodge.table.sight import PUBLIC, Sight, Viewer


def person(viewer: Viewer) -> str:
    """A key for a viewer that no player's name can share with the GM."""
    return "gm" if viewer.gm else f"player {fold(viewer.player)}"


class DiceOwners:
    def __init__(self, game: Game, typist: Viewer, own_dice: Container[str]) -> None:
        """`typist` typed in this step's faces; `own_dice` are those who roll physical dice."""
        self._game = game
        self._typist = typist
        self._own_dice = own_dice

    def screened(self, why: Purpose, who: int) -> bool:
        piece = self._piece(why, who)
        return piece is None or not Sight(self._game, PUBLIC).reads(piece)

    def hidden(self, why: Purpose, who: int) -> bool:
        """Whether it may be a roll that only a hidden piece calls for, such as a tie with one."""
        piece = self._piece(why, who)
        return not all(each.known_to_all() for each in ([piece] if piece else self._game.pieces()))

    def may_type(self, why: Purpose, who: int) -> bool:
        """A player's faces fill only their own units' rolls."""
        if self._typist.gm:
            return True
        piece = self._piece(why, who)
        return piece is not None and Sight(self._game, self._typist).commands(piece)

    def by_hand(self, why: Purpose, who: int) -> bool:
        piece = self._piece(why, who) if self._own_dice else None
        if piece is None or piece.bot:
            return False
        return person(Viewer(piece.player, gm=not piece.player)) in self._own_dice

    def _piece(self, why: Purpose, who: int) -> Piece | None:
        return None if who == NOBODY or why.secret else self._game.pieces()[who]
