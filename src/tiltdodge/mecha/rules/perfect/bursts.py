"""PC-103 to PC-108: bursts use a fixed number of rounds, whatever the magazine holds."""

from typing import Final

from mypy_extensions import i64

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.circumstances import actions_left
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon

SHORT_ROUNDS: Final = 3
SHORT_TIMES: Final = 2
LONG_ROUNDS: Final = 10
LONG_TIMES: Final = 5


class FixedBurst(Burst):
    def __init__(self, name: str, weapon: Weapon, rounds: int, times: int) -> None:
        super().__init__(name, weapon.shot.damage, rounds)
        self.times = times

    def scale(self, attack: Attack) -> None:
        attack.scale(self.times, 1, "burst", "PC-103")

    def mean(self, weapon: Weapon) -> float:
        return self.damage.mean * self.times


class FullMeleeBurst(Burst):
    """A27: all that is loaded, for all the attacks left in the melee."""

    def rounds(self, weapon: Weapon) -> i64:
        return max(SHORT_ROUNDS, min(weapon.loaded(), self.listed_rounds))

    def actions(self, unit: Unit) -> i64:
        return max(1, unit.actions)

    def _fifths(self, weapon: Weapon) -> int:
        """Rounds / 2.5, but never less than a shorter burst would do (PC-107)."""
        rounds = self.rounds(weapon)
        return max(2 * rounds, 5 * (LONG_TIMES if rounds >= LONG_ROUNDS else SHORT_TIMES))

    def scale(self, attack: Attack) -> None:
        attack.scale(self._fifths(attack.weapon), 5, "burst", "PC-105")

    def mean(self, weapon: Weapon) -> float:
        """For each attack that it takes, of about four."""
        return self.damage.mean * int(self.listed_rounds) / 2.5 / 4


class Bursts(Rule):
    slot = "bursts"

    def __init__(self, book: Rulebook) -> None:
        self.whole_melee = book.flag("full_burst_first")

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return any(weapon.spec.magazine for weapon in unit.weapons)

    def equip(self, unit: Unit) -> None:
        for weapon in unit.weapons:
            magazine = weapon.spec.magazine
            if magazine is None or weapon.spec.bursts or magazine < SHORT_ROUNDS:
                continue
            weapon.bursts.append(FixedBurst("short", weapon, SHORT_ROUNDS, SHORT_TIMES))
            if magazine >= LONG_ROUNDS:
                weapon.bursts.append(FixedBurst("long", weapon, LONG_ROUNDS, LONG_TIMES))
            weapon.bursts.append(FullMeleeBurst("full", weapon.shot.damage, magazine))

    def forbids(self, fight: Fight, order: Order) -> str | None:
        if order.burst is None and order.weapons is None:
            return None
        full = isinstance(order.burst, FullMeleeBurst)
        if order.weapons is not None:
            full = full or any(isinstance(burst, FullMeleeBurst) for _, burst in order.weapons)
        if self.whole_melee and full:
            if actions_left(fight, order.unit) < order.unit.attacks():
                return "a full burst takes the whole melee, and {unit} has used some of it (A27)"
        return None

    def strike_rolled(self, fight: Fight, attack: Attack) -> None:
        if isinstance(attack.burst, FullMeleeBurst):
            fight.rules.sequence.forfeit(attack.unit)


RULES: Final = (Bursts,)
