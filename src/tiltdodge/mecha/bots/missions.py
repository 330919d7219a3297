"""MS-9, MS-10, MS-14: a bot with more to think of than whom to shoot."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from tiltdodge.core.missions import objectives
from tiltdodge.core.missions.mission import NO_MISSION, bit_of
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.mecha.bots.battlefield import endangers_friends
from tiltdodge.mecha.bots.briefs import Brief, Post, Tasks
from tiltdodge.mecha.bots.habits import Habit
from tiltdodge.mecha.bots.regular import Regular
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.battle_map import Map
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import TO_A_PLACE, Move, Order
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.shapes import BERTH, whole
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.terrain import Terrain
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.ways_out import WITHDRAWING, has_way_out, tailed, trip_out
from tiltdodge.mecha.engine.weaponry import could_harm
from tiltdodge.mecha.rules.missions.routes import under_way

HABITS: Final[dict[type[Move], type[Habit]]] = {}
"""None: an `Errand` decides on these moves, even with no enemy in sight."""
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
    post = Tasks(fight, unit.side).post_of(fight, unit)
    if post is None:
        return ""
    hold = post.hold
    return "it must keep with its convoy" if hold is None else f'its mission is "{hold.title}"'


def _why_give_up(fight: Fight, unit: Unit) -> str:
    if unit.body.left * 4 < unit.body.maximum:
        return "it is too badly hurt to stay"
    opposed = False
    for enemy in fight.units:
        if enemy.side.opposes(unit.side) and known(enemy, unit.side) and not enemy.is_object:
            if could_harm(unit, enemy):
                return ""
            opposed = True
    return "it can harm no one" if opposed else ""


@final
class Errand(Tactic):
    """It leaves the fighting to `fighter`, and steps in to leave, or to go where it is needed."""

    def __init__(self, fight: Fight, fighter: Tactic, regular: Regular, brief: Brief) -> None:
        self.fighter: Final = fighter
        self.gunnery: Final = regular.gunnery
        self.targeting: Final = regular.targeting
        self._scout: Final = regular.scout
        self._brief: Final = brief
        unit = regular.targeting.unit
        east, north = _AROUND[unit.id % len(_AROUND)]
        self._east: Final[i64] = east
        self._north: Final[i64] = north
        self._berth = Place(0, 0)
        self._heart = self._berth
        """The middle of a zone, by which `_berth` was last found."""
        self._proceed: Final = _order(fight, unit, "proceed")
        self._withdraw: Final = _order(fight, unit, "withdraw")
        self._move: Final = _order(fight, unit, "move")
        self._pass: Final = _order(fight, unit, "pass")

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        return self.fighter.defend(fight, attack)

    def act(self, fight: Fight, unit: Unit) -> Order:
        brief = self._brief
        brief.update(fight)
        order: Order | None = None
        if unit.condition(WITHDRAWING) is not None:
            order = self._leaving(fight, unit)
        elif under_way(unit):
            order = _legal(fight, self._proceed)
        elif self._due_to_leave(fight, unit) or self._loses_heart(fight, unit):
            order = self._leaving(fight, unit)
        field = fight.map
        if order is None and brief.tasks.walls and field is not None:
            order = self._demolishing(fight, field, unit)
        if order is not None:
            return order
        post = brief.tasks.post_of(fight, unit)
        if post is None:
            return self.fighter.act(fight, unit)
        if post.has(fight, unit):
            return self._staying(fight, unit, post)
        return self._going(fight, unit, post) or self.fighter.act(fight, unit)

    def _due_to_leave(self, fight: Fight, unit: Unit) -> bool:
        named = self._brief.tasks.leavers & bit_of(unit.id) != 0
        return named and objectives.due_to_leave(fight, unit)

    def _loses_heart(self, fight: Fight, unit: Unit) -> bool:
        brief = self._brief
        return (
            brief.wavers and not unit.player and (brief.broken or _why_give_up(fight, unit) != "")
        )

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
        return _legal(fight, self._withdraw)

    def _staying(self, fight: Fight, unit: Unit, post: Post) -> Order:
        """It stirs only to find an enemy who disputes the place."""
        hold, scout = post.hold, self._scout
        if hold is not None and hold.run == 0 and objectives.disputed(fight, hold):
            return self.fighter.act(fight, unit)
        if scout is not None:
            scout.rooted = True
        order = self.fighter.act(fight, unit)
        if scout is not None:
            scout.rooted = False
        if order.heading == 0 and not order.move.only_moves:
            return order
        return self._shot(fight, unit, None) or _legal(fight, self._pass) or order

    def _going(self, fight: Fight, unit: Unit, post: Post) -> Order | None:
        """On a map it fires as it goes."""
        field = fight.map
        if field is None:
            order = _order(fight, unit, "close")
            if order is not None:
                order.target = post.center
            return _legal(fight, order)
        place = self._spot(field, unit, post)
        move = _moving(fight, field, self._move, place)
        if move is None:
            return None
        faster: Order | None = None
        if len(unit.modes) > 1:
            faster = _hurrying(fight, unit, float(field.distance_from(place.x, place.y, 0, unit)))
        return faster or self._shot(fight, unit, place) or move

    def _spot(self, field: Map, unit: Unit, post: Post) -> Place:
        """A little off the middle of its post, so that a side does not stand in a heap."""
        zone = post.zone
        if zone is None:
            x, y = self._beside(field, field.spot(post.center or unit), post.within > 60)
            return Place(x, y)
        heart = field.heart(zone)
        if heart is not self._heart:
            x, y = self._beside(field, heart, True)
            self._heart = heart
            self._berth = Place(x, y) if zone.shape.covers(float(x), float(y)) else heart
        return self._berth

    def _beside(self, field: Map, middle: Place, roomy: bool) -> tuple[i64, i64]:
        x, y = middle.x + self._east, middle.y + self._north
        clear = roomy and field.ground.holds(x, y) and field.ground.floor(x, y, field.ruin) == 0
        return (x, y) if clear else (middle.x, middle.y)

    def _shot(self, fight: Fight, unit: Unit, place: Place | None) -> Order | None:
        """At the enemy of its choice, from where it stands or on its way to a place."""
        target = self.targeting.choose(fight)
        if target is None:
            return None
        field = fight.map
        if field is None or place is None:
            meters = unit.distance_to(target)
        else:
            trip = field.trip(unit, place, unit.stride())
            meters = field.distance_from(trip.x, trip.y, trip.altitude, target)
        for shot in self.gunnery.shots:
            if shot.may_reach(meters):
                shot.order.place = place
                order = shot.aim(fight, target, 0 if place is None else TO_A_PLACE)
                if order is not None and not endangers_friends(fight, order):
                    return order
                shot.order.place = None
        return None

    def _demolishing(self, fight: Fight, field: Map, unit: Unit) -> Order | None:
        wall: Terrain | None = None
        for each in field.ground.terrain:
            if each.name in self._brief.tasks.walls and field.ruin.stands(each):
                meters = field.distance_to_terrain(unit, each)
                if wall is None or meters < field.distance_to_terrain(unit, wall):
                    wall = each
        shots = [s for s in self.gunnery.shots if s.harms_all and s.weapon.ammo != 0]
        if wall is None or not shots:
            return None
        held = False
        for shot in shots:
            order = _order(fight, unit, "demolish")
            if order is not None:
                order.terrain, order.weapon, order.burst = wall, shot.weapon, shot.order.burst
                if shot.weapon.missile is not None:
                    enough = field.ruin.left[wall.index] // max(1, shot.each) + 1
                    order.count = min(shot.weapon.loaded(), shot.weapon.volley, enough)
                if _legal(fight, order) is not None:
                    if not endangers_friends(fight, order):
                        return order
                    held = True
        if held:
            return None
        here = field.spot(unit)
        east, north = wall.shape.nearest(float(here.x), float(here.y), BERTH)
        return _moving(fight, field, self._move, Place(whole(east), whole(north)))


def _moving(fight: Fight, field: Map, order: Order | None, place: Place) -> Order | None:
    """Unless it would get no nearer."""
    if order is None or not order.unit.can_move():
        return None
    unit = order.unit
    order.place = place
    return None if field.trip(unit, place, unit.stride()).stays(unit) else _legal(fight, order)


def _hurrying(fight: Fight, unit: Unit, meters: float) -> Order | None:
    """If the way is long: a change to the slowest mode that is twice as fast."""
    if meters <= 6.0 * float(unit.stride()):
        return None
    faster = [mode for mode in unit.modes if mode.speed >= 2 * unit.mode.speed > 0]
    order = _order(fight, unit, "transform") if faster else None
    if order is not None:
        order.mode = min(faster, key=lambda mode: mode.speed)
    return _legal(fight, order)


def _order(fight: Fight, unit: Unit, verb: str) -> Order | None:
    move = fight.rules.maneuver(verb)
    return None if move is None else Order(move, unit)


def _legal(fight: Fight, order: Order | None) -> Order | None:
    return order if order is not None and turns.refusal(fight, order) is None else None
