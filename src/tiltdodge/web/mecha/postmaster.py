"""The GM's dialog for players' posts: doubtful lines, their own rolls, and the deadline."""

import asyncio
from collections.abc import Callable
from functools import partial

from tiltdodge.mecha.table import postmaster
from tiltdodge.mecha.table.postmaster import DoubtView
from tiltdodge.table.pasting import Receipt
from tiltdodge.table.table import Table
from tiltdodge.web.fight.pasting import read_back
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el
from tiltdodge.web.kit.widgets import button, chip, labelled, note

TITLE = "Players' posts"


class Postmaster:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def reminder(self) -> Child:
        reminders, gm = self._screen.look.status.reminders, self._screen.seat.viewer.gm
        return bool(reminders) and el(
            ".buttons.ends",
            note(" ".join(reminders), kind="warn"),
            gm and button("See to posts", self.open, "small"),
        )

    async def open(self) -> None:
        await self.show([])

    async def show(self, said: list[str]) -> None:
        table = self._screen.seat.table_for_gm
        doubts, terms = await asyncio.to_thread(
            lambda: (postmaster.doubts(table), postmaster.terms_of(table))
        )
        own_rolls = partial(self._set, own_rolls=not terms.own_rolls)
        when = el("input", name="when", placeholder="48 hours, or 2031-05-17 20:00", required=True)
        deadline = [
            labelled("Deadline for this melee's orders", when),
            button("Set", None, type="submit"),
            terms.deadline is not None and button("Lift", partial(self._set, deadline=""), "quiet"),
        ]
        self._screen.dialog.show(
            TITLE,
            read_back("Done", said),
            [*map(self._doubt, doubts)] or note("No posted line waits for you."),
            el("h3", "Terms"),
            el(".chips", chip("Players' own rolls count", own_rolls, terms.own_rolls)),
            el("form.buttons", deadline, on=self._deadline, key=str(terms.deadline)),
            [note(line) for line in terms.reminders()],
            el(
                ".buttons.ends",
                button("Go on without whoever is late", partial(self._do, postmaster.go)),
                button("Close", self._screen.dialog.close, "primary"),
            ),
            wide=True,
        )

    def _doubt(self, doubt: DoubtView) -> Child:
        readings = [
            button(text, partial(self._settle, doubt, text), "small" + ".primary" * (not n))
            for n, text in enumerate(doubt.readings)
        ]
        likely = next(iter(doubt.readings), doubt.line)
        box = el("input", name="reading", value=likely, required=True)
        return el(
            "form.stack.read-back",
            el("h3", doubt.about),
            el("pre", "\n".join(dict.fromkeys([doubt.line, *doubt.held]))),
            note(doubt.reason),
            el(
                ".chips",
                readings,
                button("Leave it out", partial(self._settle, doubt, ""), "small.quiet"),
            ),
            el(".buttons", labelled("Or read it as", box), button("Read so", None, type="submit")),
            on=partial(self._typed, doubt),
            key=f"{doubt.id} {doubt.line}",
        )

    async def _typed(self, doubt: DoubtView, fields: dict[str, str]) -> None:
        await self._settle(doubt, fields["reading"])

    async def _settle(self, doubt: DoubtView, reading: str) -> None:
        await self._do(lambda table: postmaster.settle(table, doubt.id, reading, doubt.line))

    async def _deadline(self, fields: dict[str, str]) -> None:
        await self._set(deadline=fields["when"])

    async def _set(self, own_rolls: bool | None = None, deadline: str | None = None) -> None:
        await self._do(
            lambda table: Receipt(postmaster.set_terms(table, own_rolls, deadline).lines())
        )

    async def _do(self, work: Callable[[Table], Receipt]) -> None:
        receipt = await self._screen.change(lambda: work(self._screen.seat.table_for_gm))
        await self.show(receipt.lines())
