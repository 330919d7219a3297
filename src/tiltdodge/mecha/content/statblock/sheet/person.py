"""Who a character is: their names, level, attributes and hit points."""

from typing import Any

from tiltdodge import limits
from tiltdodge.mecha.content.statblock.figures import DICE, WHOLE, whole
from tiltdodge.mecha.content.statblock.passage import Block, Passage, pattern
from tiltdodge.mecha.content.statblock.sheet.gear import ARMOR
from tiltdodge.mecha.content.statblock.sheet.labels import FIGURE, LABEL, WORDED, Entry, key_of
from tiltdodge.mecha.content.statblock.sheet.lines import Line
from tiltdodge.mecha.content.statblock.words import PROSE, name_from
from tiltdodge.mecha.engine.specs import ATTRIBUTES, TOP_LEVEL

_POINTS = ("hit_points", "sdc", "mdc")
_MOST = dict.fromkeys(ATTRIBUTES, 60) | {"spd": 1000, "level": TOP_LEVEL}
_MOST |= dict.fromkeys([*_POINTS, "xp"], limits.NUMBER)
_LEAST = {"xp": 0, "sdc": 0, "mdc": 0}
_WORDED = (
    rf"(?<![\w.])(?P<label>{'|'.join(WORDED.values())})"
    r"(?:(?: ?[:=|]|\.\.\.| - |  )[ :=|.]*|(?<=[.C]) (?=(?-i:[A-Z])))"
)
_VALUE_END = rf"[|;]|  |\.\.\.|,? {LABEL}(?: ?[:=]| - | \d)|,? [\w.]+:|(?<=[a-z]{{4}})\.(?= |$)"
_NICKNAME = r"\"([^\"]{1,30})\"|(?<!\w)'([^']{1,30})'(?!\w)"
_NOT_OF_A_TITLE = (
    r"\W*(?:(?:robotech|macross|rpg|character|record|sheet|for|npc|meet|personnel|file"
    r"|dossier)\b\W*)*(?:pilot: )?"
)
_OF_A_FORUM = r"\b(?:posted|posts|wrote|joined|edited|msg)\b|^re:"
_TITLE_END = rf"[,(\[|;]| - | (?:is|was)\b|  | {FIGURE}| {LABEL} ?[:\d]|$"
_CALLING = (
    r"(?:level|lvl\.?)(?: \d+)? "
    r"((?:[a-z]+ ){0,3}(?:pilot|officer|engineer|specialist|scientist|soldier))"
)
_LONGEST_NAME = 6
_LINES_OF_A_HEAD = 5


def read_figures(lines: list[Line]) -> dict[str, Any]:
    """The first figure for each, from the lines about the character before any others."""
    stated: dict[str, int] = {}
    listed = [(e, line) for line in lines if line.subject != "machine" for e in line.entries]
    listed.sort(key=lambda pair: (pair[1].subject != "self", _is_partial(pair[0])))
    for entry, line in listed:
        key = entry.keys[0]
        if key in _MOST and key not in stated and _is_their_own(entry, line):
            value = _finished(entry)
            if _LEAST.get(key, 1) <= value <= _MOST[key]:
                stated[key] = value
                entry.use()
                _own_up_to_a_slip(entry)
    return stated


def _is_partial(entry: Entry) -> bool:
    """A "base" or "current" figure gives way to the whole one."""
    return pattern(r"\b(?:base|current)\b(?!/)").search(entry.found[0]) is not None


def _is_their_own(entry: Entry, line: Line) -> bool:
    is_measure = entry.after.begins(r" ?(?:mph|km|lbs?|kg|ft|feet)\b")
    if entry.signed or is_measure or entry.after.block.used[entry.found.end() - 1]:
        return False
    if line.subject not in ("self", "story") and entry.before.find(r"\w"):
        return False
    near = entry.before.cut(max(entry.before.start, entry.before.end - 30))
    worn = near.find(rf"(?:{ARMOR}|{DICE}|main body)[^.;|]*\Z")
    return not (entry.keys[0] in ("sdc", "mdc") and (worn or line.subject in ("armor", "gear")))


def _own_up_to_a_slip(entry: Entry) -> None:
    label = entry.found["labels"] or ""
    if pattern(r"\d|^l\.? ?q|\.o\.").search(label):
        entry.after.block.guess(f'"{label}" is read as {entry.keys[0].upper()}.')


def _finished(entry: Entry) -> int:
    """Players keep their sums: "12 + 2 = 14", "13 (+1D6 a level) +9", and "18/22" when hurt."""
    after, value = entry.after, entry.value
    aside = r"(?: ?\([^()]*\))?"
    if total := after.begins(rf"(?:{aside} ?[+-] ?\w+(?: [a-z]+)?)*{aside} ?(?:=|-?>) ?({WHOLE})"):
        after.use(total)
        return whole(total[1])
    if entry.keys[0] not in _POINTS:
        return value
    if most := after.begins(rf" ?(?:/|of|out of) ?({WHOLE})(?!\w| {LABEL}(?! ?[:\d]| \d))"):
        after.use(most)
        value = max(value, whole(most[1]))
    else:
        while more := after.begins(rf"{aside} ?\+ ?({WHOLE})(?![\w%/]| per)"):
            after.use(more)
            value, after = value + whole(more[1]), after.cut(more.end())
    if value != entry.value:
        written = entry.after.cut(entry.found.start(), most.end() if most else after.start)
        after.block.guess(f'"{written}" is taken as {value}.')
    return value


def read_names(block: Block, lines: list[Line]) -> dict[str, Any]:
    stated: dict[str, str] = {}
    passages = [line.whole for line in lines if line.subject in ("self", "story")]
    for line in passages:
        for found in line.find_all(_WORDED):
            key, value = key_of(found["label"], WORDED), line.cut(found.end())
            end = value.find(_VALUE_END)
            value = value.cut(end=end.start() if end else None)
            if key != "other" and key not in stated and not value.begins(rf"{LABEL} ?:"):
                line.use(found)
                _name(key, value, stated)
    if "name" not in stated and (title := _title(lines)):
        _name("name", title, stated)
        block.guess(f'"{title}" is taken as the name.')
    for line in passages:
        if "occ" not in stated and (calling := line.find(_CALLING)):
            _name("occ", line.cut(*calling.span(1)), stated)
    if "name" not in stated:
        block.guess("No name was found. Give the character one.")
    return stated


def _name(key: str, value: Passage, stated: dict[str, str]) -> None:
    text = value.block.text[value.start : value.end]
    nickname = value.find(_NICKNAME)
    if key == "name" and nickname and nickname[0] != value.plain.strip():
        stated.setdefault("callsign", name_from(nickname[1] or nickname[2]))
        text = f"{value.cut(end=nickname.start())} {value.cut(nickname.end())}"
    if name := name_from(text):
        stated[key] = name
        aside = value.find(r"[(\[]")
        value.cut(end=aside.start() if aside else None).use()


def _title(lines: list[Line]) -> Passage | None:
    """The name that heads a sheet with no label for one."""
    for line in lines[:_LINES_OF_A_HEAD]:
        lead = line.whole.begins(_NOT_OF_A_TITLE)
        rest = line.whole.cut(lead.end() if lead else None)
        end = rest.find(_TITLE_END)
        title = rest.cut(end=end.start() if end else None)
        labelled = line.whole.touched() and not line.entries
        if labelled or not rest.find(r"\w") or rest.find(_OF_A_FORUM):
            continue
        if title.touched() or title.find(rf":|\d\d|{PROSE}") or title.begins(rf"{LABEL}(?! \w)"):
            return None
        figured = line.entries and line.entries[0].found.start() < title.end
        short = 0 < len(name_from(str(title)).split()) <= _LONGEST_NAME
        return title if short and not figured else None
    return None
