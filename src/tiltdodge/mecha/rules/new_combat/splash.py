"""NC-73, NC-74: a warhead with a blast does half its damage to each adjoining part (B3)."""

from typing import Final

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine import damage
from tiltdodge.mecha.engine.attack import Attack, rounded
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.rule import ON_MISSILES, Rule
from tiltdodge.mecha.rules.new_combat.critical_table import CriticalTable, thresholds


class Splash(Rule):
    def __init__(self, book: Rulebook) -> None:
        self.table = book.parsed(CriticalTable) if book.flag("splash_criticals") else None

    def cues(self) -> int:
        return ON_MISSILES

    def part_struck(self, fight: Fight, attack: Attack, part: Part, amount: int) -> None:
        unit, missile = attack.target, attack.weapon.missile
        if missile is None or missile.blast == 0 or not part.adjoining:
            return
        half = rounded(attack.unrounded(amount), 2 * attack.over)
        if fight.log is not None:
            fight.tell("NC-74", "The blast splashes over {unit}", unit)
        for other in part.adjoining:
            # NC-60: raised arms shield the head.
            if other.left == 0 or (other.role == "head" and attack.block is not None):
                continue
            damage.wound(fight, unit, other, half, attack)
            if self.table is not None and thresholds(other, other.had, half):
                if self.table.covers(unit):
                    self.table.inflict(fight, attack, other, half, 0)


RULES: Final = (Splash,)
