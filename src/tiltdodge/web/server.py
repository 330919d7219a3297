"""Puts the pages and the API together, and listens."""

import gc
import importlib
import os
import pkgutil
import socket
from collections.abc import Callable, Sequence
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from tiltdodge.errors import InputError
from tiltdodge.web import api, pages, workers
from tiltdodge.web.guard import Guard
from tiltdodge.web.kit import frame
from tiltdodge.web.site import LOOPBACK, Site


def serve(
    port: int,
    lan: bool,
    fights: Sequence[Path],
    origins: Sequence[str],
    ready: Callable[[Site], None],
) -> None:
    """Run until interrupted. Port 0 is any free one."""
    try:
        listener = socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(f"port {port}: {reason}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    site = app.state.site = Site(listener.getsockname()[1], lan, fights)
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(module.name)
    frame.install()
    root = FastAPI(openapi_url=None)
    root.mount("/api", api.build(origins))
    ui.run_with(
        root,
        title="tiltdodge",
        favicon=frame.STATIC / "mark.svg",
        dark=None,
        language="en-US",
        tailwind=False,
        # Compressing the scripts for a phone that joins would hold up every other page.
        gzip_middleware_factory=None,
        binding_refresh_interval=None,
        # Phones sleep between turns.
        reconnect_timeout=20,
        show_welcome_message=False,
    )
    app.on_startup(lambda: ready(site))
    app.on_shutdown(workers.dismiss)
    # A full collection over all that was imported would stall some click for 0.2 s.
    gc.freeze()
    # No access log: addresses hold tokens.
    config = uvicorn.Config(
        Guard(root, origins), log_level="warning", access_log=False, timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listener])
