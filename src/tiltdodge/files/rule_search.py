"""Finds rules by the words in them."""

import re

from msgspec.structs import replace

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.files import reference
from tiltdodge.files.reference import Reference
from tiltdodge.names import fold

_ENDINGS = re.compile(r"(?<=\w{3})(?:ing|ed|[iey]|(?<!s)s){1,3}$")


def search(words: str, book: Rulebook) -> Reference:
    """All that has every word, in any of its forms. What is in force comes first."""
    current, wanted = reference.in_force(book), _stems(words)
    active = {entry.id for entry in current.entries}
    others = [
        replace(e, in_force=False) for e in reference.entries().values() if e.id not in active
    ]
    every = current.entries + others
    if fold(words).replace("-", "") in {fold(entry.id).replace("-", "") for entry in every}:
        return reference.explain(words, book)
    found = Reference(
        words,
        [],
        [e for e in every if wanted <= _stems(f"{e.name} {e.text} {e.section}")],
        [o for o in current.options if wanted <= _stems(f"{o.name} {o.text}")],
        {n: t for n, t in current.tables.items() if wanted <= _stems(f"{n} {t.text}")},
    )
    matched = wanted and (found.entries or found.options or found.tables)
    return found if matched else reference.explain(words, book)


def _stems(text: str) -> set[str]:
    return {_ENDINGS.sub("", word) for word in re.findall(r"[^\W_]+", fold(text).replace(".", ""))}
