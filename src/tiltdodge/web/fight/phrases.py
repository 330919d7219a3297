"""Turns the wording of orders into things to pick and fill in, with no knowledge of any rule."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tiltdodge.core import grammar
from tiltdodge.table.tape import Option

TARGET = "target"
WEAPONS = "weapons"
LISTS = ("others", WEAPONS, "guards")
"""Slots that take several names."""
NUMBERS = ("count", "meters", "range", "number", "amount", "rise", "drop")
_SAMPLED = ("others", "dice", "stunt", "terrain", *NUMBERS)
"""Slots that an option fills only by way of example."""
_LABELS = {"rise": "meters", "drop": "meters"}
_GAP = "\0"

Complete = Callable[[str], list[tuple[int, str]]]


class Phrase(NamedTuple):
    """A syntax with some of its slots filled, after the name of whoever is to act."""

    syntax: str
    words: Mapping[str, str]
    subject: str = ""

    @classmethod
    def of(cls, option: Option) -> "Phrase":
        if not option.syntax:
            return cls("{text}", {"text": option.text})
        spelled = cls(option.syntax, option.words).text()
        if not option.text.endswith(spelled):
            return cls("{text}", {"text": option.text})
        return cls(option.syntax, option.words, option.text.removesuffix(spelled))

    def text(self, more: Mapping[str, str] = {}) -> str:
        """A slot that must be filled and is not ends the text."""
        gaps = dict.fromkeys(self.required(), _GAP)
        given = {slot: word for slot, word in {**self.words, **more}.items() if word}
        return self.subject + grammar.spell([self.syntax], gaps | given).partition(_GAP)[0]

    def with_details(self, details: Mapping[str, str]) -> "Phrase":
        words = {**self.words, **details}
        return self._replace(words={slot: word for slot, word in words.items() if word})

    def required(self) -> list[str]:
        return grammar.slots_in(grammar.pattern(self.syntax))

    def details(self) -> list[str]:
        """The slots that are left to whoever gives the order."""
        slots = grammar.all_slots(self.syntax)
        return [slot for slot in slots if slot not in self.words or slot in _SAMPLED + LISTS]

    def choices(self, slot: str, complete: Complete) -> list[str]:
        """The names that a slot could hold, as the table would complete them."""
        if "|" in slot:
            return [word for word in slot.split("|") if word]
        before = self.text({slot: _GAP})
        # A slot with no word before it shares its place with others, and so do their names.
        keywords = {word for group in self._groups() for word in group} | set(self.syntax.split())
        rivals = {word for other in grammar.all_slots(self.syntax) for word in other.split("|")}
        found = [word for at, word in complete(before) if at == len(before)]
        return [word for word in found if word not in keywords | rivals]

    def label(self, slot: str) -> str:
        for group in self._groups():
            if f"{{{slot}}}" in group and len(group) > 1:
                lead = [word for word in group if not word.startswith("{")]
                return " ".join(lead + [slot] * (slot in NUMBERS and slot not in lead))
        return "how" if "|" in slot else _LABELS.get(slot, slot)

    def name(self) -> str:
        return " ".join(filter(None, self.title()))

    def title(self) -> tuple[str, str]:
        """What to call its button: the verb, and the words that set it apart."""
        verb, *_ = self.syntax.split()
        if verb == "{text}":
            return self.words["text"], ""
        rest = [word for slot, word in self.words.items() if slot not in (TARGET, *_SAMPLED)]
        # It is the same attack, from whichever place on a map it is made.
        rest = [word for word in rest if not word.startswith("from ")]
        fixed = []
        for element in grammar.pattern(self.syntax):
            if not isinstance(element, str) or element.startswith("{"):
                break
            fixed.append(element)
        return " ".join(fixed), " · ".join(rest)

    def _groups(self) -> list[tuple[str, ...]]:
        optional = [each for each in grammar.pattern(self.syntax) if not isinstance(each, str)]
        return [group for groups in optional for group in groups.each]
