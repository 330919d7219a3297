"""NC-96 to NC-104: braking so hard that pursuers overshoot, into the stopper's guns (B30).

Ruling: the stopper keeps the turn for as long as it attacks them; "cease" ends that for nothing.
"""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.choices import Prompt
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine import damage, pipeline, prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import NO_MOVING, NO_TRANSFORMING, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import Mode
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.classic.transform import change_mode
from tiltdodge.mecha.rules.new_combat import tailing
from tiltdodge.mecha.rules.new_combat.tailing import follows

MACH: Final = 1225
"""In km/h."""
STOP_ROLL: Final = Check("NC-99", "stop", "{unit} tries to stop dead")
STOP_MODIFIER: Final = -25
SWERVE_ROLL: Final = Check("NC-104", "swerve", "{unit} swerves")
RETURN_ROLL: Final = Check("NC-101", "return", "{unit} tries to come about")
COLLISION: Final = Purpose("NC-104", "collision")
WHOSE_DAMAGE: Final = Prompt(
    "B30",
    "{unit} is rammed: roll our stand-in damage, or deal your own",
    ["stand-in", "own"],
    for_gm=True,
)
BARRAGE: Final = Effect("barrage", "NC-100")
OVERSHOT: Final = Effect("overshot", "NC-101")
WALLOWING: Final = Effect("wallowing", "NC-102", {"dodge": -3})
SLOW_TO_RECOVER: Final = Effect("slow to recover", "NC-102", {"initiative": -3})


def _guardian(unit: Unit) -> Mode | None:
    for mode in unit.modes:
        if mode.form == "guardian" and (mode is unit.mode or not unit.bans & NO_TRANSFORMING):
            return mode
    return None


class SuddenStop(Maneuver):
    syntax = ["stop", "sudden stop"]
    rule = "NC-99"
    needs = "new_combat.tailing"
    banned_by = NO_MOVING

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.collision = next(book.rows("collision")).dice("damage")

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return tailing.may_dogfight(fight, unit) and any(mode.speed >= MACH for mode in unit.modes)

    def cues(self) -> int:
        return BARRAGE.mark | OVERSHOT.mark

    def refusal(self, fight: Fight, order: Order) -> str | None:
        unit = order.unit
        if not tailing.pursuers(fight, unit):
            return tailing.NOT_TAILED
        if "fragile" in unit.traits:
            return "{unit} is not sturdy enough (NC-96)"
        if "reverse thrust" not in unit.traits and _guardian(unit) is None:
            return "{unit} has no reverse thrust, and no guardian mode to brake with (NC-98)"
        if unit.speed() < MACH * (4 if fight.in_space else 1):
            return "it takes Mach 1 in an atmosphere, or Mach 4 in space (NC-103)"
        return None

    def percent_chance(self, fight: Fight, order: Order) -> int:
        return prospects.to_pilot(fight, order.unit, STOP_MODIFIER)

    def perform(self, fight: Fight, order: Order) -> None:
        unit, pursuers = order.unit, tailing.pursuers(fight, order.unit)
        brake = None if "reverse thrust" in unit.traits else _guardian(unit)
        if brake is not None and brake is not unit.mode:
            change_mode(fight, unit, brake)
        if not unit.active:
            return
        if pilots(fight, STOP_ROLL, unit, STOP_MODIFIER):
            tailing.throw_off(fight, unit)
            for pursuer in pursuers:
                pursuer.renew_condition(Condition(OVERSHOT, fight.melee, other=unit.id))
            unit.renew_condition(Condition(BARRAGE, fight.melee))
            fight.turn_over = False
            return
        unit.renew_condition(Condition(WALLOWING, fight.melee))
        unit.renew_condition(Condition(SLOW_TO_RECOVER, fight.melee + 1))
        if len(pursuers) == 1 and tailing.close_behind(fight, pursuers[0], unit):
            if not pilots(fight, SWERVE_ROLL, pursuers[0], -30):
                self._collide(fight, unit, pursuers[0])

    def _collide(self, fight: Fight, unit: Unit, pursuer: Unit) -> None:
        fight.tell("NC-104", "{unit} collides with {target}", unit, pursuer)
        tailing.break_off(fight, pursuer)
        if fight.ask(unit, WHOSE_DAMAGE) == "stand-in":
            for each in (unit, pursuer):
                amount = max(0, fight.roller.total(COLLISION, each.id, self.collision, 1))
                fight.tell("NC-104", "The collision batters {unit}", each, total=amount)
                crash = pipeline.impact(fight, each, "the collision", self.collision)
                damage.harm(fight, crash, each.surface, amount)

    def thwarts(self, fight: Fight, order: Order) -> bool:
        unit, target = order.unit, order.target
        if target is None or not order.move.attacks or not follows(unit, target, OVERSHOT):
            return False
        if not pilots(fight, RETURN_ROLL, unit, -15):
            return True
        unit.end_condition(OVERSHOT)
        return False

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if not attack.intercepting and _in_barrage(attack.unit, attack.target):
            bonus.add(2, "sudden stop", "NC-100")

    def order_done(self, fight: Fight, order: Order) -> None:
        if (
            order.target is not None
            and order.move.attacks
            and _in_barrage(order.unit, order.target)
        ):
            fight.turn_over = False
        if fight.turn_over or order.unit.actions == 0:
            order.unit.end_condition(BARRAGE)


def _in_barrage(unit: Unit, target: Unit) -> bool:
    return unit.condition(BARRAGE) is not None and follows(target, unit, OVERSHOT)


class Cease(Maneuver):
    syntax = ["cease [fire]"]
    rule = "NC-100"

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if order.unit.condition(BARRAGE) else "{unit} has no barrage to end (NC-100)"

    def cost(self, fight: Fight, order: Order) -> int:
        return 0

    def perform(self, fight: Fight, order: Order) -> None:
        order.unit.end_condition(BARRAGE)
        fight.turn_over = True
        fight.tell("NC-100", "{unit} ends its barrage", order.unit)


RULES: Final = (SuddenStop, Cease)
