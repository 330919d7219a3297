"""CL-13: what is not called strikes the main body, unless the GM prefers random locations."""

from typing import Final

from tiltdodge.combat import damage
from tiltdodge.combat.attack import Attack
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.rule import Rule
from tiltdodge.core.rulebook import Rulebook


class HitLocation(Rule):
    slot = "hit locations"

    def __init__(self, book: Rulebook) -> None:
        self.at_random = book.text("hit_location") == "random"

    def attack_lands(self, fight: Fight, attack: Attack) -> None:
        if self.at_random and attack.location is None and attack.incoming > 0:
            attack.location = damage.random_part(fight, attack.target)


RULES: Final = (HitLocation,)
