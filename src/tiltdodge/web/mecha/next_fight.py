"""Carries the survivors of a finished fight into the next."""

import asyncio
from functools import partial
from urllib.parse import quote

from tiltdodge.files.library import load_scenario
from tiltdodge.mecha.table.survivors import carry_over
from tiltdodge.names import find
from tiltdodge.web import documents
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.kit.nodes import el
from tiltdodge.web.kit.widgets import labelled, link, select, submit
from tiltdodge.web.library.kinds import OWN
from tiltdodge.web.site import site


def ask(screen: Screen) -> None:
    names = {name: name.removeprefix(OWN) for name in documents.scenarios()}
    sides = {"": "the players', or the winner"} | {u.side: u.side for u in screen.look.status.units}
    fields = [
        labelled("Scenario", select(names, next(iter(names)), name="scenario")),
        labelled("Survivors of", select(sides, "", name="side")),
        labelled("They join", el("input", name="join", placeholder="their own side")),
        labelled("As a new side", el("input", type="checkbox", name="new side")),
        labelled("Repair them", el("input", type="checkbox", name="repair")),
        labelled("Rearm them", el("input", type="checkbox", name="rearm")),
    ]
    buttons = el(".buttons", submit("Carry them over"))
    form = el("form.stack", el(".fields", fields), buttons, on=partial(_carry, screen))
    screen.dialog.show("The next fight", form)


async def _carry(screen: Screen, fields: dict[str, str]) -> None:
    def start() -> tuple[str, list[str]]:
        planned = load_scenario(find(fields["scenario"], documents.scenarios(), "scenario"))
        sides = filter(None, [fields["side"]])
        table = screen.seat.table_for_gm
        repair, rearm, new_side = (box in fields for box in ("repair", "rearm", "new side"))
        carried = carry_over(table, planned, sides, repair, rearm, fields["join"].strip(), new_side)
        return site().fights.start(carried), carried.notes

    name, notes = await asyncio.to_thread(start)
    go = link("Go to the fight", f"/fight/{quote(name)}", "primary", "play_arrow")
    screen.dialog.show("The next fight", (el("p", text) for text in notes), go)
