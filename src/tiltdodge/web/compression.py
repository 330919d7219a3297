"""Sends scripts and styles compressed. Each is squeezed once, and never on the event loop."""

import asyncio
import gzip
from functools import lru_cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_FOLDERS = ("/_nicegui/", "/static/")
_TEXT = (".js", ".mjs", ".css", ".svg")


@lru_cache(maxsize=128)
def _squeezed(body: bytes) -> bytes:
    return gzip.compress(body)


class Compression:
    """Pages are left alone: the size of one that holds a token and guests' words would tell."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _is_for_text(scope):
            await self._app(scope, receive, send)
            return
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        await self._app(scope, receive, keep)
        start, body = messages[0], b"".join(each.get("body", b"") for each in messages[1:])
        if start["status"] == 200:
            body = await asyncio.to_thread(_squeezed, body)
            headers = MutableHeaders(scope=start)
            headers.update({"content-encoding": "gzip", "content-length": str(len(body))})
            headers.add_vary_header("accept-encoding")
        await send(start)
        await send({"type": "http.response.body", "body": body})


def _is_for_text(scope: Scope) -> bool:
    return (
        scope.get("method") == "GET"
        and scope["path"].startswith(_FOLDERS)
        and scope["path"].endswith(_TEXT)
        and "gzip" in Headers(scope=scope).get("accept-encoding", "")
    )
