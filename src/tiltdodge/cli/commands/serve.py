"""The command that opens the web table."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tiltdodge.errors import InputError

if TYPE_CHECKING:
    from tiltdodge.web.site import Site

app = typer.Typer()


@app.command()
def serve(
    fights: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FIGHT]...", help="Saved fights to offer beside your own folder's."
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8642,
    browser: Annotated[bool, typer.Option(help="Open the table in a browser.")] = True,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on your network join.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Let players join over the internet, by Cloudflare.")
    ] = False,
    public_url: Annotated[
        str | None, typer.Option(help="The https:// address of your own proxy or tunnel.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="A web site whose pages may call the API.")
    ] = None,
) -> None:
    """Open the web table."""
    from tiltdodge.web import server, tunnel
    from tiltdodge.web.addresses import LOOPBACK, public_origin
    from tiltdodge.web.listening import listen
    from tiltdodge.web.tokens import THE_GM

    if public_url is not None and share:
        raise InputError("choose either --public-url, for a proxy of your own, or --share")
    public = "" if public_url is None else public_origin(public_url)

    def ready(site: "Site") -> None:
        link = site.link(THE_GM, public)
        lines = [f"The GM's table: {link}"]
        if public:
            lines.append(f"Point your proxy or tunnel at {site.addresses.here}.")
        elif share or lan:
            first = site.addresses.for_players()[0]
            lines.append(f"Players can join at {first}. Invite has their links.")
        else:
            lines.append("Only this computer can reach it, until you invite players.")
        lines += [tunnel.NOTICE] * share
        lines.append(f"Fights are saved in {site.fights.folder}. Stop with Ctrl-C.")
        print(*lines, sep="\n", flush=True)
        if browser:
            server.open_browser(link)

    origins = [origin.rstrip("/") for origin in allow_origin or []]
    listener = listen(port, "" if lan else LOOPBACK)
    with contextlib.suppress(KeyboardInterrupt):
        server.serve(listener, ready, fights or [], origins, public, share)
