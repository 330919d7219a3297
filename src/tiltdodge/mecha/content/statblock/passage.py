"""A pasted text, with a record of which of its characters were understood.

Every reader marks what it uses, so whatever is left can be listed and nothing is dropped unseen.
"""

from __future__ import annotations

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from tiltdodge import limits
from tiltdodge.errors import InputError
from tiltdodge.names import without_escapes

Match = re.Match[str]

# A full stop after "M.D" or "S.D.C" ends nothing, and neither does anything in parentheses.
_OUTSIDE = r"(?![^()]{0,80}\))"
SENTENCE_END = (
    r"(?:;|(?<![.\s][dc])\.(?=\s+(?-i:[A-Z]))|(?<=[a-z)]{4})\.(?=\s)"
    rf"|(?<!:)\n(?=[^\w\n(]*(?-i:[A-Z]))){_OUTSIDE}"
)
_PAUSE = rf"(?:,(?!\d{{3}})|\b(?:or|and|while|but)\b|/(?!h)|\|){_OUTSIDE}"
_FILLER = (
    r"\b(?:a|an|the|of|for|per|in|at|as|to|on|or|and|with|is|it|does|do|inflicts?|each|every|up|"
    r"about|over|from|by|mode|modes|damage|blasts?|shots?|bursts?|one|max|maximum|total|"
    r"when|fires?|together|can|be|equals?|melee|configuration)\b"
)
_MARKUP = (
    (r"[^\S\n\t ]", " "),
    (r"(?:</t[dh]>|\[/t[dh]\])\s*(?=[<\[]t[dh])", "\t"),
    (r"<br ?/?>|</(?:p|tr|li|div|h\d)>|\[/tr\]|\[\*\]", "\n"),
    (r"</?(?:[biupa]|t[dhr]|h\d|li|[uo]l|em|strong|div|span|font|table|tbody)\b[^<>]{0,200}>", ""),
    (r"\[/?(?:[biu]|size|color|font|center|list|quote|code|url)(?:=[^][]{0,200})?\]|'''", ""),
    (r"\[/?(?:table|t[dhr]|spoiler|indent|left|right|hr|h\d)(?:=[^][]{0,200})?\]", ""),
    (r"(?<![\w*])\*\*(?=\w)([^*\n]{1,80})(?<=\S)\*\*(?![\w*])", r"\1"),
    (r"[^\S\n]{4,}", "   "),
    (r"[^\S\n]{0,3}\n\s*", "\n"),
    (r"(?<=[a-z]{2})-\n(?=(?-i:[a-z]))", ""),
    (r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "-"),
    (r"(?:[._\u2026\u00b7=-][^\S\n]{0,3}){4,}", "... "),
    (r" $", ""),
)
_PLAIN = {
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2026", "-"),
    **dict.fromkeys("\u2018\u2019\u2032", "'"),
    **dict.fromkeys("\u201c\u201d\u2033", '"'),
    "\u00d7": "x",
    "\t": "|",
}
# What a scanner makes of 1 and 0, in dice and then in plain figures.
_MISREAD = (
    r"(?<![\w-])(?:\d[0O][468] ?[xX*] ?[1lI][0Oo]{1,2}"
    r"|[\dlI!S][\dO]?[Dd][\dlI][\dOo]{0,2}(?: ?[xX*] ?[\dlI][\dOo,]{0,5})?"
    r"|[\dlI][\dOlI,]{1,8})(?:\b|(?=ft|mph))|(?<=: )(?:l[lI]?|Il)(?![\w'.])"
)
# Some scripts spell with the two joiners.
_KEPT_CONTROLS = "\n\t\u200c\u200d"
_DIGITS = str.maketrans("lI!OoS", "111005")


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


class Block:
    def __init__(self, text: str) -> None:
        self.text = text
        """As `cleaned` leaves it."""
        self.guesses: list[str] = []
        self.stand_ins: list[str] = []
        self.plain = re.sub(_MISREAD, self._reread, "".join(map(_plain_letter, self.text)))
        """What readers search: the text letter for letter, with one kind of dash and no slips."""
        self.used = bytearray(len(self.text))

    def guess(self, remark: str, stand_in: str = "") -> None:
        """`stand_in` names a figure that is ours and not the block's."""
        self.guesses.append(remark)
        self.stand_ins += [stand_in] if stand_in else []

    def _reread(self, found: Match) -> str:
        mended = re.sub(r"^(\d)0(?=[468] ?[xX*])", r"\1D", found[0].translate(_DIGITS))
        if mended == found[0] or not re.search(r"\d|^lO|^I?l[lI]?$", found[0]):
            return found[0]
        self.guess(f'"{found[0]}" is read as {mended.upper().replace("X", "x")}.')
        return mended


def cleaned(pasted: str) -> str:
    """Without its markup, control codes and blank lines. Raises InputError past the limit."""
    if len(pasted) > limits.STAT_BLOCK:
        raise InputError(f"a stat block or sheet can have at most {limits.STAT_BLOCK:,} characters")
    pasted = "\n".join(map(without_escapes, pasted.splitlines()))
    lines = "\n".join(unicodedata.normalize("NFC", html.unescape(pasted)).splitlines())
    text = "".join(c for c in lines if c in _KEPT_CONTROLS or unicodedata.category(c)[0] != "C")
    for source, replacement in _MARKUP:
        text = pattern(source).sub(replacement, text)
    return text.strip()


@cache
def _plain_letter(letter: str) -> str:
    """Superscripts stay as they are, since they mark footnotes."""
    same = unicodedata.normalize("NFKC", letter)
    raised = unicodedata.decomposition(letter).startswith("<super>")
    return _PLAIN.get(letter) or (same if len(same) == 1 and not raised else letter)


class Passage:
    """A stretch of a block. Its matches count their offsets from the start of the block."""

    def __init__(self, block: Block, start: int, end: int) -> None:
        self.block = block
        self.start = start
        self.end = max(start, end)

    def __str__(self) -> str:
        return " ".join(self.block.text[self.start : self.end].split())

    @property
    def plain(self) -> str:
        return self.block.plain[self.start : self.end]

    def cut(self, start: int | None = None, end: int | None = None) -> Passage:
        return Passage(
            self.block, self.start if start is None else start, self.end if end is None else end
        )

    def begins(self, source: str) -> Match | None:
        return pattern(source).match(self.block.plain, self.start, self.end)

    def find(self, source: str) -> Match | None:
        return pattern(source).search(self.block.plain, self.start, self.end)

    def find_all(self, source: str) -> list[Match]:
        return list(pattern(source).finditer(self.block.plain, self.start, self.end))

    def take(self, source: str) -> Match | None:
        """Find, and mark as understood."""
        found = self.find(source)
        if found:
            self.use(found)
        return found

    def use(self, found: Match | None = None) -> None:
        start, end = found.span() if found else (self.start, self.end)
        self.block.used[start:end] = b"\1" * (end - start)

    def split(self, source: str) -> list[Passage]:
        """Cut after each match."""
        cuts = [self.start, *(found.end() for found in self.find_all(source)), self.end]
        return [self.cut(start, end) for start, end in pairwise(cuts) if start < end]

    def shares(self, figure: str, qualifier: str) -> list[tuple[Match, Passage]]:
        """Each figure of a list, with the words that go with it, before or after."""
        figures = self.find_all(figure)
        if not figures:
            return []
        words_first = self.cut(end=figures[0].start()).find(qualifier) is not None
        cuts = [self.start]
        for one, other in pairwise(figures):
            gap = self.cut(one.end(), other.start())
            breaks = gap.find_all(SENTENCE_END) or gap.find_all(_PAUSE) or gap.find_all(r"\n")
            if breaks:
                cuts.append(breaks[0 if words_first else -1].end())
            else:
                cuts.append(gap.start if words_first else gap.end)
        spans = zip(figures, pairwise([*cuts, self.end]), strict=True)
        return [(found, self.cut(*span)._sentence_of(found)) for found, span in spans]

    def left_over(self, words_passed_over: int = 2) -> Iterator[Passage]:
        """The whole if none of it was used, or else each sentence that says more than was."""
        if not self.touched():
            yield from [self] if self.find(r"\w") else []
            return
        for sentence in self.split(SENTENCE_END):
            marks = self.block.used[sentence.start : sentence.end]
            rest = "".join(" " if u else c for c, u in zip(sentence.plain, marks, strict=True))
            words = re.findall(r"\w[\w'.]*", pattern(_FILLER).sub(" ", rest))
            allowed = words_passed_over if sentence.touched() else 0
            if len(words) > allowed or re.search(r"\d|\b(?:not?|only|two|half|twice)\b", rest):
                yield sentence

    def _sentence_of(self, found: Match) -> Passage:
        before = self.cut(end=found.start()).find_all(SENTENCE_END)
        after = self.cut(found.end() - 1).find(SENTENCE_END)
        return self.cut(before[-1].end() if before else None, after.end() if after else None)

    def touched(self) -> bool:
        return any(self.block.used[self.start : self.end])


def take_first(lines: list[Passage], source: str) -> Match | None:
    return next(filter(None, (line.take(source) for line in lines)), None)
