"""MS-12, MS-13: the enemy that one bot goes for, by its doctrine."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.bots import doctrines
from tiltdodge.mecha.bots.targets import MACHINES, Contact, Pool, Targets
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.unit import Unit

GLANCE: Final = 5
"""Of a crowd it weighs only so many, and those that it has been trading fire with."""

# What draws a bot to an enemy, or puts it off. A threat adds up to 100.
HIT_IT_LAST: Final = 300
SAME_AS_BEFORE: Final = 200
WRECKED: Final = 200
EACH_SHOT_AT_IT: Final = -250
FAR_OFF: Final = -600
HALF_AS_FAR: Final = 300
"""In meters: the distance that costs half of FAR_OFF."""
DISARMED: Final = -1500
OUT_OF_RANGE: Final = -5000
WHIM: Final = 127
VAST: Final = 1 << 60


def _scrambled(number: i64) -> i64:
    """No product passes 63 bits, so the compiled build agrees with the source."""
    number = (number & 0xFFFFFFFF) * 0x2C1B3C6D & 0xFFFFFFFF
    return ((number ^ (number >> 15)) * 0x297A2D39 & 0xFFFFFFFF) >> 12


@final
class Targeting:
    """A toss-up turns on names and on this melee's initiative, so it takes none of the dice."""

    def __init__(self, fight: Fight, unit: Unit, targets: Targets) -> None:
        kind, _, name = unit.doctrine.partition(" ")
        named = targets.named(fight, name)
        foes = [other for other in named if other.side.opposes(unit.side)]
        self.unit: Final = unit
        self.targets: Final = targets
        self.focused: Final = kind == doctrines.FOCUS
        self.by_distance: Final = kind == doctrines.NEAREST
        self.hunted: Final = targets.pool(foes if kind == doctrines.HUNT else targets.sought)
        wards = [u for u in named if u not in foes] if kind == doctrines.GUARD else targets.wards
        self.wards: Final = vec[Unit]([ward for ward in wards if ward is not unit])
        self.reach: i64 = max([weapon.range for weapon in unit.weapons] or [0])
        self._key: i64 = targets.contacts[unit.id].key
        self._plain: Final = not (self.focused or self.by_distance or self.hunted or wards)

    def choose(self, fight: Fight) -> Unit | None:
        if self._plain:
            return self._kept(fight) or self._spread(fight, self.targets.foremost(fight))
        if self.hunting(fight):
            return self._spread(fight, self.hunted)
        if self.focused:
            return self.targets.most_urgent(fight)
        pool, ward = self.targets.foremost(fight), self.ward(fight)
        if pool is None:
            return None
        if ward is not None:
            return self._among(pool, ward.last_attacker) or self._nearest(fight, pool, ward)
        if self.by_distance:
            return self._nearest(fight, pool, self.unit)
        return self._kept(fight) or self._spread(fight, pool)

    def moves_on(self, fight: Fight) -> bool:
        """Whether it would leave a disarmed enemy for another."""
        return self._plain and self.targets.classes[MACHINES].count(fight) > 1

    def hunting(self, fight: Fight) -> bool:
        return self.hunted is not None and self.hunted.count(fight) > 0

    def ward(self, fight: Fight) -> Unit | None:
        """Of those that it guards, the one under most fire; of equals, the nearest."""
        best: Unit | None = None
        most: i64 = 0
        for ward in self.wards:
            if known(ward, self.unit.side):
                need = (ward.fired_on << 40) - fight.space.remoteness(self.unit, ward)
                if best is None or need > most or (need == most and self._fancies(ward, best)):
                    best, most = ward, need
        return best

    def others(self, fight: Fight, kind: i64, most: i64 = VAST) -> list[Unit]:
        """The known enemies of one class, in the order to try them if its choice is no use."""
        if self.focused:
            ranked = self.targets.ranked if kind == MACHINES else []
            return [enemy for enemy in ranked if known(enemy, self.unit.side)]
        pool = self.targets.classes[kind]
        count = pool.count(fight)
        start, others = self._start(fight, count), [self.unit] * min(count, most)
        for place in range(len(others)):
            others[place] = pool.present[(start + place) % count].unit
        return others

    def _kept(self, fight: Fight) -> Unit | None:
        """Its target lasts the melee, and the next too while the fight is theirs alone."""
        unit = self.unit
        if 0 <= unit.last_target < len(self.targets.contacts):
            contact = self.targets.contacts[unit.last_target]
            enemy = contact.unit
            if contact.kind == MACHINES and known(enemy, unit.side) and not contact.disarmed():
                provoked = unit.last_attacker >= 0 and unit.last_attacker != unit.last_target
                if unit.has_aimed or not (provoked or enemy.fired_on > 0):
                    return enemy
        return None

    def _spread(self, fight: Fight, pool: Pool | None) -> Unit | None:
        if pool is None:
            return None
        count = pool.count(fight)
        best = pool.present[0]
        if count == 1:
            return best.unit
        most: i64 = -VAST
        place: i64 = 0
        if count > GLANCE:
            place = self._start(fight, count)
        for _glance in range(count if count < GLANCE else i64(GLANCE)):
            appeal = self._appeal(pool.present[place])
            if appeal > most:
                best, most = pool.present[place], appeal
            place += 1
            if place == count:
                place = 0
        if count > GLANCE and pool is not self.hunted:
            unit = self.unit
            for turn in range(2):
                id = unit.last_target if turn else unit.last_attacker
                if self._among(pool, id) is not None:
                    appeal = self._appeal(self.targets.contacts[id])
                    if appeal > most:
                        best, most = self.targets.contacts[id], appeal
        return best.unit

    def _nearest(self, fight: Fight, pool: Pool, center: Unit) -> Unit | None:
        """In a crowd it looks about only once a melee, or when its target falls."""
        count, unit = pool.count(fight), self.unit
        best = self._among(pool, unit.last_target) if unit.has_aimed else None
        if best is not None and count > 2 * GLANCE:
            return best
        nearest: i64 = 0
        least: i64 = VAST
        most: i64 = -VAST
        for place in range(count):
            remoteness = fight.space.remoteness(center, pool.present[place].unit)
            if remoteness < least:
                nearest, least, most = place, remoteness, -VAST
            elif remoteness == least:
                most = self._appeal(pool.present[nearest]) if most == -VAST else most
                appeal = self._appeal(pool.present[place])
                if appeal > most:
                    nearest, most = place, appeal
        return pool.present[nearest].unit

    def _among(self, pool: Pool, id: i64) -> Unit | None:
        """The unit of that id, if it is a known one of the class that the pool holds."""
        if 0 <= id < len(self.targets.contacts):
            contact = self.targets.contacts[id]
            if contact.kind == pool.present[0].kind and known(contact.unit, self.unit.side):
                return contact.unit
        return None

    def _appeal(self, contact: Contact) -> i64:
        unit, enemy = self.unit, contact.unit
        meters, body = unit.distance_to(enemy), enemy.body
        appeal = contact.threat + FAR_OFF * meters // (meters + HALF_AS_FAR) + self._whim(contact)
        if meters > self.reach:
            appeal += OUT_OF_RANGE
        if contact.disarmed():
            appeal += DISARMED
        if body.left < body.maximum:
            appeal += WRECKED * (body.maximum - body.left) // body.maximum
        if enemy.id == unit.last_attacker:
            appeal += HIT_IT_LAST
        if enemy.id == unit.last_target:
            appeal += SAME_AS_BEFORE
            if unit.has_aimed:
                return appeal
        return appeal + EACH_SHOT_AT_IT * enemy.fired_on

    def _fancies(self, one: Unit, other: Unit) -> bool:
        contacts = self.targets.contacts
        return self._whim(contacts[one.id]) > self._whim(contacts[other.id])

    def _whim(self, contact: Contact) -> i64:
        rolls = self.unit.initiative * 4099 + contact.unit.initiative
        return _scrambled(self._key * 3 + contact.key + rolls * 8191) & WHIM

    def _start(self, fight: Fight, count: i64) -> i64:
        return _scrambled(self._key + self.unit.initiative * 4099 + fight.melee) % max(1, count)
