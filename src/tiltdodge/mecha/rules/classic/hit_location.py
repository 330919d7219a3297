"""CL-13: what is not called strikes the main body, unless the GM prefers random locations."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit


class HitLocation(Rule):
    slot = "hit locations"

    def __init__(self, book: Rulebook) -> None:
        self.at_random = book.text("hit_location") == "random"

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return self.at_random

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        attack.scattered = attack.scattered or self.at_random


RULES: Final = (HitLocation,)
