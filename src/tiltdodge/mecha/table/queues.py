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
from tiltdodge.mecha.orders.choices import Choice, Pick, retarget
from tiltdodge.mecha.orders.doubts import Doubt
from tiltdodge.mecha.orders.notes import Notes
from tiltdodge.mecha.orders.slots import Knows
from tiltdodge.mecha.table import forces
from tiltdodge.mecha.table.terms import Terms
from tiltdodge.table.sight import GM, Sight, Viewer
from tiltdodge.table.store import State

_KEY = "posted orders "
_TRAY = "posts"
_FILING = "orders for "


class Wish(Struct, omit_defaults=True):
    """A `choices.Choice`, as text."""

    text: str
    anyone: bool = False
    among: tuple[int, ...] = ()
    attacker: bool = False
    rolls: Notes | None = None
    """The player's own, if the GM lets those count."""
    doubt: int = 0
    """The id of the doubt that it waits for."""

    @classmethod
    def of(cls, choice: Choice) -> "Wish":
        pick = choice.pick or Pick()
        text = wording.spell_in_full(choice.order)
        return cls(text, choice.pick is not None, pick.among, pick.attacker, doubt=choice.doubt)


class Queue(Struct):
    actions: list[list[Wish]]
    melee: int = 0
    """The melee that it is for. If none was stated, that in which it is first used."""
    spare: int = 0
    """How many at its end only fill out the melee, so that no one will miss them."""


class Tray(Struct, omit_defaults=True):
    """All about posts that is no one unit's."""

    doubts: list[Doubt] = []
    doubts_raised: int = 0
    terms: Terms = msgspec.field(default_factory=Terms)
    attackers: dict[int, int] = {}
    """Who last attacked each unit, hit or miss."""


class Filing(Struct, omit_defaults=True):
    """What one post hands in for one unit. None leaves a thing as it was."""

    unit: int
    queue: Queue | None
    standing: str | None
    story: list[str] = []
    doubts: list[Doubt] = []
    settles: int = 0
    """The id of a doubt that it answers."""
    terms: Terms | None = None

    def command(self, name: str) -> str:
        """Its first line is for people. No override that can be typed begins so."""
        return f"{_FILING}{name}\n{msgspec.json.encode(self).decode()}"


def known_to(fight: Fight, unit: Unit) -> Knows:
    """A player's orders are read as that player knows the fight, whoever pastes them."""
    return Sight(fight, Viewer(unit.player) if unit.player else GM).knows


def first_legal(fight: Fight, unit: Unit, wishes: list[Wish], attacker: int | None = None) -> Order:
    """Raises the first wish's refusal if there is none. With no `attacker`, anyone may be it."""
    refusals: list[TiltdodgeError] = []
    for wish in wishes:
        try:
            orders = list(_meanings(fight, unit, wish, attacker))
        except TiltdodgeError:
            orders = []
        if wish.attacker and not orders:
            refusals.append(IllegalOrderError("No enemy that attacked it is there to be hit."))
        for order in orders:
            try:
                legality.check_maneuver(fight, order)
            except IllegalOrderError as error:
                refusals.append(error)
            else:
                return order
    raise refusals[0] if refusals else IllegalOrderError("Its target is no longer there.")


def _meanings(fight: Fight, unit: Unit, wish: Wish, attacker: int | None) -> Iterator[Order]:
    if not wish.anyone:
        yield wording.read_order(fight, wish.text, known_to(fight, unit))
        return
    order = wording.read_order(fight, wish.text)
    for enemy in sorted(fight.enemies(unit.side), key=unit.distance_to):
        meant = enemy.id in (wish.among or [enemy.id])
        meant = meant and not (wish.attacker and attacker not in (None, enemy.id))
        if meant and enemy.active and enemy.known_to(unit.side):
            yield retarget(order, enemy)


class Queues:
    def __init__(self, fight: Fight, saved: State) -> None:
        self._fight = fight
        self.by_unit = {
            int(key.removeprefix(_KEY)): msgspec.json.decode(value, type=Queue)
            for key, value in saved.items()
            if key.startswith(_KEY)
        }
        self.tray = msgspec.json.decode(saved.get(_TRAY, b"{}"), type=Tray)

    def save(self) -> State:
        queues = {f"{_KEY}{id}": msgspec.json.encode(queue) for id, queue in self.by_unit.items()}
        return queues | ({} if self.tray == Tray() else {_TRAY: msgspec.json.encode(self.tray)})

    def file(self, command: str) -> bool:
        """Apply the command, if it is a `Filing`."""
        title, _, body = command.partition("\n")
        if not title.startswith(_FILING) or not body:
            return False
        fight, tray, filing = self._fight, self.tray, msgspec.json.decode(body, type=Filing)
        if filing.terms is not None:
            filing.terms.announce(fight, tray.terms)
            tray.terms = filing.terms
        self._file_doubts(filing)
        if filing.unit < 0:
            return True
        unit = fight.units[filing.unit]
        for line in filing.story:
            fight.tell(
                "CA-5",
                "{unit}'s player writes: {what}",
                unit,
                what=line,
                audience=OWN_SIDE,
                kind="story",
            )
        if filing.queue is not None:
            self.by_unit[unit.id] = filing.queue
            self._drop_idle_doubts()
            tray.terms.late = [id for id in tray.terms.late if id != unit.id]
            said = "has orders for the melee" if filing.queue.actions else "cancels its orders"
            if not filing.settles:
                fight.tell("CL-2", f"{{unit}} {said}", unit, audience=OWN_SIDE)
        if filing.standing is not None:
            forces.standing(fight, [unit], filing.standing)
        return True

    def _file_doubts(self, filing: Filing) -> None:
        """What is handed in again puts an end to the doubts about it."""
        senders = {doubt.sender for doubt in filing.doubts if doubt.kind == "heading"} - {str(GM)}
        restated = filing.standing is not None or any(
            d.kind == "standing orders" for d in filing.doubts
        )
        self.tray.doubts = filing.doubts + [
            doubt
            for doubt in self.tray.doubts
            if doubt.id != filing.settles
            and not (doubt.kind == "heading" and doubt.sender in senders)
            and not (doubt.kind == "standing orders" and doubt.unit == filing.unit and restated)
        ]
        self.tray.doubts.sort(key=lambda doubt: doubt.id)
        self.tray.doubts_raised = max([self.tray.doubts_raised, *(d.id for d in filing.doubts)])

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
        if queue is None or unit is None:
            return None
        if self.awaits_reading():
            raise IllegalOrderError("It waits for the GM to say how it is read.")
        attacker = self.tray.attackers.get(unit.id, unit.last_attacker)
        return first_legal(self._fight, unit, queue.actions[0], attacker)

    def awaits_reading(self) -> bool:
        queue = self._due()
        return queue is not None and queue.actions[0][0].doubt > 0

    def use(self, order: Order) -> Notes | None:
        """An order is about to be played. Unless it is free, it takes the place of the next one.

        Returns the player's own rolls for it.
        """
        fight, queue = self._fight, self._due()
        if queue is None or order.maneuver is None:
            return None
        text = wording.spell_in_full(order)
        try:
            posted = wording.spell_in_full(self.next_order() or order) == text
        except IllegalOrderError:
            posted = False
        if not posted and turns.cost(fight, order.maneuver, order) == 0:
            return None
        first = queue.actions.pop(0)[0]
        queue.melee = fight.melee
        if posted and first.text != text and not first.anyone:
            fight.tell("CL-2", "{unit} turns to a fallback", order.unit, audience=OWN_SIDE)
        return first.rolls if posted and self.tray.terms.own_rolls else None

    def note_attack(self, order: Order) -> None:
        if order.target is not None and (order.weapon or order.weapons):
            self.tray.attackers[order.target.id] = order.unit.id

    def lapse(self) -> None:
        """Drop what is used up, and what its melee has ended without."""
        fight, tray = self._fight, self.tray
        for id, queue in list(self.by_unit.items()):
            unit, late = fight.units[id], 0 < queue.melee < fight.melee
            if late and len(queue.actions) > queue.spare and unit.active:
                text = "{unit}'s unused orders for melee {n} lapse"
                fight.tell("CL-2", text, unit, n=queue.melee, audience=OWN_SIDE)
            if late or not queue.actions:
                del self.by_unit[id]
        if 0 < tray.terms.melee < fight.melee:
            tray.terms = Terms(tray.terms.own_rolls)
        self._drop_idle_doubts()

    def _drop_idle_doubts(self) -> None:
        """Those whose place in a queue is gone."""
        fight, tray = self._fight, self.tray
        if tray.doubts:
            live = (queue for id, queue in self.by_unit.items() if fight.units[id].active)
            awaited = {action[0].doubt for queue in live for action in queue.actions}
            tray.doubts = [d for d in tray.doubts if d.kind != "order" or d.id in awaited]

    def _due(self) -> Queue | None:
        unit = self._fight.turn
        queue = None if unit is None else self.by_unit.get(unit.id)
        return queue if queue and queue.actions and queue.melee in (0, self._fight.melee) else None
