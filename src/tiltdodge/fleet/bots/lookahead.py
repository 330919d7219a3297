"""Tries orders on a copy of a battle that holds only what one side knows, with dice of its own."""

from typing import Final, final

from tiltdodge.core.game import REMOVED, Side
from tiltdodge.core.missions import verdict
from tiltdodge.core.missions.mission import NO_MISSION
from tiltdodge.dice.fast import FastRoller
from tiltdodge.fleet.bots import regular
from tiltdodge.fleet.engine.battle import PLOTTING, Battle
from tiltdodge.fleet.engine.damage import take_out_ship
from tiltdodge.fleet.engine.geometry import Body
from tiltdodge.fleet.engine.groups import Group
from tiltdodge.fleet.engine.orders import Order
from tiltdodge.fleet.engine.play import play
from tiltdodge.fleet.engine.ships import Ship

# What things are worth, in damage points.
_AFLOAT: Final = 4.0
_BEAM_DIE: Final = 0.8
_CRAFT: Final = 0.3
_ENDURANCE: Final = 0.15


@final
class Lookahead:
    def __init__(self, battle: Battle, side: Side) -> None:
        self.side = side
        self._roller = FastRoller()
        self._start = battle.clone(self._roller)
        _forget_secrets(self._start, side)
        self._twin = self._start.clone(self._roller)

    def play(self, order: Order, seed: int, turns: int) -> None:
        """The order, and then regular bots for all, until so many turns have ended."""
        twin = self._twin
        twin.copy_from(self._start)
        self._roller.seed(seed)
        play(twin, _for_twin(twin, order))
        regular.play_through(twin, self._start.turn + turns - 1)

    def won(self) -> bool:
        return verdict.won(self._twin, self.side)

    def score(self) -> float:
        """From -1 to 1 for the balance of strength, and 1 more or less for a win or a loss."""
        twin, ours, theirs = self._twin, 0.0, 0.0
        for body in twin.roster:
            if body.out:
                continue
            if body.side.backs(self.side):
                ours += _worth(body)
            elif body.side.opposes(self.side):
                theirs += _worth(body)
        result = 0.0 if twin.winner is None else 1.0 if self.won() else -1.0
        return result + (ours - theirs) / (ours + theirs + 1.0)


def _forget_secrets(battle: Battle, side: Side) -> None:
    for ship in battle.ships:
        if ship.side is side or ship.out:
            continue
        if ship.hidden:
            take_out_ship(battle, ship, REMOVED)
        elif battle.phase == PLOTTING:
            ship.turning, ship.burn, ship.due = 0, 0, True
    mission = battle.mission
    if mission is not NO_MISSION:
        aims = [o for o in mission.objectives if not o.secret or side.backs(battle.sides[o.side])]
        coming = [each for each in mission.arrivals if battle.piece(each.piece).side is side]
        battle.mission = mission.but(objectives=aims, arrivals=coming)


def _worth(body: Body) -> float:
    if isinstance(body, Group):
        return body.craft * (_CRAFT + _ENDURANCE * body.endurance)
    assert isinstance(body, Ship)
    dice = 0
    for gun in body.guns:
        battery = gun.battery
        if gun.left and body.fire_controls:
            dice += 1 if battery is None else sum(battery.dice)
    return _AFLOAT + body.hull * (1 + body.screens / 4) + _BEAM_DIE * dice


def _for_twin(twin: Battle, order: Order) -> Order:
    piece, target = order.piece, order.target
    same = Order(order.verb, twin.roster[piece.id], None)
    if target is not None:
        same.target = twin.roster[target.id]
    same.turning, same.burn, same.facing = order.turning, order.burn, order.facing
    same.to_point, same.x, same.y, same.gap = order.to_point, order.x, order.y, order.gap
    same.mode, same.count = order.mode, order.count
    if order.weapons is not None:
        names = [weapon.name for weapon in order.weapons]
        same.weapons = [each for each in twin.ship(piece.id).systems if each.name in names]
    system = order.system
    if system is not None:
        owner = twin.ship(twin.group(piece.id).host if target is None else target.id)
        same.system = next(each for each in owner.systems if each.name == system.name)
    return same
