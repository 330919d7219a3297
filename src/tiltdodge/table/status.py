"""A fight as one viewer may see it. `tiltdodge show --json` prints this."""

from collections.abc import Sequence

from msgspec import Struct

from tiltdodge.core.events import Event
from tiltdodge.core.game import Game
from tiltdodge.table.missions import ArrivalView, ObjectiveView
from tiltdodge.table.referee import PieceView, Referee
from tiltdodge.table.sight import GM, Line, Sight
from tiltdodge.table.tape import Question


class QuestionView(Struct):
    id: int
    unit: str
    text: str
    rule: str
    options: list[str]
    """Empty unless the viewer may answer."""
    costs: dict[str, int]
    dice: str = ""
    """Set when the answer is the faces of these physical dice."""
    for_gm: bool = False
    """It asks for the GM's ruling on the unit."""


class Status(Struct, kw_only=True):
    title: str
    game: str
    rules: str
    moment: str
    turn: str | None
    waiting: QuestionView | None
    waits_for: list[str] = []
    """The people whom the fight needs next: players by name, or "GM"."""
    holdup: str = ""
    """Why the orders posted for the unit whose turn it is cannot be carried out."""
    reminders: list[str] = []
    over: bool
    winner: str | None
    predictable: bool
    """Its dice follow from a chosen seed."""
    revision: int
    seen: str = ""
    """Names this state, for an action that must not land on a later one."""
    briefing: str = ""
    objectives: list[ObjectiveView] = []
    arrivals: list[ArrivalView] = []
    """Those still to come. Only the GM is told."""
    units: Sequence[PieceView]
    map: Struct | None = None
    log: list[Line]


def question_view(game: Game, question: Question, sight: Sight) -> QuestionView | None:
    piece = game.pieces()[question.unit]
    if not sight.knows(piece) or (question.for_gm and not sight.viewer.gm):
        return None
    options = question.options if sight.commands(piece) else []
    return QuestionView(
        question.id,
        piece.name,
        sight.fill(question.text, Event("", "", unit=question.unit, target=question.target)),
        question.rule,
        [option.text for option in options],
        {option.text: option.cost for option in options},
        question.dice,
        question.for_gm,
    )


def waits_for(referee: Referee, question: Question | None, sight: Sight) -> list[str]:
    if question is None and referee.awaits_gm():
        return [str(GM)]
    if question is None:
        due = referee.due_for(sight)
    elif question.for_gm:
        return [str(GM)]
    else:
        due = [referee.game.pieces()[question.unit]]
    people = (piece.player if sight.knows(piece) and not piece.bot else "" for piece in due)
    return list(dict.fromkeys(name or str(GM) for name in people))
