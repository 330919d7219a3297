"""M.D.C. by location: the parts that a block lists, with their counts and footnotes."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tiltdodge import limits
from tiltdodge.dice.notation import Dice
from tiltdodge.mecha.content.statblock.figures import COUNT, DICE, MDC, SDC, WHOLE, whole
from tiltdodge.mecha.content.statblock.footnotes import LOSS, aiming_penalty, loss
from tiltdodge.mecha.content.statblock.passage import Block, Match, Passage, pattern
from tiltdodge.mecha.content.statblock.statements import Statement
from tiltdodge.mecha.content.statblock.words import (
    BULLET,
    PROSE,
    WEAPON,
    name_from,
    singular,
    stems,
)
from tiltdodge.mecha.engine.parts import role_of
from tiltdodge.mecha.engine.specs import LossSpec
from tiltdodge.names import fold

_SIGNS = r"[*\u2020\u2021]{1,5}+|[\u00b9\u00b2\u00b3\u2074-\u2079]|\[\d\d?\]"
_MARK = rf"(?:{_SIGNS}|\(\d\d?\))"
_UNIT = rf"(?:{MDC}|{SDC}|points\b|pts\b\.?)"
_EACH = r"(?:each\b|ea\b\.?|apiece\b|per \w+)"
_ROLLED = rf"(?:{WHOLE} ?\+ ?)?{DICE}(?! ?(?:m\.? ?d\b(?!\.? ?c)|damage|[\dx]))"
_VALUE = (
    rf"(?P<lead>(?:[-:=|]|\.\.\.?)\s{{0,3}})?(?P<before>{_UNIT}[\s:=-]{{0,3}})?"
    rf"(?<![\w#+/])(?P<value>{_ROLLED}|\d{{1,3}} \d00\b|{WHOLE})"
    r"(?![^()\n]{0,60}\))"
    rf"(?P<after>(?:\s{{0,3}}\(?(?:{_UNIT}|{_EACH})\)?){{0,2}})"
    r"(?![\w%']|\s?(?:to|mm|ft|feet|tons?|mph|m|x)\b)"
)
_BRACKETED = (
    rf"(?P<lead>\()(?P<before>)(?P<value>{WHOLE})(?P<after>(?: ?(?:{_UNIT}|{_EACH})){{0,2}})\)"
)
_FIGURE_FIRST = rf"{BULLET}(?P<value>{WHOLE})(?:\s?{_UNIT}(?: each)?[ :|-]*| ?[-:|] ?)(?=[^\W\d])"
_COUNTS = (
    rf"[(\[](?:[^()\d]{{0,30}}[,;] ?)?x? ?({COUNT}|(?<=x)\d+)(?: ?x| total)?(?:[,;][^()]*)?\)",
    r"\bx ?(\d{1,3})\b",
    rf"\|\s*({COUNT})\s*(?:\||$)",
    rf"\(({COUNT}) (?!(?:ft|feet|m|sq|square|inch)\b)[^()]*\)",
)
_LEADING_COUNT = rf"({COUNT}|\d\d?(?=x ))(?: ?x)? (?=[^\W\d])"
_LEAD = rf"(?:[\s:,;]|\.(?!\d))*{BULLET}(?:and )?(?P<marks>(?:{_MARK} ?)*)(?:\d\d?[.)] )?"
_ONLY_A_COUNT = rf"\((?:x? ?{COUNT}|x\d+)\)"
_NOT_OF_THE_NAME = r"\bx ?\d{1,3}\b|[\t|]\s*\d+[\s|]*$| (?:and|&) \Z"
_BOTH_SIDES = r"left (?!and |& )[\w ]{1,40}?(?:,| and| &)\sright \w"
_TWO_OF_THEM = r"\b(?:hand|arm|forearm|shoulder|leg|foot|hip|wing|side)\b"
MODE_HEADING = r"^[^\d\n]{0,30}\b[a-z]+ (?:mode|configuration|form)\W*(?:m\.?d\.?c\W*)?$"
_OUTCOME = r"(?i)\b(?:will|kills?|destroys|reduces?|means|ends|makes|knocks|causes|gives|leaves)\b"
_NO_NAME = rf"{PROSE}|(?:small|difficult|hard|tiny) targets?|called shot"
_SHORT_PARTS = r"body|hull|(?:gun|fin|pod|eye)s?"
_MOST_OF_A_PART = 12
"""So "Legs (2)" has a count and lacks a figure, while "Head (25)" has a figure."""
_LONGEST_NAME = 8
_LONGEST_MARK = 12


class ListedPart(Struct):
    name: str
    mdc: int
    count: int = 1
    sdc: int = 0
    role: str = "other"
    footnote: str = ""
    penalty: int = 0
    """On a strike that is called on it."""
    counted: bool = False
    """Whether the block states its count."""
    if_lost: LossSpec | None = None


def lists_a_part(line: Passage, surely: bool = False) -> bool:
    """`surely` is for a line under no heading, where "Crew - 2" must not count."""
    entries = [entry for piece in _pieces(line) for entry in _entries(piece)]
    known = (role_of(name_from(str(name))) != "other" for name, _ in entries)
    return bool(entries) and (
        not surely or any(known) or bool(line.find(MDC) and not line.find(DICE))
    )


def read_parts(statements: list[Statement], notes: list[Statement]) -> list[ListedPart]:
    marked: list[tuple[ListedPart, list[str]]] = []
    footnotes: list[Passage] = []
    earlier: dict[str, ListedPart] = {}
    in_sdc = False
    for statement in statements:
        if statement.key:
            statement.label.use()
            in_sdc = bool(statement.label.begins(rf"\W*{SDC}"))
        for piece in _pieces(statement.body):
            entries = list(_entries(piece))
            if not entries and statement.whole.find(MODE_HEADING):
                earlier = {singular(fold(part.name)): part for part, _ in marked}
            for part, marks in (each for entry in entries for each in _parts(*entry, in_sdc)):
                if not _repeats(part, earlier, piece):
                    marked.append((part, marks))
            if not entries:
                footnotes.append(piece)
    footnotes += [piece for note in notes for piece in _pieces(note.body)]
    _attach(footnotes, marked)
    return [part for part, _ in marked]


def _repeats(part: ListedPart, earlier: dict[str, ListedPart], piece: Passage) -> bool:
    """A block may list its parts again for each mode."""
    same = earlier.get(singular(fold(part.name)))
    if same and (same.mdc, same.sdc) != (part.mdc, part.sdc):
        used, other = same.mdc or same.sdc, part.mdc or part.sdc
        piece.block.guess(f"{same.name}: {used:,} is used, and not another mode's {other:,}.")
    elif same:
        piece.block.guess("A part that is listed under two modes is counted once.")
    return same is not None


def _pieces(line: Passage) -> list[Passage]:
    """Where the line breaks were lost, a footnote's mark or a bullet still starts a piece."""
    return line.split(rf"(?<=[\w.):])\s+(?=(?:{_SIGNS}|[\u00b7\u2022]) ?[^\W\d])|\.\s(?=\(\d\) )")


def _entries(piece: Passage) -> Iterator[tuple[Passage, Match]]:
    """The name and the figure of each part. They stop where prose begins."""
    values = [found for found in piece.find_all(_VALUE) if not _in_model_number(piece, found)]
    if piece.begins(_FIGURE_FIRST) and not any(found["lead"] for found in values[1:]):
        for clause in piece.split(r"[,;]\s"):
            if found := clause.begins(_FIGURE_FIRST):
                yield from _if_named(clause.cut(found.end()), found)
        return
    led = any(found["lead"] for found in values)
    start = piece.start
    bracketed = [
        f for f in piece.find_all(_BRACKETED) if f["after"] or whole(f[0]) > _MOST_OF_A_PART
    ]
    for found in values or bracketed[-1:]:
        name, rest = piece.cut(start, found.start()), piece.cut(found.end())
        ends = rest.begins(rf"[ |]*(?:$|[,;.]|{_SIGNS})|  ")
        if name.end - name.start > limits.NAME * 2:
            return
        is_count = name.find(r"\bx ?\Z") or (rest.begins(r" ?\|[ |]*\d") and not found["after"])
        if is_count or (led and not (found["lead"] or found["before"] or found["after"] or ends)):
            continue
        if name.find(r"[^\W\d]") or found["before"] or piece.begins(r"\s?:"):
            entry = list(_if_named(name, found))
            if not entry:
                return
            yield from entry
            aside = rest.begins(r" ?\((?!\d\d?\) ?\w)[^()]*\)")
            start = aside.end() if aside else found.end()


def _if_named(name: Passage, value: Match) -> Iterator[tuple[Passage, Match]]:
    bare = name_from(name.plain)
    strikes = pattern(DICE).search(value["value"]) and name.find(rf"{WEAPON}|damage")
    is_blow = strikes and not pattern(rf"{_EACH}|c\b").search(value[0])
    if len(bare.split()) <= _LONGEST_NAME and not pattern(_NO_NAME).search(bare) and not is_blow:
        yield name, value


def _in_model_number(piece: Passage, found: Match) -> bool:
    """The 2 of "Mk 2 Shield" and the 4 of "HX-4 Gun Pod", but not the 50 of "ARM-50 LEG-70"."""
    ahead = piece.cut(max(piece.start, found.start() - 8), found.start())
    if not found["lead"]:
        return ahead.find(r"\b(?:mk|mark|type|model|no|mach)\.? ?\Z|\B\.\Z") is not None
    before = ahead.find(r"\b[a-z]{1,4}\Z")
    if before is None or found["lead"] != "-" or found["after"]:
        return False
    is_part = role_of(before[0]) != "other" or pattern(_SHORT_PARTS).fullmatch(before[0])
    return not is_part and bool(piece.cut(found.end()).begins(r",? [^\W\d]| \d+ ?mm"))


def _parts(entry: Passage, value: Match, in_sdc: bool) -> list[tuple[ListedPart, list[str]]]:
    """With their footnotes' marks. "Left Arm, Right Arm - 60 each" is two."""
    entry.use(value)
    entry.use()
    lead = entry.begins(_LEAD)
    assert lead is not None
    name, block = entry.cut(lead.end()), entry.block
    marks = re.findall(_MARK, lead["marks"]) + re.findall(_SIGNS, name.plain)
    after = entry.cut(value.end(), min(len(block.plain), value.end() + _LONGEST_MARK))
    if mark := after.begins(rf" ?({_SIGNS})$"):
        after.use(mark)
        marks.append(mark[1])
    points = _points(value["value"], block)
    stated_sdc = pattern(SDC).search(value[0]) or name.find(SDC)
    sdc = points if stated_sdc or (in_sdc and not pattern(MDC).search(value[0])) else 0
    sides = name.split(r"(?:,| and| &)\s(?=right\b)") if name.begins(_BOTH_SIDES) else [name]
    return [(_named(side, after, points - sdc, sdc), marks) for side in sides]


def _points(written: str, block: Block) -> int:
    if pattern(DICE).search(written):
        mean = round(Dice(written).mean)
        block.guess(f'"{written}" is taken at its mean, {mean:,}.')
        return mean
    if re.search(r"[. ]", written):
        block.guess(f'"{written}" is read as {whole(written):,}.')
    return whole(written)


def _named(name: Passage, after: Passage, mdc: int, sdc: int) -> ListedPart:
    stated = next(filter(None, map(name.find, _COUNTS)), None)
    if stated is None and (stated := name.begins(_LEADING_COUNT)):
        name = name.cut(stated.end())
    if stated is None and (stated := after.begins(r" ?\((\d\d?)\)$")):
        after.use(stated)
    count = whole(stated[1]) if stated else 0
    if both := name.begins(r"left ?(?:and|&|/) ?right "):
        name, count = name.cut(both.end()), 2
    text = name.block.text[name.start : name.end]
    title = name_from(pattern(_NOT_OF_THE_NAME).sub("", text)) or "Main Body"
    if stated and pattern(r"\b(?:each|per)\b").search(stated[0]):
        count *= 2 if pattern(_TWO_OF_THEM).search(stated[0]) else 1
        name.block.guess(f'{title}: "{stated[0]}" is taken as {count} in all.')
    asides = re.findall(r"\([^()]*\)", str(name))
    footnote = " ".join(each for each in asides if not pattern(_ONLY_A_COUNT).fullmatch(each))
    penalty = aiming_penalty(name, title) if footnote else 0
    return ListedPart(title, mdc, count or 1, sdc, role_of(title), footnote, penalty, count > 0)


def _attach(footnotes: list[Passage], marked: list[tuple[ListedPart, list[str]]]) -> None:
    """A note is about the parts that bear its mark. One on a loss may name its parts instead."""
    by_mark: dict[str, list[ListedPart]] = {}
    for part, marks in marked:
        for mark in marks:
            by_mark.setdefault(_mark_key(mark), []).append(part)
    for note in footnotes:
        lead = note.begins(rf"[\s:]*{BULLET}({_MARK}|\d\d?[.)]) ?")
        words = note.cut(lead.end() if lead else None)
        if not words.find(r"\w \w+ \w|\d"):
            continue
        bearers = by_mark.pop(_mark_key(lead[1]), []) if lead else []
        for part in bearers:
            note.use()
            part.footnote = f"{part.footnote} {words}".strip()
            part.penalty = part.penalty or aiming_penalty(words, part.name)
        for passage in words.split(rf"[.;]\s(?=(?:\w+ )?{LOSS})") if words.find(LOSS) else []:
            for part in _lost(passage, bearers or [part for part, _ in marked]) or bearers:
                part.if_lost = part.if_lost or loss(passage, part.name, part.role)


def _lost(note: Passage, parts: list[ListedPart]) -> list[ListedPart]:
    """Those that it names as lost: by their whole name, or else by its last word."""
    subject = note.find(
        rf"(?:\w+ ){{1,3}}(?:is|are) (?:destroyed|lost|gone)(?=,)|{LOSS}(?: [\w.'/-]+){{1,6}}"
    )
    said = stems(re.split(_OUTCOME, subject[0])[0]) if subject else set()
    named = [part for part in parts if stems(part.name) and stems(part.name) <= said]
    return named or [part for part in parts if stems(part.name.split()[-1]) & said]


def _mark_key(mark: str) -> str:
    return fold(mark).strip("()[].")
