"""Orders in writing: standing orders, and a melee's orders pasted from a post."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from tiltdodge.errors import TiltdodgeError
from tiltdodge.mecha.table import posted
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import button, labelled, note, select, submit

if TYPE_CHECKING:
    from tiltdodge.web.fight.screen import Screen

_EXAMPLE = "if 4+ missiles: shoot, then parry; otherwise dodge; always roll; keep 2 actions"


class Written:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    async def standing(self, unit: str, text: str) -> None:
        seat = self._screen.seat
        said = await asyncio.to_thread(
            lambda: posted.standing_orders(seat.table, unit, seat.viewer)
        )
        self._show_standing(unit, text, _read_back("Understood as", said))

    async def paste(self) -> None:
        seat = self._screen.seat
        template = await asyncio.to_thread(lambda: posted.template(seat.table, seat.viewer))
        self._show_paste(template, None)

    def _show_standing(self, unit: str, text: str, result: Child) -> None:
        box = el("textarea", name="text", value=text, rows=4, placeholder=_EXAMPLE, autofocus=True)
        form = [
            note("They answer attacks at once, until changed. Leave them empty to be asked."),
            labelled("Standing orders", box),
            result,
            el(".buttons", button("Done", self._screen.dialog.close, "quiet"), submit("Set")),
        ]
        form_node = el("form.stack", form, on=partial(self._stand, unit), key=unit)
        self._screen.dialog.show(f"{unit}'s standing orders", form_node, wide=True)

    async def _stand(self, unit: str, fields: dict[str, str]) -> None:
        seat, text = self._screen.seat, fields["text"]
        try:
            said = await asyncio.to_thread(
                lambda: posted.stand(seat.table_for_players, unit, text, seat.viewer)
            )
        except TiltdodgeError as error:
            self._show_standing(unit, text, note(str(error), kind="bad"))
        else:
            self._show_standing(unit, text, _read_back("Understood as", said))
            await self._screen.refresh()

    def _show_paste(self, template: str, result: Child, text: str = "") -> None:
        screen = self._screen
        units = [u.name for u in screen.look.status.units if screen.commands(u) and not u.destroyed]
        whose = {"": "whomever the text names"} | {name: name for name in units}
        buttons = [
            button("Copy a template", None, "quiet", data_copy=template)
            if screen.seat.viewer.gm
            else button(
                "Fill in a template", partial(self._show_paste, template, None, template), "quiet"
            ),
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
                    value=text,
                    autofocus=True,
                ),
            ),
            labelled("For", select(whose, "", name="unit")),
            result,
            el(".buttons", buttons),
        ]
        send = partial(self._hand_in, template)
        screen.dialog.show("Paste orders", el("form.stack", form, on=send, key="paste"), wide=True)

    async def _hand_in(self, template: str, fields: dict[str, str]) -> None:
        seat, check = self._screen.seat, "check" in fields
        try:
            receipt = await asyncio.to_thread(
                lambda: posted.hand_in(
                    seat.table_for_players, [fields["text"]], seat.viewer, fields["unit"], check
                )
            )
        except TiltdodgeError as error:
            self._show_paste(template, note(str(error), kind="bad"), fields["text"])
            return
        result = [
            _read_back("Would be read as" if check else "Handed in", receipt.read_back),
            _read_back("Warnings", receipt.warnings),
            _read_back("Taken as story, not as orders", receipt.story),
        ]
        if check:
            self._show_paste(template, result, fields["text"])
        else:
            more = button("Paste another", self.paste)
            done = button("Done", self._screen.dialog.close, "primary")
            self._screen.dialog.show(
                "Paste orders", result, el(".buttons.ends", more, done), wide=True
            )
            await self._screen.refresh()


def _read_back(title: str, lines: list[str]) -> Child:
    return bool(lines) and el(
        ".read-back", el("h3", title), el("pre", "\n".join(lines)), role="status"
    )
