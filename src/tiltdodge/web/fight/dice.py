"""Physical dice: typed in ahead of one order, or asked for at each of a person's rolls."""

from functools import partial

from tiltdodge.dice.secret import read_faces
from tiltdodge.table.status import QuestionView
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, Node, el
from tiltdodge.web.kit.widgets import button, card, icon, labelled, submit, tool


class OwnDice:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._typed = ""
        self._uses = 0
        self._handed_over = False

    def switch(self) -> Node:
        on = self._screen.look.own_dice
        return tool("Roll my own dice", "casino", partial(self._switch, not on), aria_pressed=on)

    def field(self) -> Child:
        """The GM's, for anyone's next rolls."""
        label = "Faces of physical dice for the next rolls"
        faces = el("input", on=self._type, live=True, key=self._uses, value=self._typed)
        faces.attributes |= {"placeholder": "faces", "aria-label": label, "title": label}
        return self._screen.seat.viewer.gm and el("label.faces", icon("casino"), faces)

    def question(self, asked: QuestionView) -> Node:
        faces = el("input", name="faces", required=True, autofocus=True, autocomplete="off")
        form = [labelled(f"The faces of your {asked.dice}", faces), submit("Enter")]
        return card(
            "Roll",
            el("p.asked", asked.text, role="status"),
            el(
                "form.inline-form.faces-asked",
                form,
                on=self._answer,
                key=asked.id,
            ),
            tools=button("Roll it for me", partial(self._screen.give, "auto"), "small"),
            kind="orders.question",
        )

    def faces(self) -> list[int]:
        self._handed_over = True
        return read_faces(self._typed)

    def spend(self) -> None:
        """Faces that were typed while the order was under way are for the next."""
        if self._handed_over:
            self._typed, self._uses = "", self._uses + bool(self._typed)

    def _type(self, text: str) -> None:
        self._typed, self._handed_over = text, False

    async def _answer(self, fields: dict[str, str]) -> None:
        await self._screen.give(fields["faces"])

    async def _switch(self, on: bool) -> None:
        seat = self._screen.seat
        await self._screen.change(lambda: seat.table_for_players.set_own_dice(seat.viewer, on))
