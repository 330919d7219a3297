"""After an undo, an order or answer given again gets its dice back. Any other gets unseen ones."""

import math
from collections.abc import Iterable

from tiltdodge.names import fold
from tiltdodge.table.referee import Command
from tiltdodge.table.store import Step, Store

_ASIDE = ("override", "speech", "note")
Move = tuple[int, str, str]
"""A course of play so far, as a number, with the kind and the words of what was said next."""


def leads_on(step: Step) -> bool:
    """Whether it starts another course of play. A correction, talk or an unseen order does not."""
    first = next((event for event in step.events if event.kind not in _ASIDE), None)
    if first is None:
        return step.kind != "override"
    unknown = [*first.hidden, *(id for id, _ in first.unseen_by)]
    return first.unit not in unknown or bool(first.unseen)


def earlier_attempts(store: Store, command: Command) -> list[Step]:
    """The undone steps in which this was said after the same orders and answers."""
    courses: dict[Move, int] = {}
    attempts: dict[Move, list[Step]] = {}
    path: list[tuple[float, int]] = [(math.inf, 0)]

    def move(until: float, kind: str, text: str) -> Move:
        # A step follows from those before it that stood for at least as long as it did.
        while path[-1][0] < until:
            path.pop()
        return path[-1][1], kind, fold(text)

    for step in _since_first_undo(store):
        until = step.undone or math.inf
        made = move(until, step.kind, step.text)
        if step.undone:
            attempts.setdefault(made, []).append(step)
        if leads_on(step):
            path.append((until, courses.setdefault(made, step.id)))
    found = attempts.get(move(math.inf, command.kind, command.text), [])
    return sorted(found, key=lambda step: -step.undone)


def _since_first_undo(store: Store) -> Iterable[Step]:
    undone = set(range(1, store.next_id())) - store.standing()
    return store.steps(min(undone) - 1, undone=True) if undone else ()
