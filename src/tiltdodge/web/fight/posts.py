"""Play by post: the text to copy into a forum or a chat."""

import asyncio
import base64
from functools import partial
from typing import Any, NamedTuple

from tiltdodge.errors import InputError, StaleAnswerError
from tiltdodge.render.markups import SHORTEST
from tiltdodge.render.post import map_picture, post
from tiltdodge.table.audit import reveal
from tiltdodge.table.sight import GM, PUBLIC
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el, tell
from tiltdodge.web.kit.widgets import button, chip, labelled, link, note, submit

_FORMATS = {"bbcode": "BBCode", "phpbb": "phpBB", "discord": "Discord", "text": "Plain text"}


class _Choice(NamedTuple):
    """Each drawing keeps its own, so that what is marked as posted is what was shown."""

    format: str = "bbcode"
    gm: bool = False
    whole: bool = False
    longest: int | None = None


class Posts:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._choice = _Choice()

    async def open(self) -> None:
        await self._show(gm=False, whole=False)

    async def _show(self, **changes: Any) -> None:
        def peek() -> tuple[str, list[str]]:
            with self._screen.seat.table_for_gm.session() as present:
                return present.stamp, self._write(choice, peek=True)

        choice = self._choice = self._choice._replace(**changes)
        stamp, messages = await asyncio.to_thread(peek)
        picture = await asyncio.to_thread(self._picture, choice.gm)
        format, gm, whole, longest = choice
        choices = [
            *(chip(_FORMATS[f], partial(self._show, format=f), f == format) for f in _FORMATS),
            chip("From the start", partial(self._show, whole=not whole), whole),
            chip("With the GM's secrets", partial(self._show, gm=not gm), gm),
        ]
        mark = partial(self._mark, choice, stamp)
        box = el("input", name="longest", value=longest or "", inputmode="numeric")
        limit = labelled("Most characters in a message, if your forum has a limit", box)
        several = len(messages) > 1
        parts: list[Child] = [
            [
                el(
                    "textarea",
                    value=text,
                    readonly=True,
                    rows=6 if several else 16,
                    aria_label=f"Message {n}",
                ),
                several and button(f"Copy message {n}", None, "small", data_copy=text),
            ]
            for n, text in enumerate(messages, 1)
        ]
        done = [button("Mark as posted", mark, "primary" if several else "")]
        if len(messages) == 1:
            both = "Copy and mark as posted"
            done.append(button(both, mark, "primary", "content_copy", data_copy=messages[0]))
        self._screen.dialog.show(
            "Post",
            el(".chips", choices),
            el("form.buttons", limit, submit("Cut"), on=self._cut, key="longest"),
            parts,
            picture,
            note("The next post starts where the last one that you marked ends."),
            el(
                ".buttons.ends",
                button("Reveal the dice's secret", self._confirm, "quiet"),
                el(".buttons", done),
            ),
            wide=True,
        )

    async def _cut(self, fields: dict[str, str]) -> None:
        typed = fields["longest"].replace(",", "").strip()
        if typed and not (typed.isdecimal() and len(typed) < 10 and int(typed) >= SHORTEST):
            raise InputError(f"The limit is a number of characters, at least {SHORTEST}.")
        await self._show(longest=int(typed) if typed else None)

    def _write(self, choice: _Choice, peek: bool) -> list[str]:
        return post(self._screen.seat.table_for_gm, peek=peek, **choice._asdict())

    def _picture(self, gm: bool) -> Child:
        png = map_picture(self._screen.seat.table_for_gm, GM if gm else PUBLIC)
        if png is None:
            return None
        address = "data:image/png;base64," + base64.b64encode(png).decode()
        about = "The map, with the GM's secrets" if gm else "The map, as the players know it"
        save = link("Save the picture", address, "small", "download", download="map.png")
        return el(".buttons", el("img.post-map", src=address, alt=about), note(about, "."), save)

    async def _mark(self, choice: _Choice, shown: str) -> None:
        def mark() -> bool:
            with self._screen.seat.table_for_gm.session(write=True) as present:
                return present.stamp == shown and bool(self._write(choice, peek=False))

        if not await asyncio.to_thread(mark):
            await self._show()
            raise StaleAnswerError("The fight moved on, and the post with it. Copy it again.")
        self._screen.dialog.close()

    def _confirm(self) -> None:
        text = (
            "The next post carries it, so that players can check every roll. A new one takes over."
        )
        self._screen.dialog.ask("Reveal the dice's secret", "Reveal", self._reveal, el("p", text))

    async def _reveal(self, fields: dict[str, str]) -> None:
        await asyncio.to_thread(lambda: reveal(self._screen.seat.table_for_gm))
        tell("The next post carries the secret.")
