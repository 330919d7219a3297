"""Turns players' loose English into the words of the grammar."""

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
OF_ORDERS: Idioms = (
    (r"\([0-9]+ actions?\b|[\"()#]|(?<!\w)'|'(?!\w)", " "),
    (r"\b(?:my|his|her|its|their|the|an?|another|volley of)\b", " "),
    (r"\s+", " "),
    (r",? (?:aiming|aimed|aim|called shot)(?: at| for| to| on)?:? ", " aim "),
    (r"^fire (?:at |on )?(.+?) with (?!.* at )(.+?)( aim .*)?$", r"fire \2 at \1\3"),
    (r"^fire (\w+ burst) (?:from|of|with) (.+?) at ", r"fire \2 \1 at "),
    (r"^(fire .+?),? (?:on|against|->|\u2192) ", r"\1 at "),
    (r", (\w+ burst),?", r" \1"),
)
OF_DEFENSES: Idioms = (
    (r"\bauto[ -]dodge", "autododge"),
    (r"\bshoot (?:them|it|missiles) down|\bshoot down missiles", "shoot"),
    (r" (?:against )?(?:all|any|every)(?: incoming)? attacks?\b| everything\b", ""),
    (
        r"\b(?:if|when) (?:i'm |i am )?"
        r"(?:hit|attacked|possible|needed|i can|(?:that|it) fails)(?=[^\w ]|$)",
        "",
    ),
)


def plain(text: str, idioms: Idioms) -> str:
    text = "\n".join(map(fold, text.splitlines()))
    for pattern, meaning in (*_EVERYWHERE, *idioms):
        text = re.sub(pattern, meaning, text).strip()
    return text
