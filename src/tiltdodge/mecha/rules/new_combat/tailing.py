"""NC-79 to NC-85: getting behind a flyer, and getting rid of one that is behind (B24, B25)."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import initiative, prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, margin, piloting, pilots
from tiltdodge.mecha.engine.conditions import NO_MOVING, THIS_FIGHT, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import aware_of
from tiltdodge.mecha.engine.moves import CLOSING, Maneuver, Order
from tiltdodge.mecha.engine.tallies import PER_FIGHT, Tally
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon

# The condition's other unit is the one in front, or the one behind.
TAILING: Final = Effect("tailing", "NC-81")
TAILED: Final = Effect("tailed", "NC-82")
SHADOWING: Final = Effect("shadowing", "NC-86", secret=True)
TAILED_IN: Final = Tally("melee in which it was last tailed", PER_FIGHT)
CONTEST: Final = Check("NC-79", "contest", "{unit} jockeys for position")
UNSEEN_CONTEST: Final = Check("NC-79", "contest", CONTEST.text, secret=True)
SPIN_ROLL: Final = Check("NC-85", "spin", "{unit} spins about")
SPIN_MODIFIER: Final = -15
NOT_TAILED: Final = "no one is on {unit}'s tail (NC-97)"


def may_dogfight(fight: Fight, unit: Unit) -> bool:
    """Whether it and some enemy can both fly."""
    return unit.can_fly() and any(u.side.opposes(unit.side) and u.can_fly() for u in fight.units)


def follows(unit: Unit, target: Unit, how: Effect) -> bool:
    condition = unit.condition(how)
    return condition is not None and condition.other == target.id


def pursuers(fight: Fight, unit: Unit) -> list[Unit]:
    behind: list[Unit] = []
    for condition in unit.conditions:
        if condition.effect.name == TAILED.name:
            other = fight.units[condition.other]
            if other.active and follows(other, unit, TAILING):
                behind.append(other)
    return behind


def _gap(fight: Fight) -> int:
    """How far behind a tail is flown. At 0, it has nothing to do with distance."""
    tail = fight.rules.maneuver("tail")
    return tail.gap if isinstance(tail, Tail) else 0


def close_behind(fight: Fight, unit: Unit, target: Unit) -> bool:
    gap = _gap(fight)
    return gap == 0 or unit.distance_to(target) <= gap


def fall_in(fight: Fight, unit: Unit, target: Unit, most: int) -> bool:
    """Close on its place behind the target, by so many meters at most. Returns whether it moved."""
    gap = _gap(fight)
    meters = min(most, unit.distance_to(target) - gap)
    tail = fight.rules.maneuver("tail") if gap > 0 and meters > 0 else None
    if tail is None:
        return False
    order = Order(tail, unit)
    order.meters = meters
    fight.space.move(order, target, CLOSING)
    return True


def check_hold(fight: Fight, unit: Unit, target: Unit) -> None:
    """B25: a tail ends beyond all the tailer's guns. Ruling: or if either stops flying."""
    if not (follows(unit, target, TAILING) or follows(unit, target, SHADOWING)):
        return
    flying, meters = unit.flies() and target.flies(), unit.distance_to(target)
    if flying and any(w.shoots and w.range >= meters and not w.lost() for w in unit.weapons):
        return
    gap = _gap(fight)
    if gap > 0 and (meters > gap or not flying):
        if follows(unit, target, TAILING):
            fight.tell("B25", "{unit} is rid of {target}", target, unit)
        break_off(fight, unit)


def _draw_along(fight: Fight, unit: Unit, moved: list[Unit]) -> None:
    """Those behind it follow, as far as they can fly in the time of one of its actions."""
    for pursuer in pursuers(fight, unit):
        most = pursuer.stride() * pursuer.attacks() // unit.attacks()
        if pursuer not in moved and fall_in(fight, pursuer, unit, most):
            moved.append(pursuer)
            meters = pursuer.distance_to(unit)
            fight.tell("B25", "{unit} follows, {n} m behind {target}", pursuer, unit, n=meters)
            _draw_along(fight, pursuer, moved)
        check_hold(fight, pursuer, unit)


def begin_tail(fight: Fight, unit: Unit, target: Unit) -> None:
    break_off(fight, unit)
    unit.add_condition(Condition(TAILING, THIS_FIGHT, other=target.id))
    target.add_condition(Condition(TAILED, THIS_FIGHT, other=unit.id))
    target.tallies[TAILED_IN] = fight.melee
    fight.tell(
        "NC-81", "{unit} is on {target}'s tail", unit, target, unseen="{unit} is on {target}'s tail"
    )


def break_off(fight: Fight, unit: Unit) -> None:
    """The unit stops following anyone."""
    following = unit.condition(TAILING) or unit.condition(SHADOWING)
    if following is not None:
        unit.remove_condition(following)
        target = fight.units[following.other]
        for condition in target.conditions:
            if condition.effect.name == TAILED.name and condition.other == unit.id:
                target.remove_condition(condition)


def throw_off(fight: Fight, unit: Unit) -> None:
    """Everyone stops following the unit."""
    for other in fight.order:
        if follows(other, unit, TAILING):
            fight.tell("B25", "{unit} is rid of {target}", unit, other)
        if follows(other, unit, TAILING) or follows(other, unit, SHADOWING):
            break_off(fight, other)


def outflies(fight: Fight, check: Check, unit: Unit, modifier: int, rival: Unit) -> bool:
    """B24: a success beats a failure, and then the wider margin wins."""
    ours = margin(fight, check, unit, piloting(fight, check, unit, modifier))
    theirs = margin(fight, check, rival, piloting(fight, check, rival, 0))
    return ours >= 0 and ours > theirs


def chase_refusal(fight: Fight, order: Order) -> str | None:
    unit, target = order.unit, order.target
    assert target is not None
    if not (unit.flies() and target.flies()):
        return "both must be in flight (NC-79)"
    if follows(unit, target, TAILING) or follows(unit, target, SHADOWING):
        return "{unit} is already behind {target} (NC-79)"
    if follows(target, unit, TAILING):
        return "{unit} must first get {target} off its own tail (B25)"
    if unit.distance_to(target) > unit.stride() and not close_behind(fight, unit, target):
        return "{target} is {distance} m away, and {unit} covers {stride} m in an action (B25)"
    return None


def _bears_astern(weapon: Weapon) -> bool:
    return weapon.missile is not None or "rear" in weapon.traits


class Tail(Maneuver):
    syntax = ["tail {target}"]
    rule = "NC-79"
    banned_by = NO_MOVING

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.gap = book.number("tail_distance")
        self._following: Final = TAILING.mark | SHADOWING.mark

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return may_dogfight(fight, unit)

    def cues(self) -> int:
        return TAILING.mark | TAILED.mark

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return chase_refusal(fight, order)

    def percent_chance(self, fight: Fight, order: Order) -> int:
        """Of its own half of the contest: the rival's skill is not known to it."""
        return prospects.to_pilot(fight, order.unit, 0)

    def perform(self, fight: Fight, order: Order) -> None:
        unit, target = order.unit, order.target
        assert target is not None
        fight.tell("NC-79", "{unit} tries to tail {target}", unit, target)
        # Ruling: a unit that is not known to be there costs its target nothing unless it succeeds.
        noticed = aware_of(target.side, unit)
        behind = outflies(fight, CONTEST if noticed else UNSEEN_CONTEST, unit, 0, target)
        if noticed or behind:
            target.actions = max(0, target.actions - 1)
        if behind:
            fall_in(fight, unit, target, unit.stride())
            begin_tail(fight, unit, target)

    def order_done(self, fight: Fight, order: Order) -> None:
        unit = order.unit
        if unit.condition(TAILED) is not None:
            _draw_along(fight, unit, [unit])
        self.turn_begins(fight, unit)

    def turn_begins(self, fight: Fight, unit: Unit) -> None:
        quarry = self.quarry(fight, unit)
        if quarry is not None:
            check_hold(fight, unit, quarry)

    def quarry(self, fight: Fight, unit: Unit) -> Unit | None:
        tail = unit.condition(TAILING)
        return None if tail is None or tail.other < 0 else fight.units[tail.other]

    def forbids(self, fight: Fight, order: Order) -> str | None:
        if (
            order.target is None
            or not order.move.attacks
            or not follows(order.target, order.unit, TAILING)
        ):
            return None
        bears = order.weapon is None or _bears_astern(order.weapon)
        if bears and (order.weapons is None or all(_bears_astern(w) for w, _ in order.weapons)):
            return None
        return "only missiles and rear weapons bear on a tail (NC-83)"

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        unit = attack.unit
        if not unit.conditions or attack.intercepting:
            return
        if follows(unit, attack.target, TAILING):
            bonus.add(4, "tailing", "NC-81")
        elif attack.weapon.missile is None and follows(attack.target, unit, TAILING):
            bonus.add(0 if "gunner" in attack.weapon.traits else -4, "rear arc", "NC-84")

    def melee_begins(self, fight: Fight) -> None:
        hunted = [
            u for u in fight.order if fight.melee > 1 and u.tallies[TAILED_IN] == fight.melee - 1
        ]
        if hunted:
            initiative.put_first(fight, hunted)
        for unit in hunted:
            fight.tell("NC-82", "{unit} has the initiative, having been tailed", unit)
            if pursuers(fight, unit):
                unit.tallies[TAILED_IN] = fight.melee

    def unit_destroyed(self, fight: Fight, unit: Unit, attack: Attack | None) -> None:
        break_off(fight, unit)
        if not unit.can_fly():
            return
        for other in fight.order:
            if other.marks & self._following:
                if follows(other, unit, TAILING) or follows(other, unit, SHADOWING):
                    break_off(fight, other)


class Shake(Maneuver):
    """The same contest, to end a tail."""

    syntax = ["shake [off] {target}"]
    rule = "NC-79"
    banned_by = NO_MOVING

    def refusal(self, fight: Fight, order: Order) -> str | None:
        assert order.target is not None
        return (
            None
            if follows(order.target, order.unit, TAILING)
            else "{target} is not on {unit}'s tail (B25)"
        )

    def perform(self, fight: Fight, order: Order) -> None:
        unit, target = order.unit, order.target
        assert target is not None
        target.actions = max(0, target.actions - 1)
        if outflies(fight, CONTEST, unit, 0, target):
            break_off(fight, target)
            fight.tell("B25", "{unit} is rid of {target}", unit, target)


class Spin(Maneuver):
    syntax = ["spin"]
    rule = "NC-85"
    banned_by = NO_MOVING

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if pursuers(fight, order.unit) else NOT_TAILED

    def percent_chance(self, fight: Fight, order: Order) -> int:
        return prospects.to_pilot(fight, order.unit, SPIN_MODIFIER)

    def perform(self, fight: Fight, order: Order) -> None:
        if pilots(fight, SPIN_ROLL, order.unit, SPIN_MODIFIER):
            throw_off(fight, order.unit)


RULES: Final = (Tail, Shake, Spin)
