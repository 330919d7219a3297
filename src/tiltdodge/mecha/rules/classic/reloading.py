"""A27: a weapon with a magazine fires only what is in it, and a fresh one takes an action."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.conditions import NO_WEAPONS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon


def _emptiest(order: Order) -> Weapon | None:
    """The weapon named, or else the one that needs it most."""
    if order.weapon is not None:
        return order.weapon
    low = [w for w in order.unit.weapons if w.spent and w.loaded() < w.ammo and not w.lost()]
    return max(low, key=lambda weapon: weapon.spent) if low else None


class Reload(Maneuver):
    """Ruling: no round is thrown away with a magazine that is not empty."""

    syntax = ["reload {weapon}", "reload"]
    rule = "CL-R11"
    banned_by = NO_WEAPONS

    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self.in_use = book.flag("reloading")

    def equip(self, unit: Unit) -> None:
        if self.in_use:
            for weapon in unit.weapons:
                weapon.magazine = weapon.spec.magazine or 0

    def refusal(self, fight: Fight, order: Order) -> str | None:
        weapon = _emptiest(order)
        if weapon is None or not weapon.magazine:
            return "{unit} has no magazine to change (CL-R11)"
        if weapon.lost():
            return "{unit} has lost the use of {weapon} (G9)"
        if weapon.spent == 0:
            return "{unit}'s magazine is as full as it can be (CL-R11)"
        return None if weapon.loaded() < weapon.ammo else "{unit} has no spare rounds (CL-R11)"

    def perform(self, fight: Fight, order: Order) -> None:
        weapon = _emptiest(order)
        assert weapon is not None
        weapon.spent = 0
        loaded = f"{weapon.loaded()} loaded"
        fight.tell(
            "CL-R11", "{unit} reloads its {what}", order.unit, what=weapon.name, figures=loaded
        )


RULES: Final = (Reload,)
