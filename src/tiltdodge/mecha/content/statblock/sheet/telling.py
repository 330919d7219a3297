"""Tells a character's sheet from a mecha's stat block. Each may hold a little of the other."""

from tiltdodge.mecha.content.statblock.figures import MDC
from tiltdodge.mecha.content.statblock.passage import Block, Passage, cleaned
from tiltdodge.mecha.content.statblock.sheet.gear import ARMOR
from tiltdodge.mecha.content.statblock.sheet.labels import WORDED, entries
from tiltdodge.mecha.content.statblock.sheet.lines import TOTALS
from tiltdodge.mecha.content.statblock.sheet.tables import untabled

_POINTS = rf"(?: ?\([^()\n]*\))?[ :=|.-]*(?:{MDC}[ :]*)?\n?\d+\b(?! ?%)"
_PARTS = (
    rf"(?:by|per) location|\b(?:main body|torso|hull|fuselage|chassis){_POINTS}"
    rf"|\b(?:head|arms?|legs?|wings?){_POINTS}|\d {MDC} (?:main body|head)"
)
_MIND = {"iq", "me", "ma", "pp", "pe", "pb"}
_CAREER = {"xp", "player", "callsign", "occ"}
_PERSON = {*_MIND, *_CAREER, "level", "hit_points"}
_INTRODUCTION = 100
_WORDED = {
    "player": rf"\b(?:{WORDED['player']}|character name) ?[:|]",
    "callsign": r"\bcall[- ]?(?:sign|name)",
    "occ": r"\bo\.?c\.?c\b\.? ?[:|-]",
    "alignment": r"\balignment\b",
    "skills": r"\bskills\W*(?::|$)",
}


def is_sheet(text: str) -> bool:
    block = Block(untabled(cleaned(text)))
    whole = Passage(block, 0, len(block.plain))
    parts = whole.find(_PARTS)
    signs = _signs(whole)
    if parts is None:
        personal = signs & {*_PERSON, "alignment", "skills"}
        # Bonuses alone are a player's, unless they stand beside M.D.C.
        bonuses = signs & {*TOTALS, "sdc"} if "mdc" not in signs else set()
        return len(personal) > 1 or len(bonuses) + 2 * len(personal) > 2
    # A sheet lists its armor or its machine after the person. A creature has a mind, but no career.
    ahead = _signs(whole.cut(end=parts.start()))
    lead = whole.cut(max(0, parts.start() - _INTRODUCTION), parts.start())
    owned = lead.find(rf"{ARMOR}|\b(?:mecha?|vehicle|machine) ?:")
    career = ahead & _CAREER or ("hit_points" in ahead and (owned or "level" in ahead))
    if (ahead >= _MIND and (owned or "level" in ahead)) or (career and len(ahead & _PERSON) > 2):
        return True
    return bool(ahead & {"player", "occ"}) and len(signs & _PERSON) > 2


def _signs(text: Passage) -> set[str]:
    lines = (text.cut(*found.span()) for found in text.find_all(r"^.+"))
    figured = {key for line in lines for entry in entries(line) for key in entry.keys}
    return figured | {key for key, source in _WORDED.items() if text.find(source)}
