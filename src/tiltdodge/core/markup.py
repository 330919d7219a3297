"""Takes the forum and chat markup off a player's post, and leaves its lines."""

import re
import unicodedata
from typing import NamedTuple

from tiltdodge import limits
from tiltdodge.core.english import SPELLED, digits
from tiltdodge.errors import InputError
from tiltdodge.names import without_escapes

MOST_CHARACTERS = 30_000
MOST_LINES = 500
COMMENT = "//"
_SHOWN = 70

_TAGS = "b|i|u|color|colour|size|font|center|left|right|indent|url|code|quote|spoiler|list|ul|ol"
_TAG = re.compile(rf"\[/?(?:{_TAGS}|li|hr|h[1-6]|ooc|highlight)(?:[= ][^\[\]]*)?\]", re.IGNORECASE)
_ITEM = re.compile(r"\[(?:\*|li)\]", re.IGNORECASE)
_ASIDES = re.compile(r"\[quote[= ][^\[\]]*\]|\[/?(?:quote|s|strike)\]|~~", re.IGNORECASE)
_EMPHASIS = re.compile(r"[*`]+|\|\||(?<!\w)_+|(?<!_)_++(?!\w)")
_QUOTED = re.compile(r"[\s*_`|-]*(?<!-)(?:>|&gt;)")
_ORDINAL = r"[0-9]{1,2}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|last"
_NUMBERED = re.compile(
    r"(?P<word>(?:melee )?(?:actions?|attacks?) ?|a ?)?[#(\[]?(?P<first>[0-9]{1,2})"
    r"(?: ?(?:[-\u2013]|to|through|thru) ?(?P<last>[0-9]{1,2})"
    r"|(?P<others>(?:(?:,? ?(?:&|and|\+)|,) ?[0-9]{1,2}){1,9}))?(?:(?:/| of )[0-9]{1,2}(?=[:)]))?"
    r"(?:[.):\]]+(?![0-9])| ?[-\u2013\u2014](?![0-9>]) ?|$|(?(word),? (?=[^\W\d])|(?!)))"
    rf"|(?:{_ORDINAL})(?: action| attack)? ?[:,\u2013\u2014-]",
    re.IGNORECASE,
)
_SPELLED = re.compile(rf"^(?:actions?|attacks?) {SPELLED}(?: (?:and|to) {SPELLED})?", re.IGNORECASE)
_PRIVATE = re.compile(r"\[/?(?:ooc|spoiler)\b|\|\|", re.IGNORECASE)
_BULLET = re.compile(r"[-*+\u2013\u2014]\s|[\u2022\u25e6\u25aa\u2023\u00b7]")


class PostLine(NamedTuple):
    number: int
    raw: str
    """Without its number or bullet, but with all else, in case a name looks like markup."""
    text: str
    listed: bool
    places: int
    """How many numbers it stands for: 3 for "2-4.", and 0 if it has none."""
    aside: bool
    """Struck out, or quoted from someone else."""
    first: bool
    """It is numbered 1."""
    source: str = ""
    """With its number or bullet, to be read again."""
    private: bool = False
    """It is out of character, or under a spoiler."""


def about(line: PostLine, remark: object) -> str:
    shown = line.text if len(line.text) <= _SHOWN else line.text[:_SHOWN] + "..."
    return f'Line {line.number}, "{shown}": {remark}'


def post_lines(post: str) -> list[PostLine]:
    if len(post) > MOST_CHARACTERS or len(post.splitlines()) > MOST_LINES:
        raise InputError(
            f"a post can have at most {MOST_CHARACTERS:,} characters and {MOST_LINES} lines"
        )
    lines: list[PostLine] = []
    open_marks: list[str] = []
    rest_quoted = private = False
    for number, whole in enumerate(map(without_escapes, post.splitlines()), 1):
        visible = "".join(letter for letter in whole if unicodedata.category(letter) != "Cf")
        quoted = _QUOTED.match(_TAG.sub("", visible))
        # On Discord, three marks quote all the rest of a message.
        rest_quoted = rest_quoted or visible.startswith(">>> ")
        marks = [mark[1] != "/" for mark in _PRIVATE.findall(visible) if mark != "||"]
        hushed, private = private or bool(_PRIVATE.search(visible)), [private, *marks][-1]
        for text, aside in _without_asides(" ".join(visible.split()), open_marks):
            for at, item in enumerate(_ITEM.split(text)):
                line = _line(number, item, at > 0, aside or rest_quoted or bool(quoted))
                if any(letter.isalnum() for letter in line.text):
                    lines.append(line._replace(private=hushed))
    if open_marks:
        raise InputError(f"the post opens {open_marks[0]} and never closes it")
    return lines


def _without_asides(text: str, open_marks: list[str]) -> list[tuple[str, bool]]:
    """What the line sets aside, and the rest. `open_marks` carries on from line to line."""
    parts, at = {False: "", True: ""}, 0
    for found in _ASIDES.finditer(text):
        mark = found[0].lower()
        parts[bool(open_marks)] += text[at : found.start()]
        at = found.end()
        if mark.startswith("[/") or [mark] == open_marks[-1:] == ["~~"]:
            del open_marks[-1:]
        elif mark == "~~" and "~~" not in text[at:]:
            continue
        else:
            open_marks.append(mark)
    parts[bool(open_marks)] += text[at:]
    return [(part, aside) for aside, part in parts.items()]


def _line(number: int, raw: str, listed: bool, aside: bool) -> PostLine:
    source = "- " * listed + raw.strip()
    raw, text = raw.strip(), _TAG.sub("", raw).strip().lstrip("> ")
    # "* sighs *" is emphasis, and no bullet.
    if (bullet := _BULLET.match(text)) and not text.endswith(" *"):
        listed, raw, text = True, raw.removeprefix(bullet[0]), text[bullet.end() :]
    text = _EMPHASIS.sub("", re.sub(r"^#+ |\\(?=\W)", "", text)).strip()
    places = 0
    text = _SPELLED.sub(lambda spelled: digits(spelled[0]), text)
    if found := _NUMBERED.match(text):
        places = int(found["last"]) - int(found["first"]) + 1 if found["last"] else 1
        places += len(re.findall("[0-9]+", found["others"] or ""))
        places = max(1, min(places, limits.ATTACKS))
        listed, raw, text = True, raw.removeprefix(found[0]), text[found.end() :]
    # However oddly it is numbered, such a line is not story.
    listed = listed or bool(re.match(r"[0-9][0-9 ,&/+-]{,20}[.):] ", text))
    first = bool(found and found["first"] == "1")
    return PostLine(number, raw.strip(), text.strip(), listed, places, aside, first, source)
