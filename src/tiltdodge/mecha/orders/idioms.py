"""Turns players' loose English for defenses and checks into the words of the grammar."""

import re

from tiltdodge.names import fold

Idioms = tuple[tuple[str, str], ...]
"""Each pattern, in turn, and what it stands for."""

_EVERYWHERE: Idioms = (
    (r"\bm\.d\.c\b\.?", "mdc"),
    (r"\bm\.d\b\.?", "md"),
    (r"\bvs\.", "vs"),
    (r"\bwith (?:my|his|her|an?) ", "with "),
)
OF_DEFENSES: Idioms = (
    (r"\bauto[ -]dodge", "autododge"),
    (r"\b(?:i'll|i will|will|(?:try|attempt) to) (?=\w)|\bi (?=dodge|parry|roll|leap)", ""),
    (r"\broll with (?:it|(?:the )?(?:punch|impact|hit|blow|damage))(?:/\w+)*", "roll"),
    (r"\b(?:failing that|if not|if i can't|if i cannot)(?=,)", "otherwise"),
    (r"\bshoot (?:them|it|missiles) down|\bshoot down missiles", "shoot"),
    (r" (?:against )?(?:all|any|every)(?: incoming)? attacks?\b| everything\b", ""),
    (
        r"\b(?:if|when) (?:i'm |i am )?"
        r"(?:hit|attacked|possible|able|needed|necessary|"
        r"(?:i|she|he) can|(?:that|it) fails)(?=[^\w ]|$)",
        "",
    ),
)
_CHECK = re.compile(
    r"(?:(?:i'll |i )?(?:makes?|rolls?|attempts?|do) (?:an? |my |for )?(?P<first>piloting|sensors)"
    r"(?: skill)?(?: check| roll)?"
    r"|(?:(?:i'll |i )?(?:makes?|rolls?|attempts?|do) )?(?:an? )?"
    r"(?P<skill>[a-z ]{3,30}?)(?: skill)? check"
    r"|(?P<last>piloting|sensors)(?: skill)? roll)"
    r"(?:,? (?:at |with )?\(?(?P<modifier>[+-][0-9]{1,3})%?\)?)?\.?"
)


def as_check(text: str) -> str:
    """ "Make a piloting check at -10" as "check piloting -10". Other text is left as it is."""
    found = _CHECK.fullmatch(fold(text))
    if found is None:
        return text
    skill = found["first"] or found["skill"] or found["last"]
    return f"check {skill} {found['modifier'] or ''}".strip()


def plain(text: str, idioms: Idioms) -> str:
    text = "\n".join(map(fold, text.splitlines()))
    for pattern, meaning in (*_EVERYWHERE, *idioms):
        text = re.sub(pattern, meaning, text).strip()
    return text
