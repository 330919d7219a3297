"""BF-15: how a bot gets its shot on a map. It asks only what its own side could see for itself."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.mecha.bots.gunnery import Gunnery
from tiltdodge.mecha.bots.targeting import Targeting
from tiltdodge.mecha.bots.targets import CLASSES, Pool
from tiltdodge.mecha.bots.wayfinding import Wayfinder
from tiltdodge.mecha.engine import movement, turns
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import TO_A_PLACE, Order
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.terrain import Terrain
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import could_harm, harms
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.battlefield.blasts import blast_of, caught_in, point_aimed_at

GLANCE: Final = 6
"""How many other enemies it looks for, when its own choice is out of sight."""
SEARCH: Final = 16
"""How many of a crowd it then tries to get at. Each melee they are others."""
HABITS: Final[dict[type, type]] = {}


def endangers_friends(fight: Fight, order: Order) -> bool:
    weapon = order.weapon
    if fight.map is None or weapon is None or weapon.missile is None:
        return False
    return catches_friends(fight, order, weapon, point_aimed_at(fight, order))


def catches_friends(fight: Fight, order: Order, weapon: Weapon, target: Unit | None) -> bool:
    """Whether its missiles' blast would catch the unit itself, or anyone known who is no enemy."""
    field, unit = fight.map, order.unit
    if field is None or target is None:
        return False
    meters = blast_of(fight, order, weapon)
    if meters == 0.0:
        return False
    for other in caught_in(field, weapon, target, meters):
        if not other.side.opposes(unit.side) and known(other, unit.side):
            return True
    return order.heading != 0 and float(movement.range_of(order, target)) <= meters


@final
class Scout:
    def __init__(
        self, fight: Fight, field: Map, unit: Unit, gunnery: Gunnery, targeting: Targeting
    ) -> None:
        self.field: Final = field
        self.unit: Final = unit
        self.gunnery: Final = gunnery
        self.targeting: Final = targeting
        self.way: Final = Wayfinder(field, unit)
        move = fight.rules.maneuver("move")
        self.rooted = False
        """It has been told to stay where it is."""
        self._fixed: Final = not any(mode.speed for mode in unit.modes)
        self._guided: Final = any(w.missile is not None and w.missile.guided for w in unit.weapons)
        self._reloadable: Final = vec[Weapon]([each for each in unit.weapons if each.magazine])
        self._move: Final = None if move is None else Order(move, unit)

    def out_of_it(self, fight: Fight) -> bool:
        """Whether it stays where it is, in good order, and has no enemy to fire on from there."""
        if self.unit.marks or not (self.rooted or (self._fixed and not self.unit.can_move())):
            return False
        for weapon in self._reloadable:
            if weapon.spent > 0:
                return False
        for pool in self.targeting.targets.manned:
            if self._any_in_range(fight, pool, self.rooted):
                return False
        hunted = self.targeting.hunted
        return hunted is None or not self._any_in_range(fight, hunted, self.rooted)

    def attack(self, fight: Fight, target: Unit) -> Order | None:
        """On its choice, from where it stands or from cover; or else on another that it sees."""
        field, unit = self.field, self.unit
        eye = field.top(unit)
        seen = field.sees_from(eye, target)
        # It looks for cover once a melee, before its first shot.
        if seen and not (unit.has_aimed or self.rooted) and unit.body.left * 2 < unit.body.maximum:
            cover = self.way.cover_from(target, self.targeting.reach)
            order = None if cover is None else self._shot(fight, target, cover, True)
            if order is not None:
                return order
        order = self._shot(fight, target, None, seen)
        pool = None if order is not None or seen else self.targeting.targets.foremost(fight)
        if pool is None or self.targeting.hunting(fight):
            return order
        count = pool.count(fight)
        for turn in range(min(count, GLANCE)):
            other = pool.present[(unit.id + fight.melee * GLANCE + turn) % count].unit
            if other is not target and self._in_range(other) and field.sees_from(eye, other):
                order = self._shot(fight, other, None, True)
                if order is not None:
                    return order
        return None

    def advance(self, fight: Fight, target: Unit | None) -> Order | None:
        """With nothing to fire at from here."""
        if self.rooted:
            return None
        order: Order | None = None
        if target is not None and not self.gunnery.spent():
            order = self._go_for(fight, target) or self._go_for_another(fight, target)
        if order is None and self.field.fog:
            return self._go(fight, self.way.search(fight))
        return order

    def _go_for_another(self, fight: Fight, target: Unit) -> Order | None:
        mobile = self.unit.can_move()
        for kind in range(CLASSES):
            if not (mobile or self._any_in_range(fight, self.targeting.targets.classes[kind])):
                continue
            for enemy in self.targeting.others(fight, kind, SEARCH):
                if enemy is not target:
                    seen = self._in_range(enemy) and self.field.sees(self.unit, enemy)
                    order = self._shot(fight, enemy, None, seen) or self._go_for(fight, enemy)
                    if order is not None:
                        return order
        return None

    def safely(self, fight: Fight, order: Order) -> Order:
        """It comes down before it changes to a mode that cannot fly."""
        field, unit = self.field, self.unit
        if order.mode is None or order.mode.flies or field.in_space:
            return order
        if float(unit.altitude - field.floor(unit)) <= unit.stature:
            return order
        return self._go(fight, Place(unit.position, unit.north, 0)) or order

    def _go_for(self, fight: Fight, target: Unit) -> Order | None:
        unit = self.unit
        mobile = unit.can_move()
        if not (mobile or self._in_range(target)) or not could_harm(unit, target):
            return None
        place = self.way.toward(target, self._reach(target)) if mobile else None
        if place is None:
            return self._break_through(fight, self.way.in_the_way(target))
        return self._shot(fight, target, place, True) or self._go(fight, place)

    def _in_range(self, enemy: Unit) -> bool:
        return self.field.is_within(self.unit, enemy, self.targeting.reach)

    def _any_in_range(self, fight: Fight, pool: Pool, sighted: bool = False) -> bool:
        """A crowd is taken to be `sighted`, since to be sure would cost more than to act."""
        count = pool.count(fight)
        sighted = sighted and count <= SEARCH
        for at in range(count):
            enemy = pool.present[at].unit
            if self._in_range(enemy):
                if not sighted or self.field.spotters.see(self.field, self.unit.side, enemy):
                    return True
        return False

    def _reach(self, target: Unit) -> i64:
        reach: i64 = 0
        for shot in self.gunnery.shots:
            weapon = shot.weapon
            if weapon.range > reach and weapon.has(shot.burst.rounds(weapon)) and not weapon.lost():
                if shot.harms_all or harms(shot.burst, target):
                    reach = weapon.range
        return reach

    def _shot(self, fight: Fight, target: Unit, place: Place | None, seen: bool) -> Order | None:
        field, unit = self.field, self.unit
        if place is None:
            if not ((seen or self._guided) and self._in_range(target)):
                return None
            meters = field.distance(unit, target)
        else:
            altitude = self.way.altitude_at(place)
            meters = field.distance_from(place.x, place.y, altitude, target)
            if meters > self.targeting.reach:
                return None
            seen = field.sees_from(field.eye(unit, place.x, place.y, altitude), target)
        for shot in self.gunnery.shots:
            if not shot.may_reach(meters):
                continue
            missile = shot.weapon.missile
            if not seen and (missile is None or not missile.guided):
                continue
            shot.order.place = place
            order = shot.aim(fight, target, 0 if place is None else TO_A_PLACE)
            if order is not None and not endangers_friends(fight, order):
                return order
            shot.order.place = None
        return None

    def _go(self, fight: Fight, place: Place | None) -> Order | None:
        order = self._move
        if order is None or place is None:
            return None
        order.place = place
        return order if turns.refusal(fight, order) is None else None

    def _break_through(self, fight: Fight, terrain: Terrain | None) -> Order | None:
        if terrain is None or self.field.ruin.left[terrain.index] <= 0:
            return None
        demolish = fight.rules.maneuver("demolish")
        if demolish is None:
            return None
        for shot in self.gunnery.shots:
            order = Order(demolish, self.unit)
            order.terrain, order.weapon, order.burst = terrain, shot.weapon, shot.order.burst
            if shot.weapon.missile is None and turns.refusal(fight, order) is None:
                return order
        return None
