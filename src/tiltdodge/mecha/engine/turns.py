"""The course of a fight: orders are checked and carried out, turns pass, melees begin and end."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.core.missions import arrivals, verdict
from tiltdodge.mecha.engine import initiative, on_foot
from tiltdodge.mecha.engine.conditions import NO_ACTIONS
from tiltdodge.mecha.engine.moves import Maneuver, Order

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit

BANNED: Final = "{unit} cannot do that while it has the condition {condition}"


def begin(fight: Fight) -> None:
    for rule in fight.rules.unit_joins:
        for unit in fight.units:
            if unit.active and not unit.is_object:
                rule.unit_joins(fight, unit)
    _begin_melee(fight)
    advance(fight, True)


def join(fight: Fight, unit: Unit) -> None:
    """G3: bring a new unit or a reserve into the present melee, disturbing no one's turn."""
    fight.bring_back(unit)
    if unit.is_object:
        return
    for rule in fight.rules.unit_joins:
        rule.unit_joins(fight, unit)
    if fight.wound_up:
        return
    initiative.roll(fight, unit)
    initiative.place(fight, unit)
    fight.rules.sequence.deal_actions(fight, unit)


def refusal(fight: Fight, order: Order) -> str | None:
    """Why a maneuver is illegal, whoever's turn it is, as in `Maneuver.refusal`."""
    unit, move = order.unit, order.maneuver
    assert move is not None
    if unit.bans & move.bans:
        return BANNED
    reason = move.refusal(fight, order)
    if reason is not None:
        return reason
    if cost(fight, move, order) > unit.actions:
        return "{unit} has too few actions left for that (CL-2)"
    return forbidden(fight, order)


def forbidden(fight: Fight, order: Order) -> str | None:
    for rule in fight.rules.forbids.due(order.cues()):
        reason = rule.forbids(fight, order)
        if reason is not None:
            return reason
    return None


def surcharge(fight: Fight, order: Order) -> i64:
    if fight.rules.surcharge.idle(order.unit.marks):
        return 0
    actions: i64 = 0
    for rule in fight.rules.surcharge.due(order.unit.marks):
        actions += rule.surcharge(fight, order)
    return actions


def cost(fight: Fight, move: Maneuver, order: Order) -> i64:
    return move.cost(fight, order) + surcharge(fight, order)


def play(fight: Fight, order: Order) -> None:
    """One step: a legal order of the unit whose turn it is, and all until someone must act."""
    advance(fight, carry_out(fight, order))


def carry_out(fight: Fight, order: Order) -> bool:
    """Pay for a legal order and perform it. Returns whether that ends a turn."""
    move, rules = order.maneuver, fight.rules
    assert move is not None
    actions = cost(fight, move, order)
    order.unit.actions = max(0, order.unit.actions - actions)
    if actions > 0:
        fight.under_way = True
    target = order.target
    if target is not None and not target.side.backs(order.unit.side):
        order.unit.last_target = target.id
        order.unit.has_aimed = True
        target.fired_on += 1
    # The GM may give one order in the middle of another.
    outer, fight.turn_over = fight.turn_over, actions > 0 and rules.sequence.one_action_a_turn
    if not _thwarted(fight, order):
        move.perform(fight, order)
    for rule in rules.order_done.due(order.cues()):
        rule.order_done(fight, order)
    turn_over, fight.turn_over = fight.turn_over, outer
    return turn_over


def _thwarted(fight: Fight, order: Order) -> bool:
    for rule in fight.rules.thwarts.due(order.cues()):
        if rule.thwarts(fight, order):
            return True
    return False


def advance(fight: Fight, turn_over: bool) -> None:
    """Go on until a unit can act or the fight has ended."""
    while not fight.over:
        if fight.settled != fight.revision:
            fight.settled = fight.revision
            on_foot.settle(fight)
        if fight.recount or fight.mustered or fight.rules.own_victory:
            fight.rules.victory.judge(fight)
            if fight.over:
                break
        unit = fight.turn
        if unit is not None and not turn_over and unit.actions > 0:
            if not unit.bans & NO_ACTIONS:
                return
            unit.actions = 0
        else:
            unit = fight.rules.sequence.next_turn(fight)
            fight.turn = unit
            turn_over = False
            if unit is None:
                _end_melee(fight)
            else:
                unit.tallies.new_turn()
                for rule in fight.rules.turn_begins.due(unit.marks):
                    rule.turn_begins(fight, unit)
    fight.turn = None


def _begin_melee(fight: Fight) -> None:
    fight.melee += 1
    fight.module = 1
    fight.under_way = False
    if fight.log is not None:
        fight.tell("CL-1", "Melee {n}", n=fight.melee, kind="heading")
    fight.tallies.new_melee()
    if fight.has_mission():
        arrivals.admit_due(fight)
    fight.wound_up = False
    initiative.roll_all(fight)
    for unit in fight.order:
        unit.tallies.new_melee()
        unit.has_aimed = False
        unit.fired_on = 0
        for weapon in unit.weapons:
            weapon.fired = 0
        fight.rules.sequence.deal_actions(fight, unit)
    for rule in fight.rules.melee_begins:
        rule.melee_begins(fight)
    begin_module(fight)


def begin_module(fight: Fight) -> None:
    for rule in fight.rules.module_begins:
        rule.module_begins(fight)


def _end_melee(fight: Fight) -> None:
    # The GM may play on from a result that the end of this melee brought.
    if not fight.wound_up:
        fight.wound_up = True
        for rule in fight.rules.melee_ends:
            rule.melee_ends(fight)
        for unit in fight.order:
            unit.end_conditions(fight.melee)
        if not fight.over:
            verdict.end_period(fight)
    if not fight.over:
        fight.rules.victory.judge(fight)
    if fight.over:
        return
    if fight.melee >= limits.MELEES:
        fight.end(None, "G15", f"{limits.MELEES} melees have passed")
    else:
        fight.rules.victory.judge_stalemate(fight)
    if not fight.over:
        _begin_melee(fight)
