"""A line as a player words it: "Hose Pod 1 with the gun pod until it drops, then Pod 2".

A line is read only if all of it is understood. Otherwise it is `Unsure`, with its likely readings.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tiltdodge import limits
from tiltdodge.core.grammar import Reader
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import vocabulary
from tiltdodge.mecha.orders.choices import Action, Choice, all_worded, check_size
from tiltdodge.mecha.orders.lexicon import UNKNOWN, Lexicon, Word
from tiltdodge.mecha.orders.meaning import Meaning
from tiltdodge.mecha.orders.notes import without_notes
from tiltdodge.mecha.orders.sentence import Sentence
from tiltdodge.mecha.orders.slots import Knows, Slots, fill
from tiltdodge.names import fold

REST = -1
"""For `places`: the line is for all the unit's remaining turns."""
_GUESSES, _MOST_SLIPS = 4, 5
_SPEECH = re.compile(r'"([^"]*)"')
_TRY = re.compile(r"(?:tr(?:y|ies)|attempts?)\b(?: to\b)? *", re.IGNORECASE)
_OF_A_RESERVE = {"keep", "defense", "number", "shots", "filler", "mine", "a", "at", "to", "comma"}
_OF_A_RESERVE |= {"and", "else", "rest", "self", "it"}
_BESIDE_A_RESERVE = re.compile(
    r"\b(?:last|final|attacks?|(?:if|as|when) (?:needed|necessary|attacked)|just in case)\b"
)


class Unsure(InputError):  # noqa: N818 - it is put to the GM
    def __init__(self, reason: str, readings: list[str]) -> None:
        super().__init__(reason)
        self.readings = readings
        """The likeliest first. Each can be read for certain."""


class Extended(NamedTuple):
    actions: list[Action]
    keeps: int = 0
    """Actions that the line saves for defense."""
    lasts: bool = False
    """Its last order is for all the unit's remaining turns."""


class Phrasing:
    """Reads lines for one unit. The exact wording is tried first, so any name can be used."""

    def __init__(self, fight: Fight, unit: Unit, knows: Knows) -> None:
        self.unit = unit
        self.lexicon = Lexicon(fight, unit, knows)
        self._moves = fight.rules.maneuvers
        self._slots = Slots(fight, knows).readers

    def exact(self, text: str) -> Order:
        reader = Reader(text, self._slots)
        for move in self._moves:
            for syntax in move.syntax:
                values = reader.read(syntax, 0, {"unit": self.unit})
                if values is not None:
                    return fill(Order(move, self.unit), values)
        raise reader.error()

    def extend(self, actions: list[Action], *wordings: str, places: int = 0) -> Extended:
        """`actions` with a line added that is numbered for so many `places`.

        The last of its `wordings` may be a loose one.
        """
        text = wordings[-1]
        if rest := re.match("rest: ", text, re.IGNORECASE):
            return self.extend(actions, text[rest.end() :], places=REST)
        if len(text) > limits.ORDER_TEXT:
            raise InputError(f"An order can have at most {limits.ORDER_TEXT:,} characters.")
        for each in wordings:
            with suppress(InputError):
                if not _TRY.match(each):
                    return self._filled(actions, [*actions, [Choice(self.exact(each))]], places)
        if kept := self._reserve(text, places):
            return Extended(actions, kept)
        try:
            return self._certain(actions, text, places)
        except InputError as error:
            if stunt := self._stunt(text, places):
                return Extended([*actions, [Choice(stunt)]])
            readings = list(dict.fromkeys(self._readings(actions, text, places)))
            raise Unsure(str(error), readings) from None

    def fall_back(self, actions: list[Action], text: str) -> list[Action]:
        """With other targets, or another order, for every order that has a target."""
        return self._certain(
            actions, "else " + re.sub(r",|\bthen\b", " else ", text), 0, True
        ).actions

    def _certain(
        self, actions: list[Action], text: str, places: int, for_all: bool = False
    ) -> Extended:
        meaning = Meaning(self.lexicon, self._moves, self.exact, 0)
        extended = self._read(meaning, actions, text, places, for_all=for_all)
        if meaning.doubts:
            raise InputError(meaning.doubts[0])
        return extended

    def _read(
        self,
        meaning: Meaning,
        actions: list[Action],
        text: str,
        places: int,
        mend: bool = False,
        for_all: bool = False,
    ) -> Extended:
        text, notes = without_notes(
            _SPEECH.sub(lambda said: self._heard(said[1], meaning), fold(text))
        )
        words = self.lexicon.words(text)
        if mend and sum(word.kind == UNKNOWN for word in words) <= _MOST_SLIPS:
            words = [self.lexicon.mended(w) if w.kind == UNKNOWN else w for w in words]
        elif not mend and (
            strange := [word.text for word in words if word.kind in (UNKNOWN, "not")]
        ):
            strange = [each for each in strange if each not in vocabulary.ORDINALS][:5]
            if strange:
                raise InputError(f"Not understood: {', '.join(strange)}.")
        sentence = Sentence(meaning, self.lexicon.enemies, actions, for_all)
        sentence.read(words)
        read, added = sentence.actions, len(sentence.actions) - len(actions)
        lasts = sentence.lasts and places <= 1
        if not added and (places > 0 or read == actions):
            meaning.doubt("It has a number, but only changes other orders.")
        if (places > 1 and added not in (1, places)) or (places == REST and added > 1):
            meaning.doubt("It is not clear which action is for what.")
        if sentence.several and added == 1 and not (lasts or places > 1 or places == REST):
            meaning.doubt("How many times?")
        if added == 1:
            read[-1][0] = read[-1][0]._replace(notes=notes)
        return self._filled(actions, read, REST if lasts else places)

    def _filled(self, before: list[Action], read: list[Action], places: int) -> Extended:
        """One order under several numbers is repeated, unless it can be done only once."""
        if len(read) == len(before) + 1 and places > 1:
            first, *others = read[-1]
            if first.order.mode is not None:
                read[-1] = [first._replace(notes=first.notes._replace(cost=places)), *others]
            else:
                read[-1] = [first._replace(notes=first.notes._replace(cost=0)), *others]
                read += [[Choice(first.order, first.pick), *others] for _ in range(places - 1)]
        check_size(read)
        return Extended(read, lasts=places == REST and len(read) > len(before))

    def _heard(self, said: str, meaning: Meaning) -> str:
        """A name in quotes counts. A battle cry does not, but speech may change an order."""
        kinds = {word.kind for word in self.lexicon.words(said)}
        if kinds in ({"unit"}, {"weapon"}, {"place"}):
            return said
        if kinds & {"unit", "weapon", "mode", "place", "not", "if"} or kinds == {"verb", "filler"}:
            meaning.doubt("Part of it is speech.")
            return said
        return " "

    def _reserve(self, text: str, places: int) -> int:
        """How many actions a line such as "reserved for dodge" keeps."""
        words = self.lexicon.words(_BESIDE_A_RESERVE.sub(" ", without_notes(text)[0]))
        kinds = {"keep" if word.value == "hold" else word.kind for word in words}
        numbers = [word.value for word in words if word.kind == "number"]
        if "keep" not in kinds or not kinds <= _OF_A_RESERVE or numbers[1:]:
            return 0
        if not (numbers or kinds & {"defense", "rest"} or places > 0):
            return 0
        return min(numbers[0] if numbers else max(places, 1), limits.ATTACKS)

    def _stunt(self, text: str, places: int) -> Order | None:
        """CA-6: a feat that no rule covers. The GM rules on it when its turn comes."""
        words = self.lexicon.words(text)
        tried = _TRY.match(text)
        first = re.split(r"\W", fold(text))[0]
        feat = any(first in (verb, verb + "s", verb + "es") for verb in vocabulary.STUNTS)
        if not (tried or feat) or places > 1 or "?" in text or _has_an_order(words[1:]):
            return None
        with suppress(InputError):
            return self.exact("try " + text[tried.end() if tried else 0 :].rstrip("."))
        return None

    def _readings(self, actions: list[Action], text: str, places: int) -> Iterator[str]:
        words = self.lexicon.words(text)
        if any(word.kind == "not" for word in words):
            return
        found = False
        for guess in range(_GUESSES):
            meaning = Meaning(self.lexicon, self._moves, self.exact, guess)
            with suppress(InputError):
                read = self._read(meaning, actions, text, min(places, 0), mend=True)
                if added := read.actions[len(actions) :]:
                    found = True
                    yield "Rest: " * (read.lasts and len(added) == 1) + all_worded(added)
            if not meaning.had_choices:
                break
        if not found and [w.kind for w in words if w.kind != "filler"][:1] == ["defense"]:
            yield "keep 1 action for defense"
        elif not found and not {word.kind for word in words} & {"if", "else", "weapon"}:
            with suppress(InputError):
                if stunt := self._stunt(f"try {text}", 0):
                    yield f"try {stunt.choice}"


def _has_an_order(words: list[Word]) -> bool:
    moves = (vocabulary.FIRE, "transform", "withdraw", "eject")
    kinds = ("weapon", "mode", "not", "if", "else", "shot", "volley")
    return any(
        word.kind in kinds or (word.kind == "verb" and word.value in moves) for word in words
    ) or [word.kind for word in words if word.kind not in ("to", "filler")][:1] == ["defense"]
