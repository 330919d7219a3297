"""The GM's overrides of a mission, in either game."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.core.events import GM_ONLY
from tiltdodge.core.game import REMOVED, Game, Piece, Side
from tiltdodge.core.grammar import Reader, Readings, Slot, Values
from tiltdodge.core.missions import arrivals, objectives, planning, verdict
from tiltdodge.core.missions.mission import Arrival, Objective
from tiltdodge.core.missions.specs import FAILED, MET, OPEN, ObjectiveSpec
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.table.overrides import Field, Override, note

FIELDS = {
    "goal": Field("to"),
    "subject": Field("whom or what"),
    "quota": Field("at least", "all", typed=True),
    "site": Field("zone or unit"),
    "span": Field("for how long", "2", typed=True),
    "deadline": Field("by the end of", "no deadline", typed=True),
    "weight": Field("needed to win", "yes"),
    "secret": Field("known to", "everyone"),
    "outcome": Field("is"),
    "due": Field("arrives in", "at once", typed=True),
    "reserve": Field("unit"),
}


def _add(game: Game, side: Side, **values: Any) -> None:
    spec = ObjectiveSpec(
        side=side.name,
        at_least=values.get("quota"),
        by=values.get("deadline"),
        optional="weight" in values,
        secret="secret" in values,
    )
    if "site" in values:
        spec.hold, spec.melees = values["site"], values.get("span")
    elif "span" in values:
        spec.survive = values["span"]
    else:
        setattr(spec, values["goal"], values["subject"])
    objective = planning.add(game, spec)
    planning.check_objective(game, objective)
    objectives.announce(game, objective, "GM", "The GM sets an objective", "override")


def _rule(game: Game, objective: int, outcome: str) -> None:
    ruled = game.mission.objectives[objective]
    if outcome == OPEN and objectives.as_it_stands(game, ruled) != OPEN:
        raise IllegalOrderError("What has happened settles that objective. Drop it, or undo.")
    objectives.put(game, objective, Objective(replace(ruled.saved, state=outcome, set_aside=False)))
    objectives.announce(game, ruled, "GM", f"The GM rules an objective {outcome}", "override")


def _drop(game: Game, objective: int) -> None:
    kept = list(game.mission.objectives)
    objectives.announce(game, kept.pop(objective), "GM", "The GM drops an objective", "override")
    game.mission = game.mission.but(objectives=kept)
    game.recount = True


def _bring_in(game: Game, reserve: list[Arrival], due: int = 0) -> None:
    for arrival in reserve:
        piece = game.piece(arrival.piece)
        if due:
            arrivals.cancel(game, [arrival])
            schedule(game, piece, due, arrival.zone)
        else:
            note(game, "brings in {unit}", piece, audience=GM_ONLY)
            arrivals.admit(game, [arrival])
    verdict.play_on(game)


def schedule(game: Game, piece: Piece, due: int, zone: str = "") -> None:
    if due <= game.clock():
        raise InputError(f"{game.period().title()} {due} has begun. Name a later one, or none.")
    arrivals.schedule(game, Arrival(piece.id, due, zone=zone))
    note(game, f"has {{unit}} arrive in {game.period()} {due}", piece, audience=GM_ONLY)


def _call_off(game: Game, reserve: list[Arrival]) -> None:
    for arrival in reserve:
        arrivals.cancel(game, [arrival])
        game.piece(arrival.piece).out = REMOVED
        note(game, "calls off the arrival of {unit}", game.piece(arrival.piece), audience=GM_ONLY)


def _play_on(contest: str, game: Game) -> None:
    if not game.over:
        raise IllegalOrderError(f"The {contest} is not over.")
    note(game, "plays on")
    verdict.play_on(game)
    verdict.grant_respite(game)


def overrides(contest: str, period: str) -> tuple[Override, ...]:
    terms = "[by {deadline}] [{weight}] [{secret}]"
    when = {"deadline": f"by the end of {period}", "due": f"arrives in {period}"}
    labels = when | {"span": f"{period}s"}
    return (
        Override(
            "objective {side} {goal} {subject} [at least {quota}] " + terms,
            _add,
            "Objective: destroy, protect or escape",
            labels,
        ),
        Override(
            "objective {side} hold {site} [for {span}] " + terms, _add, "Objective: hold", labels
        ),
        Override(
            "objective {side} survive {span} [{weight}] [{secret}]",
            _add,
            "Objective: survive",
            labels,
        ),
        Override("decide {objective} {outcome}", _rule, "Decide an objective"),
        Override("drop {objective}", _drop, "Drop an objective"),
        Override("bring in {reserve} [in {due}]", _bring_in, "Bring in a reserve", labels),
        Override("cancel {reserve}", _call_off, "Cancel an arrival"),
        Override("play on", partial(_play_on, contest), "Play on"),
    )


def slots(game: Game) -> Mapping[str, Slot]:
    def words(kind: str, *choices: str) -> Slot:
        return lambda reader, at, _: reader.named(at, kind, [(each, each) for each in choices])

    return {
        "subject": lambda r, at, values: r.several(at, values, partial(_subject, game)),
        "quota": lambda reader, at, _: reader.number(at, 1, limits.UNITS),
        "site": lambda r, at, _: r.named(at, "a place", [(s, s) for s in planning.sites(game)]),
        "span": partial(_period, game),
        "deadline": partial(_period, game),
        "due": partial(_period, game),
        "weight": words('"optional"', "optional"),
        "secret": words('"secret"', "secret"),
        "goal": words("destroy, protect or escape", "destroy", "protect", "escape"),
        "outcome": words("met, failed or open", MET, FAILED, OPEN),
        "objective": partial(_objective, game),
        "reserve": partial(_reserve, game),
    }


def _subject(game: Game, reader: Reader, at: int, values: Values) -> Readings:
    return reader.named(at, "a unit or a side", [(name, name) for name in planning.subjects(game)])


def _period(game: Game, reader: Reader, at: int, values: Values) -> Readings:
    """ "3", "melee 3" or "3 melees"."""
    period = game.period()
    at += reader.words[at : at + 1] == (period,)
    for number, end in reader.number(at, 1, limits.MELEES):
        yield from reader.among(end, [(period, number), (period + "s", number)])
        yield number, end


def _objective(game: Game, reader: Reader, at: int, values: Values) -> Readings:
    listed = list(enumerate(game.mission.objectives))
    yield from reader.named(at, "an objective", [(objectives.label(game, o), n) for n, o in listed])
    titles = [each.title for _, each in listed]
    yield from reader.among(at, [(o.title, n) for n, o in listed if titles.count(o.title) == 1])


def _reserve(game: Game, reader: Reader, at: int, values: Values) -> Readings:
    coming = {arrival.piece: arrival for arrival in game.mission.arrivals}
    groups = [
        (name, [coming[piece.id] for piece in pieces if piece.id in coming])
        for name, pieces in planning.names(game).values()
    ]
    return reader.named(at, "a unit that is yet to arrive", [each for each in groups if each[1]])
