"""MS-9: a side that has lost enough may break."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from tiltdodge.core.events import OWN_SIDE
from tiltdodge.core.game import WITHDRAWN, Game, Side
from tiltdodge.core.missions.mission import Morale
from tiltdodge.core.missions.objectives import spokesman
from tiltdodge.dice.roller import Purpose

MORALE_ROLL: Final = Purpose("MS-9", "morale")


def morale_of(game: Game, side: Side) -> Morale | None:
    for morale in game.mission.morale:
        if morale.side == side.index:
            return morale
    return None


def check_all(game: Game) -> None:
    """As a melee or a turn ends."""
    for morale in game.mission.morale:
        checked = _checked(game, morale)
        if checked is not morale:
            others = game.mission.morale
            game.mission = game.mission.but(morale=[checked if m is morale else m for m in others])


def _checked(game: Game, morale: Morale) -> Morale:
    side = game.sides[morale.side]
    units = out = losses = i64(0)
    for piece in game.pieces():
        if piece.side is side and not piece.is_object and piece.exists() and piece.enlisted():
            units += 1
            if piece.out:
                out += 1
                losses += i64(piece.out != WITHDRAWN)
    if losses == morale.losses:
        return morale
    shaken = losses > morale.losses and (2 * out >= units or _leaderless(game, morale))
    broken = morale.broken or (shaken and game.stands(side) and _breaks(game, side, morale.percent))
    return morale.after(losses, broken)


def _leaderless(game: Game, morale: Morale) -> bool:
    leaders = [game.piece(id) for id in morale.leaders]
    return bool(leaders) and all(each.out and each.exists() for each in leaders)


def _breaks(game: Game, side: Side, percent: int) -> bool:
    voice = spokesman(game, side)
    holds = game.roller.successes(MORALE_ROLL, voice.id, 1, 100, 1, percent) > 0
    if game.log is not None:
        text, outcome = "The morale of {what} is tested", "it holds" if holds else "it fails"
        game.tell(
            "MS-9", text, voice, what=side.name, against=percent, outcome=outcome, audience=OWN_SIDE
        )
        if not holds:
            game.tell("MS-9", "The nerve of {what} breaks", voice, what=side.name)
    return not holds
