"""The GM's overrides as forms. Each only writes the line that could also be typed."""

import asyncio
from functools import partial

from tiltdodge.core import grammar
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.engine.conditions import BANS
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.web.fight.board import for_a_bot
from tiltdodge.web.fight.phrases import NUMBERS, Phrase
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, labelled, select

ADD = "add [{count}] {model} to {side} [as {name}] [at {number}] [{secrecy}]"
GIVE = "give {unit} {name} [with {changes}] [without {bans}] [for {melees}] [{secrecy}]"
_HINTS = {
    "changes": "-2 strike, +1 dodge",
    "bans": ", ".join(list(BANS)[2:4]),
    "melees": "2 melees",
    "dice": "2D6x10",
}
_LABELS = {"number": "value", "model": "mecha", "guard": "part", "text": "order", "dice": "damage"}


class Rulings:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def figure(self, unit: UnitView, figure: str, value: int | str, *shown: Child) -> Node:
        """A number that the GM can click to override."""
        text = shown or [value]
        if not self._screen.seat.viewer.gm:
            return el("span.figure", text)
        act = partial(self.set, unit.name, figure, value)
        label = f"{unit.name}'s {figure}: {value}"
        return el("button.figure", text, on=act, type="button", aria_label=label, title="Override")

    def set(self, unit: str, figure: str, value: int | str) -> None:
        kind = "number" if isinstance(value, int) else "text"
        field = el("input", name="value", value=value, type=kind, autofocus=True, required=True)
        then = partial(self._say, Phrase("{text} to {value}", {"text": f"set {unit} {figure}"}))
        self._screen.dialog.ask(f"{unit}: {figure}", "Override", then, labelled(figure, field))

    async def form(self, title: str, syntax: str, words: dict[str, str], **labels: str) -> None:
        phrase = Phrase(syntax, words)
        fields = await asyncio.to_thread(self._fields, phrase, _LABELS | labels)
        self._screen.dialog.ask(title, "Apply", partial(self._say, phrase), el(".fields", fields))

    def menu(self, units: list[UnitView]) -> None:
        def ask(title: str, syntax: str, glyph: str, **labels: str) -> Node:
            return button(title, partial(self.form, title, syntax, {}, **labels), glyph=glyph)

        def say(title: str, text: str, kind: str = "") -> Node:
            return button(title, partial(self._say, Phrase("{text}", {}), {"text": text}), kind)

        rows = []
        for side in dict.fromkeys(unit.side for unit in units):
            bots = for_a_bot(units, side)
            verbs = ("manual", "hide", "reveal", "mask", "unmask", "repair", "rearm")
            acts = [say(verb, f"{verb} {side}", "small") for verb in verbs]
            handing = bots and say("bot", f"bot {bots}", "small")
            rows += [
                el("h3", "All of ", side),
                el(".chips", handing, acts, role="group", aria_label=side),
            ]
        self._screen.dialog.show(
            "Rulings",
            el(
                ".chips",
                ask("Reinforcements", ADD, "group_add", number="position (m)"),
                ask("Act out of turn", "now {text}", "bolt"),
                ask("Set the melee", "set melee {number}", "schedule"),
                ask("Declare a winner", "force winner {side}", "emoji_events"),
                say("Declare a draw", "force draw"),
            ),
            el("h3", "The waiting attack, or else the next"),
            el(".chips", (say(f"Force a {x}", f"force {x}") for x in ("miss", "hit", "critical"))),
            el("h3", "The last order"),
            el(".chips", say("Reroll it", "reroll")),
            rows,
            wide=True,
        )

    def _fields(self, phrase: Phrase, labels: dict[str, str]) -> list[Child]:
        required = grammar.slots_in(grammar.pattern(phrase.syntax))
        units = self._screen.look.status.units
        known = {
            "model": lambda: Hangar().names(),
            "side": lambda: list(dict.fromkeys(unit.side for unit in units)),
            "guard": lambda: Phrase(phrase.syntax, {**phrase.words, "dice": "1"}).choices(
                "guard", self._screen.seat.completions
            ),
        }
        fields: list[Child] = []
        for slot in grammar.all_slots(phrase.syntax):
            label = labels.get(slot, slot)
            if slot == "secrecy":
                choices = {"": "openly", "hidden": "hidden from players"}
                fields.append(labelled("shown", select(choices, "", name=slot)))
            elif slot in ("level", "mode"):
                names = phrase.choices(slot, self._screen.seat.completions)
                usual = "regular" if "regular" in names else names[0]
                fields.append(labelled(label, select(names, usual, name=slot)))
            elif slot not in phrase.words:
                names = known[slot]() if slot in known else []
                field = el(
                    "input",
                    name=slot,
                    type="number" if slot in NUMBERS else "text",
                    list=f"{slot}-names",
                    required=slot in required,
                    placeholder=_HINTS.get(slot),
                    autofocus=not fields,
                    autocomplete="off",
                )
                listed = el("datalist", (el("option", value=n) for n in names), id=f"{slot}-names")
                fields += [labelled(label, field), listed]
        return fields

    async def _say(self, phrase: Phrase, fields: dict[str, str]) -> None:
        await self._screen.give(phrase.text({slot: word.strip() for slot, word in fields.items()}))
        self._screen.dialog.close()
