"""MS-4, MS-5: who has won. With no objectives it is whoever is left, as each game has it."""

from __future__ import annotations

from msgspec.structs import replace
from mypy_extensions import i64

from tiltdodge.core.game import Game, Side
from tiltdodge.core.missions import arrivals, morale, objectives
from tiltdodge.core.missions.mission import EVERY_PIECE, NO_MISSION, Objective
from tiltdodge.core.missions.objectives import remains
from tiltdodge.core.missions.specs import FAILED, MET


def judge(game: Game) -> None:
    game.recount = True
    if game.mission is not NO_MISSION:
        catch_up(game)
        return
    game.recount, game.mustered = False, 0
    standing = 0
    for side in game.sides:
        standing |= side.bit if game.stands(side) and not side.neutral() else 0
    if not _at_odds(game, standing):
        game.outlast(_first(game, standing))


def catch_up(game: Game) -> None:
    """Judge a mission by what has changed since it was last judged."""
    while (game.recount or game.mustered) and not game.over:
        changed = i64(EVERY_PIECE) if game.recount else game.mustered
        game.recount, game.mustered = False, 0
        objectives.review(game, changed)
        if game.recount or changed == EVERY_PIECE:
            changed, game.recount = EVERY_PIECE, False
            _decide(game)
        if not game.over:
            arrivals.admit_due(game, changed)


def end_period(game: Game) -> None:
    """A melee or a turn has ended."""
    if game.mission is not NO_MISSION:
        objectives.review(game)
        objectives.count_period(game)
        if 0 < game.mission.respite <= game.clock():
            game.mission, game.recount = game.mission.but(respite=0), True
        catch_up(game)
        if not game.over:
            morale.check_all(game)


def waits_on_the_clock(game: Game) -> bool:
    """Whether the passing of time alone could yet change something."""
    mission = game.mission
    for objective in mission.objectives:
        if objective.open and objective.decides and (objective.by or objective.periods):
            return True
    return mission.respite > 0 or any(arrival.period for arrival in mission.arrivals)


def give_up_waiting(game: Game) -> None:
    """In a stalemate, those who wait for an event will never come."""
    if game.mission.arrivals:
        game.mission = game.mission.but(arrivals=[])
        judge(game)


def won(game: Game, side: Side) -> bool:
    """Allies win together, but for any that failed in its own mission."""
    winner = game.winner
    return winner is not None and (winner is side or (winner.backs(side) and not _lost(game, side)))


def play_on(game: Game) -> None:
    """Take back the result. What has been met or has failed decides nothing more."""
    if game.over and game.mission.objectives:
        kept = [replace(each.saved, set_aside=not each.open) for each in game.mission.objectives]
        game.mission = game.mission.but(objectives=[Objective(each) for each in kept])
    game.over = False
    game.winner = None
    game.recount = True


def grant_respite(game: Game) -> None:
    """With no enemy left, nothing but the clock could end it again."""
    if not contested(game):
        game.mission = game.mission.but(respite=game.clock() + 1)


def contested(game: Game) -> bool:
    return _at_odds(game, _remaining(game))


# Below, a set of sides is the sum of their `bit`s.


def _decide(game: Game) -> None:
    victors = _accomplished(game)
    if _at_odds(game, victors):
        game.end(None, "MS-4", "enemies met their objectives at the same time")
        return
    if victors:
        game.end(_first(game, victors), "MS-4", "")
        return
    remaining = _remaining(game)
    if game.mission.respite:
        if not _at_odds(game, remaining):
            return
        game.mission = game.mission.but(respite=0)
    unbeaten = _with_allies(game, remaining)
    _settle_for(game, ~unbeaten, FAILED)
    hopeful = 0
    for side in game.sides:
        hopeful |= side.bit if side.bit & unbeaten and not _lost(game, side) else 0
    if _at_odds(game, hopeful):
        return
    winner = _first(game, hopeful & remaining or hopeful)
    if _at_odds(game, remaining) or (remaining and winner is None):
        game.end(winner, "MS-5", "every side has failed")
    else:
        _settle_for(game, unbeaten, MET)
        game.outlast(winner)


def _first(game: Game, sides: int) -> Side | None:
    if sides:
        for side in game.sides:
            if side.bit & sides:
                return side
    return None


def _at_odds(game: Game, sides: int) -> bool:
    first = _first(game, sides)
    if first is not None:
        for side in game.sides:
            if side.bit & sides and side.opposes(first):
                return True
    return False


def _remaining(game: Game) -> int:
    sides = 0
    for side in game.sides:
        sides |= side.bit if not side.neutral() and remains(game, side) else 0
    return sides


def _with_allies(game: Game, sides: int) -> int:
    found = sides
    for side in game.sides:
        if not (side.bit & sides or side.neutral()):
            for other in game.sides:
                found |= side.bit if other.bit & sides and side.backs(other) else 0
    return found


def _accomplished(game: Game) -> int:
    active = unfinished = 0
    for objective in game.mission.objectives:
        if objective.decides and not objective.achieved:
            unfinished |= 1 << objective.side
        elif objective.decides and not objective.passive:
            active |= 1 << objective.side
    return active & ~unfinished


def _lost(game: Game, side: Side) -> bool:
    """One with no objectives of its own shares the fate of the allies that have some."""
    tasked = failed = 0
    for objective in game.mission.objectives:
        if objective.decides and not (objective.open or objective.achieved):
            failed |= _bit_if_backed(game, side, objective)
    if not failed:
        return False
    for objective in game.mission.objectives:
        if objective.decides:
            tasked |= _bit_if_backed(game, side, objective)
    return failed & side.bit != 0 if tasked & side.bit else failed == tasked


def _bit_if_backed(game: Game, side: Side, objective: Objective) -> int:
    other = game.sides[objective.side]
    return other.bit if side.backs(other) else 0


def _settle_for(game: Game, sides: int, state: str) -> None:
    for at, objective in enumerate(game.mission.objectives):
        if objective.open and sides >> objective.side & 1:
            if not game.sides[objective.side].neutral():
                objectives.settle(game, at, state)
