"""Whether an order is legal, in words that a person can read, and which orders are."""

from collections.abc import Iterable, Iterator

from tiltdodge.core import grammar
from tiltdodge.core.grammar import Values
from tiltdodge.errors import IllegalOrderError
from tiltdodge.mecha.engine import movement, pipeline, turns
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Move, Order
from tiltdodge.mecha.engine.places import Place
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.slots import Knows, Slots, everyone, fill


def check_maneuver(fight: Fight, order: Order) -> None:
    """Raise IllegalOrderError unless the order would be legal on its unit's turn."""
    for unit in (order.unit, order.target, *(order.others or ())):
        if unit is not None and not unit.active:
            raise IllegalOrderError(f"{unit.name} is out of the fight: {unit.out} (CL-15).")
    if order.target is order.unit and not order.move.for_gm:
        raise IllegalOrderError(f"{order.unit.name} cannot be its own target (CL-5).")
    _raise(turns.refusal(fight, order), order)


def check_defense(fight: Fight, attack: Attack, order: Order) -> None:
    if order.move not in order.unit.defenses:
        move = order.move
        raise IllegalOrderError(f"{order.unit.name} is not able to {move.verb} ({move.rule_id}).")
    _raise(pipeline.defense_refusal(fight, attack, order), order)


def maneuvers(
    fight: Fight, unit: Unit, knows: Knows = everyone, for_gm: bool = True, way: Place | None = None
) -> list[Order]:
    """The unit's legal orders, with each optional detail left unstated.

    With a `way`, they are the attacks that it can make as it moves there.
    """
    return _legal(fight, fight.rules.maneuvers, unit, knows, for_gm, way)


def at_any_time(fight: Fight, unit: Unit, knows: Knows, for_gm: bool) -> list[Order]:
    """Those of its legal orders that do not wait for its turn."""
    moves = [move for move in fight.rules.maneuvers if move.any_time]
    return _legal(fight, moves, unit, knows, for_gm, None)


def _legal(
    fight: Fight,
    moves: Iterable[Maneuver],
    unit: Unit,
    knows: Knows,
    for_gm: bool,
    way: Place | None,
) -> list[Order]:
    slots = Slots(
        fight, lambda other: other.active and other.side.opposes(unit.side) and knows(other)
    )
    friends = Slots(
        fight, lambda other: other.active and other.machine is not None and knows(other)
    )
    return [
        order
        for move in moves
        if (for_gm or not move.for_gm) and move.offered(unit)
        for order in _candidates(friends if move.for_friends else slots, move, unit, way)
        if turns.refusal(fight, order) is None and not move.changes_nothing(order)
    ]


def defenses(fight: Fight, attack: Attack) -> list[Order]:
    slots = Slots(fight, lambda other: False)
    return [
        order
        for move in attack.target.defenses
        for order in _candidates(slots, move, attack.target)
        if pipeline.defense_refusal(fight, attack, order) is None
    ]


def _candidates(slots: Slots, move: Move, unit: Unit, way: Place | None = None) -> Iterator[Order]:
    syntax = move.syntax[0]
    required = grammar.slots_in(grammar.pattern(syntax))
    fillings: list[Values] = [{"unit": unit}]
    if way is not None:
        fillings = [{"unit": unit, "heading": way}] if "{heading}" in syntax else []
    for slot in grammar.all_slots(syntax):
        if (slot in required or slot in move.offers) and not (way and slot == "heading"):
            fillings = [
                filled
                for values in fillings
                for filled in _extend(slots, values, slot, slot in required)
            ]
    return (fill(Order(move, unit), values) for values in fillings)


def _extend(slots: Slots, values: Values, slot: str, required: bool) -> Iterator[Values]:
    # A gun that fires only bursts would otherwise be listed twice for its first.
    implied = slot == "burst" and "weapon" in values and values["weapon"].shot.name
    if not required and not implied:
        yield values
    for _, value in slots.choices(slot, values):
        yield {**values, slot: value}


def _raise(reason: str | None, order: Order) -> None:
    if reason is None:
        return
    unit, target, weapon = order.unit, order.target, order.weapon
    bans = order.move.bans | (weapon.bans if weapon else 0)
    causes = [c.effect for c in unit.conditions if c.effect.bans & bans and not c.effect.secret]
    text = reason.format(
        unit=unit.name,
        target=target.name if target else "the attacker",
        weapon=weapon.name if weapon else "that weapon",
        ammo=weapon.loaded() if weapon else 0,
        reach=f"{weapon.range:,}" if weapon else 0,
        volley=weapon.volley if weapon else 1,
        count=order.count or 1,
        distance=f"{movement.range_of(order, target):,}" if target else "too many",
        stride=f"{unit.stride():,}",
        mode=unit.mode.name,
        condition=f'"{causes[0].name}" ({causes[0].rule})' if causes else "that the GM knows of",
    )
    raise IllegalOrderError((text if reason.startswith("{") else text[0].upper() + text[1:]) + ".")
