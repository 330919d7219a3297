"""Sends scripts, styles and guests' pages compressed, and never squeezes on the event loop."""

import asyncio
import re
import zlib
from collections.abc import Callable
from functools import lru_cache, partial

import deflate
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_FOLDERS = ("/_nicegui/", "/static/")
_TEXT = (".js", ".mjs", ".css", ".svg")
_GUESTS_PAGE = re.compile(r"/join/([^/]+)")
_GZIP = 16 + zlib.MAX_WBITS


@lru_cache(maxsize=128)
def _squeezed(body: bytes) -> bytes:
    """At its best, libdeflate saves a player 14 kB over zlib."""
    return bytes(deflate.gzip_compress(body, 12))


def squeezed_around(token: bytes, body: bytes) -> bytes:
    """The token is packed by itself, or the page's size would tell if guests' words matched it."""
    packer = zlib.compressobj(wbits=_GZIP)
    pieces = re.split(b"(%s)" % re.escape(token), body)
    packed = [packer.compress(piece) + packer.flush(zlib.Z_FULL_FLUSH) for piece in pieces]
    return b"".join(packed) + packer.flush()


class Compression:
    """The GM's pages are left alone, since they may hold anyone's token."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        squeeze = _squeezer_for(scope)
        if squeeze is None:
            await self._app(scope, receive, send)
            return
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        start, body = messages[0], b"".join(each.get("body", b"") for each in messages[1:])
        if start["status"] == 200:
            body = await asyncio.to_thread(squeeze, body)
            headers = MutableHeaders(scope=start)
            headers.update({"content-encoding": "gzip", "content-length": str(len(body))})
            headers.add_vary_header("accept-encoding")
        await send(start)
        await send({"type": "http.response.body", "body": body})


def _squeezer_for(scope: Scope) -> Callable[[bytes], bytes] | None:
    if scope.get("method") != "GET":
        return None
    if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
        return None
    if page := _GUESTS_PAGE.fullmatch(scope["path"]):
        return partial(squeezed_around, page[1].encode())
    is_text = scope["path"].startswith(_FOLDERS) and scope["path"].endswith(_TEXT)
    return _squeezed if is_text else None
