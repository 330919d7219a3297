"""PC-43: where jamming is in use, a jammer rolls against each guided missile or submunition."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, percentile
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import ON_MISSILES, Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.perfect.dodge import guided

JAMMING_ROLL: Final = Check("PC-43", "jamming", "{unit} tries to jam the missiles")


class Jamming(Rule):
    def __init__(self, book: Rulebook) -> None:
        self.in_use = book.flag("jamming")

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return self.in_use and unit.blueprint.mecha.jamming > 0

    def cues(self) -> int:
        return ON_MISSILES

    def attack_nears(self, fight: Fight, attack: Attack) -> None:
        unit = attack.target
        if guided(attack) and attack.incoming > 0 and self.concerns(fight, unit):
            chance = fight.bonus()
            chance.add(unit.blueprint.mecha.jamming, "jammer", "PC-43")
            attack.destroy(percentile(fight, JAMMING_ROLL, unit, chance, attack.incoming))


RULES: Final = (Jamming,)
