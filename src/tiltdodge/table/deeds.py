"""The lines of the log that a short account is made of, sorted by what they tell."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tiltdodge.core.events import Event
from tiltdodge.dice.roller import NOBODY
from tiltdodge.table.sight import Line, Sight
from tiltdodge.table.store import Step

Kind = Literal["story", "attack", "move", "fall", "fate", ""]
_HARM = re.compile(r"\{unit\} (?:takes|loses) \{n\} (M\.D\.|S\.D\.C\.|hit points|damage)")
_FALL = re.compile(r"\{unit\} (?:is destroyed|is down|is wiped out|breaks up|crashes|shuts down.*)")
_FATE = re.compile(r"\{unit\}(?:'s pilot (?:ejects|is killed)| has left the field| surrenders)")
_FIRES = re.compile(r"\{unit\} (?:fires .* at|attacks) \{target\}")
_IDLE = re.compile(r"\{unit\} (?:picks \{target\}:|reckons|turns to a fallback|passes|holds|has )")


class Deed(Struct):
    kind: Kind
    text: str
    unit: str
    target: str
    opens: bool
    """It is the first of an order."""
    harm: int = 0
    measure: str = ""


def deeds_of(step: Step, sight: Sight) -> Iterator[Deed]:
    opens, untold = _opens(step), step.kind == "order"
    for event in step.events:
        line = sight.line(event)
        if line is None or event.unit == NOBODY:
            continue
        kind = _kind(event, line, untold)
        unit, target = sight.fill(" {unit}", event)[1:], sight.fill(" {target}", event)[1:]
        text = event.what if kind == "story" else line.text
        harm = _HARM.match(event.text)
        yield Deed(kind, text, unit, target, opens, *((event.n, harm[1]) if harm else (0, "")))
        opens, untold = (
            False,
            untold and bool(_IDLE.match(event.text)) and "passes" not in event.text,
        )


def _opens(step: Step) -> bool:
    """An override may come in the middle of an attack. Only one that does harm stands apart."""
    if step.kind != "override" or not step.events:
        return step.kind != "answer"
    first = step.events[0]
    harms = bool(first.rolls) or first.total is not None or first.text.endswith(" falls")
    return harms and first.kind != "dice"


def _kind(event: Event, line: Line, untold: bool) -> Kind:
    """`untold` means that the order itself has yet to be told of."""
    if event.kind == "story":
        return "story"
    rolled = event.target != NOBODY and bool(event.rolls)
    if rolled and (event.unseen or (untold and _FIRES.match(event.text))):
        return "attack"
    if _FALL.fullmatch(event.text):
        return "fall"
    if _FATE.fullmatch(event.text):
        return "fate"
    plain = not (event.kind or line.aside or _IDLE.match(event.text))
    return "move" if untold and plain else ""
