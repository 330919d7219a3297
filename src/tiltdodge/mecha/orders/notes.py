"""What players add to an order for their own records: dice, ammunition left, actions spent."""

import re
from typing import NamedTuple

from tiltdodge.core.english import digits
from tiltdodge.names import fold

_DICE = r"\b[0-9]{0,2}d[0-9]{1,3}(?: ?[x*\u00d7] ?10+)?"
_FACES = r"(?: ?[(\[][0-9, +]{1,60}[)\]])?"
_PLUS = r"(?: ?[+-] ?[0-9]{1,2}\b)*"
_GIVES = r" ?(?:=>|=|:|->|\u2192|for|is) ?"
_STRIKE = r"(?:to )?(?:strike|hit|attack)(?: roll)?|roll(?:ed|s)?"
_DAMAGE = r"damage|dmg|m\.?d\.?c?\b\.?"
_LEFT = r"left|remaining|remain"
_SUPPLY = r"(?:missiles?|srms?|rounds?|rds|shots?|bursts?|ammo|actions?|attacks?)"
_ROLL = re.compile(
    rf"(?:\b(?:{_STRIKE}|{_DAMAGE}) ?[:=]? ?)?(?P<dice>{_DICE})(?P<faces>{_FACES})(?P<plus>{_PLUS})"
    rf"(?:{_GIVES}(?P<sum>(?:[(\[]?[0-9]{{1,3}}[)\]]? ?[+-] ?)+[0-9]{{1,3}} ?= ?)?"
    rf"[(\[]?(?P<total>[0-9]{{1,4}})\b[)\]]?)?(?: (?:to (?:strike|hit)|{_DAMAGE})){{0,2}}"
)
_COST = re.compile(r"[(\[](?:costs? |uses |takes )?([0-9]{1,2}) (?:actions?|attacks?|apm)[)\]]")
_TAGGED = re.compile(r"\[(roll|dice)[^\[\]]{0,40}\]([^\[\]]{0,80})\[/\1[0-9]?\]")
_ASIDES = re.compile(
    rf"\[roll[0-9]+\]|[(\[]?\b(?:nat|natural) [0-9]{{1,2}}\b[)\]]?"
    rf"|\b(?:{_STRIKE}|{_DAMAGE}) ?(?:[:=] ?\+?|\+)[0-9]{{1,4}}{_PLUS}"
    rf"(?: ?= ?[0-9]+)?(?: (?:{_DAMAGE}))?(?= ?(?:[,.;)\]|/]|$))"
    rf"|(?<=[(\[,] )(?:strike|damage|dmg|rolled) [0-9]{{1,4}}(?=[,.;)\]]|$)"
    rf"|(?<=[(\[])(?:strike|damage|dmg|rolled) [0-9]{{1,4}}(?=[,;)\]])"
    rf"|(?:\+|(?<=[(\[])|(?<=, ))[0-9]{{1,4}} (?:to (?:strike|hit)|strike|{_DAMAGE})"
    rf"|(?:(?<=[(\[])|(?<=[,.;-] ))(?:"
    rf"(?:{_SUPPLY} )?[0-9]{{1,4}}(?:(?:/| of )[0-9]{{1,4}})?(?: {_SUPPLY})? (?:{_LEFT})"
    rf"|(?:ammo|{_SUPPLY} (?:{_LEFT})|{_LEFT}|leaving|leaves):? [0-9]{{1,4}}(?:/[0-9]{{1,4}})?"
    rf"|(?:{_SUPPLY}:? )?[0-9]{{1,4}}/[0-9]{{1,4}}(?: {_SUPPLY})?"
    rf")(?=[,.;)\]]|$)"
)
_D20 = 20


class Notes(NamedTuple):
    strike: int = 0
    """The face of the player's own d20."""
    dice: str = ""
    damage: int = 0
    """What the player rolled on those `dice`."""
    cost: int = 0
    """The actions that the player reckons on."""


def without_notes(text: str) -> tuple[str, Notes]:
    text = _TAGGED.sub(r" \2 ", digits(fold(text)))
    strikes, damages = [], []
    for roll in _ROLL.finditer(text):
        if not roll["total"]:
            continue
        plus = sum(map(int, re.findall(r"[+-][0-9]+", roll["plus"].replace(" ", ""))))
        if roll["dice"] not in ("d20", "1d20"):
            dice = re.sub(r" ?[x*\u00d7] ?", "x", roll["dice"]) + f"{plus:+}" * bool(plus)
            damages.append((dice, int(roll["total"])))
        elif shown := re.search("[0-9]+", roll["faces"] or roll["sum"] or ""):
            strikes.append(int(shown[0]))
        else:
            strikes.append(int(roll["total"]) - plus)
    cost = _COST.search(text)
    notes = Notes(
        strikes[0] if len(strikes) == 1 and 1 <= strikes[0] <= _D20 else 0,
        *(damages[0] if len(damages) == 1 else ("", 0)),
        int(cost[1]) if cost else 0,
    )
    return _ASIDES.sub(" ", _COST.sub(" ", _ROLL.sub(", ", text))), notes
