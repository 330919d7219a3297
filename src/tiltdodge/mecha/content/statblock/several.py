"""Cuts a paste that holds several mecha into the text of each."""

from itertools import pairwise

from tiltdodge.mecha.content.statblock.figures import DICE, DISTANCE, SPEED
from tiltdodge.mecha.content.statblock.parts import MODE_HEADING, lists_a_part
from tiltdodge.mecha.content.statblock.passage import Block
from tiltdodge.mecha.content.statblock.statements import Statement, statements
from tiltdodge.mecha.content.statblock.words import PROSE

_BODY = r"\b(?:main body|hull|fuselage|torso|chassis)(?![a-z])"
_PLAIN_BODY = r"\bmain body(?! ?\()"
_OF_A_HEAD = ("name", "model", "aside", "other", "height", "speed", "")
_NO_TITLE = (
    rf"{PROSE}|{DICE}|^[^\w#=\[]|[+:]|^(?:none|n/a|unlimited)\b|dodge|attacks"
    r"|[a-z]{3}\.\Z|^\d\d?[.)] .*:"
)
_LONGEST_TITLE = 10


def blocks_in(text: str) -> list[str]:
    """`text` is cleaned. Each mecha has one body, and the next begins between two of those."""
    said = statements(Block(text))
    bodies = [at for at, each in enumerate(said) if _lists_a_body(each, said[at + 1 : at + 2])]
    starts = [_start(said[one + 1 : other + 1], said[one]) for one, other in pairwise(bodies)]
    cuts = [0, *(start.whole.start for start in starts if start), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts)]


def _lists_a_body(statement: Statement, following: list[Statement]) -> bool:
    if statement.key not in ("", "parts") or not (body := statement.body.find(_BODY)):
        return False
    figure_below = following and following[0].whole.begins(r"[\d,]+\Z")
    in_prose = statement.body.cut(end=body.start()).find(PROSE)
    return not in_prose and bool(figure_below or lists_a_part(statement.body))


def _start(between: list[Statement], last_body: Statement) -> Statement | None:
    """Of the next mecha, whose body ends `between`. None if that is more of the same one."""
    if named := [each for each in between if each.key == "name"]:
        return named[-1]
    headings = [at for at, each in enumerate(between) if each.key == "parts"]
    if not headings and not all(each.whole.find(_PLAIN_BODY) for each in (last_body, between[-1])):
        return None
    first = headings[-1] if headings else len(between) - 1
    while not headings and first and _is_part(between[first - 1]):
        first -= 1
    if any(each.whole.find(MODE_HEADING) for each in between[max(0, first - 1) : first + 2]):
        return None
    start = between[first] if headings else None
    for at in reversed(range(first)):
        statement = between[at]
        if _is_title(statement):
            above = between[at - 1] if at else None
            return above if above and _is_title(above) else statement
        if statement.key not in _OF_A_HEAD or _is_part(statement) or statement.whole.find(DICE):
            break
        start = statement if statement.key == "model" else start
    return start


def _is_part(statement: Statement) -> bool:
    """And not a model's number, as in "Raider Mk 2" or "VF-4"."""
    line = statement.whole
    return not statement.key and lists_a_part(line) and not line.find(r"(?<![a-z]{3})-\d\d?\b")


def _is_title(statement: Statement) -> bool:
    line = statement.whole
    short = len(line.plain.split()) <= _LONGEST_TITLE and line.find(r"[^\W\d]{2}")
    says_more = any(line.find(source) for source in (_NO_TITLE, SPEED, DISTANCE))
    return bool(short) and not (statement.key or says_more or _is_part(statement))
