"""CL-13: what is not called strikes the main body, unless the GM prefers random locations."""

from typing import Final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.rule import Rule
from tiltdodge.combat.unit import Unit
from tiltdodge.core.rulebook import Rulebook


class HitLocation(Rule):
    slot = "hit locations"

    def __init__(self, book: Rulebook) -> None:
        self.at_random = book.text("hit_location") == "random"

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return self.at_random

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        attack.scattered = attack.scattered or self.at_random


RULES: Final = (HitLocation,)
