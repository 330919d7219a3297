"""What a side knows of a fight, for those who act on it. `Piece.known_to` is the root of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tiltdodge.core.game import REMOVED, Side
from tiltdodge.mecha.engine.unit import Unit

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight


def aware_of(side: Side, unit: Unit) -> bool:
    return unit.exists() and _noticed(unit, side)


def known(unit: Unit, side: Side) -> bool:
    """Whether the side's bots may take it for a target."""
    return unit.active and _noticed(unit, side)


def lies_in_wait(unit: Unit) -> bool:
    """Some side does not know of it, and it has yet to give itself away."""
    return (unit.hidden or unit.unseen_by != 0) and not unit.spotted


def _noticed(unit: Unit, side: Side) -> bool:
    """A hidden unit that has attacked is still nameless to players, but they know it is there."""
    return unit.known_to(side) or (unit.hidden and unit.spotted)


def conceal(twin: Fight, unknown: list[Unit]) -> None:
    """Take some units out of a copy of a fight, and the conditions that only the GM knows of."""
    for unit in twin.units:
        if unit.conditions:
            unit.set_conditions([held for held in unit.conditions if not held.effect.secret])
    for unit in unknown:
        twin.take_out(twin.units[unit.id], REMOVED)
