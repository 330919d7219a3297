"""The command that opens the web table."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="A web site whose pages may call the API.")
    ] = None,
) -> None:
    """Open the web table."""
    import threading
    import webbrowser

    from tiltdodge.web import server
    from tiltdodge.web.tokens import THE_GM

    def ready(site: "Site") -> None:
        link = site.link(THE_GM)
        reach = (
            f"Players can join from your network, at {site.hosts()[0]}."
            if lan
            else "Only this computer can reach it. To let phones join, start with --lan."
        )
        print(f"The GM's table: {link}\n{reach}", flush=True)
        print(f"Fights are saved in {site.fights.folder}. Stop with Ctrl-C.", flush=True)
        if browser:
            # A browser in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    origins = [origin.rstrip("/") for origin in allow_origin or []]
    with contextlib.suppress(KeyboardInterrupt):
        server.serve(port, lan, fights or [], origins, ready)
