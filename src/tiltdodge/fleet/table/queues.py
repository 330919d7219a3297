"""Orders that were handed in for a whole turn, and wait for their phases."""

from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct

from tiltdodge.core.events import OWN_SIDE
from tiltdodge.core.grammar import Reader
from tiltdodge.errors import IllegalOrderError
from tiltdodge.fleet.engine import orders, sequence
from tiltdodge.fleet.engine.battle import PLOTTING, Battle
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.orders import legality, wording
from tiltdodge.table.sight import Sight
from tiltdodge.table.store import State

_KEY = "posted orders"
_FILING = "orders for turn "

Read = Callable[[str], Reader]


class Queue(Struct):
    """One piece's orders for one turn."""

    piece: int
    turn: int
    orders: list[tuple[int, str]]
    """Each with its phase. In a phase, the first that is legal is given."""
    holds: bool = False
    """With none to give, it holds, and nobody is asked."""


def filing(queues: list[Queue]) -> str:
    """A command whose first line is for people. No override that can be typed begins so."""
    return f"{_FILING}{queues[0].turn}\n{msgspec.json.encode(queues).decode()}"


class Queues:
    def __init__(self, battle: Battle, saved: State) -> None:
        self._battle = battle
        self._all = msgspec.json.decode(saved.get(_KEY, b"[]"), type=list[Queue])

    def save(self) -> State:
        return {_KEY: msgspec.json.encode(self._all)} if self._all else {}

    def file(self, command: str) -> bool:
        """Apply the command, if it is a `filing`. It replaces its pieces' orders for that turn."""
        title, _, body = command.partition("\n")
        if not title.startswith(_FILING) or not body:
            return False
        battle = self._battle
        for new in msgspec.json.decode(body, type=list[Queue]):
            piece = battle.roster[new.piece]
            kept = [old for old in self._all if (old.piece, old.turn) != (new.piece, new.turn)]
            self._all = [*kept, new]
            plots = any(phase == PLOTTING for phase, _ in new.orders)
            if plots and (battle.turn, battle.phase) == (new.turn, PLOTTING):
                piece.due = True
            text = "{unit} has orders for turn {n}"
            battle.tell("FB-1", text, piece, n=new.turn, audience=OWN_SIDE)
        return True

    def next_order(self, read: Read) -> str | None:
        for piece, queue in self._due():
            for text in self._now(queue):
                if not self._refusal(read, text):
                    return text
            if queue.holds:
                return wording.spell(Order(orders.HOLD, piece, None))
        return None

    def holdup(self, read: Read, sight: Sight) -> str:
        for piece, queue in self._due():
            refusals = [self._refusal(read, text) for text in self._now(queue)]
            if sight.commands(piece) and refusals and all(refusals):
                return f"{piece.name}'s posted order cannot be carried out. {refusals[0]}"
        return ""

    def use(self, order: Order) -> None:
        battle = self._battle
        for queue in self._all:
            entry = battle.phase, wording.spell(order)
            if queue.turn == battle.turn and entry in queue.orders:
                queue.orders.remove(entry)

    def lapse(self) -> None:
        self._all = [queue for queue in self._all if queue.turn >= self._battle.turn]

    def _due(self) -> Iterator[tuple[Body, Queue]]:
        battle = self._battle
        queues = {queue.piece: queue for queue in self._all if queue.turn == battle.turn}
        due = sequence.due_now(battle) if queues else []
        return ((piece, queues[piece.id]) for piece in due if piece.id in queues)

    def _now(self, queue: Queue) -> list[str]:
        return [text for phase, text in queue.orders if phase == self._battle.phase]

    def _refusal(self, read: Read, text: str) -> str:
        order = wording.match(read(text), self._battle, None)
        if order is None or (order.target is not None and order.target.hidden):
            return "Its target is no longer there."
        try:
            legality.check(self._battle, order)
        except IllegalOrderError as error:
            return str(error)
        return ""
