"""Keeps other web sites in the same browser from reading or driving the table."""

from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tiltdodge.web.addresses import Addresses

_NOT_PAGES = ("/api/", "/_nicegui", "/download/")
_HEADERS = {
    "Content-Security-Policy": (
        # Vue compiles its templates in the page, and NiceGUI starts from an inline script.
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
        "frame-ancestors 'none'; form-action 'self'; base-uri 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses, origins: Collection[str] = ()) -> None:
        """`origins` are other sites that may call the API, with a token."""
        self._app = app
        self._addresses = addresses
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        own = self._addresses.origins_of(host)
        if not own:
            return "The table does not answer to that name. Use the link that you were given."
        if origin in self._origins and scope["path"].startswith("/api/"):
            return None
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        # Another site may link here: opening a page changes nothing, and tells it nothing.
        followed = headers.get("sec-fetch-dest") == "document" and scope.get("method") == "GET"
        followed = followed and not scope["path"].startswith(_NOT_PAGES)
        if (foreign and not followed) or origin not in (None, *own):
            return "Other web sites may not use the table."
        return None
