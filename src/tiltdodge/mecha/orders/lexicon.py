"""Finds the weapons, units, parts and plain words in a line, wherever they stand."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tiltdodge.core.english import digits
from tiltdodge.core.grammar import forms_of
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import mode_names
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.orders import vocabulary
from tiltdodge.mecha.orders.slots import Knows
from tiltdodge.names import fold

UNKNOWN = "unknown"
_PIECE = re.compile(
    r"[0-9]+(?:st|nd|rd|th)\b|[0-9]{1,9}|'s\b|[^\W\d_]+(?:'(?!s\b)[a-z]+)?|[-=]>|[^\s#\"']"
)
_SILENT = re.compile(r"\b(?:no\.|number) ?(?=[0-9])|(?<=\bvs)\.")
_LONGEST, _MOST_PIECES = 9, 150
_HYPHEN = re.compile(r"(?<=[a-z]) - (?=[a-z])|(?<=\b[a-z]{2}) - ")
_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
_SLIP = 0.74


class Word(NamedTuple):
    kind: str
    text: str
    value: Any = None


Meanings = dict[str, tuple[str, Any]]


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(_SILENT.sub("", digits(fold(text))))


def _key(pieces: Iterable[str]) -> str:
    """The same for "gun pod", "gun-pod" and "gunpod", but not for "Pod 1 2" and "Pod 12"."""
    text = " ".join(pieces)
    return _SPACE.sub("", _HYPHEN.sub("", text) if "-" in text else text)


@lru_cache(maxsize=8192)
def _key_of(phrase: str) -> str:
    return _key(_pieces(phrase))


def _inflected(phrase: str) -> Iterator[str]:
    verb, space, rest = phrase.partition(" ")
    endings = (verb.removesuffix("e") + "ing", verb + verb[-1] + "ing", verb + "es")
    return (form + space + rest for form in (*forms_of(verb), verb + "s", *endings))


def _learn(meanings: Meanings, phrases: Iterable[str], kind: str, value: Any = None) -> None:
    meanings.update((_key_of(phrase), (kind, value)) for phrase in phrases)


@cache
def _plain_english(verbs: frozenset[str]) -> Meanings:
    meanings: Meanings = {}
    for verb in verbs:
        _learn(meanings, _inflected(verb), "verb", verb)
    for kind, phrases in vocabulary.INFLECTED.items():
        _learn(meanings, (form for phrase in phrases for form in _inflected(phrase)), kind)
    for verb, phrases in vocabulary.VERBS.items():
        _learn(meanings, (f for each in (verb, *phrases) for f in _inflected(each)), "verb", verb)
    for kind, phrases in vocabulary.FIXED.items():
        _learn(meanings, phrases, kind)
    for kind, values in (("number", vocabulary.NUMBERS), ("repeats", vocabulary.TIMES)):
        for phrase, value in values.items():
            _learn(meanings, [phrase], kind, value)
    return meanings


def _nicknames(weapon: Weapon) -> Iterator[str]:
    yield from weapon.spec.aliases
    yield weapon.name.split()[-1]
    if weapon.missile is not None:
        yield from (*vocabulary.MISSILE, *vocabulary.MISSILE_SIZES[weapon.spec.size])


def _numbered(name: str) -> tuple[str, str]:
    """The singular and the plural."""
    one = fold(name).removesuffix("s")
    return one, forms_of(one)[-1]


class Lexicon:
    """The words that one unit's player may use."""

    def __init__(self, fight: Fight, unit: Unit, knows: Knows) -> None:
        self.unit = unit
        known = [each for each in fight.units if each.exists() and knows(each)]
        self.enemies = [each for each in known if each.side.opposes(unit.side)]
        self.verbs = {syntax.split()[0] for move in fight.rules.maneuvers for syntax in move.syntax}
        self._meanings = dict(_plain_english(frozenset(self.verbs)))
        self._parts: Meanings = {}
        self._read: dict[str, list[Word]] = {}
        model = (unit.blueprint.unit.mecha, *unit.blueprint.mecha.aliases)
        _learn(self._meanings, filter(None, model), "filler")
        self._learn_parts()
        self._learn_groups()
        self._learn_weapons()
        for name, mode in mode_names(unit.modes).items():
            _learn(self._meanings, [name], "mode", mode)
        if fight.map is not None:
            names = [each.name for each in fight.map.ground.terrain]
            for name in filter(None, names + [zone.name for zone in fight.map.zones]):
                _learn(self._meanings, [name], "place", name)
        for each in known:
            _learn(self._meanings, [each.name], "self" if each is unit else "unit", each)
        if unit.machine is not None:
            _learn(self._meanings, [unit.machine.name], "self", unit)

    def words(self, text: str) -> list[Word]:
        """Each is the longest phrase that is known where it stands."""
        if text in self._read:
            return self._read[text]
        pieces, words, at = _pieces(text), list[Word](), 0
        # No order is so long, and a paragraph of story would take a while.
        pieces[_MOST_PIECES:] = ["?"] * (len(pieces) > _MOST_PIECES)
        while at < len(pieces):
            # "Its lasers" are a part to aim at, and not the weapon to do it with.
            owned = bool(words) and words[-1].kind == "its"
            word, at = self._word(pieces, at, self._parts if owned else {})
            words.append(word)
        return self._read.setdefault(text, self._with_units(words))

    def mended(self, word: Word) -> Word:
        """What an unknown word may be a slip for."""
        near = process.extractOne(
            word.text, list(self._meanings), scorer=OSA.normalized_similarity, score_cutoff=_SLIP
        )
        stems = (word.text.removesuffix("d"), word.text.removesuffix("ed"), near[0] if near else "")
        meant = next((stem for stem in stems if stem in self._meanings), None)
        return (
            word
            if meant is None
            else Word(self._meanings[meant][0], meant, self._meanings[meant][1])
        )

    def _word(self, pieces: list[str], at: int, preferred: Meanings) -> tuple[Word, int]:
        for end in range(min(len(pieces), at + _LONGEST), at, -1):
            key = _key(pieces[at:end])
            if meaning := preferred.get(key) or self._meanings.get(key):
                return Word(meaning[0], " ".join(pieces[at:end]), meaning[1]), end
        text = pieces[at]
        if re.fullmatch("[0-9]+", text):
            return Word("number", text, int(text)), at + 1
        # A picture or a flourish says nothing, but a question mark does.
        silent = not text.isalnum() and text > "\u2000" and text not in "\u274c\U0001f6ab\u2753"
        return Word("filler" if silent else UNKNOWN, text), at + 1

    def _learn_parts(self) -> None:
        named: dict[str, list[str]] = {}
        for name in dict.fromkeys(part.name for enemy in self.enemies for part in enemy.parts):
            for phrase in {*_numbered(name), *_numbered(name.split()[-1])}:
                named.setdefault(phrase, []).append(name)
        for phrase, names in named.items():
            whole = [name for name in names if fold(name) == phrase]
            _learn(self._parts, [phrase], "part", whole or names)
        self._parts = {key: part for key, part in self._parts.items() if self._kind(key) != "body"}
        self._meanings = self._parts | self._meanings

    def _kind(self, key: str) -> str:
        return self._meanings.get(key, (UNKNOWN,))[0]

    def _learn_groups(self) -> None:
        """A "Pod 3" is also a "Regult 3", and one of "the pods"."""
        groups: dict[str, list[Unit]] = {}
        for enemy in self.enemies:
            model = enemy.blueprint.unit.mecha
            names = [enemy.name.rstrip("0123456789 "), model, *enemy.blueprint.mecha.aliases]
            names += [enemy.side.name, *vocabulary.ANY_ENEMY]
            for phrase in {
                form for name in filter(None, names) for form in (fold(name), *_numbered(name))
            }:
                groups.setdefault(phrase, []).append(enemy)
        for phrase, units in groups.items():
            _learn(self._meanings, [phrase], "group", units)

    def _learn_weapons(self) -> None:
        called: dict[str, list[Weapon]] = {}
        for weapon in self.unit.weapons:
            for phrase in {form for name in _nicknames(weapon) for form in _numbered(name)}:
                called.setdefault(_key_of(phrase), []).append(weapon)
            for burst in filter(None, (fold(burst.name) for burst in weapon.bursts)):
                _learn(self._meanings, [burst, *vocabulary.BURSTS.get(burst, [])], "burst", burst)
            for warhead, others in vocabulary.WARHEADS.items():
                if weapon.missile is not None and warhead in fold(weapon.spec.warhead):
                    _learn(self._meanings, [warhead, *others], "warhead", warhead)
        # A gun pod is no Pod.
        called = {key: weapons for key, weapons in called.items() if self._kind(key) != "group"}
        for weapon in self.unit.weapons:
            called |= {_key_of(form): [weapon] for form in _numbered(weapon.name)}
        called |= {_key_of(weapon.name): [weapon] for weapon in self.unit.weapons}
        self._meanings |= {key: ("weapon", weapons) for key, weapons in called.items()}

    def _with_units(self, words: list[Word]) -> list[Word]:
        """Joins "the 3rd pod", "Regult no. 3" and "Pods 1 and 2" into the units that they name."""
        done: list[Word] = []
        for at, word in enumerate(words):
            last, kinds = done[-1] if done else Word("", ""), [w.kind for w in done[-3:]]
            if word.kind in ("group", "unit") and last.kind == "group":
                named = word.value if word.kind == "group" else [word.value]
                both = [unit for unit in named if unit in last.value]
                if both:
                    done.pop()
                    word = word._replace(value=both if word.kind == "group" else both[0])
                    last = done[-1] if done else Word("", "")
            if word.kind == "group" and (number := _ordinal(last.text)) and kinds[-2:-1] != ["a"]:
                done[-1] = _member(word.value, number, f"{last.text} {word.text}")
            elif word.kind == "number" and last.kind == "group":
                done[-1] = _member(last.value, word.value, f"{last.text} {word.text}")
            elif word.kind == "number" and _lists_on(done, words[at + 1 :]):
                kin = done[-2].value.name.rstrip("0123456789")
                among = [unit for unit in self.enemies if unit.name.rstrip("0123456789") == kin]
                done.append(_member(among, word.value, word.text))
            else:
                done.append(word)
        return done


def _ordinal(text: str) -> int:
    if text in vocabulary.ORDINALS:
        return vocabulary.ORDINALS.index(text) + 1
    found = re.fullmatch(r"([0-9]{1,3})(?:st|nd|rd|th)", text)
    return int(found[1]) if found else 0


def _member(group: list[Unit], number: int, text: str) -> Word:
    found = [unit for unit in group if unit.name.endswith(f" {number}")]
    return Word("unit", text, found[0]) if len(found) == 1 else Word(UNKNOWN, text)


def _lists_on(before: list[Word], after: list[Word]) -> bool:
    """Whether a number is one more unit, as in "Pod 1 or 2", and counts nothing."""
    joined = len(before) > 1 and before[-2].kind == "unit"
    joined = joined and (before[-1].kind in ("and", "else") or before[-1].text == ",")
    ends = not after or after[0].kind in ("and", "else", "then", "comma", "with", "if", "each")
    return joined and (ends or after[0].text == ")") and (before[-1].text != "," or bool(after))
