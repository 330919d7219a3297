"""CL-6, MF-7, MF-8: a natural 20, or a trained pilot's wider range, does double damage."""

from typing import Final

from tiltdodge.combat.attack import Attack
from tiltdodge.combat.fight import Fight
from tiltdodge.combat.pilot import CRITICAL
from tiltdodge.combat.rule import Rule


class CriticalStrike(Rule):
    slot = "critical strikes"

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if attack.natural >= attack.unit.pilot.totals[CRITICAL]:
            attack.raise_critical(2, "CL-6")


RULES: Final = (CriticalStrike,)
