"""The order that a person is putting together: a kind, such as a weapon; a target; and details."""

from collections.abc import Iterable
from typing import NamedTuple

from tiltdodge.table.tape import Option
from tiltdodge.web.fight.phrases import TARGET, WEAPONS, Phrase

ATTACK = "attack"
_ORDINARY = ("fire", "strike")
_LASTING = ("count", "aim", WEAPONS)
"""The details of an attack that are likely to be wanted again."""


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
        if WEAPONS in option.words:
            family = f"{verb} together"
        elif "weapon" in option.words:
            family = ATTACK if verb in _ORDINARY else verb
        return cls(phrase.subject, verb, words, family)


def sort_options(options: Iterable[Option]) -> dict[Kind, dict[str, Option]]:
    """Each kind's, by target."""
    kinds: dict[Kind, dict[str, Option]] = {}
    for option in options:
        kinds.setdefault(Kind.of(option), {})[option.words.get(TARGET, "")] = option
    return kinds


class Selection:
    def __init__(self) -> None:
        self.kinds: dict[Kind, dict[str, Option]] = {}
        self.kind: Kind | None = None
        self.target = ""
        self.ranges: dict[str, float] = {}
        """Until a target is picked, it is the nearest."""
        self.details: dict[str, str] = {}
        self._occasion: tuple[str | None, int | None] = None, None
        self._sent = False
        self._habits: dict[str | None, tuple[Kind, str, dict[str, str]]] = {}

    def take(self, options: Iterable[Option], turn: str | None, question: int | None) -> None:
        """Sort a new set of options. After each order, a unit starts from its last attack."""
        self.kinds = sort_options(options)
        if (turn, question) != self._occasion or self._sent:
            self._occasion, self._sent = (turn, question), False
            habit = None if question else self._habits.get(turn)
            self.kind, self.target, self.details = habit or (None, self.target, {})
        if self.kind not in self.kinds:
            self.pick(None if question else self._first_attack())

    def pick(self, kind: Kind | None) -> None:
        self.kind, self.details, self._sent = kind, {}, False

    def aim(self, name: str) -> None:
        """A unit that the order in hand cannot be aimed at is only being looked at."""
        if name in self.targets() or self.kind is None:
            self.target = name

    def targets(self) -> dict[str, Option]:
        options = self.kinds[self.kind] if self.kind else {}
        return {} if "" in options else options

    def aimed(self, kind: Kind) -> Option:
        """At the target of the order in hand, if this kind can reach it."""
        options, reached = self.kinds[kind], self.targets()
        target = self._nearest(reached) if reached and self.target not in reached else self.target
        return options.get(target) or options[self._nearest(options)]

    def option(self) -> Option | None:
        return None if self.kind is None else self.aimed(self.kind)

    def remember(self) -> None:
        """The order in hand is being given. One that is no attack leaves only its target."""
        (turn, question), option = self._occasion, self.option()
        self._sent = not question
        if not (self.kind and option and TARGET in option.words) or question:
            return
        kind, _, details = self._habits.get(turn) or (self._first_attack(), "", {})
        if self.kind.family:
            kind, details = self.kind, {s: w for s, w in self.details.items() if s in _LASTING}
        if kind is not None:
            self._habits[turn] = kind, option.words[TARGET], details

    def habit(self) -> tuple[Option, dict[str, str]] | None:
        """The last attack of the unit whose turn it is, with its details, if it is on offer."""
        turn, question = self._occasion
        if question or turn not in self._habits:
            return None
        kind, target, details = self._habits[turn]
        option = self.kinds.get(kind, {}).get(target)
        return None if option is None else (option, details)

    def _nearest(self, names: Iterable[str]) -> str:
        return min(names, key=lambda name: self.ranges.get(name, 0))

    def _first_attack(self) -> Kind | None:
        return next((kind for kind in self.kinds if kind.family == ATTACK), None)
