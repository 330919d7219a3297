"""Keeps other web sites in the same browser from reading or driving the table."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# A name that some site controls could be pointed at this machine; these cannot.
_OWN_HOST = re.compile(r"(localhost|[\w-]+\.local|\d+(\.\d+){3}|\[[0-9a-f:]+\])(:\d+)?", re.I)
# Links that are passed around, such as in a chat on another site.
_DOORS = re.compile(r"/|/(enter|join)/[^/]+")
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
}


class Guard:
    def __init__(self, app: ASGIApp, origins: Collection[str] = ()) -> None:
        """`origins` are other sites that may call the API, with a token."""
        self._app = app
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
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not _OWN_HOST.fullmatch(host):
            return "Open the table by its IP address, or as localhost."
        if origin in self._origins and scope["path"].startswith("/api/"):
            return None
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        invited = headers.get("sec-fetch-dest") == "document" and _DOORS.fullmatch(scope["path"])
        if (foreign and not invited) or origin not in (None, f"http://{host}"):
            return "Other web sites may not use the table."
        return None
