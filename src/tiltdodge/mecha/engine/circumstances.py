"""What the condition of a standing order or a house rule can ask about a fight."""

from __future__ import annotations

from typing import Final, final

from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.unit import Unit

# What can be measured of an attack. A yes or no counts as 1 or 0.
MISSILES: Final = 0
STRIKE: Final = 1
NATURAL: Final = 2
CRITICAL: Final = 3
CALLED: Final = 4
DAMAGE: Final = 5
METERS: Final = 6
WEAPON_KIND: Final = 7
# Of the fight.
IN_SPACE: Final = 8
# Of a unit.
BODY: Final = 9
BODY_PERCENT: Final = 10
ACTIONS: Final = 11
FORM: Final = 12
FLIES: Final = 13
GROUNDED: Final = 14
ON_FOOT: Final = 15
SPEED: Final = 16
TRAIT: Final = 17

# The unit that is measured.
OWN: Final = 0
"""The one whose orders they are, or whose roll it is."""
ATTACKER: Final = 1
TARGET: Final = 2

KINDS: Final = ("beam", "gun", "blow", "blade", "missile")
UNBOUNDED: Final = 2**40


def actions_left(fight: Fight, unit: Unit) -> int:
    """In the whole melee, and not only in this module."""
    sequence = fight.rules.sequence
    return unit.actions if sequence.modules == 1 else sum(sequence.by_module(fight, unit))


@final
class Test:
    def __init__(self, measure: int, low: int = 1, high: int = 1, word: str = "") -> None:
        self.measure = measure
        self.low = low
        self.high = high
        self.word = word
        """The form or the trait."""
        self.whose = OWN
        self.wanted = True

    def of_attack(self) -> bool:
        return self.measure < IN_SPACE

    def of_unit(self) -> bool:
        return self.measure > IN_SPACE

    def holds(self, fight: Fight, own: Unit, attack: Attack | None) -> bool:
        if attack is not None and self.whose != OWN:
            own = attack.unit if self.whose == ATTACKER else attack.target
        if attack is not None and self.of_attack():
            value = self._in_attack(attack)
        else:
            value = self._in_unit(fight, own)
        return (self.low <= value <= self.high) == self.wanted

    def _in_attack(self, attack: Attack) -> int:
        """The volley counts as it was fired, so that a branch once taken is followed to its end."""
        measure = self.measure
        if measure == MISSILES:
            return 0 if attack.weapon.missile is None else attack.count
        if measure == STRIKE:
            return attack.total
        if measure == NATURAL:
            return attack.natural
        if measure == CRITICAL:
            return int(attack.critical > 1)
        if measure == CALLED:
            return int(attack.aim is not None)
        if measure == DAMAGE:
            return attack.scaled(attack.burst.typical) * attack.count
        if measure == METERS:
            return attack.meters
        return KINDS.index(attack.weapon.kind)

    def _in_unit(self, fight: Fight, unit: Unit) -> int:
        measure = self.measure
        if measure == IN_SPACE:
            return int(fight.in_space)
        if measure == BODY:
            return unit.body.left
        if measure == BODY_PERCENT:
            return unit.body.left * 100 // unit.body.maximum
        if measure == ACTIONS:
            return actions_left(fight, unit)
        if measure == FORM:
            return int(unit.mode.form == self.word)
        if measure == FLIES:
            return int(unit.flies())
        if measure == GROUNDED:
            return int(not unit.flies() and not fight.in_space)
        if measure == ON_FOOT:
            return int(unit.on_foot)
        if measure == SPEED:
            return unit.speed()
        return int(self.word in unit.traits)


def any_holds(cases: list[list[Test]], fight: Fight, own: Unit, attack: Attack | None) -> bool:
    """Whether all the tests of any one case hold."""
    for case in cases:
        if _all_hold(case, fight, own, attack):
            return True
    return False


def _all_hold(tests: list[Test], fight: Fight, own: Unit, attack: Attack | None) -> bool:
    for test in tests:
        if not test.holds(fight, own, attack):
            return False
    return True
