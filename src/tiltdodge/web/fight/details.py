"""The form for the details of the order in hand. It offers only those that the table would take."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from tiltdodge.table.tape import Option
from tiltdodge.web.fight.board import Board
from tiltdodge.web.fight.phrases import LISTS, NUMBERS, TARGET, WEAPONS, Phrase
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import chip, labelled, select
from tiltdodge.web.seat import Seat

_FOR_GM = ("range",)

Words = Mapping[str, str]
Change = Callable[[str, str], object]


class Fit(NamedTuple):
    """What the table makes of an order's details."""

    details: Words = {}
    """Those that were picked and are still legal, and those that were typed."""
    choices: Mapping[str, list[str]] = {}
    """For each detail on offer: what it could be, or nothing if it is typed."""
    refusal: str = ""


class Details:
    """The methods that ask the table are for threads."""

    def __init__(self, seat: Seat, board: Board) -> None:
        self._seat, self._board = seat, board

    def slots(self, phrase: Phrase, answer: bool) -> list[str]:
        """The details that this viewer might give."""
        slots = []
        for slot in phrase.details():
            values = self._board.values_of(slot, phrase.words)
            # The table completes orders, and lists each answer's names as answers of their own.
            usable = bool(values) if values is not None else slot in NUMBERS or not answer
            if usable and (self._seat.viewer.gm or slot not in _FOR_GM):
                slots.append(slot)
        return slots

    def text(self, option: Option, details: Words) -> str:
        """What to give the table."""
        phrase = Phrase.of(option)
        whole = phrase.with_details(details)
        return option.text if whole == phrase else self._board.submission(whole)

    def refusal(self, option: Option, details: Words) -> str:
        text = self.text(option, details)
        return "" if text == option.text else self._seat.refusal(text)

    def fit(self, option: Option, details: Words, answer: bool) -> Fit:
        phrase = Phrase.of(option)
        with self._seat.table_for_players.session():
            names = {slot: self._names(phrase, slot) for slot in self.slots(phrase, answer)}
            free = {s: word for s, word in details.items() if s in LISTS or names.get(s) == []}
            picked: dict[str, str] = {}
            for slot, word in details.items():
                listed = slot not in free and word in names.get(slot, ())
                if listed and not self.refusal(option, picked | {slot: word}):
                    picked[slot] = word
            choices = {s: self._legal(option, picked, s, each) for s, each in names.items()}
            choices = {slot: each for slot, each in choices.items() if each or not names[slot]}
            return Fit(picked | free, choices, self.refusal(option, picked | free))

    def without_rivals(self, option: Option, weapons: str, known: list[str]) -> str:
        """The last one named replaces any that it cannot go with, such as its other burst."""
        *others, last = _named(weapons, known) or [""]
        kept = [w for w in others if not self.refusal(option, {WEAPONS: f"{w} and {last}"})]
        return " and ".join([*kept, last])

    def _names(self, phrase: Phrase, slot: str) -> list[str]:
        known = self._board.values_of(slot, phrase.words)
        return known or ([] if slot in NUMBERS else phrase.choices(slot, self._seat.completions))

    def _legal(self, option: Option, picked: Words, slot: str, names: list[str]) -> list[str]:
        def fits(word: str) -> bool:
            return not self.refusal(option, {**picked, slot: word})

        if slot == WEAPONS:
            pair = _named(option.words[slot], names)
            return [name for name in names if any(fits(f"{one} and {name}") for one in pair)]
        if slot in LISTS:
            rest = [name for name in names if name != option.words.get(TARGET)]
            # A gun's burst catches no one, unless it is sprayed.
            return rest if slot in option.words or any(map(fits, rest)) else []
        return list(filter(fits, names))


def field(phrase: Phrase, slot: str, choices: list[str], change: Change) -> Node:
    value, label, put = phrase.words.get(slot, ""), phrase.label(slot), partial(change, slot)
    if not choices:
        box = el("input", on=put, value=value, name=slot, live=True, key=slot, autocomplete="off")
        box.attributes["inputmode"] = "decimal" if slot in NUMBERS else None
        return labelled(label, box, "short")
    if slot in NUMBERS:
        numerals = [chip(each, partial(put, each), each == value) for each in choices]
        return el("fieldset", el("legend", label), el(".chips.numerals", numerals))
    if slot not in LISTS:
        blank = {} if slot in phrase.required() else {"": "—"}
        return labelled(label, select(blank | {c: c for c in choices}, value, on=put))
    named, chips = _named(value, choices), list[Child]()
    for name in choices:
        others = [each for each in named if each != name] + [name] * (name not in named)
        chips.append(chip(name, partial(put, " and ".join(others)), name in named))
    summary = el("summary", el("span", label), el("b", value or "—"))
    return el("details.several", summary, el(".chips", chips), key=slot)


def _named(listed: str, names: list[str]) -> list[str]:
    """The names in "A and B". One may itself hold an "and"."""
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.findall(rf"(?:^| and )({any_name})(?=$| and )", listed)
