"""The links and QR codes by which players and the shared screen join."""

import asyncio
from functools import partial

from tiltdodge.core.forms import filled
from tiltdodge.names import fold
from tiltdodge.table import handover
from tiltdodge.table.overrides import ASSIGN
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.fights import players
from tiltdodge.web.kit import sharing
from tiltdodge.web.kit.nodes import Node, el
from tiltdodge.web.kit.widgets import button, labelled, select, submit
from tiltdodge.web.tokens import Holder


def show(screen: Screen, origin: str = "") -> None:
    origin, units = sharing.chosen(origin), screen.look.status.units
    guests = [_guest(screen, name, origin) for name in [*players(screen.seat.table).values(), ""]]
    free = [unit.name for unit in units if not (unit.player or unit.destroyed)]
    assign = [
        labelled("Player's name", el("input", name="player", required=True, autocomplete="off")),
        labelled("Plays", select(free, free[0] if free else "", name="unit")),
        submit("Assign"),
    ]
    screen.dialog.show(
        "Invite players",
        sharing.reach(origin, partial(show, screen)),
        free and el("form.inline-form", assign, on=partial(_assign, screen, origin), key=len(free)),
        el(".guests", guests),
        el(".buttons", button("Hand over to Discord", partial(_hand_over, screen), "small.quiet")),
        wide=True,
    )


def _guest(screen: Screen, player: str, origin: str) -> Node:
    played = [unit for unit in screen.look.status.units if unit.player]
    units = [unit.name for unit in played if fold(unit.player or "") == fold(player)]
    about = (", ".join(units) or "No unit in play") if player else "Read-only, with no secrets"
    holder, name = Holder(str(screen.seat.path), player), player or "Shared screen"
    nobody = {"unit": ", ".join(units), "player": "nobody"}
    unassign = partial(_assign, screen, origin, nobody) if units else None
    return sharing.invitation(holder, name, about, origin, partial(show, screen), unassign)


async def _assign(screen: Screen, origin: str, fields: dict[str, str]) -> None:
    await screen.give(filled(ASSIGN.syntax, {"units": fields["unit"], "name": fields["player"]}))
    show(screen, origin)


async def _hand_over(screen: Screen) -> None:
    seat = screen.seat
    command = await asyncio.to_thread(handover.invitation, seat.table_for_gm, seat.path.name)
    screen.dialog.show(
        "Hand over to Discord",
        el("p", "Give this command to your bot. It makes you the fight's GM, and works once."),
        el("input", value=command, readonly=True, aria_label="Command for Discord"),
        el(".buttons", button("Copy", None, "small", data_copy=command)),
        wide=True,
    )
