"""Orders that were handed in ahead, and wait for their units' turns."""

import itertools
import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from tiltdodge.core.events import OWN_SIDE
from tiltdodge.errors import IllegalOrderError, TiltdodgeError
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.mecha.orders.phrasing import retarget
from tiltdodge.mecha.orders.slots import Knows
from tiltdodge.mecha.table import forces
from tiltdodge.table.sight import GM, Sight, Viewer
from tiltdodge.table.store import State

_KEY = "posted orders "
_FILING = "orders for "


class Wish(Struct, omit_defaults=True):
    """A `phrasing.Choice`, as text."""

    text: str
    anyone: bool = False


class Queue(Struct):
    actions: list[list[Wish]]
    melee: int = 0
    """The melee that it is for. If none was stated, that in which it is first used."""
    spare: int = 0
    """How many at its end only fill out the melee, so that no one will miss them."""


class Filing(Struct):
    """What one post hands in for one unit. None leaves a thing as it was."""

    unit: int
    queue: Queue | None
    standing: str | None

    def command(self, name: str) -> str:
        """Its first line is for people. No override that can be typed begins so."""
        return f"{_FILING}{name}\n{msgspec.json.encode(self).decode()}"


def known_to(fight: Fight, unit: Unit) -> Knows:
    """A player's orders are read as that player knows the fight, whoever pastes them."""
    return Sight(fight, Viewer(unit.player) if unit.player else GM).knows


def first_legal(fight: Fight, unit: Unit, wishes: list[Wish]) -> Order:
    """Raises the first wish's refusal if there is none."""
    refusals: list[TiltdodgeError] = []
    for wish in wishes:
        try:
            orders = list(_meanings(fight, unit, wish))
        except TiltdodgeError:
            orders = []
        for order in orders:
            try:
                legality.check_maneuver(fight, order)
            except IllegalOrderError as error:
                refusals.append(error)
            else:
                return order
    raise refusals[0] if refusals else IllegalOrderError("Its target is no longer there.")


def _meanings(fight: Fight, unit: Unit, wish: Wish) -> Iterator[Order]:
    if not wish.anyone:
        yield wording.read_order(fight, wish.text, known_to(fight, unit))
        return
    order = wording.read_order(fight, wish.text)
    for enemy in sorted(fight.enemies(unit.side), key=unit.distance_to):
        if enemy.active and enemy.known_to(unit.side):
            yield retarget(order, enemy)


class Queues:
    def __init__(self, fight: Fight, saved: State) -> None:
        self._fight = fight
        self.by_unit = {
            int(key.removeprefix(_KEY)): msgspec.json.decode(value, type=Queue)
            for key, value in saved.items()
            if key.startswith(_KEY)
        }

    def save(self) -> State:
        return {f"{_KEY}{id}": msgspec.json.encode(queue) for id, queue in self.by_unit.items()}

    def file(self, command: str) -> bool:
        """Apply the command, if it is a `Filing`."""
        title, _, body = command.partition("\n")
        if not title.startswith(_FILING) or not body:
            return False
        filing = msgspec.json.decode(body, type=Filing)
        unit = self._fight.units[filing.unit]
        if filing.queue is not None:
            self.by_unit[unit.id] = filing.queue
            said = "has orders for the melee" if filing.queue.actions else "cancels its orders"
            self._fight.tell("CL-2", f"{{unit}} {said}", unit, audience=OWN_SIDE)
        if filing.standing is not None:
            forces.standing(self._fight, [unit], filing.standing)
        return True

    def rename(self, names: dict[str, str]) -> None:
        """Keep orders about the same units, when these have been given new numbers."""
        if names:
            old = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
            for queue in self.by_unit.values():
                for wish in itertools.chain(*queue.actions):
                    wish.text = old.sub(lambda found: names[found[0]], wish.text)

    def next_order(self) -> Order | None:
        """For the unit whose turn it is. Raises if it has one that cannot be carried out."""
        queue, unit = self._due(), self._fight.turn
        return (
            None
            if queue is None or unit is None
            else first_legal(self._fight, unit, queue.actions[0])
        )

    def use(self, order: Order) -> None:
        """An order is about to be played. Unless it is free, it takes the place of the next one."""
        fight, queue = self._fight, self._due()
        if queue is None or order.maneuver is None:
            return
        text = wording.spell_in_full(order)
        try:
            posted = wording.spell_in_full(first_legal(fight, order.unit, queue.actions[0])) == text
        except IllegalOrderError:
            posted = False
        if posted or turns.cost(fight, order.maneuver, order) > 0:
            first = queue.actions.pop(0)[0]
            queue.melee = fight.melee
            if posted and first.text != text and not first.anyone:
                fight.tell("CL-2", "{unit} turns to a fallback", order.unit, audience=OWN_SIDE)

    def lapse(self) -> None:
        """Drop what is used up, and what its melee has ended without."""
        fight = self._fight
        for id, queue in list(self.by_unit.items()):
            unit, late = fight.units[id], 0 < queue.melee < fight.melee
            if late and len(queue.actions) > queue.spare and unit.active:
                text = "{unit}'s unused orders for melee {n} lapse"
                fight.tell("CL-2", text, unit, n=queue.melee, audience=OWN_SIDE)
            if late or not queue.actions:
                del self.by_unit[id]

    def _due(self) -> Queue | None:
        unit = self._fight.turn
        queue = None if unit is None else self.by_unit.get(unit.id)
        return queue if queue and queue.actions and queue.melee in (0, self._fight.melee) else None
