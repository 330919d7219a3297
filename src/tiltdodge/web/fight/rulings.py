"""The GM's overrides as buttons and forms, all built from their declarations."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar

from tiltdodge.core.forms import filled
from tiltdodge.table.overrides import Field, Override, Overrides
from tiltdodge.table.referee import PieceView
from tiltdodge.web.fight.board import for_a_bot
from tiltdodge.web.fight.phrases import NUMBERS
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, labelled, select

Words = Mapping[str, str]
_SUBJECTS = {"unit", "units", "piece", "ship"}
"""The slots with which an override of one piece begins."""


class Rulings:
    overrides: ClassVar[type[Overrides]]

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._named = {override.name: override for override in self.overrides.declared}

    def extras(self) -> Child:
        """What a game adds to the menu."""
        return None

    def menu(self) -> None:
        units = self._screen.look.status.units
        whole = [o for o in self._titled() if not _SUBJECTS & {*o.slots[:1]}]
        sides = [
            [
                el("h3", "All of ", side),
                el(".chips", self._side(side), role="group", aria_label=side),
            ]
            for side in dict.fromkeys(unit.side for unit in units)
        ]
        self._screen.dialog.show(
            "Rulings",
            el(".chips", (button(o.title, partial(self.ask, o.name, {})) for o in whole)),
            self.extras(),
            el("h3", "The last order"),
            el(".chips", button("Reroll it", partial(self._give, "reroll"))),
            sides,
            wide=True,
        )

    def buttons(self, piece: PieceView) -> list[Node]:
        """For its sheet."""
        return [
            button(o.title, partial(self.ask, o.name, {o.slots[0]: piece.name}), "small")
            for o in self._titled()
            if _SUBJECTS & {*o.slots[:1]} and o.suits(piece)
        ]

    def set(self, piece: str, figure: str, value: int) -> None:
        self.correct("set", (piece, figure), value)

    def correct(self, name: str, words: Sequence[str], value: int | str) -> None:
        """Ask for the last slot of an override, which is now `value`. `words` fill the others."""
        *slots, last = self._named[name].slots
        kind = "number" if isinstance(value, int) else "text"
        field = el("input", name=last, value=value, type=kind, autofocus=True, required=True)
        then = partial(self.send, name, dict(zip(slots, words, strict=True)))
        label = " ".join(filter(None, [*words[1:], *name.split()[1:]]))
        self._screen.dialog.ask(f"{words[0]}: {label}", "Override", then, labelled(label, field))

    async def ask(self, name: str, words: Words) -> None:
        """Show a form for the slots that `words` leave open, or with none, apply it at once."""
        override = self._named[name]
        fields = await asyncio.to_thread(self._fields, override, words)
        if not fields:
            await self.send(name, words)
            return
        title = ": ".join([*words.values(), override.title or name])
        then = partial(self.send, name, words)
        self._screen.dialog.ask(title, "Apply", then, el(".fields", fields))

    async def send(self, name: str, words: Words, typed: Words | None = None) -> None:
        await self._give(filled(self._named[name].syntax, {**(typed or {}), **words}))

    async def _give(self, text: str) -> None:
        await self._screen.give(text)
        self._screen.dialog.close()

    def _titled(self) -> list[Override]:
        return [override for override in self._named.values() if override.title]

    def _side(self, side: str) -> Iterator[Node]:
        bots = for_a_bot(self._screen.look.status.units, side)
        for override in self._titled():
            units = bots if override.name == "bot" else side
            if override.slots[:1] == ["units"] and units and override.name != "remove":
                act = self.ask if override.required[1:] else self.send
                yield button(override.title, partial(act, override.name, {"units": units}), "small")

    def _fields(self, override: Override, words: Words) -> list[Child]:
        slots = [slot for slot in override.slots if slot not in words]
        with self._screen.seat.table_for_gm.session() as present:
            overrides = present.referee.overrides()
            names = {slot: overrides.choices(words, slot) for slot in slots}
        return [self._field(override, slot, names[slot], slot == slots[0]) for slot in slots]

    def _field(self, override: Override, slot: str, names: list[str], first: bool) -> Child:
        field = self.overrides.fields.get(slot, Field())
        label, required = override.labels.get(slot, field.label or slot), slot in override.required
        if names and not field.typed:
            choices = {"": field.example} | {name: name for name in names}
            return labelled(
                label, select(choices, "", name=slot, required=required, autofocus=first)
            )
        control = el(
            "input",
            name=slot,
            type="number" if slot in NUMBERS else "text",
            list=f"{slot}-names",
            required=required,
            placeholder=field.example or None,
            autofocus=first,
            autocomplete="off",
        )
        listed = el("datalist", (el("option", value=name) for name in names), id=f"{slot}-names")
        return [labelled(label, control), listed]
