"""The dialog in which anyone speaks, rolls dice or makes a check, and the GM writes notes."""

import asyncio
from collections.abc import Mapping
from functools import partial

from tiltdodge.core.forms import filled
from tiltdodge.mecha.table import talk
from tiltdodge.table.overrides import Override
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import labelled, select, submit

_SHOWN = {"": "openly", talk.SECRET: "to the GM alone"}


class TalkDialog:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    async def open(self, unit: str, usual: str = "") -> None:
        """For one of the viewer's units; or for the GM, whose checks are then `usual`'s."""
        checker = unit or usual
        screen, gm = self._screen, self._screen.seat.viewer.gm
        names = [piece.name for piece in screen.look.status.units if screen.commands(piece)]
        speakers = ({"": "The GM"} if gm else {}) | {name: name for name in names}
        skills = await asyncio.to_thread(self._skills, checker)
        check = [
            _input(
                "skill",
                "skill" if unit else f"{checker}'s skill",
                "piloting, or climbing 45%",
                list="skills",
                required=True,
            ),
            el("datalist", (el("option", value=skill) for skill in skills), id="skills"),
            _input("modifier", "modifier", "-20", "short"),
        ]
        dice = [_input("dice", "dice", "2D6+3", "short", required=True), _input("text", "for", "")]
        line = _input("text", "line", "Break left!", required=True, autofocus=True)
        note = [_input("text", "note", "", required=True), _shown()]
        screen.dialog.show(
            "Say or roll",
            len(speakers) > 1
            and labelled("who", select(speakers, unit, on=partial(self.open, usual=checker))),
            self._form(talk.SAY, unit, "Say", line),
            checker and self._form(talk.CHECK, checker, "Check", [check, _shown()]),
            self._form(talk.ROLL, unit, "Roll", [dice, _shown()]),
            gm and self._form(talk.NOTE, "", "Note", note),
            wide=True,
        )

    def _skills(self, unit: str) -> list[str]:
        lead = f"{unit} check "
        return [name for at, name in self._screen.seat.completions(lead) if at == len(lead)]

    def _form(self, override: Override, unit: str, verb: str, fields: Child) -> Node:
        send = partial(self._send, override, unit)
        return el("form.talk", fields, submit(verb), on=send, key=verb, aria_label=verb)

    async def _send(self, override: Override, unit: str, typed: Mapping[str, str]) -> None:
        fields = {**typed, "unit": unit}
        if override is talk.NOTE and fields.pop("privacy"):
            override = talk.SECRET_NOTE
        # In a field of its own, a bare number can only be a bonus.
        if fields.get("modifier", "").strip()[:1].isdecimal():
            fields["modifier"] = "+" + fields["modifier"].strip()
        await self._screen.give(filled(override.syntax, fields))
        self._screen.dialog.close()


def _input(name: str, label: str, example: str, kind: str = "", **more: object) -> Node:
    field = el("input", name=name, placeholder=example or None, autocomplete="off")
    field.attributes |= more
    return labelled(label, field, kind)


def _shown() -> Node:
    return labelled("shown", select(_SHOWN, "", name="privacy"), "short")
