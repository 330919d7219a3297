"""Overrides that decide how things turn out."""

from tiltdodge.core.missions import verdict
from tiltdodge.errors import IllegalOrderError
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import FORCED_CRITICAL, FORCED_HIT, FORCED_MISS, Fight
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.table.overrides import note

RESULTS = {"miss": FORCED_MISS, "hit": FORCED_HIT, "critical": FORCED_CRITICAL}


def resume(fight: Fight) -> None:
    """A fight that had ended goes on, if it now has two sides."""
    verdict.play_on(fight)


def force(fight: Fight, result: int) -> None:
    """Decides the attack that is waiting for an answer, or else the next one."""
    fight.forced = result
    note(fight, "forces a {what}", what=next(word for word in RESULTS if RESULTS[word] == result))


def out_of_turn(fight: Fight, text: str) -> None:
    """It costs the unit's actions as usual, and leaves the turn where it is."""
    if fight.over:
        raise IllegalOrderError("The fight is over (G15).")
    order = wording.read_order(fight, text)
    legality.check_maneuver(fight, order)
    note(fight, "lets {unit} act out of turn", order.unit)
    turns.carry_out(fight, order)
