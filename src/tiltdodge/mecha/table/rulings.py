"""Overrides that decide how things turn out, and the way in which every override is logged."""

from tiltdodge.core.events import EVERYONE
from tiltdodge.errors import IllegalOrderError
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import FORCED_CRITICAL, FORCED_HIT, FORCED_MISS, Fight
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders import legality, wording
from tiltdodge.names import find

RESULTS = {"miss": FORCED_MISS, "hit": FORCED_HIT, "critical": FORCED_CRITICAL}


def note(
    fight: Fight,
    text: str,
    unit: Unit | None = None,
    what: str = "",
    figures: str = "",
    audience: str = EVERYONE,
) -> None:
    fight.tell(
        "GM", f"The GM {text}", unit, what=what, figures=figures, audience=audience, kind="override"
    )


def resume(fight: Fight) -> None:
    """A fight that had ended goes on, if it now has two sides."""
    fight.over = False
    fight.winner = None


def force(fight: Fight, result: int) -> None:
    """Decides the attack that is waiting for an answer, or else the next one."""
    fight.forced = result
    note(fight, "forces a {what}", what=next(word for word in RESULTS if RESULTS[word] == result))


def force_end(fight: Fight, side: str | None = None) -> None:
    winner = None if side is None else find(side, {each.name: each for each in fight.sides}, "side")
    note(fight, "ends the fight")
    fight.end(winner, "GM", "the GM rules it one")


def out_of_turn(fight: Fight, text: str) -> None:
    """It costs the unit's actions as usual, and leaves the turn where it is."""
    if fight.over:
        raise IllegalOrderError("The fight is over (G15).")
    order = wording.read_order(fight, text)
    legality.check_maneuver(fight, order)
    note(fight, "lets {unit} act out of turn", order.unit)
    turns.carry_out(fight, order)
