"""Links for players, and the buttons that let them reach this computer."""

import asyncio
from collections.abc import Callable

import segno

from tiltdodge.web import tunnel
from tiltdodge.web.kit.nodes import Action, Child, Node, el, tell
from tiltdodge.web.kit.widgets import button, labelled, link, note, select
from tiltdodge.web.site import site
from tiltdodge.web.tokens import Holder

Redraw = Callable[[str], object]
"""Is given the address that the links are now to have, or nothing for the likeliest."""


def chosen(origin: str) -> str:
    origins = site().addresses.for_players()
    return origin if origin in origins else origins[0]


def reach(origin: str, redraw: Redraw) -> Child:
    """Says from where the links work, and offers more."""
    addresses, shared = site().addresses, site().tunnel.running

    async def share() -> None:
        tell("Asking Cloudflare for an address. This takes a few seconds.")
        await asyncio.to_thread(site().tunnel.start)
        redraw("")

    def stop() -> None:
        site().tunnel.stop()
        redraw("")

    def open_to_network() -> None:
        site().open_to_network()
        redraw("")

    if origin != addresses.public:
        where = "only on this computer" if origin == addresses.here else "on your own network"
        text = (
            f"These links work {where}. Over the internet, the {tunnel.NOTICE.removeprefix('The ')}"
        )
    elif shared:
        text = f"These links work anywhere, until tiltdodge is stopped. {tunnel.NOTICE}"
    else:
        text = "These links work anywhere."
    origins, private = addresses.for_players(), not addresses.public
    return [
        note(text),
        el(
            ".buttons",
            # It keeps its place, or a second click would land on the internet's button.
            private
            and button(
                "Invite on this network", open_to_network, "small", "wifi", disabled=addresses.lan
            ),
            private and button("Invite over the internet", share, "small", "public"),
            shared and button("Stop sharing", stop, "small"),
        ),
        len(origins) > 1 and labelled("Address", select(origins, origin, on=redraw)),
    ]


def invitation(
    holder: Holder, name: str, about: str, origin: str, redraw: Redraw, unassign: Action | None
) -> Node:
    address = site().link(holder, origin)
    code = segno.make(address).svg_data_uri(light="#fff", border=3, omitsize=True)

    def revoke() -> None:
        site().tokens.revoke(holder)
        redraw(origin)

    return el(
        "article.guest",
        el("img", src=code, alt=f"QR code for {name}"),
        el("h3", name),
        el("p", about),
        el("input", value=address, readonly=True, aria_label=f"Link for {name}"),
        el(
            ".buttons",
            button("Copy", None, "small", data_copy=address),
            link("Open", address, "small", target="_blank"),
            button("Revoke", revoke, "small"),
            unassign and button("Unassign", unassign, "small"),
        ),
        aria_label=name,
    )
