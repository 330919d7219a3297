"""MS-9, MS-10, MS-14: a bot with more to think of than whom to shoot."""

from __future__ import annotations

from typing import Final, final

from tiltdodge.core.missions import objectives
from tiltdodge.core.missions.morale import morale_of
from tiltdodge.core.missions.specs import HOLD, NO_MISSION, Mission, Objective
from tiltdodge.mecha.bots.habits import Habit
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.moves import Move, Order
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.ways_out import WITHDRAWING, has_way_out, tailed
from tiltdodge.mecha.engine.weaponry import could_harm

HABITS: Final[dict[type[Move], type[Habit]]] = {}
"""None: an `Errand` decides on these moves, even with no enemy in sight."""


def has_errand(fight: Fight, unit: Unit) -> bool:
    busy = bool(unit.blueprint.unit.route) or unit.condition(WITHDRAWING) is not None
    return busy or fight.mission is not NO_MISSION


def why_leave(fight: Fight, unit: Unit) -> str:
    """In words for the GM, or nothing if it would stay."""
    if objectives.due_to_leave(fight, unit):
        return "its side's objective is to get away"
    morale = morale_of(fight, unit.side)
    if morale is None or unit.player:
        return ""
    return "its side has broken" if morale.broken else _why_give_up(fight, unit)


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

    def __init__(self, fighter: Tactic) -> None:
        self.fighter: Final = fighter
        self._mission: Mission | None = None
        self._revision = -1
        self._leaves = False
        self._wavers = False
        self._post: Objective | None = None

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        return self.fighter.defend(fight, attack)

    def act(self, fight: Fight, unit: Unit) -> Order:
        if fight.mission is not self._mission or fight.revision != self._revision:
            self._take_stock(fight, unit)
        leaves = self._leaves or unit.condition(WITHDRAWING) is not None
        if leaves or (self._wavers and _why_give_up(fight, unit)):
            order = self._leaving(fight, unit)
            if order is not None:
                return order
        order = self.fighter.act(fight, unit)
        return order if self._post is None else _holding(fight, order, self._post)

    def _take_stock(self, fight: Fight, unit: Unit) -> None:
        self._mission, self._revision = fight.mission, fight.revision
        morale = None if unit.player else morale_of(fight, unit.side)
        self._wavers = morale is not None
        self._leaves = objectives.due_to_leave(fight, unit) or bool(morale and morale.broken)
        posts = objectives.pursued(fight, unit.side, HOLD) if unit.weapons else []
        self._post = posts[0] if posts else None

    def _leaving(self, fight: Fight, unit: Unit) -> Order | None:
        if not has_way_out(fight, unit):
            return None
        if unit.condition(WITHDRAWING) is not None and tailed(fight, unit):
            order = self.fighter.act(fight, unit)
            if order.move.verb in ("shake", "spin"):
                return order
        return _legal(fight, unit, "withdraw")


def _holding(fight: Fight, order: Order, post: Objective) -> Order:
    """In place of an order that would keep it from its post, or take it away."""
    unit = order.unit
    if not objectives.inside(fight, post, unit):
        return _legal(fight, unit, "close", fight.units[post.pieces[0]]) or order
    moves = order.heading != 0 or order.move.verb in ("close", "open")
    if not moves or (order.target is not None and objectives.inside(fight, post, order.target)):
        return order
    return _legal(fight, unit, "pass") or order


def _legal(fight: Fight, unit: Unit, verb: str, target: Unit | None = None) -> Order | None:
    move = fight.rules.maneuver(verb)
    if move is None:
        return None
    order = Order(move, unit)
    order.target = target
    return order if turns.refusal(fight, order) is None else None
