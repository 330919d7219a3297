"""Sorts a sheet's lines by the heading that each stands under."""

from dataclasses import dataclass

from tiltdodge.mecha.content.statblock.passage import Block, Passage
from tiltdodge.mecha.content.statblock.sheet.labels import HAND_TO_HAND, LABEL, Entry, entries
from tiltdodge.mecha.content.statblock.sheet.seats import ON_FOOT, machines, seats_named
from tiltdodge.mecha.engine.specs import ATTRIBUTES

TOTALS = ("attacks", "initiative", "strike", "parry", "dodge", "roll", "critical", "autododge")
_SUBJECTS = {
    "story": r"background|history|bio(?:graphy)?|backstory|personality|description|appearance",
    "saves": r"sav(?:es|ing throws?)",
    "self": rf"combat|attributes|stat(?:istic)?s|bonuses|vitals|{ON_FOOT}(?=\W*$)|{HAND_TO_HAND}",
    "skills": r"skills?|proficiencies|languages",
    "gear": r"weapons?|armaments?|sidearms?|equipment|gear|inventory|possessions",
    "armor": r"armou?r",
}
_HEADING = r"[^\w\n]*(?P<title>[^\W\d][^:|\n%+]{1,50}?)[^\w\n]*?(?::|\||$)"
_LONGEST_HEADING = 6
_PERSONAL = {*ATTRIBUTES, "level", "xp", "hit_points"} - {"ps", "spd"}


@dataclass
class Line:
    whole: Passage
    body: Passage
    """Without its heading."""
    subject: str
    seats: list[str]
    """The machines that its heading names."""
    entries: list[Entry]


def lines_of(block: Block) -> list[Line]:
    text = Passage(block, 0, len(block.plain))
    passages = [text.cut(*found.span()) for found in text.find_all(r"^.+")]
    lines = [Line(each, each, "self", [], entries(each)) for each in passages]
    subject = "self"
    seats: list[str] = []
    for at, line in enumerate(lines):
        opening = _opening_key(line)
        if opening in _PERSONAL or (opening in ("attacks", "initiative") and not seats):
            subject, seats = "self", []
        line.subject, line.seats = subject, seats
        if not opening and _head(line, lines[at + 1 : at + 4]):
            # A label with its own figures, such as "Armor: 50", says nothing of the next line.
            if not line.entries and not (line.subject == "story" and line.body.find(r"\w")):
                subject, seats = line.subject, line.seats
            elif line.subject != "machine":
                subject, seats = line.subject if line.subject == "skills" else "self", []
    return lines


def _opening_key(line: Line) -> str:
    first = line.entries[:1]
    return first[0].keys[0] if first and not first[0].before.find(r"\w") else ""


def _head(line: Line, following: list[Line]) -> bool:
    """Give it the subject that its own heading names, if it has one."""
    found = line.whole.begins(_HEADING)
    if found is None or len(found["title"].split()) > _LONGEST_HEADING:
        return False
    title, body = line.whole.cut(*found.span("title")), line.whole.cut(found.end())
    if line.entries and line.entries[0].found.start() < title.end:
        return False
    subject = next((key for key, words in _SUBJECTS.items() if title.find(rf"\b(?:{words})\b")), "")
    in_skills = line.subject == "skills"
    if title.find(machines()) and not title.find(ON_FOOT):
        named = [each[0] for each in (title if line.entries else line.whole).find_all(machines())]
        next_up = [_opening_key(each) for each in following[:1]]
        figured = bool(line.entries or {*TOTALS, "mdc"} & {*next_up})
        figured = figured or any(each.whole.find("by location|main body") for each in following)
        only_names_it = not subject and body.find(r"\w") and "attacks" in next_up
        if only_names_it or not (figured or (subject in ("self", "gear") and not in_skills)):
            return False
        line.subject, line.seats = "machine", seats_named(named)
    elif not subject or (
        in_skills and title.find(rf"{HAND_TO_HAND}|weapons? sys|\bw\.?p\b|paired")
    ):
        return False
    elif (
        line.seats and subject in ("gear", "self") and not title.find(rf"{ON_FOOT}|{LABEL}|^combat")
    ):
        line.subject = "machine"
    elif subject in ("gear", "armor") and title.find(r"\d") and line.subject in ("gear", "armor"):
        return False
    else:
        line.subject, line.seats = subject, []
    if line.subject == "armor" and not body.find(r"\w") and len(found["title"].split()) > 2:
        return True
    title.use()
    line.body = body
    return True
