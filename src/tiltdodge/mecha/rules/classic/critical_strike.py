"""CL-6, MF-7, MF-8: a natural 20, or a trained pilot's wider range, does double damage."""

from typing import Final

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.pilot import CRITICAL
from tiltdodge.mecha.engine.rule import Rule


class CriticalStrike(Rule):
    slot = "critical strikes"

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if attack.natural >= attack.unit.pilot.totals[CRITICAL]:
            attack.raise_critical(2, "CL-6")


RULES: Final = (CriticalStrike,)
