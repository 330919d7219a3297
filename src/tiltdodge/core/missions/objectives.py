"""MS-3, MS-6: how each objective stands."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64, mypyc_attr

from tiltdodge.core.events import EVERYONE, OWN_SIDE
from tiltdodge.core.game import IN_RESERVE, REMOVED, WITHDRAWN, Game, Piece, Side
from tiltdodge.core.missions.mission import EVERY_PIECE, NO_MISSION, Mission, Objective
from tiltdodge.core.missions.specs import DESTROY, ESCAPE, FAILED, HOLD, MET, OPEN, PROTECT, SURVIVE


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Count:
    """What has become of some pieces. One that the GM removed no longer counts."""

    def __init__(self, game: Game, objective: Objective, ids: tuple[int, ...]) -> None:
        self.left: i64 = 0
        self.away: i64 = 0
        self.down: i64 = 0
        for name in objective.features:
            self.down += game.ruined(name)
            self.left += not game.ruined(name)
        for id in ids:
            out = game.piece(id).out
            if not out or out == IN_RESERVE:
                self.left += 1
            elif out == WITHDRAWN and not objective.routs:
                self.away += 1
            elif out != REMOVED:
                self.down += 1
        self.all = self.left + self.away + self.down
        self.needed = min(self.all, i64(objective.at_least) or self.all)


def label(game: Game, objective: Objective) -> str:
    """It is unique in a game."""
    return f"{game.sides[objective.side].name}: {objective.title}"


def subjects(game: Game, objective: Objective) -> list[Piece]:
    return [game.piece(id) for id in objective.pieces]


def pursued(game: Game, side: Side, kind: str) -> list[Objective]:
    """The open ones of a kind that the side or an ally has."""
    return [
        objective
        for objective in game.mission.objectives
        if objective.open and objective.kind == kind
        if side.backs(game.sides[objective.side])
    ]


def sought(game: Game, side: Side) -> list[Piece]:
    """MS-14: what the side is there to destroy."""
    return _subjects_of(game, side, DESTROY)


def wards(game: Game, side: Side) -> list[Piece]:
    """What it has to protect, and the helpless that it has to get away."""
    helpless = [piece for piece in _subjects_of(game, side, ESCAPE) if not game.able(piece)]
    return list(dict.fromkeys(_subjects_of(game, side, PROTECT) + helpless))


def _subjects_of(game: Game, side: Side, kind: str) -> list[Piece]:
    ids = {id: None for each in pursued(game, side, kind) for id in each.pieces}
    return [game.piece(id) for id in ids]


def due_to_leave(game: Game, piece: Piece) -> bool:
    """MS-14: it has to escape, and if it can fight, its side has nothing else for it to do."""
    named = decisive = busy = False
    for each in game.mission.objectives:
        if each.open:
            kind = each.kind
            if kind == ESCAPE and each.names(piece.id):
                if not (named or game.able(piece)):
                    return True
                named, decisive = True, decisive or each.decides
            elif kind not in (PROTECT, ESCAPE) and not busy:
                busy = piece.side.backs(game.sides[each.side]) and each.decides
    if busy or not decisive:
        return False
    # An escort goes last.
    for each in game.mission.objectives:
        if each.kind == ESCAPE and each.open:
            for other in subjects(game, each):
                if not other.out and not game.able(other) and _looks_after(game, piece.side, other):
                    return False
    return True


def _looks_after(game: Game, side: Side, helpless: Piece) -> bool:
    for each in game.mission.objectives:
        if each.open and each.names(helpless.id) and each.kind in (PROTECT, ESCAPE):
            if side.backs(game.sides[each.side]):
                return True
    return False


def mission_known_to(game: Game, side: Side) -> Mission:
    """For a bot that looks ahead: without the secrets of other sides, or any arrivals."""
    mission = game.mission
    if mission is NO_MISSION:
        return mission
    known = [o for o in mission.objectives if not o.secret or side.backs(game.sides[o.side])]
    morale = [each for each in mission.morale if each.broken or side.backs(game.sides[each.side])]
    return mission.but(objectives=known, morale=morale, arrivals=[])


def review(game: Game, changed: i64 = EVERY_PIECE) -> None:
    """Settle those that the fates of the `changed` pieces have settled."""
    for at, objective in enumerate(game.mission.objectives):
        if objective.open and (changed == EVERY_PIECE or objective.bits & changed):
            state = as_it_stands(game, objective)
            if state != OPEN:
                settle(game, at, state)


def as_it_stands(game: Game, objective: Objective) -> str:
    """By the fates of its pieces alone."""
    kind = objective.kind
    if kind == HOLD:
        return OPEN
    if kind == SURVIVE:
        return OPEN if remains(game, game.sides[objective.side]) else FAILED
    count = Count(game, objective, objective.pieces)
    if kind == ESCAPE and count.all == 0:
        return FAILED
    done = count.down if kind == DESTROY else count.away
    if done >= count.needed:
        return MET
    return FAILED if done + count.left < count.needed else OPEN


def remains(game: Game, side: Side) -> bool:
    """MS-11: it has something in the fight, or something to come."""
    if game.stands(side):
        return True
    for arrival in game.mission.arrivals:
        piece = game.piece(arrival.piece)
        if piece.side is side and not piece.is_object:
            return True
    return False


def count_period(game: Game) -> None:
    """A melee or a turn has ended."""
    for at, objective in enumerate(game.mission.objectives):
        if not objective.open:
            continue
        if objective.periods:
            run = objective.run + 1 if objective.kind == SURVIVE or _held(game, objective) else 0
            if run != objective.run:
                objective = objective.at(OPEN, run)
                put(game, at, objective)
            if run >= objective.periods:
                settle(game, at, MET)
                continue
        if objective.by and game.clock() + max(1, objective.periods - objective.run) > objective.by:
            settle(game, at, MET if objective.passive else FAILED)


def inside(game: Game, objective: Objective, piece: Piece) -> bool:
    """Whether the piece is in the place to be held."""
    if objective.zone:
        return game.in_zone(piece, objective.zone)
    return game.gap(piece, game.piece(objective.pieces[0])) <= objective.within


def _held(game: Game, objective: Objective) -> bool:
    side = game.sides[objective.side]
    for piece in game.pieces():
        if not (piece.out or piece.is_object) and piece.side.backs(side):
            if inside(game, objective, piece):
                return not disputed(game, objective)
    return False


def disputed(game: Game, objective: Objective) -> bool:
    side = game.sides[objective.side]
    for piece in game.pieces():
        if not (piece.out or piece.is_object) and piece.side.opposes(side):
            if inside(game, objective, piece) and game.able(piece):
                return True
    return False


def put(game: Game, at: int, objective: Objective) -> None:
    objectives = list(game.mission.objectives)
    objectives[at] = objective
    game.mission = game.mission.but(objectives=objectives)
    game.recount = True


def settle(game: Game, at: int, state: str) -> None:
    objective = game.mission.objectives[at]
    put(game, at, objective.at(state, objective.run))
    if game.log is not None:
        announce(game, objective, "MS-4" if state == MET else "MS-5", f"Objective {state}")


def announce(game: Game, objective: Objective, rule: str, news: str, kind: str = "") -> None:
    """To those who may know of the objective."""
    voice = spokesman(game, game.sides[objective.side])
    named = subjects(game, objective)
    shown = voice.exists() and (not named or any(p.exists() and not p.hidden for p in named))
    audience = EVERYONE if shown and not objective.secret else OWN_SIDE
    text = news + " ({what})" if kind else news + ". {what}"
    game.tell(rule, text, voice, what=label(game, objective), audience=audience, kind=kind)


def spokesman(game: Game, side: Side) -> Piece:
    """An event about a side is read by those who know of this piece, its least secret."""
    for piece in game.pieces():
        if piece.side is side and piece.exists() and piece.known_to_all():
            return piece
    return min([piece for piece in game.pieces() if piece.side is side], key=_secrecy)


def _secrecy(piece: Piece) -> tuple[bool, bool, bool]:
    return not piece.exists(), piece.hidden, not piece.known_to_all()
