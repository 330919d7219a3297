"""CA-18 to CA-20, our stand-ins: a body block, a grab and a throw, between machines."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.notation import dice_of
from tiltdodge.mecha.engine import pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, bonus_for, oppose
from tiltdodge.mecha.engine.conditions import (
    NO_ATTACKS,
    NO_DODGE,
    NO_HANDS,
    NO_MOVING,
    NO_TRANSFORMING,
    THIS_FIGHT,
    Condition,
    Effect,
)
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import BRACE, Maneuver, Order
from tiltdodge.mecha.engine.pilot import PARRY
from tiltdodge.mecha.engine.specs import WeaponSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import REACH, Weapon
from tiltdodge.mecha.rules.campaign import reach
from tiltdodge.names import find

HELD: Final = Effect("held", "CA-19", bans=NO_MOVING | NO_DODGE | NO_TRANSFORMING)
BREAK_ROLL: Final = Check("CA-19", "break free", "{unit} tries to break free")


def _blow(book: Rulebook, name: str) -> Weapon:
    rows = {row.text("move"): row for row in book.rows("wrestling")}
    dice = str(find(name, rows, "move of the table `wrestling`").dice("damage"))
    return Weapon(-1, WeaponSpec(name=name, kind="blow", damage=dice), book)


def _mismatch(order: Order) -> str | None:
    unit, target = order.unit, order.target
    assert target is not None
    if unit.on_foot or target.on_foot:
        return "that is done by one machine to another (CA-18)"
    if unit.mode.fighter:
        return "{unit} cannot do that in {mode} mode (CA-18)"
    return reach.refusal(order)


def _lunge(fight: Fight, order: Order, blow: Weapon) -> Attack:
    target = reach.approach(fight, order)
    return Attack(order.unit, target, blow, blow.shot, 1, order.unit.distance_to(target))


def _floor(fight: Fight, attack: Attack, rule: str) -> None:
    target = attack.target
    if attack.incoming == 0 or not target.active:
        return
    if target.actions > 0:
        target.actions -= 1
    else:
        target.borrowed += 1
    fight.tell(rule, "{unit} is sent sprawling, and loses an action", target)


class BodyBlock(Maneuver):
    syntax = ["body block {target} [{heading}]", "tackle {target} [{heading}]"]
    offers = ["heading"]
    rule = "CA-18"
    banned_by = NO_ATTACKS | NO_MOVING
    gives_way = True

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.blow = _blow(book, "body block")

    def offered(self, unit: Unit) -> bool:
        return len(unit.arms) > 0

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return _mismatch(order)

    def perform(self, fight: Fight, order: Order) -> None:
        attack = _lunge(fight, order, self.blow)
        pipeline.resolve(fight, attack, "{unit} body blocks {target}")
        _floor(fight, attack, "CA-18")


class Grab(Maneuver):
    syntax = ["grab {target} [{heading}]"]
    offers = ["heading"]
    rule = "CA-19"
    banned_by = NO_ATTACKS | NO_HANDS
    gives_way = True

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.blow = Weapon(-1, WeaponSpec(name="grab", kind="blow", damage="0"), book)

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return unit.condition(HELD) is not None

    def refusal(self, fight: Fight, order: Order) -> str | None:
        reason = _mismatch(order)
        if reason is None and not order.unit.can_raise_arms():
            return "{unit} has no arm to grab with (CA-19)"
        if reason is None and order.target is not None and order.target.condition(HELD):
            return "{target} is already held (CA-19)"
        return reason

    def forbids_defense(self, fight: Fight, attack: Attack, verb: str) -> str | None:
        if verb == "roll" and attack.weapon.index < 0 and attack.weapon.name == "grab":
            return "there is no impact in a grab to roll with (CA-19)"
        return None

    def perform(self, fight: Fight, order: Order) -> None:
        fight.rules.wake(self)
        attack = _lunge(fight, order, self.blow)
        pipeline.strike(fight, attack, pipeline.STRIKE_ROLL, "{unit} grabs at {target}")
        pipeline.close_in(fight, attack)
        target = attack.target
        if attack.incoming > 0 and target.active:
            for rule in fight.rules.attack_lands.rules:
                rule.attack_lands(fight, attack)
            target.renew_condition(Condition(HELD, THIS_FIGHT, other=order.unit.id))
            fight.tell("CA-19", "{unit} is held by {target}", target, order.unit)
        for rule in fight.rules.attack_ends.rules:
            rule.attack_ends(fight, attack)

    def turn_begins(self, fight: Fight, unit: Unit) -> None:
        self._loosen(fight)

    def order_done(self, fight: Fight, order: Order) -> None:
        self._loosen(fight)

    def _loosen(self, fight: Fight) -> None:
        for unit in fight.order:
            hold = unit.condition(HELD)
            if hold is not None and hold.other >= 0:
                holder = fight.units[hold.other]
                near = holder.distance_to(unit) <= REACH
                if not (unit.active and holder.active and holder.can_raise_arms() and near):
                    unit.remove_condition(hold)
                    if unit.active:
                        fight.tell("CA-19", "{unit} is no longer held", unit)


class BreakFree(Maneuver):
    syntax = ["break free"]
    rule = "CA-19"
    slot = "breaking a hold"

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if order.unit.condition(HELD) else "{unit} is not held (CA-19)"

    def perform(self, fight: Fight, order: Order) -> None:
        unit = order.unit
        hold = pipeline.impact(fight, unit, "a hold", dice_of("0"))
        if oppose(fight, BREAK_ROLL, unit, hold, bonus_for(fight, unit, PARRY)):
            unit.end_condition(HELD)


class Throw(Maneuver):
    syntax = ["throw {target}"]
    rule = "CA-20"
    banned_by = NO_ATTACKS | NO_HANDS
    gives_way = True

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.blow = _blow(book, "throw")

    def refusal(self, fight: Fight, order: Order) -> str | None:
        unit, target = order.unit, order.target
        assert target is not None
        hold = target.condition(HELD)
        if hold is None or hold.other != unit.id:
            return "{unit} must grab {target} first (CA-20)"
        if 0 < unit.height * 2 < target.height:
            return "{target} is more than twice as tall as {unit} (CA-20)"
        return None

    def perform(self, fight: Fight, order: Order) -> None:
        attack = _lunge(fight, order, self.blow)
        attack.stage = BRACE
        attack.target.end_condition(HELD)
        pipeline.resolve(fight, attack, "{unit} throws {target}")
        _floor(fight, attack, "CA-20")


RULES: Final = (BodyBlock, Grab, BreakFree, Throw)
