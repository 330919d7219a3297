"""MS-4, MS-5: who has won. With no objectives it is whoever is left, as each game has it."""

from __future__ import annotations

from msgspec.structs import replace

from tiltdodge.core.game import Game, Side
from tiltdodge.core.missions import arrivals, morale, objectives
from tiltdodge.core.missions.objectives import achieved, decides, remains
from tiltdodge.core.missions.specs import FAILED, MET, NO_MISSION, OPEN, PROTECT, Objective


def judge(game: Game) -> None:
    if game.mission is NO_MISSION:
        game.recount = False
        standing = [side for side in game.sides if game.stands(side) and not side.neutral()]
        if not _at_odds(standing):
            game.outlast(standing[0] if standing else None)
        return
    game.recount = True
    while game.recount and not game.over:
        game.recount = False
        objectives.review(game)
        mission, among = game.mission, _standing(game)
        if mission is game.undecided and among == game.undecided_among:
            arrivals.admit_for_losses(game)
            continue
        _decide(game)
        if not game.over:
            arrivals.admit_due(game)
        unchanged = game.mission is mission and not game.over
        game.undecided, game.undecided_among = mission if unchanged else None, among


def end_period(game: Game) -> None:
    """A melee or a turn has ended."""
    if game.mission is not NO_MISSION:
        objectives.count_period(game)
        if 0 < game.mission.respite <= game.clock():
            game.mission = replace(game.mission, respite=0)
        judge(game)
        if not game.over:
            morale.check_all(game)


def waits_on_the_clock(game: Game) -> bool:
    """Whether the passing of time alone could yet change something."""
    mission = game.mission
    for objective in mission.objectives:
        if objective.state == OPEN and decides(objective) and (objective.by or objective.periods):
            return True
    return mission.respite > 0 or any(arrival.period for arrival in mission.arrivals)


def give_up_waiting(game: Game) -> None:
    """In a stalemate, those who wait for an event will never come."""
    if game.mission.arrivals:
        game.mission = replace(game.mission, arrivals=())
        judge(game)


def won(game: Game, side: Side) -> bool:
    """Allies win together, but for any that failed in its own mission."""
    winner = game.winner
    return winner is not None and (winner is side or (winner.backs(side) and not _lost(game, side)))


def play_on(game: Game) -> None:
    """Take back the result. What has been met or has failed decides nothing more."""
    if game.over and game.mission.objectives:
        kept = [replace(each, set_aside=each.state != OPEN) for each in game.mission.objectives]
        game.mission = replace(game.mission, objectives=tuple(kept))
    game.over = False
    game.winner = None
    game.recount = True


def grant_respite(game: Game) -> None:
    """With no enemy left, nothing but the clock could end it again."""
    if not contested(game):
        game.mission = replace(game.mission, respite=game.clock() + 1)


def contested(game: Game) -> bool:
    return _at_odds(_remaining(game))


def _decide(game: Game) -> None:
    victors = [side for side in game.sides if _accomplished(game, side)]
    if _at_odds(victors):
        game.end(None, "MS-4", "enemies met their objectives at the same time")
        return
    if victors:
        game.end(victors[0], "MS-4", "")
        return
    remaining = _remaining(game)
    if game.mission.respite:
        if not _at_odds(remaining):
            return
        game.mission = replace(game.mission, respite=0)
    unbeaten = [side for side in game.sides if any(side.backs(other) for other in remaining)]
    _settle_for(game, [side for side in game.sides if side not in unbeaten], FAILED)
    hopeful = [side for side in unbeaten if not side.neutral() and not _lost(game, side)]
    if _at_odds(hopeful):
        return
    winner = next((side for side in hopeful if side in remaining), hopeful[0] if hopeful else None)
    if _at_odds(remaining) or (remaining and winner is None):
        game.end(winner, "MS-5", "every side has failed")
    else:
        _settle_for(game, unbeaten, MET)
        game.outlast(winner)


def _standing(game: Game) -> int:
    """As one number, the clock and all that `_decide` asks about besides the mission."""
    number, base = game.clock(), 2 * len(game.sides) + 4
    for side in game.sides:
        number = number * base + 2 * (int(side.camp) + 2) + game.stands(side)
    return number


def _remaining(game: Game) -> list[Side]:
    return [side for side in game.sides if not side.neutral() and remains(game, side)]


def _at_odds(sides: list[Side]) -> bool:
    for side in sides:
        if side.opposes(sides[0]):
            return True
    return False


def _accomplished(game: Game, side: Side) -> bool:
    active = False
    for objective in game.mission.objectives:
        if objective.side == side.index and decides(objective):
            if not achieved(objective):
                return False
            active = active or objective.kind != PROTECT
    return active


def _lost(game: Game, side: Side) -> bool:
    """One with no objectives of its own shares the fate of the allies that have some."""
    tasked = failed = 0
    for objective in game.mission.objectives:
        if objective.state == FAILED and decides(objective):
            failed |= _bit_if_backed(game, side, objective)
    if not failed:
        return False
    for objective in game.mission.objectives:
        if decides(objective):
            tasked |= _bit_if_backed(game, side, objective)
    own = 1 << side.index
    return failed & own != 0 if tasked & own else failed == tasked


def _bit_if_backed(game: Game, side: Side, objective: Objective) -> int:
    index: int = objective.side
    return 1 << index if side.backs(game.sides[index]) else 0


def _settle_for(game: Game, sides: list[Side], state: str) -> None:
    for at, objective in enumerate(game.mission.objectives):
        side = game.sides[objective.side]
        if objective.state == OPEN and side in sides and not side.neutral():
            objectives.settle(game, at, state)
