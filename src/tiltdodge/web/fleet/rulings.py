"""The GM's overrides as buttons and forms. Each only writes the line that could also be typed."""

from functools import partial

from tiltdodge.web.fight.board import for_a_bot
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, labelled, note


class Rulings:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def set(self, piece: str, figure: str, value: int) -> None:
        field = el("input", name="value", value=value, type="number", autofocus=True, required=True)
        then = partial(self._finish, f"set {piece} {figure} to")
        self._screen.dialog.ask(f"{piece}: {figure}", "Override", then, labelled(figure, field))

    def menu(self) -> None:
        sides: list[Child] = []
        units = self._screen.look.status.units
        for side in dict.fromkeys(unit.side for unit in units):
            bots = for_a_bot(units, side)
            acts = [
                button("Assign a player", partial(self._assign, side), "small"),
                bots and self._saying("Hand to a bot", f"bot {bots}"),
                self._saying("Take back", f"manual {side}"),
                self._saying("Declare the winner", f"force winner {side}"),
            ]
            sides += [el("h3", side), el(".chips", acts, role="group", aria_label=side)]
        whole = {"End the turn": "next turn", "Reroll": "reroll", "Declare a draw": "force draw"}
        self._screen.dialog.show(
            "Rulings",
            sides,
            el("h3", "The battle"),
            el(".chips", (self._saying(label, text) for label, text in whole.items())),
            note(
                "Click a figure or a system on a sheet to change it. The command bar also takes "
                "place, damage and remove, and any attack with a stated range."
            ),
            wide=True,
        )

    def _saying(self, label: str, text: str) -> Node:
        return button(label, partial(self._say, text), "small")

    def _assign(self, side: str) -> None:
        field = labelled("Player", el("input", name="value", autofocus=True, required=True))
        self._screen.dialog.ask(side, "Assign", partial(self._finish, f"assign {side} to"), field)

    async def _finish(self, text: str, fields: dict[str, str]) -> None:
        await self._screen.give(f"{text} {fields['value']}")

    async def _say(self, text: str) -> None:
        await self._screen.give(text)
        self._screen.dialog.close()
