"""Whom a side's bots shoot at. It is an index over the fight, and holds no state of its own."""

from typing import final

from mypy_extensions import i64

from tiltdodge.core.game import Side
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.knowledge import known
from tiltdodge.mecha.engine.unit import Unit


def _urgency(unit: Unit) -> float:
    """Its firepower for each point of armor. Models are known on sight; pilots are not."""
    hardest = max([weapon.shot.damage.mean for weapon in unit.weapons] or [0.0])
    return hardest / int(unit.body.maximum)


@final
class Targets:
    """A side concentrates its fire on one enemy after another, the most urgent first."""

    def __init__(self, fight: Fight, side: Side) -> None:
        enemies = fight.enemies(side)
        self.ranked = sorted(enemies, key=_urgency, reverse=True)
        self._side = side
        self._first: Unit | None = None
        self._revision: i64 = -1

    def first(self, fight: Fight) -> Unit | None:
        if self._revision != fight.revision:
            self._revision = fight.revision
            self._first = None
            for enemy in self.ranked:
                if known(enemy, self._side):
                    self._first = enemy
                    break
        return self._first
