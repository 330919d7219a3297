"""Where a sheet's totals hold: on foot, or in some machine."""

import re
from functools import cache

from tiltdodge.mecha.content.hangar import starters
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.names import fold

ON_FOOT = r"\b(?:on foot|unarmou?red|personal|dismounted|out(?:side)?(?: of)? (?:\w+ )?mecha?)\b"
_ANY = r"mecha?s?|machine|robot|vehicle"
_VERITECH = r"veritech(?: fighter)?s?|valkyrie|vf(?:-?1)?|vt"


@cache
def trainings() -> list[str]:
    return [row.text("training") for row in load_rulebook("classic").rows("mecha_training")]


@cache
def machines() -> str:
    """A pattern for any name of a machine, or of a kind of them."""
    models = [(name, *mecha.aliases) for name, mecha in starters().items() if not mecha.person]
    names = sorted({*trainings(), *(name for each in models for name in each)}, key=len)
    known = "|".join(re.escape(name) for name in reversed(names))
    return (
        rf"\b(?:(?:v[a-z]{{1,2}}|yf|mbr|adr)-?\d\d?[a-z]?|{_VERITECH}|{known}|{_ANY}|destroids?"
        r"|power armou?r|hover tank|logan)(?![\w-])"
    )


def seats_named(names: list[str]) -> list[str]:
    """The keys of `in_machine` for the most particular of these names."""
    name = min(names, key=lambda n: (bool(re.fullmatch(_ANY, fold(n))), not re.search(r"\d", n)))
    if re.fullmatch(_ANY, fold(name)):
        return ["any"]
    if re.fullmatch(_VERITECH, fold(name)):
        return ["veritech"]
    if fold(name).startswith("destroid"):
        return [training for training in trainings() if training != "veritech"]
    return [re.sub(r"(?i)^(vf)(?=\d)", r"\1-", name)]
