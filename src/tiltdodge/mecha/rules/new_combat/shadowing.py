"""NC-86 to NC-88: a tail that its target does not know of, and the free attack from it (B26).

Ruling: the contest is rolled in secret, and the target spends its action only if it notices.
"""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.events import OWN_SIDE
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, percentile, piloting
from tiltdodge.mecha.engine.conditions import NO_MOVING, THIS_FIGHT, Condition
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import aware_of
from tiltdodge.mecha.engine.moves import CLOSED, Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.new_combat import tailing
from tiltdodge.mecha.rules.new_combat.critical_table import TELLING
from tiltdodge.mecha.rules.new_combat.tailing import SHADOWING, follows

CONTEST: Final = Check("NC-86", "contest", "{unit} jockeys for position", secret=True)
MODIFIER: Final = -30
PROLONG: Final = Check("NC-88", "shadow", "{unit} keeps to the blind spot", secret=True)


class Shadow(Maneuver):
    syntax = ["shadow {target}"]
    rule = "NC-86"
    needs = "new_combat.tailing"
    banned_by = NO_MOVING

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return tailing.may_dogfight(fight, unit)

    def cues(self) -> int:
        return SHADOWING.mark

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return tailing.chase_refusal(fight, order)

    def percent_chance(self, fight: Fight, order: Order) -> int:
        return prospects.to_pilot(fight, order.unit, MODIFIER)

    def perform(self, fight: Fight, order: Order) -> None:
        unit, target = order.unit, order.target
        assert target is not None
        if not tailing.outflies(fight, CONTEST, unit, MODIFIER, target):
            if aware_of(target.side, unit):
                target.actions = max(0, target.actions - 1)
            fight.tell("NC-86", "{unit} fails to slip behind {target}", unit, target)
            return
        tailing.break_off(fight, unit)
        tailing.fall_in(fight, unit, target, unit.stride())
        # With no action left it would have no turn, so its free attack is handed to it as one.
        advanced = int(unit.actions == 0)
        unit.actions += advanced
        unit.add_condition(Condition(SHADOWING, THIS_FIGHT, advanced, target.id))
        fight.turn_over = False
        text = "{unit} is shadowing {target}, and has a free attack on it"
        fight.tell("NC-87", text, unit, target, audience=OWN_SIDE)

    def turn_begins(self, fight: Fight, unit: Unit) -> None:
        """It follows only now, so that the target's own move does not give it away."""
        shadowing = unit.condition(SHADOWING)
        if shadowing is not None:
            tailing.fall_in(fight, unit, fight.units[shadowing.other], unit.stride())
            tailing.check_hold(fight, unit, fight.units[shadowing.other])

    def surcharge(self, fight: Fight, order: Order) -> int:
        shadowing = order.unit.condition(SHADOWING)
        if shadowing is None or shadowing.amount or order.target is None:
            return 0
        return -1 if order.move.verb == "fire" and shadowing.other == order.target.id else 0

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if not attack.intercepting and follows(attack.unit, attack.target, SHADOWING):
            bonus.add(4, "shadowing", "NC-87")
            attack.mark(TELLING)
            attack.stage = CLOSED

    def attack_ends(self, fight: Fight, attack: Attack) -> None:
        if follows(attack.unit, attack.target, SHADOWING):
            tailing.begin_tail(fight, attack.unit, attack.target)

    def melee_ends(self, fight: Fight) -> None:
        for unit in fight.order:
            shadowing = unit.condition(SHADOWING)
            if shadowing is None or not unit.active or not fight.units[shadowing.other].active:
                continue
            if percentile(fight, PROLONG, unit, piloting(fight, PROLONG, unit, -25), 2) < 2:
                tailing.begin_tail(fight, unit, fight.units[shadowing.other])


RULES: Final = (Shadow,)
