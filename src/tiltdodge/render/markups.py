"""BBCode, Discord Markdown and plain text, and the cutting of a post into messages."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tiltdodge.errors import InputError

_GAP = "\u200b"
"""Has no width, and keeps a tag, a mention or a link from being taken for one."""
DIE_SIGN = "\ud800"
"""Stands for the "#" of a real die, until its line is marked up. No user's text can hold it."""
_LIKE_A_DIE = re.compile(r"#(?=[^#()]*D[^#()]*:[^#()]*\))")
SHORTEST = 500


class Markup(NamedTuple):
    escape: Callable[[str], str]
    bold: tuple[str, str]
    spoiler: tuple[str, str]
    panel: tuple[str, str]
    longest: int


def _for_bbcode(text: str) -> str:
    # Forums do not agree on a tag that turns tags off.
    return re.sub(r"[\[<@]", rf"\g<0>{_GAP}", text)


def _for_discord(text: str) -> str:
    text = re.sub(r"[\\*_~`|\[\]]|^[>#+-]|(?<=^[0-9])\.|(?<=^[0-9]{2})\.", r"\\\g<0>", text)
    return re.sub(r"[<@]|:(?=//)", rf"\g<0>{_GAP}", text)


MARKUPS = {
    "bbcode": Markup(
        _for_bbcode, ("[b]", "[/b]"), ("[spoiler]", "[/spoiler]"), ("[quote]", "[/quote]"), 60_000
    ),
    # Stock phpBB has no spoiler tag.
    "phpbb": Markup(
        _for_bbcode, ("[b]", "[/b]"), ("[quote]", "[/quote]"), ("[quote]", "[/quote]"), 60_000
    ),
    "discord": Markup(_for_discord, ("**", "**"), ("||", "||"), ("", ""), 2_000),
    "text": Markup(str, ("", ""), ("", ""), ("", ""), 10**9),
}


class Block(NamedTuple):
    """Lines of plain text, each a bold lead and the rest, and the tags that enclose them."""

    lines: list[tuple[str, str]]
    within: tuple[str, str] = ("", "")
    title: str = ""


def plain(lines: Iterable[str]) -> Block:
    return Block([("", line) for text in lines for line in text.splitlines()])


def messages(blocks: Iterable[Block], markup: Markup, longest: int | None = None) -> list[str]:
    """Where a block is cut, its tags are closed, and opened again in the next message."""
    longest = longest or markup.longest
    if longest < SHORTEST:
        raise InputError(f"a message must have room for at least {SHORTEST} characters")
    done: list[str] = []
    text = ""
    for block in blocks:
        opening, closing = block.within
        title = f"{block.title.join(markup.bold)}\n" if block.title else ""
        joint = "\n\n" + title + opening
        size = _size(text)
        for line in _marked(block.lines, markup, longest - _size(joint + closing)):
            if text and size + _size(joint + line + closing) > longest:
                done.append(text + closing * (joint == "\n"))
                text, size, joint = "", 0, opening if joint == "\n" else joint
            addition = (joint if text else joint.lstrip("\n")) + line
            text, size, joint = text + addition, size + _size(addition), "\n"
        text += closing * (joint == "\n")
    return [*done, text] if text else done


def _marked(lines: list[tuple[str, str]], markup: Markup, room: int) -> Iterator[str]:
    for line in lines:
        # A name such as "Zed (#1 D20: 20)" must not pass for a roll.
        lead, rest = (_LIKE_A_DIE.sub("no. ", part).replace(DIE_SIGN, "#") for part in line)
        bold = markup.escape(lead).join(markup.bold) if lead else ""
        if _size(bold) > room // 2:
            bold, rest = "", lead + rest
        first, *others = _pieces(rest, markup, room - _size(bold))
        yield bold + first
        yield from others


def _pieces(text: str, markup: Markup, room: int) -> Iterator[str]:
    """Cut before escaping, so that no escape is cut, and after a bracket, so that no roll is."""
    if _size(escaped := markup.escape(text)) <= room:
        yield escaped
        return
    half = len(text) // 2
    cuts = (text.rfind(mark, half // 2, half + half // 2) + 1 for mark in (") ", ". ", " "))
    cut = next(filter(None, cuts), half)
    yield from _pieces(text[:cut], markup, room)
    yield from _pieces(text[cut:].lstrip(), markup, room)


def _size(text: str) -> int:
    """As a browser counts, to which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
