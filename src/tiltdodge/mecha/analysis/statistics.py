"""What is counted at the end of each simulated mecha fight."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tiltdodge.analysis.loops.statistics import Statistics, Sums
from tiltdodge.core.game import IN_RESERVE, WITHDRAWN, Game
from tiltdodge.mecha.engine.battle_map import SQUARES
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.on_foot import acting_for
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.engine.weapons import UNLIMITED, Weapon


@final
class UnitLine:
    def __init__(self, unit: Unit) -> None:
        self.unit: Final = unit
        self.destroyed: i64 = 0
        self.disabled: i64 = 0
        self.withdrew: i64 = 0
        self.killed: i64 = 0
        self.unsaid: i64 = 0


@final
class WeaponLine:
    def __init__(self, owner: int, weapon: Weapon, ammo: int) -> None:
        self.owner = owner
        self.weapon: Final = weapon
        self.ammo: Final[i64] = ammo
        self.used = 0
        self.dealt = 0


@final
class MechaStatistics(Statistics):
    def __init__(self, fight: Game, start: Game) -> None:
        assert isinstance(fight, Fight) and isinstance(start, Fight)
        super().__init__(fight)
        self.fight = fight
        self.period = "melee"
        self.wrecks: Final = vec[i64](
            [0] * (0 if fight.map is None else len(fight.sides) * SQUARES)
        )
        """On a map: how many units were destroyed, by side and then by square."""
        self.units = [UnitLine(unit) for unit in fight.units if unit.machine is None]
        self.weapons = [
            WeaponLine(unit.id, weapon, start.units[unit.id].weapons[weapon.index].ammo)
            for unit in fight.units
            if unit.machine is None
            for weapon in unit.weapons
        ]

    def record(self, number: int) -> None:
        super().record(number)
        self.lasted(self.fight.melee)
        for line in self.units:
            unit = line.unit
            if unit.active or unit.out == IN_RESERVE:
                continue
            if unit.out == WITHDRAWN:
                line.withdrew += 1
            elif unit.out != DESTROYED:
                line.disabled += 1
            else:
                line.destroyed += 1
                if self.fight.map is not None:
                    self.wrecks[unit.side.index * SQUARES + self.fight.map.square_of(unit)] += 1
                line.unsaid += i64(not (unit.fate or unit.is_object))
            line.killed += i64(acting_for(unit).fate == "killed")
        for arm in self.weapons:
            weapon = arm.weapon
            if weapon.ammo != arm.ammo or weapon.dealt != 0:
                arm.used += arm.ammo - weapon.ammo
                arm.dealt += weapon.dealt

    def sums(self) -> Sums:
        sums = super().sums()
        for line in self.units:
            sums["destroyed", line.unit.id, ""] = line.destroyed
            sums["disabled", line.unit.id, ""] = line.disabled
            sums["withdrew", line.unit.id, ""] = line.withdrew
            if not line.unit.is_object:
                sums["killed", line.unit.id, ""] = line.killed
            if line.unit.blueprint.has_character:
                sums["character", line.unit.id, ""] = 1
            sums["unsaid", line.unit.id, ""] = line.unsaid
        for arm in self.weapons:
            sums["dealt", arm.owner, arm.weapon.name] += arm.dealt
            if arm.ammo != UNLIMITED:
                sums["used", arm.owner, arm.weapon.name] += arm.used
        for at in range(len(self.wrecks)):
            if self.wrecks[at] and self.fight.map is not None:
                x, y = self.fight.map.middle_of(at % SQUARES)
                sums["wrecks", at // SQUARES, f"{x} {y}"] = self.wrecks[at]
        return sums
