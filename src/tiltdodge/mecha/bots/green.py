"""A novice: it fires one thing at a time, and dodges only when hurt."""

from typing import final

from tiltdodge.mecha.bots.battlefield import endangers_friends
from tiltdodge.mecha.bots.regular import Regular
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import INTERCEPT, Order
from tiltdodge.mecha.engine.pipeline import defense_cost, defense_refusal
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import harms


@final
class Green(Tactic):
    """With nothing in reach it leaves the turn to `regular`, which closes or transforms."""

    def __init__(self, fight: Fight, unit: Unit, regular: Regular) -> None:
        self.regular = regular
        self.defenses = [Order(move, unit) for move in unit.defenses if move.rank > INTERCEPT]
        self.shots: list[Order] = []
        fire = fight.rules.maneuver("fire")
        for weapon in sorted(unit.weapons, key=lambda weapon: -weapon.shot.typical):
            if fire is not None:
                self.shots.append(Order(fire, unit))
                self.shots[-1].weapon = weapon

    def act(self, fight: Fight, unit: Unit) -> Order:
        enemy = self.regular.targeting.choose(fight)
        if enemy is not None:
            for shot in self.shots:
                shot.target = enemy
                assert shot.weapon is not None
                if harms(shot.weapon.shot, enemy) and turns.refusal(fight, shot) is None:
                    if not endangers_friends(fight, shot):
                        return shot
        return self.regular.act(fight, unit)

    def defend(self, fight: Fight, attack: Attack) -> Order | None:
        body = attack.target.body
        for order in self.defenses:
            move = order.defense
            assert move is not None
            if defense_refusal(fight, attack, order) is None:
                frightened = move.verb == "dodge" and body.left * 2 < body.maximum
                if frightened or defense_cost(fight, attack, move, order) == 0:
                    return order
        return None
