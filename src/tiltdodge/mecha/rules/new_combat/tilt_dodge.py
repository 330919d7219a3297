"""NC-48, NC-49, NC-76 to NC-78: each shot is tilted at -20%, three for an action (B7).

Ruling: a flyer may tilt any shot; anything else only the shots of a volley, five a melee (B10).
"""

from typing import Final

from mypy_extensions import i64

from tiltdodge.mecha.engine import pipeline, prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, percentile, piloting
from tiltdodge.mecha.engine.conditions import NO_DODGE, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Defense, Order
from tiltdodge.mecha.engine.tallies import Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.new_combat.combined_volley import is_volley

TILT_ROLL: Final = Check("NC-76", "tilt", "{unit} tilts")
TILTS: Final = Tally("tilts")
MODIFIER: Final = -20
PER_ACTION: Final = 3
GROUNDED_TILTS: Final = 5
TILTING: Final = [Effect("tilting", "NC-77", {"strike": -penalty}) for penalty in range(1, 41)]


def _actions_for(tilts: i64) -> i64:
    return (tilts + PER_ACTION - 1) // PER_ACTION


def _most(attack: Attack, actions: i64) -> i64:
    """How many of the attack's shots can be tilted for so many more actions."""
    unit = attack.target
    done = unit.tallies[TILTS]
    most = min(attack.incoming, (_actions_for(done) + actions) * PER_ACTION - done)
    return most if unit.flies() else min(most, GROUNDED_TILTS - done)


class TiltDodge(Defense):
    syntax = ["tilt [dodge] [{count}]"]
    rule = "NC-76"
    banned_by = NO_DODGE

    def suits(self, unit: Unit) -> bool:
        return not unit.on_foot

    def most(self, fight: Fight, attack: Attack) -> i64:
        return _most(attack, pipeline.spendable(fight, attack.target))

    def refusal(self, fight: Fight, attack: Attack, order: Order) -> str | None:
        if attack.weapon.melee or not (order.unit.flies() or is_volley(attack)):
            return "only a flyer can tilt a single shot, and no one a blow (NC-48)"
        if order.count_or(1) > self.most(fight, attack):
            return "{unit} can tilt only three an action, and five unless it flies (NC-49, NC-78)"
        return None

    def cost(self, fight: Fight, attack: Attack, order: Order) -> int:
        done = order.unit.tallies[TILTS]
        return _actions_for(done + (order.count_or(self.most(fight, attack)))) - _actions_for(done)

    def percent_stopped(self, fight: Fight, attack: Attack, order: Order) -> int:
        return prospects.to_pilot(fight, order.unit, MODIFIER)

    def resolve(self, fight: Fight, attack: Attack, order: Order, paid: int) -> None:
        unit = order.unit
        done = unit.tallies[TILTS]
        tried = order.count_or(_most(attack, paid))
        unit.tallies[TILTS] = done + tried
        attack.evade(
            percentile(fight, TILT_ROLL, unit, piloting(fight, TILT_ROLL, unit, MODIFIER), tried)
        )
        effect = TILTING[min(len(TILTING) - 1, (done + tried - 1) // 2)]
        unit.renew_condition(Condition(effect, fight.melee))


RULES: Final = (TiltDodge,)
