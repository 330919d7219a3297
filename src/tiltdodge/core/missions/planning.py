"""From the names in a file to a game's mission. What names nothing or cannot be met is refused."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from tiltdodge.core.game import IN_RESERVE, NEUTRAL, Game, Piece, Side
from tiltdodge.core.missions import arrivals, specs, verdict
from tiltdodge.core.missions.mission import NO_MISSION, Arrival, Mission, Morale, Objective
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.objectives import label
from tiltdodge.core.missions.specs import (
    DESTROY,
    ESCAPE,
    HOLD,
    KINDS,
    PROTECT,
    ArrivalSpec,
    Arrives,
    MissionState,
    ObjectiveSpec,
    ObjectiveState,
    Plan,
    SideSpec,
    listed,
)
from tiltdodge.errors import InputError, within
from tiltdodge.names import find, fold, pick, tidy

Known = dict[str, list[Piece]]
"""The pieces that each name covers."""

_KEYS = {
    "at_least": (DESTROY, PROTECT, ESCAPE),
    "melees": (HOLD,),
    "within": (HOLD,),
}


def prepare(game: Game, plan: Plan, late: Sequence[Arrives]) -> None:
    """Once its pieces are built. `late` says, by id, when each arrives."""
    morale, exits = [], []
    known = dict(names(game).values()) if plan.objectives else {}
    for name, spec in plan.sides.items():
        with within(f"sides.{name}"):
            side = side_named(game, name)
            exits += [(side.index, pick(zone, game.zones(), "zone")) for zone in listed(spec.exits)]
            if spec.morale is not None:
                # A campaign may have put others in its leader's place.
                leaders = names(game).get(fold(spec.leader), ("", []))[1]
                morale.append(Morale(side.index, spec.morale, _ids(leaders), 0, False))
    _align(game, plan.sides)
    game.mission = Mission(plan.briefing.strip(), (), (), tuple(morale), tuple(exits), 0)
    for number, objective in enumerate(plan.objectives, 1):
        with _about(number, objective):
            add(game, objective, known)
    coming = []
    for id, arrives in enumerate(late):
        if arrives not in (None, 1):
            with within(f'the arrival of "{game.piece(id).name}"'):
                coming.append(_arrival(game, id, arrives))
    for arrival in coming:
        arrivals.schedule(game, arrival)
    if game.mission.saved() == MissionState():
        game.mission = NO_MISSION


def check(game: Game, plan: Plan) -> list[str]:
    """After `prepare`, for a scenario as it was written. Returns what is odd, but no error."""
    for name, side in plan.sides.items():
        with within(f"sides.{name}.leader"):
            for leader in named(game, side.leader) if side.leader else []:
                if fold(leader.side.name) != fold(name):
                    raise InputError(f'"{leader.name}" is on the side "{leader.side.name}"')
    earliest = _earliest(game)
    for arrival in game.mission.arrivals:
        if arrival.piece not in earliest:
            name = game.piece(arrival.piece).name
            raise InputError(f'"{name}" can never arrive: what it waits for must wait for it')
    for number, spec in enumerate(plan.objectives, 1):
        with _about(number, spec):
            check_objective(game, game.mission.objectives[number - 1])
    return [] if verdict.contested(game) else ["No one here has an enemy, so it ends at once."]


def add(game: Game, spec: ObjectiveSpec, known: Known | None = None) -> Objective:
    objective = Objective(_objective(game, spec, known or dict(names(game).values())))
    others = game.mission.objectives
    if len(others) >= specs.MOST_OBJECTIVES:
        raise InputError(f"there can be at most {specs.MOST_OBJECTIVES} objectives")
    if fold(label(game, objective)) in [fold(label(game, other)) for other in others]:
        raise InputError(f'{spec.side} already has the objective "{objective.title}"')
    game.mission = game.mission.but(objectives=[*others, objective])
    game.recount = True
    return objective


def check_objective(game: Game, objective: Objective) -> None:
    if reason := _hindrance(game, objective):
        raise InputError(f"it can never be met: {reason}")


def side_named(game: Game, name: str) -> Side:
    return find(name, {side.name: side for side in game.sides}, "side")


def names(game: Game) -> dict[str, tuple[str, list[Piece]]]:
    """MS-3: by its folded form, each name that covers some pieces, with those pieces."""
    coming = {arrival.piece for arrival in game.mission.arrivals}
    pieces = [piece for piece in game.pieces() if piece.exists() or piece.id in coming]
    pieces = [piece for piece in pieces if piece.enlisted()]
    found: dict[str, tuple[str, list[Piece]]] = {}
    for piece in pieces:
        for name in covering(piece.name):
            found.setdefault(fold(name), (name, []))[1].append(piece)
    for side in game.sides:
        own = [piece for piece in pieces if piece.side is side]
        found.setdefault(fold(side.name), (side.name, [p for p in own if not p.is_object] or own))
    return found


def named(game: Game, name: str) -> list[Piece]:
    return find(name, dict(names(game).values()), "unit or side")


def subjects(game: Game) -> list[str]:
    """What may be destroyed or protected."""
    return [*dict(names(game).values()), *_features(game)]


def sites(game: Game) -> list[str]:
    """What may be held."""
    return game.zones() + [n for n, all in names(game).values() if [p.name for p in all] == [n]]


def _features(game: Game) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for feature in game.features():
        for name in covering(feature):
            found.setdefault(name, []).append(feature)
    return found


def covering(name: str) -> list[str]:
    """ "Bus" and "Bus 2", for "Bus 2"."""
    return list(dict.fromkeys([re.sub(r" [0-9]+$", "", name), name]))


def _ids(pieces: list[Piece]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(piece.id for piece in pieces))


@contextmanager
def _about(number: int, spec: ObjectiveSpec) -> Iterator[None]:
    aims = [f"{kind} {_words(aim)}" for kind in KINDS if (aim := getattr(spec, kind)) is not None]
    with within(f'objectives[{number}] ("{spec.name or ", ".join(aims) or spec.side}")'):
        yield


def _words(aim: str | list[str] | int) -> str:
    return " and ".join(aim) if isinstance(aim, list) else str(aim)


def _align(game: Game, sides: Mapping[str, SideSpec]) -> None:
    """MS-1. An ally's ally is an ally."""
    neutral = [side_named(game, name) for name, spec in sides.items() if spec.neutral]
    camps = [NEUTRAL if side in neutral else side.index for side in game.sides]
    for name, spec in sides.items():
        with within(f"sides.{name}.allies"):
            for ally in listed(spec.allies):
                pair = [side_named(game, name), side_named(game, ally)]
                for side in pair:
                    if side in neutral:
                        raise InputError(f'"{side.name}" is neutral, and so has no allies')
                joined = [camps[side.index] for side in pair]
                camps = [min(joined) if camp in joined else camp for camp in camps]
    game.align(camps)


def _objective(game: Game, spec: ObjectiveSpec, known: Known) -> ObjectiveState:
    kinds = [kind for kind in KINDS if getattr(spec, kind) is not None]
    if len(kinds) != 1:
        raise InputError(f"give it exactly one of these keys: {', '.join(KINDS)}")
    kind, side = kinds[0], side_named(game, spec.side)
    for key, suited in _KEYS.items():
        if getattr(spec, key) is not None and kind not in suited:
            raise InputError(f"`{key}` goes with {' or '.join(suited)}, and not with {kind}")
    bare = ObjectiveState(side.index, kind, "", by=spec.by or 0)
    bare = replace(bare, optional=spec.optional, secret=spec.secret)
    if spec.survive is not None:
        made = replace(bare, title=f"Survive {span(game, spec.survive)}", periods=spec.survive)
    elif spec.hold is not None:
        made = _holding(game, replace(bare, periods=spec.melees or 1), spec.hold, spec.within)
    else:
        made = _counting(
            game, replace(bare, at_least=spec.at_least or 0), listed(getattr(spec, kind)), known
        )
    return replace(made, title=tidy(spec.name)) if spec.name.strip() else made


def span(game: Game, periods: int) -> str:
    return f"{periods} {game.period()}{'s' * (periods != 1)}"


def _holding(
    game: Game, objective: ObjectiveState, place: str, within: float | None
) -> ObjectiveState:
    place = pick(place, sites(game), "zone or unit")
    objective = replace(objective, title=f"Hold {place}")
    if place in game.zones():
        return replace(objective, zone=place)
    near = game.nearby() if within is None else within
    return replace(objective, pieces=_ids(named(game, place)), within=near)


def _counting(
    game: Game, objective: ObjectiveState, given: list[str], known: Known
) -> ObjectiveState:
    terrain = _features(game)
    proper = [pick(name, [*known, *terrain], "unit, side or terrain") for name in given]
    if not proper:
        raise InputError("it names nothing")
    whom = (f"{objective.at_least} of " if objective.at_least else "") + " and ".join(proper)
    title = f"Get {whom} away" if objective.kind == ESCAPE else f"{objective.kind.title()} {whom}"
    shaky = [side.name for side in game.sides if morale_of(game, side) is not None]
    return replace(
        objective,
        title=title,
        pieces=_ids([piece for name in proper for piece in known.get(name, [])]),
        features=tuple({each: 0 for name in proper for each in terrain.get(name, [])}),
        routs=objective.kind == DESTROY and all(name in shaky for name in proper),
    )


def _arrival(game: Game, id: int, arrives: Arrives) -> Arrival:
    spec = arrives if isinstance(arrives, ArrivalSpec) else ArrivalSpec(melee=arrives)
    if not (spec.melee or spec.out or spec.met):
        raise InputError("say when, with one of these keys: melee, out, met")
    labels = {each.title: label(game, each) for each in reversed(game.mission.objectives)}
    labels |= {label(game, each): label(game, each) for each in game.mission.objectives}
    return Arrival(
        id,
        spec.melee or 0,
        _ids(named(game, spec.out)) if spec.out else (),
        find(spec.met, labels, "objective") if spec.met else "",
        pick(spec.at, game.zones(), "zone") if spec.at else "",
    )


def _earliest(game: Game) -> dict[int, int]:
    """The first period in which each piece could be there. One that never could is left out."""
    mission = game.mission
    found = {piece.id: 1 for piece in game.pieces() if piece.out != IN_RESERVE}
    by_label = {label(game, each): each for each in mission.objectives}
    while True:
        before = dict(found)
        for arrival in mission.arrivals:
            times = [arrival.period] if arrival.period else []
            events = [(arrival.out, 0)] if arrival.out else []
            if awaited := by_label.get(arrival.met):
                events.append((awaited.pieces, awaited.at_least))
            times += [time for ids, least in events if (time := _when(found, ids, least))]
            if times:
                found[arrival.piece] = min(times)
        if found == before:
            return found


def _when(earliest: Mapping[int, int], ids: tuple[int, ...], at_least: int) -> int | None:
    times = [1, *sorted(earliest[id] for id in ids if id in earliest)]
    needed = min(len(ids), at_least or len(ids))
    return times[needed] if needed < len(times) else None


def _hindrance(game: Game, objective: Objective) -> str:
    side, kind = game.sides[objective.side], objective.kind
    pieces = [game.piece(id) for id in objective.pieces]
    count = len(pieces) + len(objective.features)
    needed = objective.at_least or count
    if side.neutral() and not objective.optional:
        return f"{side.name} is neutral, and never wins. Make it optional"
    if needed > count:
        return f"it asks for {needed}, and names only {count}"
    fixed = [*objective.features, *(p.name for p in pieces if not game.could_leave(p))]
    if kind == ESCAPE and count - len(fixed) < needed:
        return f'"{fixed[0]}" cannot move'
    own = [piece for piece in pieces if piece.side.backs(side) and not piece.is_object]
    if kind == DESTROY and count - len(own) < needed:
        return f'"{own[0].name}" is no enemy of {side.name}'
    for other in game.mission.objectives:
        if kind == DESTROY and other.kind in (PROTECT, ESCAPE) and other.side == side.index:
            theirs = {*other.pieces, *other.features}
            both = needed + (other.at_least or len(theirs))
            binding = not (objective.optional or other.optional) and other.open
            if binding and both > len({*objective.pieces, *objective.features, *theirs}):
                return f'{side.name} must also "{other.title}"'
    there = _when(_earliest(game), objective.pieces, objective.at_least) or 1
    soonest = max(there, game.clock()) + max(0, objective.periods - 1)
    if 0 < objective.by < soonest and kind != PROTECT:
        period = game.period()
        return f"it takes until {period} {soonest}, and is due by {period} {objective.by}"
    return ""
