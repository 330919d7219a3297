"""Each viewer's own count of changes. One count for all would tell of steps taken in secret."""

from collections.abc import Callable, Iterable, Mapping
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


def turns_shown(present: Present) -> dict[str, object]:
    """To each person: when it is, and whose turn."""
    return {key: _turn(present, viewer) for key, viewer in _viewers(present).items()}


def count_change(
    store: Store,
    events: Iterable[Event],
    having: Present,
    lacking: Callable[[], Present],
    turns: Mapping[str, object] = {},
) -> None:
    """After a step, undo or redo, given the fight with its events and, if need be, without them.

    The `turns_shown` without them may spare it the loading of that fight.
    """
    game, events, lacking = having.referee.game, list(events), cache(lacking)
    before = store.record(_UNNOTICED, dict[str, int], {})
    missed = {}
    for key, viewer in _viewers(having).items():
        noticed = (
            any(map(Sight(game, viewer).line, events))
            or (key in turns and turns[key] != _turn(having, viewer))
            or _glance(having, viewer) != _glance(lacking(), viewer)
        )
        missed[key] = _missed_by(viewer, before) + (not noticed)
    if any(missed.values()):
        store.set_record(_UNNOTICED, missed)


def _viewers(present: Present) -> dict[str, Viewer]:
    players = [Viewer(piece.player) for piece in present.referee.game.pieces() if piece.player]
    return {person(viewer): viewer for viewer in (PUBLIC, *players)}


def _missed_by(viewer: Viewer, missed: dict[str, int]) -> int:
    """Someone with no unit is one of the public."""
    return missed.get(person(viewer), missed.get(person(PUBLIC), 0))


def _turn(present: Present, viewer: Viewer) -> object:
    referee = present.referee
    turn = referee.turn_for(Sight(referee.game, viewer))
    return referee.moment(), turn and turn.name


def _glance(present: Present, viewer: Viewer) -> object:
    referee, question = present.referee, present.question
    sight = Sight(referee.game, viewer)
    asked = question and question_view(referee.game, question, sight)
    awaited = waits_for(referee, question, sight)
    return _turn(present, viewer), asked, awaited, referee.views(sight)
