"""Reads standing orders: "dodge, roll", or "if 4+ missiles: shoot; otherwise leap; always roll"."""

import pkgutil
import re
from functools import cache

from tiltdodge import limits
from tiltdodge.core.english import digits
from tiltdodge.core.grammar import Reader, all_slots
from tiltdodge.errors import InputError
from tiltdodge.mecha import rules
from tiltdodge.mecha.bots.standing import Clause, ConditionalOrders, Response, StandingOrders
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.interception import Interception
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.ruleset import load_rule
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.conditions import read_condition
from tiltdodge.mecha.orders.idioms import OF_DEFENSES, plain
from tiltdodge.mecha.orders.slots import Slots
from tiltdodge.mecha.orders.wording import NO_DEFENSE, read_defense, spell
from tiltdodge.names import fold

_SENTENCES = re.compile(r"[;\n\r]|[.!](?=\s|$)")
_PHRASES = re.compile(r"[,:]|-+>|=>|→|\bthen\b|(?=\b(?:otherwise|else|always|keep)\b)")
_OPENING = re.compile(r"(otherwise|else|always)\b ?")
_CONDITION = re.compile(r"\b(?:only )?(if|whenever|when|while|against|vs|versus|unless)\b")
_KEEP = re.compile(
    r"(?:keep|save|reserve) (?:at least )?([0-9]{1,3})(?: actions?)?(?: in reserve)?"
)
_NOTHING = re.compile(rf"{NO_DEFENSE}|(?:do )?nothing|no defense|never defend|take (?:it|the hit)")
_ASK = re.compile(r"ask(?: me)?")
_SHOTS = {"once": 1, "twice": 2}
_ROLES = {"barrier": "barrier", "ppb": "barrier", "shield": "shield", "arm": "arm"}


def read_standing(fight: Fight, unit: Unit, text: str, pilot: Tactic) -> StandingOrders:
    """Defenses that the unit or its rule set lacks are passed over, so one list serves any set."""
    reading = _Reading(fight, unit, text)
    clauses = reading.clauses()
    responses = [response for clause in clauses for response in clause.responses]
    if reading.keep or reading.limits_shots or any(c.cases or c.asks for c in clauses):
        return ConditionalOrders(clauses, reading.keep, pilot)
    return StandingOrders([response.order for response in responses], pilot)


def read_back(fight: Fight, unit: Unit, text: str | None = None) -> list[str]:
    """How the unit's standing orders, or else `text`, are understood, in sentences."""
    return _Reading(fight, unit, unit.standing_orders if text is None else text).sentences()


def speaks_of_defense(fight: Fight, text: str) -> bool:
    """Whether the text is worded like standing orders, readable or not."""
    first, *rest = re.findall(r"[a-z]+", plain(text, OF_DEFENSES)) or [""]
    verbs = {defense.verb for defense in fight.rules.defenses}
    opens = _OPENING.match(first) or _CONDITION.match(first)
    return first in verbs or bool(_KEEP.match(digits(fold(text))) or (opens and verbs & {*rest}))


class _Passage:
    """A clause, with the words in which it is read back."""

    def __init__(self, opening: str = "") -> None:
        self.clause = Clause()
        self.opening = opening
        self.steps: list[str] = []
        self.empty = True


class _Reading:
    def __init__(self, fight: Fight, unit: Unit, text: str) -> None:
        if len(text) > limits.ORDER_TEXT:
            raise InputError(f"standing orders can have at most {limits.ORDER_TEXT:,} characters")
        self.fight, self.unit = fight, unit
        self.keep = 0
        self.limits_shots = False
        self._verbs = {defense.verb for defense in fight.rules.defenses}
        self._conditional: list[_Passage] = []
        self._plain, self._always = _Passage("In every case"), _Passage("Always")
        self._always.clause.always = True
        self._current = self._plain
        self._open_cases: list[Clause] = []
        """The conditions that an "otherwise" would stand against."""
        self._notes: list[str] = []
        for sentence in _SENTENCES.split(plain(text, OF_DEFENSES)):
            for phrase in _PHRASES.split(sentence):
                self._phrase(re.sub(r"^(?:and|or|but)\b|\b(?:and|or|but)$", "", phrase.strip()))
            # A condition may end its line, and have its defenses on the next.
            if not self._current.empty:
                self._current = self._plain
        for passage in self._conditional:
            if passage.empty:
                raise InputError(f'"{passage.opening}" has no defense after it.')

    def clauses(self) -> list[Clause]:
        """Those with a condition come first, as the more particular."""
        return [passage.clause for passage in self._passages()]

    def sentences(self) -> list[str]:
        self._plain.opening = "After that" if self._conditional else "Against any attack"
        said = [
            f"{passage.opening}: {', then '.join(passage.steps) or 'nothing'}."
            for passage in self._passages()
        ]
        if self.keep:
            actions = "action" if self.keep == 1 else f"{self.keep} actions"
            said.append(f"Never spend the last {actions} on a defense.")
        if said and all(clause.cases and not clause.instead_of for clause in self.clauses()):
            said.append("Against any other attack: no defense.")
        return said + list(dict.fromkeys(self._notes))

    def _passages(self) -> list[_Passage]:
        return [d for d in (*self._conditional, self._plain, self._always) if not d.empty]

    def _phrase(self, text: str) -> None:
        text = text.strip()
        if kept := _KEEP.fullmatch(digits(text)):
            self.keep = int(kept[1])
            return
        otherwise = False
        if opening := _OPENING.match(text):
            text, otherwise = text[opening.end() :], opening[1] != "always"
            self._current = self._always
            if otherwise and not self._open_cases:
                if self._plain.empty or self._conditional:
                    raise InputError(f'"{opening[1]}" needs an "if" before it.')
                # "Dodge, otherwise roll" is a plain list.
                self._current, otherwise = self._plain, False
        found = _CONDITION.search(text)
        if otherwise or found:
            self._current = _Passage("Otherwise" * otherwise)
            self._conditional.append(self._current)
            self._current.clause.instead_of = [*self._open_cases] * otherwise
        if found is None:
            if otherwise:
                self._open_cases = []
            self._entries(text)
        elif found.start() > 0:
            self._condition(found[1], text[found.end() :])
            self._entries(text[: found.start()])
            self._current = self._plain
        else:
            condition, *entries = self._split(r"\s", text[found.end() :], 1)
            self._condition(found[1], condition)
            self._entries("".join(entries))

    def _split(self, separator: str, text: str, most: int = 0) -> list[str]:
        """Where `separator` stands before a defense. A "strike roll" is none."""
        verbs = "|".join([*self._verbs, NO_DEFENSE, "ask"])
        return re.split(rf"(?<!strike){separator}(?=(?:{verbs})\b)", text, maxsplit=most)

    def _condition(self, word: str, text: str) -> None:
        passage = self._current
        passage.clause.cases, said = read_condition(self.unit, text)
        passage.clause.negated = word == "unless"
        said = f"{'unless' if passage.clause.negated else 'if'} {said}"
        passage.opening = f"Otherwise, {said}" if passage.opening else said[0].upper() + said[1:]
        self._open_cases.append(passage.clause)

    def _entries(self, text: str) -> None:
        passage = self._current
        for entry in filter(None, map(str.strip, self._split(r" (?:and|or) ", text))):
            passage.empty = False
            if _ASK.fullmatch(entry):
                passage.clause.asks = True
                passage.steps.append("ask")
            elif _NOTHING.fullmatch(entry):
                passage.clause.stops = passage is not self._plain
                passage.steps.append("no defense")
            else:
                for each in self._by_role(entry):
                    self._response(passage, each)

    def _by_role(self, entry: str) -> list[str]:
        """A parry "with arm" is one with each arm in turn, whatever the mecha calls them."""
        stem, _, last = entry.rpartition(" with ")
        role = _ROLES.get(last.removeprefix("the ").removesuffix("s"))
        names = [fold(part.name) for part in self.unit.parts if stem and part.role == role]
        return [entry] if last in names else [f"{stem} with {name}" for name in names] or [entry]

    def _response(self, passage: _Passage, entry: str) -> None:
        times = next((word for word in entry.split() if word in _SHOTS), "")
        order = self._defense(re.sub(rf" {times}\b", "", entry) if times else entry)
        if order is None:
            return
        if order.move not in self.unit.defenses:
            self._notes.append(f'{self.unit.name} cannot "{entry}", so that is passed over.')
            return
        response = Response(order)
        if times:
            if not isinstance(order.move, Interception):
                raise InputError(f'"{times}" is only for shooting at missiles.')
            response.shots, self.limits_shots = _SHOTS[times], True
        if not order.count and "count" in all_slots(order.move.syntax[0]):
            response.fewer = self._defense(spell(order))
        passage.clause.responses.append(response)
        passage.steps.append(f"{spell(order)} {times}".strip())

    def _defense(self, entry: str) -> Order | None:
        try:
            return read_defense(self.fight, self.unit, entry)
        except InputError:
            verb = entry.split()[0]
            if verb not in self._verbs and verb in {s.split()[0] for s in _every_syntax()}:
                self._notes.append(f'These rules have no "{verb}", so that is passed over.')
                return None
            reader = Reader(entry, Slots(self.fight).readers)
            if verb == entry or all(
                reader.read(syntax, 0, {"unit": self.unit}) is None
                for syntax in _every_syntax()
                if "target" not in all_slots(syntax)
            ):
                raise
        self._notes.append(f'These rules have only a plain "{verb}" for "{entry}".')
        return self._defense(verb)


@cache
def _every_syntax() -> list[str]:
    """The wordings of the defenses of all rule sets."""
    modules = pkgutil.walk_packages(rules.__path__, f"{rules.__name__}.")
    names = [m.name.removeprefix(f"{rules.__name__}.") for m in modules if not m.ispkg]
    kinds = [kind for name in names for kind in load_rule(name)]
    return [syntax for kind in kinds if issubclass(kind, Defense) for syntax in kind.syntax]
