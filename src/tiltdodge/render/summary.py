"""A fight's status as rows of plain text, for any front end to lay out."""

from tiltdodge.games import game_named
from tiltdodge.table.missions import ObjectiveView
from tiltdodge.table.status import Status


def headline(status: Status) -> str:
    seeded = ", predictable dice" if status.predictable else ""
    return f"{status.title} ({status.rules}{seeded}): {status.moment}"


def whats_next(status: Status) -> str:
    if status.waiting is not None:
        return f"Question {status.waiting.id}: {status.waiting.text}."
    if status.over:
        return f"Victory for {status.winner}." if status.winner else "The fight is a draw."
    return game_named(status.game).whats_next(status)


def mission(status: Status) -> list[tuple[str, str]]:
    """Each objective, and for the GM each arrival: what it is, and how it stands."""
    lines = [(f"{each.side}: {each.title}", _standing(each)) for each in status.objectives]
    return lines + [
        (f"{each.side}: {each.name}", f"arrives {each.when}") for each in status.arrivals
    ]


def _standing(objective: ObjectiveView) -> str:
    state = "" if objective.state == "open" else objective.state.upper()
    notes = [
        state,
        objective.progress,
        "optional" * objective.optional,
        "secret" * objective.secret,
    ]
    return ", ".join(filter(None, notes)) or "open"


def priced(text: str, cost: int) -> str:
    return f"{text} ({cost} action{'s' * (cost != 1)})" if cost else text


def rows(status: Status) -> list[dict[str, str]]:
    return game_named(status.game).rows(status)
