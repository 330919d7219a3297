"""PC-90 to PC-94: a mecha's size sets its blows and shifts strikes and parries. All is tripled."""

from typing import Final, final

from librt.vecs import vec

from tiltdodge.core.bonus import Bonus
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.notation import Dice, dice_of
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.specs import WeaponSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon
from tiltdodge.names import fold

PUNCHES: Final = ["punch", "normal punch", "full strength punch"]
KICKS: Final = ["kick", "normal kick", "body block"]


@final
class Sizes:
    def __init__(self, book: Rulebook) -> None:
        self.rows = list(book.rows("sizes"))
        heights = [row.fraction("height") for row in self.rows[:-1]]
        self.heights = vec[float](heights)
        if not self.rows or heights != sorted(set(heights)):
            raise InputError("table `sizes`: an overlap, as each size must be taller than the last")
        self.strike = [row.numbers("strike") for row in self.rows]
        self.parry = [row.numbers("parry") for row in self.rows]
        self.blows = [(str(row.dice("punch")), str(row.dice("kick"))) for row in self.rows]
        if any(len(grid) != len(self.rows) for grid in self.strike + self.parry):
            raise InputError(
                "table `sizes`: a gap, as `strike` and `parry` need a number for each size"
            )

    def of(self, unit: Unit) -> int:
        """From 0; or -1 for a person, or a mecha with no height (A26)."""
        if unit.on_foot or unit.height == 0:
            return -1
        size = 0
        for top in self.heights:
            size += unit.height > top
        return size

    def modifier(self, grid: list[list[int]], attack: Attack) -> int:
        attacker, defender = self.of(attack.unit), self.of(attack.target)
        return 0 if attacker < 0 or defender < 0 else grid[attacker][defender]


class TripledBlow(Burst):
    def scale(self, attack: Attack) -> None:
        attack.scale(3, 1, "physical", "PC-93")

    def mean(self, weapon: Weapon) -> float:
        return self.damage.mean * 3


class PhysicalCombat(Rule):
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.by_size = book.flag("blows_by_size")
        self.sizes = book.parsed(Sizes)

    def concerns(self, fight: Fight, unit: Unit) -> bool:
        return self.sizes.of(unit) >= 0

    def equip(self, unit: Unit) -> None:
        size = self.sizes.of(unit)
        plain: dict[str, Dice] = {}
        if size >= 0:
            top = len(self.sizes.blows) - 1
            punch, kick = self.sizes.blows[min(size + ("power" in unit.traits), top)]
            self._add_blows(unit, punch, kick)
            if self.by_size:
                plain = dict.fromkeys(PUNCHES, dice_of(punch)) | dict.fromkeys(KICKS, dice_of(kick))
        for weapon in unit.weapons:
            sized = plain.get(fold(weapon.name)) if weapon.blunt else None
            if sized or (weapon.melee and not unit.on_foot and "tripled" not in weapon.traits):
                weapon.shot = TripledBlow("", sized or weapon.shot.damage)
                weapon.bursts = [weapon.shot]

    def _add_blows(self, unit: Unit, punch: str, kick: str) -> None:
        """Those that it does not list. Ruling: a fighter has no limbs to strike with."""
        lists_some = any(weapon.blunt for weapon in unit.weapons)
        if lists_some and not self.by_size:
            return
        listed = {fold(weapon.name) for weapon in unit.weapons}
        modes = [m.name for m in unit.modes if m.name and self.by_size and not m.fighter]
        for names, dice, able in ((PUNCHES, punch, unit.arms), (KICKS, kick, unit.legs)):
            if listed.isdisjoint(names) and (able or (names is KICKS and not lists_some)):
                spec = WeaponSpec(name=names[0], kind="blow", damage=dice, modes=modes)
                unit.weapons.append(Weapon(len(unit.weapons), spec, self.book))
                unit.weapons[-1].mount(unit.parts, unit.modes)

    def strike_bonus(self, fight: Fight, attack: Attack, bonus: Bonus) -> None:
        if attack.weapon.melee:
            bonus.add(self.sizes.modifier(self.sizes.strike, attack), "size", "PC-91")


RULES: Final = (PhysicalCombat,)
