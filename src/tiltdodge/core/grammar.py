"""Reads and writes orders from one declaration of their wording.

A syntax such as "fire [{count}] {weapon} at {target}" holds plain words, {slots} and [optional
groups]. Groups that stand together may be typed in any order. Names are matched whole, with
backtracking, so a unit may be called "Fire at Will".
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tiltdodge import limits
from tiltdodge.core.english import digits
from tiltdodge.errors import InputError
from tiltdodge.names import fold, hint

Values = dict[str, Any]
Readings = Iterator[tuple[Any, int]]
Slot = Callable[["Reader", int, Values], Readings]
"""Yields each value that can be read at a position, with the position after it."""

_WORD = re.compile(r"[,:]|[^\s,:]+")
_JOINTS = ("at", "aim", "fire", "for", "to", "with", "and", ",", ":")
_NOT_IN_NAMES = re.compile(
    r"with|without|no|for|until|melees?|rounds?|as|at|to|and|hidden|secret|,|[+-][0-9].*|[+-]"
)
_MISTYPED = ("with", "without", "melees", "hidden", "secret")
_ELEMENT = re.compile(r"\[[^\]]*\]|\S+")


class Groups(NamedTuple):
    """Optional groups that stand together."""

    each: tuple[tuple[str, ...], ...]


Pattern = tuple[str | Groups, ...]


@cache
def pattern(syntax: str) -> Pattern:
    elements: list[str | Groups] = []
    for element in _ELEMENT.findall(syntax):
        if element.startswith("["):
            last = elements[-1] if elements else None
            before = last.each if isinstance(last, Groups) else ()
            elements[len(elements) - bool(before) :] = [
                Groups((*before, tuple(element[1:-1].split())))
            ]
        else:
            elements.append(element)
    return tuple(elements)


def slots_in(elements: Iterable[str | Groups]) -> list[str]:
    """The slots among `elements`, leaving out those in optional groups."""
    return [e[1:-1] for e in elements if isinstance(e, str) and e.startswith("{")]


@cache
def all_slots(syntax: str) -> list[str]:
    return re.findall(r"\{(.*?)\}", syntax)


def spell(syntaxes: list[str], words: Mapping[str, str]) -> str:
    """Write the slots' `words` in the syntax that holds the most of them and lacks none."""
    given = frozenset(slot for slot, word in words.items() if word)
    kept = _wording(tuple(syntaxes), given)
    return " ".join([words[word[1:-1]] if word.startswith("{") else word for word in kept])


@lru_cache(maxsize=1024)
def _wording(syntaxes: tuple[str, ...], given: frozenset[str]) -> list[str]:
    usable = [s for s in syntaxes if given.issuperset(slots_in(pattern(s)))]
    syntax = max(usable, key=lambda s: sum(slot in given for slot in all_slots(s)))
    kept: list[str] = []
    for element in pattern(syntax):
        if isinstance(element, str):
            kept.append(element)
            continue
        for group in element.each:
            if slots_in(group) and given.issuperset(slots_in(group)):
                kept.extend(group)
    return kept


@lru_cache(maxsize=8192)
def _keys(name: str) -> tuple[str, ...]:
    return tuple(fold(word) for word in _WORD.findall(name))


@cache
def forms_of(word: str) -> tuple[str, ...]:
    """A word of an order, also as a story would have it: "fires", "parries", "passes"."""
    stem = (
        word[:-1] + "ie" if re.search("[^aeou]y$", word) else word + "e" * word.endswith(("s", "h"))
    )
    return (word, stem + "s") if len(word) > 2 else (word,)


def _ends_name(word: str) -> bool:
    return bool(_NOT_IN_NAMES.fullmatch(word)) or any(_slip(word, meant) for meant in _MISTYPED)


def _slip(word: str, meant: str) -> bool:
    # Imported late: only a new name pays for it.
    from rapidfuzz.distance import OSA

    # So short a word as "with" is a letter away from too many others.
    return OSA.distance(word, meant) == 1 and (len(meant) > 4 or {*word} <= {*meant})


class Reader:
    """One line being read. It remembers how far any reading got, to explain or complete it."""

    def __init__(self, text: str, slots: Mapping[str, Slot], one_field: bool = False) -> None:
        if len(text) > limits.ORDER_TEXT:
            raise InputError(f"an order can have at most {limits.ORDER_TEXT:,} characters")
        self._text = text
        self._found = list(_WORD.finditer(text))
        self.words = _keys(text)
        self.one_field = one_field
        """The text is all one slot's, so a name in it needs no quotes."""
        self._slots = slots
        self._advice: dict[int, str] = {}
        self._expected: dict[int, dict[str, list[str]]] = {}

    def read(self, syntax: str, start: int = 0, given: Values | None = None) -> Values | None:
        """The slots' values, if the rest of the line is an instance of `syntax`."""
        return next(self._match(pattern(syntax), start, given or {}), None)

    def slot(self, name: str, at: int, values: Values | None = None) -> Readings:
        """Read one slot. One such as {guard|counter} is a choice of words."""
        if "|" in name:
            words = [word for word in name.split("|") if word]
            return self.named(at, " or ".join(f'"{w}"' for w in words), [(w, w) for w in words])
        return self._slots[name](self, at, values or {})

    def typed(self, start: int, end: int) -> str:
        """Some of the words, exactly as they were typed."""
        return self._text[self._found[start].start() : self._found[end - 1].end()]

    def named(self, at: int, kind: str, choices: Iterable[tuple[str, Any]]) -> Readings:
        """Read one of some named things, the longest name first."""
        listed = list(choices)
        self.expect(at, kind, [name for name, _ in listed])
        return self.among(at, listed)

    def among(self, at: int, choices: Iterable[tuple[str, Any]]) -> Readings:
        """As `named`, for spellings that are accepted but never suggested."""
        matches, word = [], self.words[at : at + 1]
        for name, value in choices:
            keys = _keys(name)
            if keys == self.words[at : at + len(keys)]:
                matches.append((value, at + len(keys)))
            elif len(keys) > 1 and ("".join(keys),) == word:
                matches.append((value, at + 1))
        return iter(sorted(matches, key=lambda match: -match[1]))

    def number(self, at: int, low: int = 0, high: int = limits.NUMBER) -> Readings:
        self.expect(at, f"a number from {low:,} to {high:,}" if low > 0 else "a number", [])
        word = digits(self.words[at]) if at < len(self.words) else ""
        if re.fullmatch(r"[+-]?[0-9]{1,12}", word) and low <= int(word) <= high:
            yield int(word), at + 1

    def free(self, at: int, kind: str) -> Readings:
        """Read any words, the fewest first."""
        self.expect(at, kind, [])
        for end in range(at + 1, len(self.words) + 1):
            yield self.typed(at, end), end

    def new_name(self, at: int) -> Readings:
        """Read a name that is being made up. Unless quoted, it cannot hold the words of an order.

        So it never takes in what follows it and failed to be read.
        """
        for name, end in self.free(at, "a name"):
            if self.words[at].startswith('"'):
                if len(name) > 2 and self.words[end - 1].endswith('"'):
                    yield name[1:-1], end
                    return
            elif not self.one_field and _ends_name(self.words[end - 1].strip("()[];")):
                self.advise(end - 1, "If that is part of the name, put the name in quotes.")
                return
            else:
                yield name, end

    def several(self, at: int, values: Values, slot: Slot) -> Readings:
        """Read a list such as "A, B and C", the longest first."""
        lists: list[tuple[Any, int]] = []
        found = next(slot(self, at, values), None)
        while found:
            item, end = found
            lists.append(([*(lists[-1][0] if lists else []), item], end))
            after = end
            while after < len(self.words) and self.words[after] in (",", "and"):
                after += 1
            found = next(slot(self, after, values), None) if after > end else None
        return iter(lists[::-1])

    def expect(self, at: int, kind: str, names: list[str]) -> None:
        self._expected.setdefault(at, {}).setdefault(kind, []).extend(names)

    def advise(self, at: int, advice: str) -> None:
        """Add to the error, if this is as far as any reading gets."""
        self._advice[at] = advice

    def error(self) -> InputError:
        """Why no syntax fitted, told from the farthest point that any reached."""
        at = max(self._expected, default=0)
        return InputError(f"{self._complaint(at)} {self._advice.get(at, '')}".strip())

    def _complaint(self, at: int) -> str:
        expected = self._expected.get(at, {})
        things = [kind for kind in expected if not kind.startswith('"')]
        names = [*dict.fromkeys(name for names in expected.values() for name in names)]
        few_words = not things and len(names) <= 2
        wanted = " or ".join(expected if few_words else things or ["a word of an order"])
        names = [] if few_words else [name for name in names if not (things and name in _JOINTS)]
        if at >= len(self.words):
            return f"The order stops short: expected {wanted}.{hint('', names)}"
        # The mistaken name ends where the words of an order, or a number that no name has, resume.
        longest = max((len(_keys(name)) for name in names), default=1)
        numbered = any(name[-1:].isdigit() for name in names)
        end = at + 1
        while end < min(len(self.words), at + longest) and self.words[end] not in _JOINTS:
            if self.words[end].isdigit() and not numbered:
                break
            end += 1
        found = self.typed(at, end)
        return f'Expected {wanted}, not "{found}".{hint(found, names)}'

    def completions(self) -> Iterator[tuple[int, str]]:
        """After failed reads: each name that could come next, and the offset where it starts."""
        for at, expected in sorted(self._expected.items(), reverse=True):
            if at == len(self.words) and self._text[-1:].strip():
                continue
            start = self._found[at].start() if at < len(self.words) else len(self._text)
            begun = fold(self._text[start:] + "|").removesuffix("|")
            for name in dict.fromkeys(name for names in expected.values() for name in names):
                if fold(name).startswith(begun) and fold(name) != begun:
                    yield start, name

    def _match(self, elements: Pattern, at: int, values: Values) -> Iterator[Values]:
        if not elements:
            if at == len(self.words):
                yield values
            self.expect(at, "nothing more" if self.one_field else "the end of the order", [])
            return
        first, rest = elements[0], elements[1:]
        if isinstance(first, Groups):
            for group in first.each:
                others = Groups(tuple(other for other in first.each if other is not group))
                for start in (at, at + 1) if self.words[at : at + 1] == (",",) else (at,):
                    yield from self._match((*group, others, *rest), start, values)
            yield from self._match(rest, at, values)
        elif first.startswith("{"):
            slot = first[1:-1]
            for value, end in self.slot(slot, at, values):
                yield from self._match(rest, end, {**values, slot: value})
        else:
            self.expect(at, f'"{first}"', [first])
            if at < len(self.words) and self.words[at] in forms_of(first):
                yield from self._match(rest, at + 1, values)
