"""The sockets on which the table listens."""

import contextlib
import errno
import os
import socket
from collections.abc import Iterator
from typing import Any

import uvicorn

from tiltdodge.errors import InputError
from tiltdodge.web.addresses import LOOPBACK, Addresses, network_hosts

PORT = 8642


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Port 0 is any free one, and the empty host is every network."""
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        advice = "Choose another with --port."
        if error.errno == errno.EADDRINUSE:
            advice += " Or if tiltdodge is running in another terminal, open the link shown there."
        raise InputError(f"port {port}: {reason}. {advice}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def listen_anywhere() -> socket.socket:
    """On the usual port if it is free, so that old links still work."""
    try:
        return listen(PORT)
    except InputError:
        return listen(0)


def configure(app: Any, first: bool = True) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        lifespan="auto" if first else "off",
        log_level="warning",
        # Addresses hold tokens.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=2,
        ws_max_size=2**20,
    )


class NetworkServer(uvicorn.Server):
    """Opens a table that is already running to the computer's networks."""

    def __init__(self, app: Any, addresses: Addresses) -> None:
        super().__init__(configure(app, first=False))
        self.listeners = [listen(addresses.port, host) for host in network_hosts()]
        if not self.listeners:
            raise InputError("This computer is on no network.")
        addresses.lan = True

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is for the first server."""
        yield
