"""The order that a person is putting together: a kind, such as a weapon; a target; and details."""

from collections.abc import Iterable
from typing import NamedTuple

from tiltdodge.table.tape import Option
from tiltdodge.web.fight.phrases import LISTS, TARGET, Phrase

ATTACK = "attack"
_ORDINARY = ("fire", "strike")


class Kind(NamedTuple):
    """The options that differ only in their target."""

    subject: str
    verb: str
    words: str
    family: str
    """Kinds that differ in their weapon make one. An order that takes no weapon has none."""

    @classmethod
    def of(cls, option: Option) -> "Kind":
        phrase = Phrase.of(option)
        verb, words = phrase.title()
        family = ""
        if "weapons" in option.words:
            family = f"{verb} together"
        elif "weapon" in option.words:
            family = ATTACK if verb in _ORDINARY else verb
        return cls(phrase.subject, verb, words, family)


class Selection:
    def __init__(self) -> None:
        self.kinds: dict[Kind, dict[str, Option]] = {}
        self.kind: Kind | None = None
        self.target = ""
        self.details: dict[str, str] = {}
        self.choices: dict[str, list[str]] = {}
        """The names that each detail of the picked order could be."""
        self._occasion: tuple[str | None, int | None] = None, None
        self._habits: dict[str | None, tuple[Kind, str, dict[str, str]]] = {}

    def take(self, options: Iterable[Option], turn: str | None, question: int | None) -> None:
        """Sort a new set of options. On its turn, a unit starts from what it did last."""
        self.kinds = {}
        for option in options:
            self.kinds.setdefault(Kind.of(option), {})[option.words.get(TARGET, "")] = option
        if (turn, question) != self._occasion:
            self._occasion = turn, question
            habit = None if question else self._habits.get(turn)
            self.kind, self.target, self.details = habit or (None, self.target, {})
        if self.kind not in self.kinds:
            attacks = (kind for kind in self.kinds if kind.family == ATTACK and not question)
            self.pick(next(attacks, None))

    def pick(self, kind: Kind | None) -> None:
        self.kind, self.details = kind, {}

    def targets(self) -> dict[str, Option]:
        options = self.kinds[self.kind] if self.kind else {}
        return {} if "" in options else options

    def aimed(self, kind: Kind) -> Option:
        """At the picked target, if this kind can reach it."""
        options = self.kinds[kind]
        return options.get(self.target) or next(iter(options.values()))

    def option(self) -> Option | None:
        return None if self.kind is None else self.aimed(self.kind)

    def phrase(self) -> Phrase | None:
        """With the details that fit: another target may have no such part."""
        option = self.option()
        if option is None:
            return None
        fitting = {
            slot: word
            for slot, word in self.details.items()
            if slot in LISTS or word in (self.choices.get(slot) or [word])
        }
        phrase = Phrase.of(option)
        return phrase._replace(words={**phrase.words, **fitting})

    def remember(self) -> None:
        (turn, question), option = self._occasion, self.option()
        if self.kind and option and not question:
            self._habits[turn] = self.kind, option.words.get(TARGET, ""), self.details

    def repeat(self) -> str:
        """The last order of the unit whose turn it is, if it is on offer again."""
        if self._occasion[0] not in self._habits:
            return ""
        kind, target, details = self._habits[self._occasion[0]]
        option = self.kinds.get(kind, {}).get(target)
        return "" if option is None else Phrase.of(option).text(details)
