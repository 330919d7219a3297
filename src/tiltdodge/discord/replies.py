"""What the bot says: to the channel only what the public may know, and the rest in private."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tiltdodge.discord.seats import Seats
from tiltdodge.mecha.table import postmaster
from tiltdodge.names import fold
from tiltdodge.render import summary
from tiltdodge.render.lines import sentence
from tiltdodge.render.markups import MARKUPS, Block, messages, plain
from tiltdodge.render.post import map_picture, news, next_block, status_block
from tiltdodge.table.bulletin import Bulletin, unposted
from tiltdodge.table.sight import PUBLIC, Viewer
from tiltdodge.table.status import QuestionView
from tiltdodge.table.table import Table

MARKUP = MARKUPS["discord"]
PRIVATELY = -1
"""Stands for an answer, in the button that only shows the answers to the one who may give them."""
LEAVE_OUT = -1
_MOST_BUTTONS = 25
_MOST_PINGS = 10
_ROOM_FOR_PINGS = 25 * _MOST_PINGS


class Button(NamedTuple):
    tag: str
    question: int
    answer: int
    label: str
    about: str = ""
    """A digest of what was asked and answered. A number can recur after a backup is restored."""
    reads: bool = False
    """It settles a doubtful line of a post, whose number is the `question`."""


class Reply(NamedTuple):
    texts: list[str]
    buttons: Sequence[Button] = ()
    """They go under the last text."""
    pings: Sequence[int] = ()
    picture: bytes | None = None
    """The map, which goes with the status."""


class Announcement(NamedTuple):
    bulletin: Bulletin
    has_news: bool
    waiting: Block
    reply: Reply


def say(*lines: str) -> Reply:
    return Reply(messages([plain(lines)], MARKUP))


def typeset(lines: Iterable[str]) -> Reply:
    """In a code block, where nothing can be escaped."""
    markup = MARKUP._replace(escape=lambda text: text.replace("`", "'").replace("@", "@\u200b"))
    return Reply(messages([plain(lines)._replace(within=("```\n", "\n```"))], markup))


def announcement(table: Table, seats: Seats, with_status: bool) -> Announcement:
    bulletin = unposted(table, PUBLIC, place=f"Discord channel {seats.channel}")
    status, told = bulletin.status, news(bulletin, MARKUP)
    turning = any(line.kind == "heading" for lines in bulletin.steps.values() for line in lines)
    shown = [Block([(summary.headline(status), "")]), status_block(status, MARKUP)]
    waiting = next_block(status, {})
    blocks = [*told, *shown * (with_status or turning), waiting]
    texts = messages(blocks, MARKUP, MARKUP.longest - _ROOM_FOR_PINGS)
    awaited = set(map(fold, status.waits_for))
    pings = [id for id, name in seats.players.items() if fold(name) in awaited][:_MOST_PINGS]
    texts[-1] += "".join(f" <@{id}>" for id in pings)
    buttons: list[Button] = []
    if status.waiting is not None:
        private = [
            Button(
                seats.tag,
                status.waiting.id,
                PRIVATELY,
                "Answer in private",
                digest(status.waiting.text, ""),
            )
        ]
        buttons = _buttons(seats, status.waiting, bulletin.answers) or private
    picture = map_picture(table) if with_status or turning else None
    return Announcement(bulletin, bool(told), waiting, Reply(texts, buttons, pings, picture))


def private(
    table: Table,
    seats: Seats,
    viewer: Viewer,
    said: Iterable[str] = (),
    after: int | None = None,
    with_status: bool = False,
) -> Reply:
    """`said`, then what the viewer may know of the steps `after` one, beyond the public's share."""
    status, blocks = table.status(viewer, 0), [plain(said)]
    if after is not None and (log := table.log(viewer, after)) != table.log(PUBLIC, after):
        blocks.append(plain(map(sentence, log)))
    if with_status:
        blocks += [Block([(summary.headline(status), "")]), status_block(status, MARKUP)]
    asked = status.waiting
    buttons = [] if asked is None else _buttons(seats, asked, asked.costs)
    picture = map_picture(table, viewer) if with_status else None
    return Reply(messages([*blocks, next_block(status, {})], MARKUP), buttons, (), picture)


def digest(asked: str, answer: str) -> str:
    return hashlib.sha256(f"{asked}\n{answer}".encode()).hexdigest()[:12]


def doubts(table: Table, seats: Seats, *said: str) -> Reply:
    """For the GM: the lines that wait, with a button for each reading of the first few."""
    waiting = postmaster.doubts(table)
    buttons = [
        Button(
            seats.tag,
            doubt.id,
            n,
            f"{doubt.id}. {text or 'Leave it out'}",
            digest(doubt.line, text),
            True,
        )
        for doubt in waiting
        for n, text in (*enumerate(doubt.readings), (LEAVE_OUT, ""))
    ]
    lines = [line for doubt in waiting for line in doubt.lines()] or ["No line waits to be read."]
    return say(*said, *lines)._replace(buttons=buttons[:_MOST_BUTTONS])


def _buttons(seats: Seats, question: QuestionView, answers: dict[str, int]) -> list[Button]:
    """If there are too many, the last, which declines, is kept. /order gives any of them."""
    buttons = [
        Button(
            seats.tag, question.id, number, summary.priced(text, cost), digest(question.text, text)
        )
        for number, (text, cost) in enumerate(answers.items())
    ]
    return buttons[:-1][: _MOST_BUTTONS - 1] + buttons[-1:]
