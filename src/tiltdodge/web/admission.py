"""The door: a stranger gets only a refusal, and no guest can ask enough to stall the table."""

import asyncio
import html
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress

from aiolimiter import AsyncLimiter
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from tiltdodge import limits
from tiltdodge.web.site import GM_ONLY, Site
from tiltdodge.web.tokens import THE_GM, Holder, NotAdmittedError

_LINK = re.compile(r"/(?:enter|join)/([^/]+)(/.*)?")
# What a guest's page loads. All else but their own link and the API is the GM's.
_OF_ANY_PAGE = ("/_nicegui", "/static/", "/favicon.ico")
_COOKIE_SECONDS = 365 * 24 * 3600
_PATIENCE_SECONDS = 3
_REFUSAL = """<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<main style="font: 16px/1.5 system-ui; max-width: 30em; margin: 4em auto; padding: 1em">
<h1>{title}</h1><p>{reason}</p></main></html>"""
_NO_TOKEN = "Send a valid token, as `Authorization: Bearer TOKEN`."


class _RefusedError(Exception):
    def __init__(self, code: int, reason: str, title: str = "No entry") -> None:
        self.code, self.reason, self.title = code, reason, title


class _Allowance:
    """One guest's. It is far above what a person does, and past it they wait."""

    def __init__(self) -> None:
        self.pages = AsyncLimiter(limits.GUEST_PAGES_A_MINUTE)
        self.requests = AsyncLimiter(limits.GUEST_REQUESTS_A_SECOND * 5, 5)
        self.calling = asyncio.Lock()
        self.sockets = 0


class Admission:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._allowances: defaultdict[Holder, _Allowance] = defaultdict(_Allowance)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        try:
            if self._is_open_to_all(request):
                return await self._app(scope, receive, send)
            token, holder = self._holder(request)
            if _LINK.fullmatch(scope["path"]):
                send = self._with_cookie(request, token, holder, send)
            if holder == THE_GM:
                return await self._app(scope, receive, send)
            await self._serve_guest(request, self._allowances[holder], receive, send)
        except _RefusedError as refusal:
            if scope["type"] == "http":
                await _discard_body(receive)
            await _turn_away(scope, refusal)(scope, receive, send)

    def _is_open_to_all(self, request: HTTPConnection) -> bool:
        """A browser asks whether another site may call the API before it sends the token."""
        path, method = request.scope["path"], request.scope.get("method")
        if path == "/api/openapi.json":
            return not self._site.addresses.public
        return method == "OPTIONS" and path.startswith("/api/")

    def _holder(self, request: HTTPConnection) -> tuple[str, Holder]:
        site, path = self._site, request.scope["path"]
        cookies = request.cookies
        if path.startswith("/api/"):
            # Never the GM's cookie, which a browser would add to anyone's request.
            tokens, refusal = [bearer(request)], _RefusedError(401, _NO_TOKEN)
        elif link := _LINK.fullmatch(path):
            tokens, refusal = [link[1]], None
        else:
            names = [site.cookie, *[f"{site.cookie}-guest"] * path.startswith(_OF_ANY_PAGE)]
            tokens, refusal = [cookies.get(name, "") for name in names], _RefusedError(403, GM_ONLY)
        for token in tokens:
            try:
                return token, site.tokens.holder(token)
            except NotAdmittedError as error:
                refusal = refusal or _RefusedError(403, str(error))
        assert refusal is not None
        raise refusal

    def _with_cookie(self, request: HTTPConnection, token: str, holder: Holder, send: Send) -> Send:
        """The GM's cookie admits them. A guest's only lets their page load and connect."""
        name, carrier = self._site.cookie + "-guest" * (holder != THE_GM), Response()
        host = request.headers.get("host", "")
        secure = self._site.addresses.is_public(host) or request.scope["scheme"] == "https"
        carrier.set_cookie(name, token, _COOKIE_SECONDS, secure=secure, httponly=True)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("set-cookie", carrier.headers["set-cookie"])
            await send(message)

        return send_with_cookie

    async def _serve_guest(
        self, request: HTTPConnection, allowance: _Allowance, receive: Receive, send: Send
    ) -> None:
        scope, length = request.scope, request.headers.get("content-length", "0")
        if "transfer-encoding" in request.headers or int(length) > limits.GUEST_BYTES:
            raise _RefusedError(400, f"Send at most {limits.GUEST_BYTES:,} bytes, with a length.")
        is_page = _LINK.fullmatch(scope["path"]) and scope["path"].count("/") == 2
        await _in_time((allowance.pages if is_page else allowance.requests).acquire)
        if scope["type"] == "websocket":
            await self._connect(scope, allowance, receive, send)
        elif scope["path"].startswith("/api/"):
            await self._call(scope, allowance, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _call(
        self, scope: Scope, allowance: _Allowance, receive: Receive, send: Send
    ) -> None:
        """One at a time, each followed by as long a rest, so the fight is free for others."""
        await _in_time(allowance.calling.acquire)
        began = time.monotonic()
        try:
            await self._app(scope, receive, send)
        finally:
            rest = min(time.monotonic() - began, _PATIENCE_SECONDS / 2)
            asyncio.get_running_loop().call_later(rest, allowance.calling.release)

    async def _connect(
        self, scope: Scope, allowance: _Allowance, receive: Receive, send: Send
    ) -> None:
        async def receive_slowly() -> Message:
            message = await receive()
            if len(message.get("text") or message.get("bytes") or "") > limits.GUEST_BYTES:
                await send({"type": "websocket.close", "code": 1009})
                return {"type": "websocket.disconnect", "code": 1009}
            await allowance.requests.acquire()
            return message

        if allowance.sockets >= limits.GUEST_TABS:
            raise _RefusedError(429, "This link is open in too many places.")
        allowance.sockets += 1
        try:
            await self._app(scope, receive_slowly, send)
        finally:
            allowance.sockets -= 1


def bearer(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""


async def _in_time(acquire: Callable[[], Awaitable[object]]) -> None:
    try:
        await asyncio.wait_for(acquire(), _PATIENCE_SECONDS)
    except TimeoutError:
        reason = "This link is asking too much at once. Try again in a moment."
        raise _RefusedError(429, reason, "Too fast") from None


async def _discard_body(receive: Receive) -> None:
    """Or a sender who is still sending would get a broken connection, and not the reason."""
    left = 2 * limits.FILE_BYTES
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while left > 0 and (message := await receive()).get("more_body"):
                left -= len(message["body"])


def _turn_away(scope: Scope, refusal: _RefusedError) -> ASGIApp:
    if scope["type"] == "websocket":
        return WebSocketClose()
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}}.get(refusal.code)
    if scope["path"].startswith("/api/"):
        return JSONResponse({"error": refusal.reason}, refusal.code, headers)
    page = _REFUSAL.format(title=refusal.title, reason=html.escape(refusal.reason))
    return HTMLResponse(page, refusal.code, headers)
