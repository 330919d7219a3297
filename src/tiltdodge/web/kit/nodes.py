"""Markup as plain data, drawn by one element.

NiceGUI redraws every element of a page when any changes, which is too slow for 40 units and 8
viewers. A panel is one element that holds a whole tree, and is sent only when the tree differs.
Its strings always become text nodes, so a unit's name is never read as markup.
"""

from __future__ import annotations

import asyncio
import inspect
import itertools
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, Self, TypeAlias

import msgspec
from nicegui import ui
from nicegui.events import GenericEventArguments

from tiltdodge.errors import StaleAnswerError, TiltdodgeError
from tiltdodge.web.seat import for_guests
from tiltdodge.web.site import site

Action: TypeAlias = Callable[..., object]
"""A method, or a `partial` of one: its `repr` is what identifies it from one drawing to the next.

A field's action is given the new value, and a form's a dictionary of its named fields.
"""

PHONES = "(max-width: 900px)"
DESKS = "(min-width: 901px)"
_LEAVING_SECONDS = 10
_RECEIPT_SECONDS = 0.5
"""The page is told that slower work has begun, or it would blame the connection."""

SEEN = ContextVar[str | None]("seen", default=None)
"""During an action: the `data_seen` of its page, as its sender had it before their eyes."""

ACTION_NUMBER = ContextVar[int | None]("action number", default=None)
"""During an action: its place in the order of arrival. Actions may end in any other order."""
_action_numbers = itertools.count()


class Node(msgspec.Struct, array_like=True):
    tag: str
    attributes: dict[str, Any]
    children: list[Node | str]
    on: Action | None


Child: TypeAlias = "Node | str | int | Iterable[Child] | None"


def el(tag: str, *children: Child, on: Action | None = None, **attributes: Any) -> Node:
    """`el("button.tile", "Dodge", on=..., aria_pressed=True)`. None, False and "" draw nothing.

    With `point=True`, an SVG node's action is given the x and y that were clicked. A field with
    `live=True` reports each keystroke. A node is scrolled to when its `reveal` changes.

    A double click acts once, unless the node has `repeats=True`. With `drops=True`, a click asks
    first if the dialog holds typed text. With `data_copy`, it acts only once that text is copied.
    """
    if attributes:
        attributes = {name.replace("_", "-"): value for name, value in attributes.items()}
    return Node(tag, attributes, _flat(children, []), on)


def _flat(children: Iterable[Child], found: list[Node | str]) -> list[Node | str]:
    for child in children:
        if isinstance(child, (Node, str)):
            if child:
                found.append(child)
        elif child is None or child is False:
            continue
        elif isinstance(child, int):
            found.append(f"{child:,}")
        else:
            _flat(child, found)
    return found


async def attempt(action: Action, *arguments: object, seen: str | None = None) -> bool:
    """Do what someone asked for, if their token is still good, or else tell them why not."""
    client = ui.context.client
    if seen is not None:
        SEEN.set(seen)
    if ACTION_NUMBER.get() is None:
        ACTION_NUMBER.set(next(_action_numbers))
    try:
        site().tokens.holder(site().token_in(client.request))
        result = action(*arguments)
        if inspect.isawaitable(result):
            await result
    except TiltdodgeError as error:
        with client:
            tell(reason(error), refusal=True)
        return False
    return True


def reason(error: TiltdodgeError) -> str:
    """In words fit for whoever has this page."""
    return str(error) if site().is_gm(ui.context.client.request) else for_guests(error)


async def leave_for(address: str) -> None:
    """The action stays unanswered while the next page loads, so that it is not taken again."""
    ui.navigate.to(address)
    await asyncio.sleep(_LEAVING_SECONDS)


def tell(text: str, refusal: bool = False) -> None:
    kind = "refusal" if refusal else "news"
    seconds = 4 + len(text) / 25
    ui.notify(text, position="top", classes=f"toast {kind}", timeout=seconds * 1000)


class Panel(ui.element, component="panel.js"):
    def __init__(self, *children: Child) -> None:
        super().__init__()
        self._actions: dict[str, Action] = {}
        self.on("act", self._act)
        self.show(*children)

    def show(self, *children: Child) -> Self:
        actions: dict[str, Action] = {}

        def register(action: Action) -> str:
            key = f"{hash(repr(action)):x}"
            actions[key] = action
            return key

        tree = msgspec.json.encode(_flat(children, []), enc_hook=register).decode()
        self._actions = actions
        if tree != self.props.get("tree") and not self.is_deleted:
            self.props["tree"] = tree
        return self

    async def _act(self, event: GenericEventArguments) -> None:
        key, seen, *values = event.args
        loop = asyncio.get_running_loop()
        receipt = loop.call_later(_RECEIPT_SECONDS, self._reply, "received", key)
        try:
            await attempt(self._actions.get(key, _stale), *values, seen=seen)
        finally:
            receipt.cancel()
            self._reply("answered", key)

    def _reply(self, news: str, key: str) -> None:
        if not self.is_deleted:
            self.run_method(news, key)


def _stale(*values: object) -> None:
    raise StaleAnswerError("That choice is stale: it is no longer on offer.")
