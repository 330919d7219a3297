"""The fight screen's real orders, sheet and dialogs, over a real table, with no browser."""

import asyncio
import inspect
from types import SimpleNamespace

from tiltdodge.table.sight import GM
from tiltdodge.web.fight import odds
from tiltdodge.web.fight.dice import OwnDice
from tiltdodge.web.fight.orders import Orders
from tiltdodge.web.kit.nodes import Node, el
from tiltdodge.web.mecha import board
from tiltdodge.web.seat import Seat


class Shown:
    def __init__(self):
        self.show()

    def show(self, *children):
        self.tree = el("", children)


class _Dialog(Shown):
    close = Shown.show

    def show(self, title="", *body, wide=False):
        self.title, self.tree = title, el("", body)

    def ask(self, title, verb, then, *fields):
        self.show(title, el("form", fields, on=then))


class _Seat(Seat):
    table = None

    def __init__(self, table, viewer):
        self.table, self.viewer, self.path, self.campaign = table, viewer, None, ""


class _NoMap:
    def __init__(self, *arguments):
        self.options, self.weigh = list, lambda hand: None


def nodes(tree):
    yield tree
    for child in tree.children:
        if isinstance(child, Node):
            yield from nodes(child)


def words(node):
    return " ".join(c if isinstance(c, str) else words(c) for c in node.children).strip()


def act(action, *arguments):
    result = action(*arguments)
    if inspect.isawaitable(result):
        asyncio.run(result)


def fields_of(form):
    named = (node.attributes for node in nodes(form) if "name" in node.attributes)
    return {each["name"]: str(each.get("value", "")) for each in named}


class Screen:
    """With `live` off, what it would give the table is only noted, in `given`."""

    def __init__(self, monkeypatch, table, viewer=GM, live=True):
        monkeypatch.setattr(board, "Panel", Shown)
        monkeypatch.setattr(board, "Battlefield", _NoMap)
        idle = SimpleNamespace(want=lambda key, job: None)
        monkeypatch.setattr(odds, "Latest", _Anything(idle))
        self.seat, self.live, self.given = _Seat(table, viewer), live, []
        self.look, self.dialog, self.side, self.panel = (
            self.seat.look(0),
            _Dialog(),
            Shown(),
            Shown(),
        )
        self.board = board.MechaBoard(self)
        self.orders = Orders(self, self.panel, self.board, OwnDice(self))
        act(self.refresh)

    async def give(self, text, seen=None):
        self.given.append(text)
        if self.live:
            self.seat.do(text)
            await self.refresh()

    async def undo(self, past_bots=False):
        self.seat.table_for_gm.undo(past_bots=past_bots)
        await self.refresh()

    async def change(self, work):
        result = work()
        await self.refresh()
        return result

    def commands(self, piece):
        return self.seat.viewer.gm or piece.player == self.seat.viewer.player

    async def aim(self, target):
        await self.orders.aim(target)

    async def refresh(self, look=None):
        self.look = look or self.seat.look(0)
        self.orders.take(self.look)
        await self.redraw()

    async def redraw(self):
        await self.orders.prepare()
        self.draw()

    def draw(self):
        self.board.show(self.look)
        self.orders.draw(self.look)

    @property
    def sheet(self):
        return self.board._sheet_panel.tree

    def find(self, tag, tree=None):
        return [node for node in nodes(tree or self.panel.tree) if node.tag.startswith(tag)]

    def labels(self, tag="button", tree=None):
        return [words(node) for node in self.find(tag, tree)]

    def click(self, label, tree=None):
        buttons = [node for node in self.find("button", tree) if node.on]
        exact = [node for node in buttons if words(node) == label]
        act((exact or [node for node in buttons if words(node).startswith(label)])[0].on)

    def fill(self, label, value):
        field = next(n for n in nodes(self.panel.tree) if n.attributes.get("aria-label") == label)
        act(field.on, value)

    @property
    def red_button(self):
        return self.labels("button.button.primary")[0]

    def submit(self, tree=None, **typed):
        form = self.find("form", tree)[0]
        act(form.on, fields_of(form) | typed)


class _Anything:
    """Stands for a generic class: `Latest[...](...)`."""

    def __init__(self, made):
        self._made = made

    def __getitem__(self, _):
        return lambda *arguments: self._made
