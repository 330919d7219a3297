"""CL-18: a weapon with a magazine and no bursts of its own multiplies one round's damage."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.core.rulebook import Cells, Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon


class MagazineBurst(Burst):
    def __init__(self, row: Cells, weapon: Weapon, magazine: int) -> None:
        # Ruling: a part of a round is a whole one.
        rounds = -(-magazine * row.number("percent") // 100)
        super().__init__(row.text("burst"), weapon.shot.damage, rounds)
        self.times = row.number("times")
        self.cost = row.number("actions")

    def actions(self, unit: Unit) -> i64:
        return self.cost

    def scale(self, attack: Attack) -> None:
        attack.scale(self.times, 1, "burst", "CL-18")

    def mean(self, weapon: Weapon) -> float:
        return self.damage.mean * self.times


class Bursts(Rule):
    slot = "bursts"

    def __init__(self, book: Rulebook) -> None:
        self.rows = list(book.rows("bursts"))

    def equip(self, unit: Unit) -> None:
        for weapon in unit.weapons:
            magazine = weapon.spec.magazine
            if magazine is not None and not weapon.spec.bursts:
                weapon.bursts += [MagazineBurst(row, weapon, magazine) for row in self.rows]


RULES: Final = (Bursts,)
