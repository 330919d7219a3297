"""Orders that are given ahead, with their fallbacks, and how they are read back."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import wording
from tiltdodge.mecha.orders.notes import Notes
from tiltdodge.mecha.orders.slots import fill

MOST_ORDERS = 200
MOST_FALLBACKS = 12


class Pick(NamedTuple):
    """A target that is picked when the order is carried out, whichever the order names."""

    attacker: bool = False
    """The unit's last attacker, and not the nearest enemy against whom the order is legal."""
    among: tuple[int, ...] = ()
    """The ids of those that will do, unless any enemy will."""
    kind: str = "enemy"

    def __str__(self) -> str:
        return "the last attacker" if self.attacker else f"the nearest {self.kind}"


class Choice(NamedTuple):
    order: Order
    pick: Pick | None = None
    notes: Notes = Notes()
    doubt: int = 0
    """If it is only a likely reading, which of the post's doubts it waits for, from 1."""


Action = list[Choice]
"""An order, and those to fall back on if it cannot be carried out."""


def check_size(actions: list[Action]) -> None:
    if len(actions) > MOST_ORDERS:
        raise InputError(f"A unit can have at most {MOST_ORDERS} orders at a time.")
    if any(len(action) > MOST_FALLBACKS + 1 for action in actions):
        raise InputError(f'An order can have at most {MOST_FALLBACKS} fallbacks. Try "anyone".')


def retarget(order: Order, target: Unit) -> Order:
    slots = wording.words_of(order).keys() - {"others"}
    moved = fill(
        Order(order.move, order.unit),
        {slot: getattr(order, "choice" if "|" in slot else slot) for slot in slots},
    )
    aim = order.aim
    moved.target = target
    moved.aim = next((part for part in target.parts if aim and part.name == aim.name), None)
    return moved


def worded(action: Action) -> str:
    """In words that read the same again."""
    return ", else ".join(_worded(action))


def all_worded(actions: list[Action]) -> str:
    runs = [(text, len([*same])) for text, same in itertools.groupby(map(worded, actions))]
    return "; then ".join(text + f" x{times}" * (times > 1) for text, times in runs)


def _worded(action: Action) -> Iterator[str]:
    """A fallback that changes only the target is told by that alone."""
    before = ""
    for order, pick, *_ in action:
        name, text = order.target.name if order.target else "", wording.spell(order)
        head, _, tail = text.rpartition(name) if name else (text, "", "")
        name = str(pick or name)
        yield name if name and f"{head}\n{tail}" == before else head + name + tail
        before = f"{head}\n{tail}"
