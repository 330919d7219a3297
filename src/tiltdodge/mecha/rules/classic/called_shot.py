"""CL-12, MF-11 to MF-14: a called shot needs 12, after the part's penalty."""

from typing import Final

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import prospects
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import ON_AIMING, Rule

CALLED_SHOT: Final = 12


class CalledShot(Rule):
    slot = "called shots"

    def __init__(self, book: Rulebook) -> None:
        self.failure_misses = book.text("failed_called_shot") == "miss"

    def cues(self) -> int:
        return ON_AIMING

    def misses(self, attack: Attack) -> bool:
        return self.failure_misses

    def percent_placed(self, fight: Fight, attack: Attack) -> int:
        """For bots: how likely the strike is to land where it is aimed."""
        return prospects.to_strike(fight, attack, CALLED_SHOT)

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if attack.aim is not None:
            bonus.add(-attack.aim.penalty, "small target", "CL-12")

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if attack.aim is None or attack.incoming == 0:
            return
        if attack.total >= CALLED_SHOT:
            attack.location = attack.aim
        elif self.misses(attack) and attack.aim is not attack.target.body:
            attack.miss()
            attack.remark = "short of 12, a miss"
        else:
            attack.remark = "short of 12, so not where it was aimed"


RULES: Final = (CalledShot,)
