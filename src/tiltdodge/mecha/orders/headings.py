"""The lines of a post that say whose orders follow, and for which melee."""

import re
from typing import NamedTuple

from rapidfuzz.distance import OSA

from tiltdodge.core.english import digits
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.names import fold

_MELEE = re.compile(r"\b(?:melee round|melee|round) #?([0-9]{1,3})\b")
_FILLER = re.compile(r"[,:.|/-]|'s\b|\b(?:orders|actions|for|my)\b")
_ASIDE = re.compile(r'\([^()]*\)|"[^"]*"')
_RANKS = re.compile(
    r"\b(?:1st|2nd|first|second|flight|staff|master|pilot|officer|chief|cadet|ensign|ens|private|"
    r"pvt|pfc|corporal|cpl|sergeant|sgt|lieutenant|lt|jg|captain|capt|cpt|major|maj|commander|"
    r"cmdr|cdr|colonel|col|general|gen|admiral|adm|dr)\b"
)
_SENTENCE_END = re.compile(r"[.!?\u2026][\"'\u201d\u2019)]*$")
_LONGEST_TITLE, _MOST_UNKNOWN = 8, 4


class Heading(NamedTuple):
    unit: Unit | None
    melee: int
    remarks: str
    """What else it holds: a surname, a call sign, something in brackets."""


def melee_in(text: str) -> int:
    found = _MELEE.search(digits(fold(text)))
    return int(found[1]) if found else 0


def mention(unit: Unit, text: str) -> re.Match[str] | None:
    return re.search(rf"(?<!\w){re.escape(fold(unit.name))}(?!\w)", fold(text))


def is_title(text: str) -> bool:
    """Whether it is short, and no sentence."""
    sentence = _SENTENCE_END.search(text.removesuffix(".") if text.istitle() else text)
    return len(text.split()) <= _LONGEST_TITLE and not sentence


def unsettles(text: str, others: list[Unit]) -> bool:
    """Whether a line of story may be a heading gone wrong: for one of `others`, or for a melee."""
    named = any(mention(unit, text) for unit in others)
    if not is_title(text):
        return named and melee_in(text) > 0
    words = re.findall(r"[A-Z]\w{2,}", text)
    slips = (OSA.distance(word, unit.name, processor=fold) for word in words for unit in others)
    return named or 1 in slips or melee_in(text) > 0


def read_heading(text: str, unit: Unit | None, loosely: bool) -> Heading | None:
    """Such as "Orders for Ash:" or, `loosely`, "Lt. Ash Okafor - VF-1S, melee 2"."""
    before, after = "", fold(text)
    if unit is not None:
        found = mention(unit, text)
        if found is None:
            return None
        before, after = after[: found.start()], after[found.end() :]
        after = after.replace(fold(unit.blueprint.unit.mecha), " ")
        # A call sign may stand in quotes.
        if before.endswith('"') and after.startswith('"'):
            before, after = before[:-1], after[1:]
    melee, asides = melee_in(f"{before} {after}"), _ASIDE.findall(f"{before} {after}")
    unknown = _unknown(after)
    if _unknown(_RANKS.sub(" ", before)) or (unit is None and (asides or unknown)):
        return None
    # What follows a name in a heading is more names. In story it has small letters.
    capitalized = {fold(word) for word in re.findall(r"\w+", text) if not word.islower()}
    names = melee or {*re.findall(r"\w+", " ".join(unknown))} <= capitalized
    # "Wren Dives Away" is the title of a story, and "Lt. Wren De Luca" is not.
    story = len(unknown) > 1 and after.startswith(f" {unknown[0]} {unknown[1]}") and not before
    fits = loosely and names and (melee or not story) and len(unknown) <= _MOST_UNKNOWN
    if unknown and not (fits and (melee or not _SENTENCE_END.search(text))):
        return None
    return Heading(unit, melee, " ".join([*unknown, *asides]))


def _unknown(text: str) -> list[str]:
    return _FILLER.sub(" ", _MELEE.sub(" ", digits(_ASIDE.sub(" ", text)))).split()
