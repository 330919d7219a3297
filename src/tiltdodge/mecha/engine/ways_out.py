"""MS-7: whether a unit could leave the field."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tiltdodge.mecha.engine.conditions import NO_ACTIONS, NO_ATTACKS, NO_MOVING, Effect

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight
    from tiltdodge.mecha.engine.unit import Unit

# The condition's amount is the melee in which it began.
WITHDRAWING: Final = Effect("withdrawing", "MS-7", bans=NO_ATTACKS)


def has_way_out(fight: Fight, unit: Unit) -> bool:
    """On the line, a machine that states no speed is taken to be able to move."""
    if unit.bans & (NO_MOVING | NO_ACTIONS):
        return False
    return unit.speed() > 0 or unit.mode.speed == 0


def tailed(fight: Fight, unit: Unit) -> bool:
    for rule in fight.rules.quarry:
        for other in fight.order:
            if other.active and rule.quarry(fight, other) is unit:
                return True
    return False
