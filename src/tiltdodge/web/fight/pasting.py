"""The dialog in which orders are pasted from a post."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from tiltdodge.errors import TiltdodgeError
from tiltdodge.table import pasting
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el, reason
from tiltdodge.web.kit.widgets import button, labelled, note, select, submit

Settle = Callable[[list[str]], Awaitable[None]]


class Pasting:
    def __init__(self, screen: Screen, settle: Settle | None = None) -> None:
        """`settle` puts doubtful lines to the GM, under what was handed in."""
        self._screen, self._settle = screen, settle
        self._fillings = 0

    async def paste(self) -> None:
        seat = self._screen.seat
        template = await asyncio.to_thread(lambda: pasting.template(seat.table, seat.viewer))
        self._fillings = 0
        self._show_paste(template, None)

    def _show_paste(self, template: str, result: Child) -> None:
        screen = self._screen
        units = [u.name for u in screen.look.status.units if screen.commands(u) and not u.destroyed]
        whose = {"": "whomever the text names"} | {name: name for name in units}
        buttons = [
            button("Copy a template", None, "quiet", data_copy=template)
            if screen.seat.viewer.gm
            else button("Fill in a template", partial(self._fill, template), "quiet", drops=True),
            button("Check", None, type="submit", name="check", value="yes"),
            submit("Hand in"),
        ]
        form = [
            labelled(
                "Orders, as they were posted",
                el(
                    "textarea",
                    name="text",
                    rows=10,
                    required=True,
                    placeholder=template,
                    value=template if self._fillings else "",
                    key=self._fillings,
                    autofocus=True,
                ),
            ),
            labelled("For", select(whose, "", name="unit")),
            result,
            el(".buttons", buttons),
        ]
        send = partial(self._hand_in, template)
        screen.dialog.show("Paste orders", el("form.stack", form, on=send, key="paste"), wide=True)

    def _fill(self, template: str) -> None:
        self._fillings += 1
        self._show_paste(template, None)

    async def _hand_in(self, template: str, fields: dict[str, str]) -> None:
        seat, check = self._screen.seat, "check" in fields
        try:
            receipt = await self._screen.change(
                lambda: pasting.hand_in(
                    seat.table_for_players, [fields["text"]], seat.viewer, fields["unit"], check
                )
            )
        except TiltdodgeError as error:
            self._show_paste(template, note(reason(error), kind="bad"))
            return
        result = [
            read_back("Would be read as" if check else "Handed in", receipt.read_back),
            read_back("Not certain, so for the GM to read", receipt.doubts),
            read_back("Warnings", receipt.warnings),
            read_back("Taken as story, not as orders", receipt.story),
        ]
        if check:
            self._show_paste(template, result)
        elif receipt.doubts and seat.viewer.gm and self._settle is not None:
            await self._settle([*receipt.read_back, *receipt.warnings])
        else:
            more = button("Paste another", self.paste)
            done = button("Done", self._screen.dialog.close, "primary")
            self._screen.dialog.show(
                "Paste orders", result, el(".buttons.ends", more, done), wide=True
            )


def read_back(title: str, lines: list[str]) -> Child:
    return bool(lines) and el(
        ".read-back", el("h3", title), el("pre", "\n".join(lines)), role="status"
    )
