"""MS-9, MS-10, MS-14: a bot with more to think of than whom to shoot."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tiltdodge.core.missions import objectives
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.specs import DESTROY, HOLD, NO_MISSION, Mission, Objective
from tiltdodge.mecha.bots.battlefield import endangers_friends
from tiltdodge.mecha.bots.habits import Habit
from tiltdodge.mecha.bots.regular import Regular
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import TO_A_PLACE, Move, Order
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.shapes import BERTH, span, whole
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.terrain import Terrain
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.ways_out import WITHDRAWING, has_way_out, tailed, trip_out
from tiltdodge.mecha.engine.weaponry import could_harm
from tiltdodge.mecha.rules.missions.routes import under_way

HABITS: Final[dict[type[Move], type[Habit]]] = {}
"""None: an `Errand` decides on these moves, even with no enemy in sight."""
LEASH: Final = 200
"""The meters within which an escort keeps of its convoy."""
_MOVES: Final = ("close", "open", "move")
_AROUND: Final = [(40, 0), (-20, 35), (-20, -35), (-40, 0), (20, -35), (20, 35)]


def has_errand(fight: Fight, unit: Unit) -> bool:
    busy = under_way(unit) or unit.condition(WITHDRAWING) is not None
    return busy or fight.mission is not NO_MISSION


def why_leave(fight: Fight, unit: Unit) -> str:
    """In words for the GM, or nothing if it would stay."""
    if objectives.due_to_leave(fight, unit):
        return "its mission is to get away"
    morale = morale_of(fight, unit.side)
    if morale is None or unit.player:
        return ""
    return "its side has broken" if morale.broken else _why_give_up(fight, unit)


def why_there(fight: Fight, unit: Unit) -> str:
    """Why it goes somewhere or stays there, if the mission is the reason."""
    posts = objectives.pursued(fight, unit.side, HOLD) if fight.able(unit) else []
    if posts:
        return f'its mission is "{posts[0].title}"'
    return "it must keep with its convoy" if _escorted(unit, _convoy(fight, unit)) else ""


def _convoy(fight: Fight, unit: Unit) -> list[Unit]:
    """Those of its wards that cannot fight, if it can."""
    wards = objectives.wards(fight, unit.side) if fight.able(unit) else []
    return [fight.units[ward.id] for ward in wards if not fight.units[ward.id].weapons]


def _why_give_up(fight: Fight, unit: Unit) -> str:
    if unit.body.left * 4 < unit.body.maximum:
        return "it is too badly hurt to stay"
    opposed = False
    for enemy in fight.order:
        if enemy.side.opposes(unit.side) and known(enemy, unit.side):
            if could_harm(unit, enemy):
                return ""
            opposed = True
    return "it can harm no one" if opposed else ""


@final
class Errand(Tactic):
    """It leaves the fighting to `fighter`, and steps in to leave, or to go where it is needed."""

    def __init__(self, fighter: Tactic, regular: Regular) -> None:
        self.fighter: Final = fighter
        self.gunnery: Final = regular.gunnery
        self.targeting: Final = regular.targeting
        # What the mission asks of it, which is worked out again when the mission changes.
        self._mission: Mission | None = None
        self._standing: i64 = -1
        self._leaves = False
        self._wavers = False
        self._post: Objective | None = None
        self._convoy: list[Unit] = []
        self._walls: list[str] = []

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        return self.fighter.defend(fight, attack)

    def act(self, fight: Fight, unit: Unit) -> Order:
        if fight.mission is not self._mission or fight.revision != self._standing:
            self._take_stock(fight, unit)
        order: Order | None = None
        if unit.condition(WITHDRAWING) is not None:
            order = self._leaving(fight, unit)
        elif under_way(unit):
            order = _legal(fight, _order(fight, unit, "proceed"))
        elif self._leaves or (self._wavers and _why_give_up(fight, unit)):
            order = self._leaving(fight, unit)
        field = fight.map
        if order is None and self._walls and field is not None:
            order = self._demolishing(fight, field, unit)
        if order is not None:
            return order
        post = self._post or _escorted(unit, self._convoy)
        if post is None:
            return self.fighter.act(fight, unit)
        if objectives.inside(fight, post, unit):
            return self._staying(fight, unit, post)
        return self._going(fight, unit, post) or self.fighter.act(fight, unit)

    def _take_stock(self, fight: Fight, unit: Unit) -> None:
        self._mission, self._standing = fight.mission, fight.revision
        side, able = unit.side, fight.able(unit)
        morale = None if unit.player else morale_of(fight, side)
        self._wavers = morale is not None
        self._leaves = objectives.due_to_leave(fight, unit) or bool(morale and morale.broken)
        posts = objectives.pursued(fight, side, HOLD) if able else []
        self._post = posts[0] if posts else None
        self._convoy = _convoy(fight, unit)
        self._walls = [
            n for each in objectives.pursued(fight, side, DESTROY) for n in each.features
        ]

    def _leaving(self, fight: Fight, unit: Unit) -> Order | None:
        if not has_way_out(fight, unit):
            return None
        field = fight.map
        if unit.condition(WITHDRAWING) is not None and tailed(fight, unit):
            order = self.fighter.act(fight, unit)
            if order.move.verb in ("shake", "spin"):
                return order
        elif field is not None and len(unit.modes) > 1:
            trip = trip_out(fight, field, unit)
            faster = None if trip is None else _hurrying(fight, unit, trip.route.cost)
            if faster is not None:
                return faster
        return _legal(fight, _order(fight, unit, "withdraw"))

    def _staying(self, fight: Fight, unit: Unit, post: Objective) -> Order:
        """It stirs only to find an enemy who disputes the place."""
        order = self.fighter.act(fight, unit)
        if order.heading == 0 and order.move.verb not in _MOVES:
            return order
        if post.run == 0 and objectives.disputed(fight, post):
            return order
        return self._shot(fight, unit, None) or _legal(fight, _order(fight, unit, "pass")) or order

    def _going(self, fight: Fight, unit: Unit, post: Objective) -> Order | None:
        """On a map it fires as it goes."""
        field = fight.map
        if field is None:
            order = _order(fight, unit, "close")
            if order is not None:
                order.target = fight.units[post.pieces[0]]
            return _legal(fight, order)
        place = _spot(fight, field, unit, post)
        move = _moving(fight, field, unit, place)
        if move is None:
            return None
        meters = float(field.distance_from(place.x, place.y, 0, unit))
        return _hurrying(fight, unit, meters) or self._shot(fight, unit, place) or move

    def _shot(self, fight: Fight, unit: Unit, place: Place | None) -> Order | None:
        """At the enemy of its choice, from where it stands or on its way to a place."""
        target, field = self.targeting.choose(fight), fight.map
        if target is None:
            return None
        for shot in self.gunnery.shots:
            if shot.weapon.ammo != 0:
                shot.order.place = place
                order = shot.aim(fight, target, 0 if place is None else TO_A_PLACE)
                if order and not (field and endangers_friends(field, unit, shot.weapon, target)):
                    return order
                shot.order.place = None
        return None

    def _demolishing(self, fight: Fight, field: Map, unit: Unit) -> Order | None:
        wall: Terrain | None = None
        for each in field.ground.terrain:
            if each.name in self._walls and field.ruin.stands(each):
                meters = field.distance_to_terrain(unit, each)
                if wall is None or meters < field.distance_to_terrain(unit, wall):
                    wall = each
        shots = [s for s in self.gunnery.shots if s.harms_all and s.weapon.ammo != 0]
        if wall is None or not shots:
            return None
        for shot in shots:
            order = _order(fight, unit, "demolish")
            if order is not None:
                order.terrain, order.weapon, order.burst = wall, shot.weapon, shot.order.burst
                if shot.weapon.missile is not None:
                    enough = field.ruin.left[wall.index] // max(1, shot.each) + 1
                    order.count = min(shot.weapon.loaded(), shot.weapon.volley, enough)
                if _legal(fight, order) is not None:
                    return order
        here = field.spot(unit)
        east, north = wall.shape.nearest(float(here.x), float(here.y), BERTH)
        return _moving(fight, field, unit, Place(whole(east), whole(north)))


def _escorted(unit: Unit, convoy: list[Unit]) -> Objective | None:
    """The nearest of them that is on the move, as a place to hold."""
    nearest: Unit | None = None
    for ward in convoy:
        moving = under_way(ward) or ward.condition(WITHDRAWING) is not None
        if moving and ward.active:
            if nearest is None or unit.distance_to(ward) < unit.distance_to(nearest):
                nearest = ward
    if nearest is None:
        return None
    leash = span(float(LEASH), float(unit.altitude - nearest.altitude))
    return Objective(unit.side.index, HOLD, "", (nearest.id,), within=leash, run=1)


def _spot(fight: Fight, field: Map, unit: Unit, post: Objective) -> Place:
    """A little off the middle of its post, so that a side does not stand in a heap."""
    zone = fight.zone(post.zone)
    middle = field.spot(fight.units[post.pieces[0]]) if zone is None else field.heart(zone.shape)
    east, north = _AROUND[unit.id % len(_AROUND)]
    x, y = middle.x + east, middle.y + north
    within = post.within > 60.0 if zone is None else zone.shape.covers(float(x), float(y))
    if within and field.ground.holds(x, y) and field.ground.floor(x, y, field.ruin) == 0:
        return Place(x, y)
    return Place(middle.x, middle.y)


def _moving(fight: Fight, field: Map, unit: Unit, place: Place) -> Order | None:
    """Unless it would get no nearer."""
    order, here = _order(fight, unit, "move"), field.spot(unit)
    if order is None or unit.stride() == 0:
        return None
    order.place, end = place, field.trip(unit, place, unit.stride()).end
    return None if end.x == here.x and end.y == here.y else _legal(fight, order)


def _hurrying(fight: Fight, unit: Unit, meters: float) -> Order | None:
    """If the way is long: a change to the slowest mode that is twice as fast."""
    order = _order(fight, unit, "transform") if meters > 6.0 * float(unit.stride()) else None
    if order is None:
        return None
    for mode in unit.modes:
        if mode.speed >= 2 * unit.mode.speed > 0:
            if order.mode is None or mode.speed < order.mode.speed:
                order.mode = mode
    return None if order.mode is None else _legal(fight, order)


def _order(fight: Fight, unit: Unit, verb: str) -> Order | None:
    move = fight.rules.maneuver(verb)
    return None if move is None else Order(move, unit)


def _legal(fight: Fight, order: Order | None) -> Order | None:
    return order if order is not None and turns.refusal(fight, order) is None else None
