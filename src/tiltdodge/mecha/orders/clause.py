"""What one clause says: who is hit, with what, how often. Every word has to be accounted for."""

import re
from collections.abc import Callable
from typing import Any

from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.choices import Pick
from tiltdodge.mecha.orders.lexicon import Word
from tiltdodge.mecha.orders.vocabulary import ORDINALS

SAME = "the same target"
Target = Unit | Pick | str
_NOTHING = Word("", "")
_LINKS = ("filler", "mine", "a", "at", "to", "with", "from", "by", "comma", "and", "instead")
_MARKS = (
    *("color", "switch", "aim", "persist", "again", "each", "both", "called", "body", "rest"),
    *("shot", "shots", "volley", "volleys", "full volley"),
)
_COUNTED = ("weapon", "shot", "shots", "volley", "volleys", "times", "meters")
_PAST = re.compile(
    r"(?:(?:i|we|she|he) )?(?:just )?shot\b|"
    r"(?:she|he|.*\bjust) (?:hit|put|cut|let)\b"
)


class Clause:
    def __init__(
        self, words: list[Word], enemies: list[Unit], doubt: Callable[[str], None]
    ) -> None:
        """`doubt` is told of each thing that leaves the meaning open."""
        self.slots: dict[str, Any] = {}
        """Any of verb, weapon, burst, warhead, count, times, part, mode, place and meters."""
        self.targets: list[Target] = []
        self.marks: set[str] = set()
        self.plural = False
        """The weapon is named in the plural."""
        self._enemies, self._doubt = enemies, doubt
        self._words = [w for w in words if w.kind != "filler" or w.text in ("(", ")")]
        self._used: set[int] = set()
        if _PAST.match(" ".join("she" if word.kind == "self" else word.text for word in words)):
            doubt("It may tell of what has already happened.")
        for at, word in enumerate(self._words):
            if at in self._used or word.kind in _LINKS:
                continue
            if word.kind in _MARKS:
                self.marks.add(word.kind)
            elif not getattr(self, f"_{word.kind}", self._stray)(at, word):
                doubt(f'It is not clear what "{word.text}" means here.')

    def _near(self, at: int, step: int, *past: str) -> tuple[int, Word]:
        """The next word in one direction, apart from brackets and the kinds to look `past`."""
        at += step
        while 0 <= at < len(self._words) and self._words[at].kind in ("filler", *past):
            at += step
        return at, self._words[at] if 0 <= at < len(self._words) else _NOTHING

    def _kind(self, at: int, step: int, *past: str) -> str:
        return self._near(at, step, *past)[1].kind

    def _set(self, slot: str, value: Any) -> bool:
        return bool(self.slots.setdefault(slot, value) == value)

    def _stray(self, at: int, word: Word) -> bool:
        # "A second burst" is one more.
        if word.text in ORDINALS and self._kind(at, 1, "burst") in ("shot", "volley"):
            self.marks.add("again")
            return True
        return False

    def _self(self, at: int, word: Word) -> bool:
        if self._kind(at, 1) == "its":
            self._used.add(at + 1)
            return self._kind(at + 1, 1) == "weapon"
        return not (self.slots or self.targets) and self._kind(at, -1) not in ("at", "to", "with")

    def _verb(self, at: int, word: Word) -> bool:
        # "Pod 2 fires" is the enemy's doing, and "the missiles hit" is no one's order.
        theirs = self._kind(at, -1, "a") in ("unit", "group", "it") and "aim" not in self.marks
        befalls = self._kind(at, -1) == "weapon" and word.text not in (
            "attack",
            "strike",
            "fire",
            "blast",
        )
        return self._set("verb", word.value) and not theirs and not befalls

    def _weapon(self, at: int, word: Word) -> bool:
        known = self.slots.get("weapon", word.value)
        both = [weapon for weapon in word.value if weapon in known]
        self.slots["weapon"] = both or known
        self.plural = word.text.endswith("s")
        if self._kind(at, -1, "warhead") == "a" and word.value[0].missile and not self.plural:
            self.marks.add("single")
        blow = word.value[0].melee
        theirs = blow and self.plural and self._kind(at, -1) in ("unit", "group", "it")
        aimed_at = self._near(at, -1, "number", "a")[1].text in ("at", "@", "against")
        return bool(both) and not theirs and not aimed_at

    def _burst(self, at: int, word: Word) -> bool:
        return self._set("burst", word.value)

    def _warhead(self, at: int, word: Word) -> bool:
        return self._set("warhead", word.value)

    def _place(self, at: int, word: Word) -> bool:
        led = self._near(at, -1)[1]
        bound = led.kind in ("to", "verb") or led.text in ("at", "@", "into", "onto", "for")
        return bound and self._set("place", word.value)

    def _mode(self, at: int, word: Word) -> bool:
        left = self._kind(at, -1) == "from" or (
            self._kind(at, 1) in ("to", "at") and self._kind(at, 1, "to", "at") == "mode"
        )
        stays = self._near(at, -1)[1].text == "in"
        return left or (not stays and self._set("mode", word.value.name))

    def _part(self, at: int, word: Word) -> bool:
        own = (
            self._kind(at, -1, "a", "mine") in ("with", "from")
            or self._near(at, -1)[1].text == "my"
        )
        return not own and self._set("part", word.value)

    def _its(self, at: int, word: Word) -> bool:
        if word.text == "its" and not self.targets:
            self.marks.add("its")
        return self._kind(at, 1) in ("part", "body")

    def _repeats(self, at: int, word: Word) -> bool:
        return self._set("times", word.value)

    def _x(self, at: int, word: Word) -> bool:
        after, number = self._near(at, 1)
        self._used.add(after)
        return number.kind == "number" and self._multiple(number.value, self._near(at, -1)[1])

    def _multiple(self, number: int, beside: Word) -> bool:
        """ "Missiles x2" is one volley, and "gun pod x2" is two attacks."""
        volley = beside.kind == "weapon" and beside.value[0].missile and "count" not in self.slots
        return number > 0 and self._set("count" if volley else "times", number)

    def _number(self, at: int, word: Word) -> bool:
        number, before = word.value, self._near(at, -1, "comma")[1]
        if self._kind(at, 1) == "x":
            self._used.add(at + 1)
            return self._multiple(number, self._near(at + 1, 1, "warhead")[1])
        end, second = self._near(at, 1, "comma")
        if second.kind == "number" and self._kind(at, -1) == "to":
            self._used.add(end)
            return self._set("place", f"{number}, {second.value}")
        past: tuple[str, ...] = ("mine", "again", "warhead", "burst")
        past += ("comma",) * (self._near(at, 1)[1].text == "-" and before.kind in ("a", "verb"))
        end, thing = self._near(at, 1, *past)
        if thing.kind in ("times", "meters"):
            self._used.add(end)
            return number > 0 and self._set(thing.kind, number)
        if thing.kind == "weapon":
            following = self._kind(end, 1, "burst")
            if thing.value[0].missile:
                return number > 0 and following != "volleys" and self._set("count", number)
            if following not in ("shot", "shots") and not thing.value[0].melee:
                return bool(number == 1)
        if thing.kind in _COUNTED:
            return number > 0 and self._set("times", number)
        if before.kind == "by":
            return self._set("meters", number)
        # "A volley of 4", "missiles (4)", or the "2 at Pod 2" that follows a first volley.
        launcher = before.kind == "weapon" and before.value[0].missile
        alone = before.kind in ("", "and", "verb", "again") and thing.kind in ("at", "to", "each")
        counts = launcher or alone or before.kind in ("volley", "volleys", "full volley")
        return bool(counts) and number > 0 and self._set("count", number)

    def _aim_at(self, at: int, target: Target) -> bool:
        led = self._near(at, -1, "a")[1]
        self.marks |= {"from"} if led.kind == "from" else set()
        self.marks |= {"beside"} if led.kind in ("with", "by") or led.text == "for" else set()
        if target not in self.targets:
            self.targets.append(target)
        return True

    def _unit(self, at: int, word: Word) -> bool:
        # "Pods 1-3" are three.
        ranged = self._near(at, 1)[1].text == "-" and self._kind(at + 1, 1) == "number"
        return self._aim_at(at, word.value) and not (ranged and word.text.startswith("pods"))

    def _it(self, at: int, word: Word) -> bool:
        return bool(self.targets) or self._aim_at(at, SAME)

    def _anyone(self, at: int, word: Word) -> bool:
        return self._nearest(at, word)

    def _nearest(self, at: int, word: Word) -> bool:
        end, group = self._near(at, 1)
        if group.kind == "group":
            self._used.add(end)
        return self._picked(at, end if group.kind == "group" else at, group, False)

    def _whichever(self, at: int, word: Word) -> bool:
        return self._kind(at, 1, "group") in ("attacker", "nearest")

    def _attacker(self, at: int, word: Word) -> bool:
        return self._picked(at, at, _NOTHING, True)

    def _group(self, at: int, word: Word) -> bool:
        end, after = self._near(at, 1, "whichever")
        if after.kind in ("attacker", "nearest"):
            self._used.add(end)
            return self._picked(at, end, word, after.kind == "attacker")
        if self._near(at, -1)[1].text == "same":
            return self._aim_at(at, SAME)
        standing = [unit for unit in word.value if unit.active]
        if len(standing) == 1 and self._kind(at, -1) != "again":
            return self._aim_at(at, standing[0])
        self._doubt(f'Which "{word.text}" is meant?')
        return self._picked(at, at, word, False)

    def _picked(self, at: int, end: int, group: Word, attacker: bool) -> bool:
        if self._kind(end, 1) == "to me":
            self._used.add(self._near(end, 1)[0])
        if group.kind != "group" or group.value == self._enemies:
            return self._aim_at(at, Pick(attacker))
        return self._aim_at(at, Pick(attacker, tuple(unit.id for unit in group.value), group.text))
