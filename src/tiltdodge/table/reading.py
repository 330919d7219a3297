"""What a line means at the table, and whether its sender may say it. The referee reads the rest."""

import re

from tiltdodge.dice.secret import read_faces
from tiltdodge.errors import IllegalOrderError, InputError, StaleAnswerError
from tiltdodge.names import fold
from tiltdodge.table.referee import Command
from tiltdodge.table.sight import Sight, Viewer
from tiltdodge.table.steps import Present
from tiltdodge.table.store import Store
from tiltdodge.table.tape import ROLL_FOR_ME, Question

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def check_text(text: str) -> None:
    if _NOT_TEXT.search(text):
        raise InputError("That is not UTF-8 text.")


def table_word(present: Present, text: str, by: Viewer) -> tuple[str, str]:
    """The GM's "reroll", "restart" or "continue" and what follows it, or else nothing."""
    word, *rest = text.split(maxsplit=1) or [""]
    word = fold(word)
    if not by.gm or word not in ("reroll", "restart", *["continue"] * (not rest)):
        return "", ""
    pieces = present.referee.game.pieces()
    if any(fold(text).startswith(fold(piece.name) + " ") for piece in pieces):
        return "", ""
    return word, "".join(rest)


def read(store: Store, present: Present, text: str, by: Viewer) -> Command:
    text = text.strip()
    check_text(text)
    if not text:
        raise InputError("The order is empty.")
    sight, question, asked = Sight(present.referee.game, by), present.question, present.asked
    if question is not None and question.dice:
        command = Command("answer", text)
    else:
        try:
            command = present.referee.read(text, sight, asked)
        except InputError:
            last = next(store.steps(newest_first=True))
            if last.kind == "answer" and (last.by, fold(last.text)) == (str(by), fold(text)):
                raise StaleAnswerError("That answer is stale: it was already given.") from None
            raise
    if command.kind != "answer":
        return command
    assert asked is not None and question is not None
    if not sight.commands(asked) or (question.for_gm and not by.gm):
        raise IllegalOrderError("The fight is waiting for someone else's answer.")
    return _faces(question, text) if question.dice else command


def _faces(question: Question, text: str) -> Command:
    if fold(text) == ROLL_FOR_ME:
        return Command("answer", ROLL_FOR_ME)
    if not text[0].isdecimal() or len(read_faces(text)) < question.faces:
        faces = "face" if question.faces == 1 else f"{question.faces} faces"
        raise InputError(
            f'The fight is waiting for dice: type the {faces} of {question.dice}, or "auto".'
        )
    return Command("answer", text)
