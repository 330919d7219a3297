"""The links and QR codes by which players and the shared screen join."""

import asyncio
from functools import partial

import segno

from tiltdodge.core.forms import filled
from tiltdodge.names import fold
from tiltdodge.table import handover
from tiltdodge.table.overrides import ASSIGN
from tiltdodge.web.fight.protocol import Screen
from tiltdodge.web.fights import players
from tiltdodge.web.kit.nodes import Node, el
from tiltdodge.web.kit.widgets import button, labelled, link, note, select, submit
from tiltdodge.web.site import site
from tiltdodge.web.tokens import Holder


def show(screen: Screen, host: str = "") -> None:
    hosts, units = site().hosts(), screen.look.status.units
    host = host if host in hosts else hosts[0]
    guests = [_guest(screen, name, host) for name in [*players(screen.seat.table).values(), ""]]
    free = [unit.name for unit in units if not (unit.player or unit.destroyed)]
    assign = [
        labelled("Player's name", el("input", name="player", required=True, autocomplete="off")),
        labelled("Plays", select(free, free[0] if free else "", name="unit")),
        submit("Assign"),
    ]
    screen.dialog.show(
        "Invite players",
        not site().lan
        and note("These links work only on this computer. For phones: tiltdodge serve --lan"),
        free and el("form.inline-form", assign, on=partial(_assign, screen, host), key=len(free)),
        len(hosts) > 1 and labelled("Network", select(hosts, host, on=partial(show, screen))),
        el(".guests", guests),
        el(".buttons", button("Hand over to Discord", partial(_hand_over, screen), "small.quiet")),
        wide=True,
    )


def _guest(screen: Screen, player: str, host: str) -> Node:
    holder = Holder(str(screen.seat.path), player)
    address, name = site().link(holder, host), player or "Shared screen"
    played = [unit for unit in screen.look.status.units if unit.player]
    units = [unit.name for unit in played if fold(unit.player or "") == fold(player)]
    code = segno.make(address).svg_data_uri(light="#fff", border=3, omitsize=True)
    return el(
        "article.guest",
        el("img", src=code, alt=f"QR code for {name}"),
        el("h3", name),
        el(
            "p", (", ".join(units) or "No unit in play") if player else "Read-only, with no secrets"
        ),
        el("input", value=address, readonly=True, aria_label=f"Link for {name}"),
        el(
            ".buttons",
            button("Copy", None, "small", data_copy=address),
            link("Open", address, "small", target="_blank"),
            button("Revoke", partial(_revoke, screen, holder, host), "small"),
        ),
        aria_label=name,
    )


async def _assign(screen: Screen, host: str, fields: dict[str, str]) -> None:
    await screen.give(filled(ASSIGN.syntax, {"units": fields["unit"], "name": fields["player"]}))
    show(screen, host)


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


def _revoke(screen: Screen, holder: Holder, host: str) -> None:
    site().tokens.revoke(holder)
    show(screen, host)
