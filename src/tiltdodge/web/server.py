"""Puts the pages and the API together, and listens."""

import gc
import importlib
import pkgutil
import socket
import threading
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from tiltdodge.web import api, pages, workers
from tiltdodge.web.addresses import LOOPBACK, Addresses
from tiltdodge.web.admission import Admission
from tiltdodge.web.compression import Compression
from tiltdodge.web.guard import Guard
from tiltdodge.web.kit import frame
from tiltdodge.web.listening import configure
from tiltdodge.web.site import Site


def serve(
    listener: socket.socket,
    ready: Callable[[Site], None],
    fights: Sequence[Path] = (),
    origins: Sequence[str] = (),
    public: str = "",
    share: bool = False,
) -> None:
    """Run until interrupted, or until the GM quits."""
    host, port = listener.getsockname()
    site = app.state.site = Site(Addresses(port, host != LOOPBACK, public), fights)
    root = FastAPI(openapi_url=None)
    _furnish(root, origins)
    admitted = Admission(Compression(root), site)
    site.server = uvicorn.Server(configure(Guard(admitted, site.addresses, origins)))
    app.on_startup(lambda: ready(site))
    app.on_shutdown(workers.dismiss)
    # Also on the way out: after a signal, the server ends the process itself.
    app.on_shutdown(site.tunnel.stop)
    # A full collection over all that was imported would stall some click for 0.2 s.
    gc.freeze()
    try:
        if share:
            site.tunnel.start()
        site.server.run([listener])
    finally:
        site.tunnel.stop()


def open_browser(link: str) -> None:
    # A browser in the terminal would not return until it is closed.
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


def _furnish(root: FastAPI, origins: Sequence[str]) -> None:
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(module.name)
    frame.install()
    root.mount("/api", api.build(origins))
    ui.run_with(
        root,
        title="tiltdodge",
        favicon=frame.STATIC / "mark.svg",
        dark=None,
        language="en-US",
        tailwind=False,
        # It would compress on the event loop, and anew for each phone that joins.
        gzip_middleware_factory=None,
        binding_refresh_interval=None,
        # Phones sleep between turns.
        reconnect_timeout=20,
        show_welcome_message=False,
    )
