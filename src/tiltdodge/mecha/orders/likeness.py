"""How much a line is like an order, for telling one that cannot be read from story."""

import re

from tiltdodge.mecha.orders.lexicon import UNKNOWN, Lexicon

STORY, DOUBTFUL, ATTACK, ORDER = range(4)
# Lengths of a line, in words.
_TERSE, _SHORT = 4, 24
_OPENINGS = ("weapon", "number", "burst", "if", "else", "again", "keep", "called", "persist")


def commands(lexicon: Lexicon, text: str) -> bool:
    """Whether it begins as a bare order does, and not as a sentence of story."""
    first = next((word for word in lexicon.words(text) if word.kind != "filler"), None)
    if first is None or text.startswith(('"', "\u201c")):
        return False
    first = lexicon.mended(first) if first.kind == UNKNOWN else first
    told = re.search(r"(?<!s)s$|ing$", first.text.split()[0])
    return first.kind in _OPENINGS or (first.kind in ("verb", "switch", "aim") and not told)


def likeness(lexicon: Lexicon, text: str) -> int:
    words, length = lexicon.words(text), len(text.split())
    kinds = {word.kind for word in words}
    armed = bool(kinds & {"weapon", "mode", "place"})
    aimed = any(word.kind == "group" or word.value in lexicon.enemies for word in words)
    bidden = commands(lexicon, text)
    known = bidden and words[0].text in lexicon.verbs
    terse = known and (length <= _TERSE or re.search("[0-9]", text))
    if terse or (bidden and (armed or aimed) and length <= _SHORT):
        return ORDER
    acts = any(lexicon.mended(w).kind == "verb" for w in words[:_SHORT] if w.text.endswith("ed"))
    acts = acts or "verb" in kinds
    if armed and aimed and (acts or length <= _SHORT // 2):
        return ATTACK
    named = any(word.kind == "unit" and word.value in lexicon.enemies for word in words)
    if named and words[0].kind == "verb":
        return ATTACK
    return DOUBTFUL if known or (acts and (armed or aimed)) else STORY
