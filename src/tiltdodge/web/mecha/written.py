"""Orders in writing: standing orders, and a melee's orders pasted from a post."""

import asyncio
from functools import partial

from tiltdodge.errors import StaleAnswerError, TiltdodgeError
from tiltdodge.mecha.table import posted
from tiltdodge.mecha.table.views import UnitView
from tiltdodge.table.status import Status
from tiltdodge.web.fight.pasting import Pasting, Settle, read_back
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import Child, el, reason
from tiltdodge.web.kit.widgets import button, labelled, note, submit

_EXAMPLE = "if 4+ missiles: shoot, then parry; otherwise dodge; always roll; keep 2 actions"


class Written(Pasting):
    def __init__(self, screen: Screen, settle: Settle) -> None:
        super().__init__(screen, settle)
        self._in_box = ""

    async def standing(self, unit: str, text: str) -> None:
        seat = self._screen.seat
        said = await asyncio.to_thread(
            lambda: posted.standing_orders(seat.table, unit, seat.viewer)
        )
        self._show_standing(unit, text, read_back("Understood as", said))

    def _show_standing(self, unit: str, saved: str, result: Child, typed: bool = False) -> None:
        """With `typed`, the box keeps what is in it."""
        self._in_box = self._in_box if typed else saved
        box = el(
            "textarea",
            name="text",
            value=self._in_box,
            rows=4,
            placeholder=_EXAMPLE,
            autofocus=True,
        )
        form = [
            note("They answer attacks at once, until changed. Leave them empty to be asked."),
            labelled("Standing orders", box),
            result,
            el(
                ".buttons", button("Done", None, "quiet", type="submit", name="done"), submit("Set")
            ),
        ]
        form_node = el("form.stack", form, on=partial(self._stand, unit, saved), key=unit)
        self._screen.dialog.show(f"{unit}'s standing orders", form_node, wide=True)

    async def _stand(self, unit: str, shown: str, fields: dict[str, str]) -> None:
        """They replace only the orders that were `shown`. The rest of the fight may move on."""
        seat, text = self._screen.seat, fields["text"]
        if "done" in fields and text == shown:
            self._screen.dialog.close()
            return

        def stand() -> list[str]:
            table = seat.table_for_players
            with table.session(write=True):
                if (now := _standing_of(table.status(seat.viewer, 0), unit)) != shown:
                    raise StaleAnswerError(
                        f'They were changed elsewhere, to "{now}". Set yours again to replace that.'
                    )
                return posted.stand(table, unit, text, seat.viewer)

        try:
            result = read_back("Understood as", await self._screen.change(stand))
        except TiltdodgeError as error:
            await self._screen.refresh()
            self._show_saved(unit, note(reason(error), kind="bad"), typed=True)
        else:
            self._show_saved(unit, result, typed=False)
            if "done" in fields:
                self._screen.dialog.close()

    def _show_saved(self, unit: str, result: Child, typed: bool) -> None:
        saved = _standing_of(self._screen.look.status, unit)
        self._show_standing(unit, saved, result, typed)


def _standing_of(status: Status, name: str) -> str:
    units = (unit for unit in status.units if isinstance(unit, UnitView) and unit.name == name)
    return next((unit.standing_orders or "" for unit in units), "")
