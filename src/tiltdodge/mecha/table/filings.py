"""Turns what a post asks of a unit into its queue: tried out on a copy first, and read back."""

from tiltdodge import limits
from tiltdodge.core.english import counted
from tiltdodge.core.markup import PostLine, about
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import Purpose, Roller
from tiltdodge.errors import IllegalOrderError
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.circumstances import actions_left
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import ACTUAL_RANGE, MEASURED, Order
from tiltdodge.mecha.orders.choices import Action, Choice, worded
from tiltdodge.mecha.orders.plan import Plan, turns_in_a_melee
from tiltdodge.mecha.table.queues import Queue, Wish, first_legal
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.table.steps import Present


def wishes(action: Action, own_rolls: bool, doubts_before: int = 0) -> list[Wish]:
    first, *others = map(Wish.of, action)
    first.doubt += doubts_before * bool(first.doubt)
    first.rolls = action[0].notes if own_rolls and _rolled(action[0]) else None
    return [first, *others]


def queue_for(fight: Fight, plan: Plan, own_rolls: bool, doubts_before: int) -> Queue:
    stated = [wishes(action, own_rolls, doubts_before) for action in plan.actions]
    turns_left = turns_in_a_melee(fight, plan.phrasing)
    spare: list[list[Wish]] = []
    if plan.lasts:
        again = [Wish.of(choice) for choice in _lasting(plan)]
        more = _actions(fight, plan) - len(stated) - plan.keeps if plan.keeps else turns_left
        spare += [again] * more * bool(again)
    if plan.keeps:
        spare += [[Wish.of(Choice(plan.phrasing.exact("hold")))]] * turns_left
    return Queue(stated + spare, plan.melee, len(spare))


def read_out(plan: Plan, own_rolls: bool) -> list[str]:
    said = [plan.unit.name + f", melee {plan.melee}" * bool(plan.melee)]
    for number, (action, line) in enumerate(zip(plan.actions, plan.lines, strict=True), 1):
        label = "Rest:" if plan.lasts and action is _lasting(plan) else f"{number}."
        if action[0].doubt:
            said.append(f'{label} (for the GM to read) "{line.text}"')
        else:
            rolled = _rolled(action[0]) if own_rolls else ""
            said.append(f"{label} {worded(action)}" + f" (own roll: {rolled})" * bool(rolled))
    said += [f"Then: keep {counted(plan.keeps, 'action')} for defense"] * bool(plan.keeps)
    return said + ["Its orders are canceled."] * (plan.cancels and not plan.actions)


def _lasting(plan: Plan) -> Action:
    """The order for all remaining turns, unless it has itself gone to the GM."""
    mine = zip(plan.actions, plan.lines, strict=True)
    lasting = [action for action, line in mine if line is plan.lasts and not action[0].doubt]
    return lasting[-1] if lasting else []


def _rolled(choice: Choice) -> str:
    notes = choice.notes
    rolls = [f"{notes.strike} on the D20"] * bool(notes.strike)
    rolls += [f"{notes.damage} on {notes.dice.upper().replace('X', 'x')}"] * bool(notes.dice)
    return ", ".join(rolls) if choice.order.weapon else ""


def _ahead(fight: Fight, plan: Plan) -> bool:
    """Whether the orders are for the next melee."""
    return plan.melee > fight.melee or not (plan.melee or actions_left(fight, plan.unit))


def _actions(fight: Fight, plan: Plan) -> int:
    return plan.unit.attacks() if _ahead(fight, plan) else actions_left(fight, plan.unit)


class _Uneventful(Roller):
    """Dice for a rehearsal: checks succeed, and nothing is harmed."""

    def die(self, why: Purpose, who: int, sides: int) -> int:
        return (sides + 1) // 2

    def successes(self, why: Purpose, who: int, count: int, sides: int, low: int, high: int) -> int:
        return 0 if why.secret else count

    def total(self, why: Purpose, who: int, dice: Dice, repeats: int) -> int:
        return 0


def rehearse(present: Present, fight: Fight, plan: Plan, own_rolls: bool) -> list[str]:
    """Play the orders on a copy. Returns warnings, as of an order that would be illegal."""
    unit, warnings = plan.unit, list[str]()
    now, later = (MechaReferee.restore(present.state).game for _ in range(2))
    later.roller = _Uneventful()
    # What it has used up in this melee or module is no reason to refuse an order outright.
    for rested in (now, later) if _ahead(fight, plan) else (now,):
        rested.units[unit.id].tallies.new_melee()
        for weapon in rested.units[unit.id].weapons:
            weapon.fired = 0
    spent, refused, unsure = plan.keeps, set[PostLine](), False
    for line, action in zip(plan.lines, plan.actions, strict=True):
        now.units[unit.id].actions = later.units[unit.id].actions = limits.ATTACKS
        unsure = unsure or bool(action[0].doubt)
        if line in refused or action[0].doubt:
            continue
        if unit.player and any(_for_gm(choice.order) for choice in action):
            refused.add(line)
            plan.question(line, "Only the GM may say that (G14).")
            continue
        try:
            order = first_legal(later, later.units[unit.id], wishes(action, False))
        except IllegalOrderError as error:
            refused.add(line)
            may = unsure or _is_legal(now, action)
            remark = "by then, it may be refused" if may else "the fight will stop here"
            warnings.append(about(line, f"{remark}. {error}"))
            continue
        assert order.maneuver is not None
        cost, reckoned = turns.cost(later, order.maneuver, order), action[0].notes.cost
        if reckoned > cost and order.weapon is not None:
            plan.question(line, f"Once, or {reckoned} times? It takes {counted(cost, 'action')}.")
        elif reckoned not in (0, cost):
            warnings.append(about(line, f"these rules charge {counted(cost, 'action')} for it."))
        if _rolled(action[0]) and not own_rolls:
            warnings.append(about(line, "the table rolls for it, as players' rolls do not count."))
        spent += cost * (not (plan.lasts and action is _lasting(plan)))
        turns.carry_out(later, order)
    if spent > (left := _actions(fight, plan)):
        warnings.append(f"{unit.name} has {left} of the {spent} actions that this needs.")
    return warnings


def _for_gm(order: Order) -> bool:
    return order.move.for_gm or order.range != ACTUAL_RANGE or order.cover != MEASURED


def _is_legal(fight: Fight, action: Action) -> bool:
    try:
        first_legal(fight, fight.units[action[0].order.unit.id], wishes(action, False))
    except IllegalOrderError:
        return False
    return True
