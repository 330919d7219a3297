"""A mission as one viewer may see it."""

from msgspec import Struct

from tiltdodge.core.game import Game
from tiltdodge.core.missions.mission import Arrival, Objective
from tiltdodge.core.missions.objectives import Count, subjects
from tiltdodge.core.missions.planning import span
from tiltdodge.core.missions.specs import DESTROY, ESCAPE, FAILED, MET
from tiltdodge.table.sight import Sight


class ObjectiveView(Struct):
    side: str
    title: str
    kind: str
    state: str
    """"open", "met" or "failed". None is open once the fight is over."""
    progress: str
    optional: bool
    secret: bool


class ArrivalView(Struct):
    name: str
    side: str
    when: str


def objective_views(game: Game, sight: Sight) -> list[ObjectiveView]:
    return [
        ObjectiveView(
            game.sides[each.side].name,
            each.title,
            each.kind,
            (MET if each.achieved else FAILED) if game.over else each.state,
            _progress(game, each, sight),
            each.optional,
            each.secret,
        )
        for each in game.mission.objectives
        if _known(game, each, sight)
    ]


def arrival_views(game: Game, sight: Sight) -> list[ArrivalView]:
    """For the GM alone (MS-11)."""
    coming = [(game.piece(each.piece), each) for each in game.mission.arrivals if sight.viewer.gm]
    return [ArrivalView(piece.name, piece.side.name, _when(game, each)) for piece, each in coming]


def _known(game: Game, objective: Objective, sight: Sight) -> bool:
    """Another side's is not, while it would tell of a side or a piece that is unknown."""
    side = game.sides[objective.side]
    if sight.shares(side):
        return True
    groups = [[piece for piece in game.pieces() if piece.side is side], subjects(game, objective)]
    return not objective.secret and all(any(map(sight.sees, group)) for group in groups if group)


def _progress(game: Game, objective: Objective, sight: Sight) -> str:
    """It counts only the pieces that the viewer knows of."""
    due = f"by {game.period()} {objective.by}" if objective.by and objective.open else ""
    if objective.periods:
        done = f"{objective.run} of {span(game, objective.periods)}"
    else:
        known = [p.id for p in subjects(game, objective) if sight.viewer.gm or sight.sees(p)]
        done = _counted(objective, Count(game, objective, tuple(known)))
    return ", ".join(filter(None, [done, due]))


def _counted(objective: Objective, count: Count) -> str:
    if count.all == 0:
        return ""
    if objective.kind == DESTROY:
        return f"{count.down} of {count.all} down" + f", {count.away} away" * bool(count.away)
    if objective.kind == ESCAPE:
        return f"{count.away} of {count.all} away" + f", {count.down} lost" * bool(count.down)
    return f"{count.left + count.away} of {count.all} left"


def _when(game: Game, arrival: Arrival) -> str:
    awaited = " and ".join(game.piece(id).name for id in arrival.out)
    occasions = [
        f"in {game.period()} {arrival.period}" if arrival.period else "",
        awaited and f"when {awaited} {'is' if len(arrival.out) == 1 else 'are'} out",
        arrival.met and f'when "{arrival.met}" is met',
    ]
    return " or ".join(filter(None, occasions)) + (arrival.zone and f", at {arrival.zone}")
