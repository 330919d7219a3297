"""When a bot aims at a part: for the gun that makes an enemy dangerous, or for its life."""

from typing import Final, final

from mypy_extensions import i64

from tiltdodge.mecha.engine import prospects, turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weaponry import attack_from
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.classic import called_shot as classic
from tiltdodge.mecha.rules.perfect import called_shot as perfect

CLEARLY: Final = 125
"""In percent of a plain shot's worth. A disarmed enemy must still be finished off some time."""


@final
class WeakPoint:
    def __init__(self, part: Part, stake: int) -> None:
        self.part: Final = part
        self.stake: i64 = stake
        """The percent of its unit's firepower that goes with it."""


def _firepower(weapons: list[Weapon]) -> int:
    return max([weapon.shot.typical * min(3, weapon.volley) for weapon in weapons] or [0])


def weak_point(unit: Unit) -> WeakPoint | None:
    """The part that yields most for the damage that it takes, if that beats the main body."""
    best: WeakPoint | None = None
    most, whole = CLEARLY / int(unit.body.maximum), _firepower(unit.weapons)
    for part in unit.locations[1:] if whole and not unit.on_foot else []:
        loss = part.if_lost
        fatal = part.role == "pilot" or (loss is not None and (loss.destroys or loss.kills_pilot))
        spared = 0 if fatal else _firepower([w for w in unit.weapons if w.part is not part])
        stake = 100 - 100 * spared // whole
        if stake > most * int(part.maximum):
            best, most = WeakPoint(part, stake), stake / max(1, int(part.maximum))
    return best


@final
class Marksman:
    def __init__(self, rule: classic.CalledShot | perfect.CalledShot) -> None:
        self._rule: Final = rule

    def call(self, fight: Fight, order: Order, point: WeakPoint) -> None:
        """Turn a legal shot into a called one, if that does more to silence its target."""
        weapon, target, part = order.weapon, order.target, point.part
        if weapon is None or target is None or weapon.missile is not None or part.left == 0:
            return
        damage = (order.burst or weapon.shot).typical
        plain = 100 * min(damage, target.body.left) // max(1, target.body.left)
        placed = point.stake * min(damage, part.left) // part.left
        if placed * 100 <= plain * CLEARLY:
            return
        order.aim = part
        if self._rule.forbids(fight, order) is not None:
            order.aim = None
            return
        attack = attack_from(order)
        attack.aim = None
        usual = prospects.to_strike(fight, attack, 0) * plain
        attack.aim = part
        percent = self._rule.percent_placed(fight, attack)
        worth = placed * percent
        if not self._rule.misses(attack):
            worth += (prospects.to_strike(fight, attack, 0) - percent) * plain
        if worth * 100 <= usual * CLEARLY or turns.refusal(fight, order) is not None:
            order.aim = None


def marksman(fight: Fight) -> Marksman | None:
    for rule in fight.rules.all:
        if isinstance(rule, (classic.CalledShot, perfect.CalledShot)):
            return Marksman(rule)
    return None
