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
_ID_BITS: Final = 16


def roll_all(fight: Fight) -> None:
    ranks, count = vec[i64]([0] * len(fight.units)), i64(0)
    for unit in fight.units:
        if unit.active and not unit.is_object:
            roll(fight, unit)
            _rank(ranks, 0, count, unit, unit.initiative)
            count += 1
    _settle_ties(fight, ranks, 0, count)
    fight.order = [_ranked(fight, rank) for rank in ranks[:count]]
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


def _rank(ranks: vec[i64], start: i64, at: i64, unit: Unit, total: i64) -> None:
    """Add it to a stretch that is sorted. Compiled, this beats `sort` many times over."""
    rank = (-total << _ID_BITS) + unit.id
    while at > start and ranks[at - 1] > rank:
        ranks[at] = ranks[at - 1]
        at -= 1
    ranks[at] = rank


def _ranked(fight: Fight, rank: i64) -> Unit:
    return fight.units[rank & ((1 << _ID_BITS) - 1)]


def _settle_ties(fight: Fight, ranks: vec[i64], start: i64, end: i64) -> None:
    while start < end:
        tied = start + 1
        while tied < end and ranks[tied] >> _ID_BITS == ranks[start] >> _ID_BITS:
            tied += 1
        if tied - start > 1:
            _reroll(fight, ranks, start, tied)
        start = tied


def _reroll(fight: Fight, ranks: vec[i64], start: i64, end: i64) -> None:
    # A reroll against no one would give a hidden unit away.
    alone = fight.log is not None and (
        len([rank for rank in ranks[start:end] if _ranked(fight, rank).known_to_all()]) < 2
    )
    for at in range(start, end):
        unit = _ranked(fight, ranks[at])
        why = SECRET_TIE if alone or not unit.known_to_all() else TIE
        _rank(ranks, start, at, unit, _roll(fight, unit, why, "{unit} rerolls a tie"))
    _settle_ties(fight, ranks, start, end)
