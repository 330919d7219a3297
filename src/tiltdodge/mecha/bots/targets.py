"""Whom a side's bots may shoot at. It is an index over the fight, and holds no state of its own."""

from typing import Final, final
from zlib import crc32

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from tiltdodge.core.game import Side
from tiltdodge.core.missions import objectives
from tiltdodge.dice.roller import NOBODY
from tiltdodge.mecha.bots import doctrines
from tiltdodge.mecha.bots.called_shots import weak_point
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.unit import Unit

# No one is shot at while a unit of an earlier class is known.
MACHINES: Final = 0
ON_FOOT: Final = 1
UNARMED: Final = 2
OBJECTS: Final = 3
CLASSES: Final = 4
NO_ENEMY: Final = -1


def _urgency(unit: Unit) -> float:
    """Its firepower for each point of armor. Models are known on sight; pilots are not."""
    hardest = max([weapon.shot.damage.mean for weapon in unit.weapons] or [0.0])
    return hardest / int(unit.body.maximum)


def _rank(unit: Unit) -> tuple[bool, bool, float]:
    return unit.is_object, unit.machine is not None, -_urgency(unit)


def _class_of(unit: Unit, side: Side) -> int:
    if not unit.side.opposes(side):
        return NO_ENEMY
    if unit.is_object:
        return OBJECTS
    return UNARMED if not unit.weapons else ON_FOOT if unit.on_foot else MACHINES


@final
class Contact:
    """What never changes in one side's view of a unit."""

    def __init__(self, unit: Unit, side: Side) -> None:
        self.unit: Final = unit
        self.kind: i64 = _class_of(unit, side)
        self.threat: i64 = min(100, round(_urgency(unit) * 200))
        """From 0 to 100."""
        self.key: i64 = crc32(unit.name.encode())
        """Stands for it in a toss-up. Its id would let the order of the file decide."""
        self.weak_point: Final = None if self.kind == NO_ENEMY else weak_point(unit)

    def disarmed(self) -> bool:
        return self.weak_point is not None and self.weak_point.part.left == 0


@final
class Pool:
    """Some contacts. Those that are known are the first `count` of `present`."""

    def __init__(self, contacts: list[Contact], side: Side) -> None:
        by_name = sorted(contacts, key=lambda contact: contact.unit.name)
        self._all: Final = vec[Contact](by_name)
        self.present = vec[Contact](by_name)
        self._count: i64 = 0
        self._side: Final = side
        self._revision: i64 = -1

    def count(self, fight: Fight) -> i64:
        if self._revision != fight.revision:
            self._update(fight)
        return self._count

    def _update(self, fight: Fight) -> None:
        """After mere losses, it need not look at all of a crowd again."""
        while self._revision < fight.revision:
            self._revision += 1
            lost = fight.lost_at(self._revision)
            if lost == NOBODY:
                self._revision = fight.revision
                self._look()
            else:
                self._drop(fight.units[lost])

    def _look(self) -> None:
        present, count = self.present, i64(0)
        for contact in self._all:
            if known(contact.unit, self._side):
                present[count] = contact
                count += 1
        self._count = count

    def _drop(self, unit: Unit) -> None:
        present = self.present
        for at in range(self._count):
            if present[at].unit is unit:
                rest, contact = pop(present, at)
                self.present = append(rest, contact)
                self._count -= 1
                return


@final
class Targets:
    def __init__(self, fight: Fight, side: Side) -> None:
        self.side: Final = side
        self.contacts: Final = vec[Contact]([Contact(unit, side) for unit in fight.units])
        """By id."""
        kinds = [[c for c in self.contacts if c.kind == kind] for kind in range(CLASSES)]
        self.classes: Final = vec[Pool]([Pool(contacts, side) for contacts in kinds])
        self.manned: Final = vec[Pool]([self.classes[at] for at in range(CLASSES) if kinds[at]])
        """The same, less those that are empty."""
        self.ranked: Final = sorted(fight.enemies(side), key=_rank)
        self.sought: Final = [fight.units[each.id] for each in objectives.sought(fight, side)]
        self.wards: Final = [fight.units[each.id] for each in objectives.wards(fight, side)]
        self._pools: Final[dict[tuple[int, ...], Pool]] = {}
        self._named: Final[dict[str, list[Unit]]] = {}
        self._first: Unit | None = None
        self._revision: i64 = -1

    def pool(self, units: list[Unit]) -> Pool | None:
        """Bots that hunt the same units share one."""
        ids = tuple([unit.id for unit in units])
        if ids and ids not in self._pools:
            self._pools[ids] = Pool([self.contacts[id] for id in ids], self.side)
        return self._pools.get(ids)

    def named(self, fight: Fight, name: str) -> list[Unit]:
        if name not in self._named:
            self._named[name] = doctrines.named(fight, name) if name else []
        return self._named[name]

    def foremost(self, fight: Fight) -> Pool | None:
        for pool in self.manned:
            if pool.count(fight) > 0:
                return pool
        return None

    def most_urgent(self, fight: Fight) -> Unit | None:
        if self._revision != fight.revision:
            self._revision = fight.revision
            self._first = None
            for enemy in self.ranked:
                if known(enemy, self.side):
                    self._first = enemy
                    break
        return self._first
