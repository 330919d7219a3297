"""CA-8, CA-9: a character is a unit of their own, which lies aboard until they get out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from tiltdodge.core.game import WITHDRAWN
from tiltdodge.dice.roller import NOBODY
from tiltdodge.mecha.engine.conditions import (
    NO_DODGE,
    NO_EJECTING,
    NO_MOVING,
    THIS_FIGHT,
    Condition,
    Effect,
)
from tiltdodge.mecha.engine.unit import ABOARD, Unit

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.fight import Fight

CHARACTERS: Final = "campaign.on_foot"
"""The named rule without which no pilot is ever on foot."""
DRIFTING: Final = Effect("drifting", "CA-8", bans=NO_MOVING | NO_DODGE)
PICKED_UP: Final = "picked up"
GOT_OUT: Final = ("ejected", "bailed out", "dismounted", "spared")
"""The fates with which a pilot leaves a machine alive."""


def has_seat(unit: Unit) -> bool:
    """Whether it was built with a way to eject."""
    return not (unit.on_foot or "no ejection" in unit.traits or "power armor" in unit.traits)


def can_eject(unit: Unit) -> bool:
    return has_seat(unit) and not unit.bans & NO_EJECTING


def acting_for(unit: Unit) -> Unit:
    """Once a pilot is out, their machine's name means them."""
    pilot = unit.pilot_on_foot
    return pilot if pilot is not None and pilot.exists() else unit


def settle(fight: Fight) -> None:
    """Put each pilot where their machine's state says that they are.

    It is done between orders, so the blast that wrecks a machine does not catch its pilot too.
    """
    for pilot in fight.pilots:
        machine = pilot.machine
        assert machine is not None
        if pilot.out == ABOARD:
            if not machine.active and machine.fate in GOT_OUT:
                _get_out(fight, pilot, machine)
        elif machine.active:
            fight.take_out(pilot, ABOARD)
        elif pilot.out == PICKED_UP:
            carrier = fight.units[pilot.carried_by]
            if not carrier.active and carrier.out != WITHDRAWN:
                _put_down(fight, pilot, carrier)
                fight.tell("CA-9", "{unit} gets clear of {target}", pilot, carrier)


def _get_out(fight: Fight, pilot: Unit, machine: Unit) -> None:
    pilot.player, pilot.bot, pilot.open = machine.player, machine.bot, machine.open
    pilot.hidden, pilot.unseen_by = machine.hidden, machine.unseen_by
    _put_down(fight, pilot, machine)
    text = "{unit}'s pilot drifts in space" if fight.in_space else "{unit}'s pilot is on foot"
    fight.tell("CA-8", text, machine)


def _put_down(fight: Fight, pilot: Unit, beside: Unit) -> None:
    """With no actions: those come with the next melee."""
    fight.bring_back(pilot)
    fight.rules.sequence.forfeit(pilot)
    fight.space.put_beside(pilot, beside)
    pilot.carried_by = NOBODY
    if fight.in_space:
        pilot.renew_condition(Condition(DRIFTING, THIS_FIGHT))
