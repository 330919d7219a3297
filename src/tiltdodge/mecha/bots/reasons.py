"""MS-13: why a bot gave an order, in a few words for the GM. Simulations never ask."""

from typing import Final

from tiltdodge.core.events import GM_ONLY
from tiltdodge.mecha.bots.doctrines import HUNT
from tiltdodge.mecha.bots.missions import why_leave, why_there
from tiltdodge.mecha.bots.regular import habit_of
from tiltdodge.mecha.bots.targeting import Targeting
from tiltdodge.mecha.bots.targets import Targets
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.ways_out import WITHDRAWING

BY_VERB: Final = {"close": "it must get nearer to do any harm", "pass": "it can harm no one now"}
"""For the moves that have no habit."""


def tell_why(fight: Fight, order: Order) -> None:
    """Before the order is carried out. Nothing is said of one more shot at the same target."""
    unit, target = order.unit, order.target
    if target is not None and target.side.backs(unit.side):
        target = None
    if target is not None and target.id != unit.last_target:
        targeting = Targeting(fight, unit, Targets(fight, unit.side))
        why = _for_target(fight, targeting, target)
        fight.tell(
            "MS-12", "{unit} picks {target}: {what}", unit, target, what=why, audience=GM_ONLY
        )
    if why := _for_mission(fight, order) or _for_move(order):
        fight.tell("MS-13", "{unit} reckons that {what}", unit, what=why, audience=GM_ONLY)


def waits(order: Order) -> bool:
    """An idle bot would fill the log, so only the pass of its last action is told."""
    return order.move.verb == "pass" and order.unit.actions > 1


def pass_quietly(fight: Fight, order: Order) -> None:
    log = [] if fight.log is None else fight.log
    start = len(log)
    try:
        ends_turn = turns.carry_out(fight, order)
    finally:
        log[start:] = [each for each in log[start:] if each.rolls or each.rule != order.move.rule]
    turns.advance(fight, ends_turn)


def _for_mission(fight: Fight, order: Order) -> str:
    if order.move.verb in ("pass", "move"):
        return why_there(fight, order.unit)
    begins = order.move.verb == "withdraw" and order.unit.condition(WITHDRAWING) is None
    return why_leave(fight, order.unit) if begins else ""


def _for_move(order: Order) -> str:
    if order.unit.bot_level == "ace":
        return "this plays out best"
    if order.aim is not None:
        return f"a shot at the {order.aim.name} is worth the harder roll"
    habit = habit_of(order.move)
    if habit is not None:
        return habit.reason
    return BY_VERB.get(order.move.verb, "")


def _for_target(fight: Fight, targeting: Targeting, target: Unit) -> str:
    unit, ward = targeting.unit, targeting.ward(fight)
    if target is not targeting.choose(fight):
        return "its first choice is out of reach" if unit.bot_level != "ace" else "the best bet"
    if targeting.hunting(fight):
        return "it hunts that one" if unit.doctrine.startswith(HUNT) else "its side's objective"
    if targeting.focused:
        return "its side fires as one, at the most firepower for the least armor"
    if ward is not None:
        did = "hit" if ward.last_attacker == target.id else "is nearest to"
        return f"that one {did} {ward.name}, whom it guards"
    contacts = targeting.targets.contacts
    rivals = [u for u in targeting.others(fight, contacts[target.id].kind) if u is not target]
    if not rivals:
        return "the only one to fight"
    meters = unit.distance_to(target)
    nearest = all(meters <= unit.distance_to(rival) for rival in rivals)
    nearer = any(meters < unit.distance_to(rival) for rival in rivals)
    if targeting.by_distance:
        return "none is nearer"
    if target.id == unit.last_attacker:
        return "that one hit it last"
    if nearest and nearer:
        return "none is nearer"
    if any(target.fired_on < rival.fired_on for rival in rivals):
        return "others are under more fire" if target.fired_on else "no one else is firing at it"
    if target.body.left < target.body.maximum:
        return "that one is already damaged"
    if any(contacts[target.id].threat > contacts[rival.id].threat for rival in rivals):
        return "that one is the greater threat"
    return "that one is among the nearer" if nearer else "as good a target as any"
