"""PC-13: an Inorganic takes triple damage from a natural 18 to 20 with an armor-piercing weapon."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit


class Inorganics(Rule):
    def __init__(self, book: Rulebook) -> None:
        self.any_weapon = book.text("inorganic_triple") == "any"

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return "inorganic" in unit.traits

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if attack.natural < 18 or attack.intercepting or "inorganic" not in attack.target.traits:
            return
        missile = attack.weapon.missile
        piercing = missile is not None and missile.warhead == "armor piercing"
        if self.any_weapon or piercing or "armor piercing" in attack.weapon.traits:
            attack.raise_critical(3, "PC-13")


RULES: Final = (Inorganics,)
