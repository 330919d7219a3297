"""Play by post: the text to copy into a forum or a chat."""

import asyncio
import base64
from functools import partial

from tiltdodge.errors import InputError, StaleAnswerError
from tiltdodge.render.markups import SHORTEST
from tiltdodge.render.post import map_picture, post
from tiltdodge.table.audit import reveal
from tiltdodge.table.sight import GM, PUBLIC
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el, tell
from tiltdodge.web.kit.widgets import button, chip, labelled, link, note, submit

_FORMATS = {"bbcode": "BBCode", "phpbb": "phpBB", "discord": "Discord", "text": "Plain text"}


class Posts:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._format, self._gm, self._whole = "bbcode", False, False
        self._longest: int | None = None

    async def open(self) -> None:
        await self._show(self._format, False, False)

    async def _show(self, format: str, gm: bool, whole: bool) -> None:
        self._format, self._gm, self._whole = format, gm, whole
        messages = await asyncio.to_thread(self._write, True)
        picture = await asyncio.to_thread(self._picture)
        stamp = self._screen.look.stamp
        choices = [
            *(chip(_FORMATS[f], partial(self._show, f, gm, whole), f == format) for f in _FORMATS),
            chip("From the start", partial(self._show, format, gm, not whole), whole),
            chip("With the GM's secrets", partial(self._show, format, not gm, whole), gm),
        ]
        mark = partial(self._mark, stamp)
        box = el("input", name="longest", value=self._longest or "", inputmode="numeric")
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
        self._longest = int(typed) if typed else None
        await self._show(self._format, self._gm, self._whole)

    def _write(self, peek: bool) -> list[str]:
        return post(
            self._screen.seat.table_for_gm, self._format, self._gm, self._whole, peek, self._longest
        )

    def _picture(self) -> Child:
        png = map_picture(self._screen.seat.table_for_gm, GM if self._gm else PUBLIC)
        if png is None:
            return None
        address = "data:image/png;base64," + base64.b64encode(png).decode()
        about = "The map, with the GM's secrets" if self._gm else "The map, as the players know it"
        save = link("Save the picture", address, "small", "download", download="map.png")
        return el(".buttons", el("img.post-map", src=address, alt=about), note(about, "."), save)

    async def _mark(self, shown: str) -> None:
        def mark() -> bool:
            with self._screen.seat.table_for_gm.session(write=True) as present:
                return present.stamp == shown and bool(self._write(False))

        if not await asyncio.to_thread(mark):
            await self._show(self._format, self._gm, self._whole)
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
