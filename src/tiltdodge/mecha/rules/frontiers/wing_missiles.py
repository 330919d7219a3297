"""MF-31 to MF-33: missiles on the wings bar battloid mode. Those in bays or packs do not."""

from typing import Final

from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Maneuver, Order
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon


def _on_wings(unit: Unit) -> list[Weapon]:
    return [
        weapon
        for weapon in unit.weapons
        if "wing mounted" in weapon.traits and weapon.has(1) and not weapon.fell_off()
    ]


class Jettison(Maneuver):
    """C11: the GM may let a pilot drop them, for an action."""

    syntax = ["jettison"]
    rule = "MF-31"
    for_gm = True

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return len(unit.modes) > 1

    def refusal(self, fight: Fight, order: Order) -> str | None:
        return None if _on_wings(order.unit) else "{unit} has nothing on its wings (C11)"

    def perform(self, fight: Fight, order: Order) -> None:
        for weapon in _on_wings(order.unit):
            weapon.ammo = 0
            fight.tell("MF-31", "{unit} jettisons its {what}", order.unit, what=weapon.name)

    def forbids(self, fight: Fight, order: Order) -> str | None:
        if order.mode is not None and order.mode.form == "battloid" and _on_wings(order.unit):
            return "{unit} must fire all of its wing missiles before becoming a battloid (MF-31)"
        return None


RULES: Final = (Jettison,)
