"""What is counted at the end of each simulated fight. Nothing is counted during one."""

from collections import Counter
from typing import Final, final

from tiltdodge.combat.fight import Fight
from tiltdodge.combat.unit import DESTROYED, Unit
from tiltdodge.combat.weapons import UNLIMITED, Weapon
from tiltdodge.core.game import Game
from tiltdodge.fleet.battle import Battle

DRAW: Final = -1

Sums = Counter[tuple[str, int, str]]
"""Whole numbers, so that batches add up the same however they are cut.

A key holds what is counted, a number (a side, a length or a piece), and any weapon's name.
"""


class Ledger:
    """For any game. A subclass counts what its own game has to tell."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.period = ""
        """What a fight's length is measured in."""
        self.wins = [0] * len(game.sides)
        self.attacks = 0
        self.lengths: list[int] = []
        self.firsts: dict[int, int] = {}
        """The first fight that each side won, or that was a DRAW."""

    def record(self, number: int) -> None:
        winner = self.game.winner
        self.attacks += self.game.attacks
        if winner is None:
            self.firsts.setdefault(DRAW, number)
        else:
            if self.wins[winner.index] == 0:
                self.firsts[winner.index] = number
            self.wins[winner.index] += 1

    def lasted(self, length: int) -> None:
        while len(self.lengths) <= length:
            self.lengths.append(0)
        self.lengths[length] += 1

    def sums(self) -> Sums:
        sums: Sums = Counter()
        sums["attacks", 0, ""] = self.attacks
        for side, wins in enumerate(self.wins):
            sums["wins", side, ""] = wins
        for length, fights in enumerate(self.lengths):
            sums["length", length, ""] = fights
        return sums


@final
class UnitLine:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.destroyed = 0
        self.disabled = 0
        self.killed = 0
        self.unsaid = 0


@final
class WeaponLine:
    def __init__(self, owner: int, weapon: Weapon, ammo: int) -> None:
        self.owner = owner
        self.weapon = weapon
        self.ammo = ammo
        self.used = 0
        self.dealt = 0


@final
class MechaLedger(Ledger):
    def __init__(self, fight: Fight, start: Fight) -> None:
        super().__init__(fight)
        self.fight = fight
        self.period = "melee"
        self.units = [UnitLine(unit) for unit in fight.units]
        self.weapons = [
            WeaponLine(unit.id, weapon, start.units[unit.id].weapons[weapon.index].ammo)
            for unit in fight.units
            for weapon in unit.weapons
        ]

    def record(self, number: int) -> None:
        super().record(number)
        self.lasted(self.fight.melee)
        for line in self.units:
            unit = line.unit
            if unit.active:
                continue
            if unit.out != DESTROYED:
                line.disabled += 1
            else:
                line.destroyed += 1
                line.unsaid += not unit.fate
            line.killed += unit.fate == "killed"
        for arm in self.weapons:
            arm.used += arm.ammo - arm.weapon.ammo
            arm.dealt += arm.weapon.dealt

    def sums(self) -> Sums:
        sums = super().sums()
        for line in self.units:
            sums["destroyed", line.unit.id, ""] = line.destroyed
            sums["disabled", line.unit.id, ""] = line.disabled
            sums["killed", line.unit.id, ""] = line.killed
            sums["unsaid", line.unit.id, ""] = line.unsaid
        for arm in self.weapons:
            sums["dealt", arm.owner, arm.weapon.name] += arm.dealt
            if arm.ammo != UNLIMITED:
                sums["used", arm.owner, arm.weapon.name] += arm.used
        return sums


@final
class FleetLedger(Ledger):
    """Groups that split off during a battle are not counted."""

    def __init__(self, battle: Battle, start: Battle) -> None:
        super().__init__(battle)
        self.battle = battle
        self.period = "turn"
        self.bodies = battle.bodies()[: len(start.bodies())]
        self.lost = [0] * len(self.bodies)

    def record(self, number: int) -> None:
        super().record(number)
        self.lasted(self.battle.turn)
        for index in range(len(self.bodies)):
            self.lost[index] += bool(self.bodies[index].out)

    def sums(self) -> Sums:
        sums = super().sums()
        for body, lost in zip(self.bodies, self.lost, strict=True):
            sums["destroyed", body.id, ""] = lost
        return sums


def ledger_for(game: Game, start: Game) -> Ledger:
    if isinstance(game, Fight) and isinstance(start, Fight):
        return MechaLedger(game, start)
    if isinstance(game, Battle) and isinstance(start, Battle):
        return FleetLedger(game, start)
    return Ledger(game)
