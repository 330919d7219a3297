"""How names are compared, and what to say when one is unknown."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from tiltdodge import limits
from tiltdodge.errors import InputError

T = TypeVar("T")

_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u2212", "''\"\"---")
_MOST_LISTED = 12
_ESCAPES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][0-~])"
    r"|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)"
)


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: case, spacing and smart punctuation do not count."""
    plain = unicodedata.normalize("NFKC", name).translate(_PLAIN_MARKS)
    # Turkish has a dotted capital I and a dotless small one, which casefold leaves apart.
    return " ".join(plain.casefold().replace("i\u0307", "i").replace("\u0131", "i").split())


@lru_cache(maxsize=8192)
def tidy(name: str) -> str:
    """A new name as it will be shown: on one line, with no stray spaces or control codes."""
    shown = " ".join(unicodedata.normalize("NFC", name).split())
    if not shown:
        raise InputError("a name cannot be empty")
    if len(shown) > limits.NAME:
        raise InputError(f"a name can have at most {limits.NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in shown):
        raise InputError(f"the name {shown!r} holds a control character")
    return shown


def without_escapes(text: str) -> str:
    """Without color codes, or anything else that a terminal would obey. Lines and tabs stay."""
    return _ESCAPES.sub("", text)


def hint(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists a few. It may be empty."""
    choices = list(dict.fromkeys(known))
    nearest = _nearest(name, choices)
    if nearest:
        return f' Did you mean "{nearest}"?'
    if not choices:
        return ""
    more = ", ..." if len(choices) > _MOST_LISTED else "."
    return f" Choose from: {', '.join(choices[:_MOST_LISTED])}{more}"


def _nearest(name: str, choices: list[str]) -> str:
    """A slip of the fingers first, and then a name that is only partly given."""
    # Imported late: only a mistake pays for it.
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import OSA

    slip = process.extractOne(
        name, choices, scorer=OSA.normalized_similarity, processor=fold, score_cutoff=0.65
    )
    part = process.extractOne(name, choices, scorer=fuzz.WRatio, processor=fold, score_cutoff=70)
    return slip[0] if slip else part[0] if part else ""


def find(name: str, known: Mapping[str, T], kind: str) -> T:
    """The entry called `name`, or an error that says what `kind` of thing was looked for."""
    wanted = fold(name)
    for candidate, value in known.items():
        if fold(candidate) == wanted:
            return value
    raise InputError(f'there is no {kind} "{name}".{hint(name, known)}')


def pick(name: str, known: Iterable[str], kind: str) -> str:
    """The known spelling of `name`."""
    return find(name, {candidate: candidate for candidate in known}, kind)
