"""Each viewer's own count of changes. One count for all would tell of steps taken in secret."""

from collections.abc import Callable, Iterable
from functools import cache

from tiltdodge.core.events import Event
from tiltdodge.table.dice_owners import person
from tiltdodge.table.sight import PUBLIC, Sight, Viewer
from tiltdodge.table.status import question_view, waits_for
from tiltdodge.table.steps import Present
from tiltdodge.table.store import Store

_UNNOTICED = "unnoticed changes"


def revision(store: Store, viewer: Viewer) -> int:
    missed = {} if viewer.gm else store.record(_UNNOTICED, dict[str, int], {})
    return store.revision() - _missed_by(viewer, missed)


def count_change(
    store: Store, events: Iterable[Event], having: Present, lacking: Callable[[], Present]
) -> None:
    """After a step, undo or redo, given the fight with its events and, if need be, without them."""
    game, events, lacking = having.referee.game, list(events), cache(lacking)
    before = store.record(_UNNOTICED, dict[str, int], {})
    players = {person(PUBLIC): PUBLIC}
    players |= {person(Viewer(p.player)): Viewer(p.player) for p in game.pieces() if p.player}
    missed = {}
    for key, viewer in players.items():
        told = any(map(Sight(game, viewer).line, events))
        noticed = told or _glance(having, viewer) != _glance(lacking(), viewer)
        missed[key] = _missed_by(viewer, before) + (not noticed)
    if any(missed.values()):
        store.set_record(_UNNOTICED, missed)


def _missed_by(viewer: Viewer, missed: dict[str, int]) -> int:
    """Someone with no unit is one of the public."""
    return missed.get(person(viewer), missed.get(person(PUBLIC), 0))


def _glance(present: Present, viewer: Viewer) -> object:
    referee, question = present.referee, present.question
    sight = Sight(referee.game, viewer)
    turn = referee.turn_for(sight)
    asked = question and question_view(referee.game, question, sight)
    awaited = waits_for(referee, question, sight)
    return referee.moment(), turn and turn.name, asked, awaited, referee.views(sight)
