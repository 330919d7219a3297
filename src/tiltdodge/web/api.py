"""The JSON API: the same orders and views as the pages, under the same tokens."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware.cors import CORSMiddleware
from msgspec import Meta, Struct
from starlette.exceptions import HTTPException

from tiltdodge import limits
from tiltdodge.errors import (
    IllegalOrderError,
    InputError,
    SaveError,
    StaleAnswerError,
    TiltdodgeError,
)
from tiltdodge.files.library import bundled, load_scenario
from tiltdodge.names import find
from tiltdodge.table.status import Status
from tiltdodge.table.table import RECENT_LINES, Outcome
from tiltdodge.table.tape import Option
from tiltdodge.web import openapi
from tiltdodge.web.admission import bearer
from tiltdodge.web.openapi import Route
from tiltdodge.web.seat import Seat, for_guests
from tiltdodge.web.site import site
from tiltdodge.web.tokens import THE_GM, Holder, NotAdmittedError

_CODES = {NotAdmittedError: 403, StaleAnswerError: 409, IllegalOrderError: 422, InputError: 400}


class Call(NamedTuple):
    token: str
    holder: Holder
    name: str

    @property
    def seat(self) -> Seat:
        if self.holder == THE_GM and self.name not in site().fights.paths():
            raise HTTPException(404, f'There is no saved fight "{self.name}".')
        return site().seat(self.token, self.name)


class Nothing(Struct, forbid_unknown_fields=True):
    pass


class Start(Nothing):
    scenario: Annotated[str, Meta(description="A bundled scenario's name.")]


class Window(Nothing):
    lines: Annotated[int, Meta(ge=0, le=limits.NUMBER, description="Of the log.")] = RECENT_LINES


class Typed(Nothing):
    text: Annotated[str, Meta(description="The line so far.")] = ""


class Action(Nothing):
    seen: Annotated[
        str | None, Meta(description="A status's `seen`: act only if the fight has not moved on.")
    ] = None


class Order(Action, kw_only=True):
    text: Annotated[str, Meta(description="An order, an answer or an override.")]
    rolls: Annotated[list[int], Meta(max_length=limits.DICE, description="Physical dice.")] = []
    question: Annotated[int | None, Meta(description="Answer only this question.")] = None


class Completion(Struct):
    offset: int
    word: str


class Undone(Struct):
    text: str


def fights(call: Call, _: Nothing) -> list[str]:
    """The names of the fights that the token is good for."""
    holder = site().campaigns.mission_of(call.holder) if call.holder.of_campaign else call.holder
    if holder is None:
        return []
    paths = site().fights.paths()
    own = site().fights.admit(holder) if holder.fight else None
    return [name for name in paths if own in (None, paths[name])]


def start(call: Call, given: Start) -> str:
    """Start a bundled scenario, and get the new fight's name. For the GM."""
    if call.holder != THE_GM:
        raise NotAdmittedError("Only the GM may do that.")
    return site().fights.start(load_scenario(find(given.scenario, bundled(), "scenario")))


def status(call: Call, given: Window) -> Status:
    """The fight as the token's holder may see it."""
    return call.seat.table.status(call.holder.viewer, given.lines)


def options(call: Call, _: Nothing) -> list[Option]:
    """What the holder may say now: the answers to the question, or else the legal orders."""
    return call.seat.table.options(call.holder.viewer)


def completions(call: Call, given: Typed) -> list[Completion]:
    """Words that could continue a line, each replacing it from an offset."""
    return [Completion(*found) for found in call.seat.completions(given.text)]


def order(call: Call, given: Order) -> Outcome:
    """Give an order, answer a question or make an override."""
    return call.seat.do(given.text, given.rolls, given.question, given.seen)


def undo(call: Call, given: Action) -> Undone:
    """Take back the last order with its answers. For the GM."""
    return Undone(call.seat.table_for_gm.undo(given.seen))


def redo(call: Call, given: Action) -> Status:
    """Restore what the last undo took back. For the GM."""
    call.seat.table_for_gm.redo(given.seen)
    return status(call, Window())


ROUTES = [
    Route("GET", "/fights", fights),
    Route("POST", "/fights", start),
    Route("GET", "/fights/{name}", status),
    Route("GET", "/fights/{name}/options", options),
    Route("GET", "/fights/{name}/completions", completions),
    Route("POST", "/fights/{name}/orders", order),
    Route("POST", "/fights/{name}/undo", undo),
    Route("POST", "/fights/{name}/redo", redo),
]


def build(origins: Sequence[str]) -> FastAPI:
    api = FastAPI(openapi_url=None)
    api.add_middleware(
        CORSMiddleware, allow_origins=origins, allow_methods=["*"], allow_headers=["*"]
    )
    for route in ROUTES:
        api.add_route(route.path, _endpoint(route), [route.method])
    api.add_route("/openapi.json", lambda _: _json(openapi.document(ROUTES)))
    api.add_exception_handler(TiltdodgeError, _refuse)
    api.add_exception_handler(HTTPException, _refuse)
    return api


async def read_body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise InputError(f"That is too large: the most is {most:,} bytes.")
    return bytes(body)


def _endpoint(route: Route) -> Callable[[Request], Any]:
    async def endpoint(request: Request) -> Response:
        token = bearer(request)
        holder = site().tokens.holder(token)
        try:
            if route.method == "POST":
                body = await read_body(request, limits.FILE_BYTES)
                given = msgspec.json.decode(body or b"{}", type=route.takes)
            else:
                given = msgspec.convert(dict(request.query_params), route.takes, strict=False)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise InputError(str(error)) from None
        call = Call(token, holder, request.path_params.get("name", ""))
        try:
            return _json(await run_in_threadpool(route.answer, call, given))
        except SaveError as error:
            raise error if holder == THE_GM else SaveError(for_guests(error)) from None

    return endpoint


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = _json({"error": error.detail}, error.status_code)
        response.headers.update(error.headers or {})
        return response
    code = next((code for kind, code in _CODES.items() if isinstance(error, kind)), 503)
    return _json({"error": str(error)}, code)


def _json(document: object, code: int = 200) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(msgspec.json.encode(document), code, headers, "application/json")
