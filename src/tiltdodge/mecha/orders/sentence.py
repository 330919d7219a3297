"""How the clauses of a line hang together: in turn, as fallbacks, or until a foe falls."""

import itertools
from collections.abc import Iterator

from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.choices import MOST_ORDERS, Action, Choice, check_size
from tiltdodge.mecha.orders.clause import Clause
from tiltdodge.mecha.orders.lexicon import Word
from tiltdodge.mecha.orders.meaning import Meaning
from tiltdodge.mecha.orders.vocabulary import FIRE

_JOINTS = ("then", "else", "if", "until")
_IDLE = {"filler", "comma", "and", "color", "self", "mine", "a", "instead"}
_TARGETS = {"unit", "group", "it", "nearest", "anyone", "attacker"}
_OF_A_CONDITION = ("filler", "unit", "it", "its", "group", "already")


class Sentence:
    def __init__(
        self, meaning: Meaning, enemies: list[Unit], before: list[Action], for_all: bool
    ) -> None:
        """With `for_all`, a fallback is for every order `before` that has a target."""
        self.actions = [[*action] for action in before]
        self.lasts = False
        """The last order is to be kept up for the whole melee."""
        self.several = False
        """It speaks of bursts or volleys, and does not say how many."""
        self._meaning, self._enemies, self._start = meaning, enemies, len(before)
        aimed = [action for action in self.actions if action[0].order.target is not None]
        self._latest = aimed if for_all else self.actions[-1:]
        self._for_all = for_all
        self._falling_back: list[Action] | None = None
        """Those for which the next clause is a fallback."""
        self._if_alive: Unit | None = None

    def read(self, words: list[Word]) -> None:
        for joint, part in _parts(_condition_first(words)):
            if joint in ("if", "until"):
                part = self._condition(joint, part)
            elif joint == "else" or (self.lasts and joint == "then"):
                if self._falling_back is None:
                    self._falling_back = self._latest
            if not {word.kind for word in part} <= _IDLE:
                self._part(part)
            check_size(self.actions)
        if (self._falling_back is not None and not self.lasts) or self._if_alive:
            self._meaning.doubt("It stops short.")

    def _condition(self, joint: str, words: list[Word]) -> list[Word]:
        """Takes in "Pod 2 is down", and returns the words after it."""
        who = list(itertools.takewhile(lambda word: word.kind in _OF_A_CONDITION, words))
        state, *rest = words[len(who) :] or [Word("", "")]
        named = [word.value for word in who if word.kind == "unit"]
        last = self._latest[-1][-1].order.target if self._latest else None
        unclear = named[1:] or any(word.kind == "group" for word in who)
        if unclear or state.kind not in ("dead", "alive"):
            self._meaning.doubt("Its condition is one for the GM to judge.")
            return list(itertools.dropwhile(lambda word: word.kind != "comma", words))
        rest = list(itertools.dropwhile(lambda word: word.kind in ("dead", "already"), rest))
        if joint == "until":
            fresh = len(self.actions) > self._start or self._for_all
            if state.kind != "dead" or not fresh or last is None or named not in ([], [last]):
                self._meaning.doubt("Until when?")
            self.lasts, self._falling_back = True, self._latest
        elif state.kind == "alive":
            self._if_alive = named[0] if named else last
            if self._if_alive is None:
                self._meaning.doubt("Its condition is one for the GM to judge.")
        elif named:
            own = self.actions[self._start :] or self.actions
            self._falling_back = [action for action in own if action[-1].order.target is named[0]]
        else:
            self._falling_back = self._latest if last else []
        return rest

    def _part(self, words: list[Word]) -> None:
        doubt = self._meaning.doubt
        concerned, self._falling_back = self._falling_back, None
        clauses = [Clause(each, self._enemies, doubt) for each in _clauses(words)]
        if concerned is None:
            if any(word.kind == "instead" for word in words):
                doubt("Instead of what?")
            for clause in clauses:
                self._add(clause)
            return
        if not concerned and not self._for_all:
            raise InputError("A fallback must follow the order that it is for.")
        if clauses[1:]:
            doubt("A fallback can be only one order.")
        clause = clauses[0]
        for action in concerned:
            last = action[-1]._replace(doubt=0)
            action += self._meaning.choices(clause, last, True)
            if clause.slots.keys() & {"weapon", "burst", "part"} and not clause.targets:
                if action[-1].order.target is last.order.target and not self.lasts:
                    doubt("At whom?")
        if "times" in clause.slots:
            if len(concerned) > 1 or len(self.actions) == self._start:
                doubt("How many times?")
            self._repeat(concerned[-1:], clause.slots["times"] - 1)

    def _add(self, clause: Clause) -> None:
        doubt, marks = self._meaning.doubt, clause.marks
        previous = self.actions[-1] if self.actions else []
        goes_on = len(self.actions) > self._start or self._if_alive is not None
        aimed = (each[0] for each in reversed(self.actions) if each[0].order.target is not None)
        bare = not clause.targets and clause.slots.keys() <= {"times"}
        last = previous[0] if bare and previous else next(aimed, None)
        choices = self._meaning.choices(clause, last, goes_on)
        if goes_on and clause.targets and not (clause.slots or marks):
            doubt("Is the second target for another action, or a fallback?")
        if len(choices) > 1 and "each" not in marks:
            doubt("It names more than one target.")
        if self._if_alive not in (None, choices[0].order.target):
            doubt("Its condition is one for the GM to judge.")
        if self.lasts:
            doubt("The order before it takes every action.")
        self._if_alive = None
        # "Same again" has the same fallbacks.
        same = bare and previous and choices[0].order is previous[0].order
        self._latest = [[choice, *(previous[1:] if same else [])] for choice in choices]
        self.actions += self._latest
        self._repeat(self._latest, clause.slots.get("times", 1) - 1)
        self.several |= bool(marks & {"shots", "volleys"}) and "times" not in clause.slots
        self.lasts |= bool(marks & {"persist", "rest"})

    def _repeat(self, actions: list[Action], more: int) -> None:
        copies = [list[Choice](each) for each in actions for _ in range(min(more, MOST_ORDERS))]
        self.actions += copies
        self._latest = [*actions, *copies]


def _condition_first(words: list[Word]) -> list[Word]:
    """Turns "(Pod 2 if it is dead)" into "if it is dead, Pod 2"."""
    kinds = [
        word.kind
        for word in words
        if word.kind not in ("filler", "then", "comma", "instead", "already")
    ]
    ifs = [at for at, word in enumerate(words) if word.kind == "if"]
    if not ifs or kinds[-1] not in ("dead", "alive"):
        return words
    at = ifs[-1]
    breaks = [
        n + 1
        for n, w in enumerate(words[: max(at - 1, 0)])
        if w.kind in _JOINTS or w.text in ("(", ",")
    ]
    start = max(breaks, default=0)
    if kinds[-1] == "alive":
        start = max((n + 1 for n, w in enumerate(words[:at]) if w.kind in _JOINTS), default=0)
    elif not start and not any(word.kind == "instead" for word in words):
        # "Fire at Pod 2 if Pod 1 is dead" may as well be an order of its own.
        return words
    condition = [word for word in words[at:] if word.kind != "then"]
    return [*words[:start], *condition, *words[start:at]]


def _parts(words: list[Word]) -> Iterator[tuple[str, list[Word]]]:
    """Each joint, and the words from there to the next."""
    joint, part = "", list[Word]()
    for word in words:
        if word.kind in _JOINTS:
            yield joint, part
            joint, part = word.kind, []
        else:
            part.append(word)
    yield joint, part


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Cut at an "and" or a comma, where what follows cannot belong to the order before it."""
    pieces: list[list[Word]] = [[]]
    for word in words:
        if word.kind in ("and", "comma"):
            pieces.append([])
        pieces[-1].append(word)
    clauses = [pieces[0]]
    for piece in pieces[1:]:
        if _begins_anew(clauses[-1], piece):
            clauses.append(piece[1:])
        else:
            clauses[-1] += piece
    return clauses


def _begins_anew(clause: list[Word], piece: list[Word]) -> bool:
    had, has = ({word.kind for word in words} for words in (clause, piece))
    did, does = ({w.value for w in words if w.kind == "verb"} for words in (clause, piece))
    armed = {"weapon", "burst", "shot", "volley"}
    moved = bool(did - {FIRE} or (("mode" in had or "place" in had) and not had & armed))
    if moved:
        return bool(does or has & armed)
    attacked = bool(did or had & armed) and bool(had & _TARGETS)
    if does - {FIRE} or "mode" in has:
        return attacked
    whole = attacked and bool(had & {*armed, "number"})
    counted = "number" in has and bool(has & _TARGETS)
    second = (has & armed or does) and (has & _TARGETS or "again" in has)
    return whole and bool(second or counted)
