"""CL-1: who goes before whom."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.core.events import EVERYONE, GM_ONLY
from tiltdodge.core.game import UNSTATED
from tiltdodge.dice.roller import Purpose
from tiltdodge.mecha.engine.checks import bonus_for
from tiltdodge.mecha.engine.pilot import INITIATIVE

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit

FIRST_ROLL: Final = Purpose("CL-1", "initiative")
TIE: Final = Purpose("CL-1", "tie")
SECRET_ROLL: Final = Purpose("CL-1", "initiative", secret=True)
SECRET_TIE: Final = Purpose("CL-1", "tie", secret=True)
_PLACES: Final = 1 << 16
"""More than there can be units."""


def roll_all(fight: Fight) -> None:
    units = [unit for unit in fight.units if unit.active and not unit.is_object]
    for unit in units:
        roll(fight, unit)
    _rank(fight, units, 0, len(units))
    fight.order = units
    fight.cursor = -1


def roll(fight: Fight, unit: Unit) -> None:
    if unit.pinned == UNSTATED:
        # To wait for the GM's own dice would give a hidden unit away.
        why = SECRET_ROLL if unit.hidden and not unit.player else FIRST_ROLL
        unit.initiative = _roll(fight, unit, why, "{unit} rolls initiative")
    else:
        unit.initiative = unit.pinned
        fight.tell("CL-1", "{unit}'s initiative is pinned at {n}", unit, n=unit.pinned)


def place(fight: Fight, unit: Unit) -> None:
    """Put a unit where its initiative belongs, behind any equal. The turn stays where it is."""
    reached = fight.order[fight.cursor] if 0 <= fight.cursor < len(fight.order) else None
    order = [other for other in fight.order if other is not unit]
    behind = [at for at, other in enumerate(order) if other.initiative < unit.initiative]
    order.insert(behind[0] if behind else len(order), unit)
    fight.order = order
    if reached is not None:
        fight.cursor = order.index(reached)


def put_first(fight: Fight, units: list[Unit]) -> None:
    """At the start of a melee, move some units ahead of the rest, in the order that they had."""
    ahead = [unit for unit in fight.order if any(unit is other for other in units)]
    fight.order = ahead + [unit for unit in fight.order if all(unit is not u for u in units)]


def _roll(fight: Fight, unit: Unit, why: Purpose, text: str) -> i64:
    bonus = bonus_for(fight, unit, INITIATIVE)
    total = fight.roller.die(why, unit.id, 20) + bonus.total
    if fight.log is not None:
        audience = GM_ONLY if why.secret else EVERYONE
        fight.tell("CL-1", text, unit, bonus=bonus, total=total, audience=audience)
    return total


def _rank(fight: Fight, units: list[Unit], start: i64, end: i64) -> None:
    """Sort a stretch of `units` by initiative, and settle each tie within it."""
    _sort(units, start, end)
    while start < end:
        tied = start + 1
        while tied < end and units[tied].initiative == units[start].initiative:
            tied += 1
        if tied - start > 1:
            _settle(fight, units, start, tied)
        start = tied


def _settle(fight: Fight, units: list[Unit], start: i64, end: i64) -> None:
    shared = units[start].initiative
    # A reroll against no one would give a hidden unit away.
    alone = fight.log is not None and len([u for u in units[start:end] if u.known_to_all()]) < 2
    for index in range(start, end):
        unit = units[index]
        why = SECRET_TIE if alone or not unit.known_to_all() else TIE
        unit.initiative = _roll(fight, unit, why, "{unit} rerolls a tie")
    _rank(fight, units, start, end)
    for index in range(start, end):
        units[index].initiative = shared


def _sort(units: list[Unit], start: i64, end: i64) -> None:
    """Highest first. Compiled, an insertion sort of bare numbers beats `sort` many times over."""
    if end - start == 2:
        if units[start].initiative < units[start + 1].initiative:
            units[start], units[start + 1] = units[start + 1], units[start]
        return
    unsorted = units[start:end]
    keys = vec[i64]([0] * (end - start))
    for place in range(end - start):
        key, at = unsorted[place].initiative * _PLACES - place, place
        while at > 0 and keys[at - 1] < key:
            keys[at] = keys[at - 1]
            at -= 1
        keys[at] = key
    for place in range(end - start):
        units[start + place] = unsorted[-keys[place] % _PLACES]
