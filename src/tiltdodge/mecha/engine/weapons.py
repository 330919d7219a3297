"""Weapons, their ammunition, and the ways in which each can be fired."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64

from tiltdodge import limits
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.dice.notation import Dice, dice_of
from tiltdodge.dice.roller import Purpose
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine.conditions import NO_BEAMS, NO_HANDS, NO_MISSILES, NO_WEAPONS
from tiltdodge.mecha.engine.missiles import Missile
from tiltdodge.mecha.engine.modes import Mode, mode_names
from tiltdodge.mecha.engine.parts import Part, bits_of
from tiltdodge.mecha.engine.specs import MechaSpec, PartSpec, WeaponSpec
from tiltdodge.names import find, fold, tidy

if TYPE_CHECKING:
    from tiltdodge.mecha.engine.attack import Attack
    from tiltdodge.mecha.engine.unit import Unit

UNLIMITED: Final = -1
REACH: Final = 15
"""Our stand-in for the range of a blow or blade that states none, in meters."""

# In place of no part, since a processor cannot foresee which weapons have one.
_SOUND: Final = Part("sound", PartSpec(mdc=1, role="other"))
_GONE: Final = Part("gone", PartSpec(mdc=1, role="other"))
_GONE.left = 0

# A weapon's plain state, as for a unit.
WEAPON_IN_PLAY: Final = ("ammo", "spent", "working", "fired", "dealt")
WEAPON_SET_BY_GM: Final = ("range", "strike")


class Burst:
    """One way to fire a weapon. A single shot is a burst with no name."""

    def __init__(self, name: str, damage: Dice, rounds: int = 1) -> None:
        self.name = name
        self.damage = damage
        self.listed_rounds: i64 = rounds
        self.typical: i64 = round(damage.mean)

    def set_damage(self, damage: Dice) -> None:
        self.damage = damage
        self.typical = round(damage.mean)

    def rounds(self, weapon: Weapon) -> i64:
        return self.listed_rounds

    def actions(self, unit: Unit) -> i64:
        return 1

    def scale(self, attack: Attack) -> None:
        """Multiply the attack's damage, if the burst does. It is called before rounds are spent."""

    def mean(self, weapon: Weapon) -> float:
        return self.damage.mean


@final
class Weapon:
    def __init__(self, index: int, spec: WeaponSpec, book: Rulebook) -> None:
        missile = Missile(spec, book) if spec.kind == "missile" else None
        bursts = _bursts(spec, missile)
        self.index: i64 = index
        self.ammo: i64 = _capacity(spec)
        self.spent: i64 = 0
        """Rounds gone from its magazine."""
        self.fired: i64 = 0
        """Times used this melee."""
        self.dealt: i64 = 0
        """Damage done in this fight, for the simulator's report."""
        self.range: i64 = _range(spec, missile)
        self.working = True

        self.melee = spec.kind in ("blow", "blade")
        self.blunt = spec.kind == "blow"
        self.shoots = spec.kind in ("gun", "beam")
        self.hand_held = "hand held" in spec.traits
        self.aimed = True
        """Whether the pilot's bonus to strike applies. The rules in force decide."""
        self.missile: Missile | None = missile
        self.shot = bursts[0]
        """How it fires when the order names no burst."""
        self.strike: i64 = spec.strike
        self.volley: i64 = 1 if missile is None else spec.volley
        self.per_melee: i64 = spec.per_melee or 0
        self.magazine: i64 = 0
        """The rounds that it fires between reloads, if there is a limit (A27)."""
        self.bans: i64 = _bans(spec)
        """The bans under which it cannot be used."""
        self.modes: i64 = -1
        """One bit for each mode in which it can be used."""
        self._mount = _SOUND
        self._limb = _SOUND
        """One limb that is enough by itself, so that the others need not be counted."""
        self.secret_strike: Purpose | None = None
        """The roll for a player's strikes with it, if only the GM may see them."""
        self.linked: list[Weapon] = []
        """Other launchers that make up a volley when this one runs short."""

        self.name = tidy(spec.name)
        self.spec = spec
        self.kind: str = spec.kind
        self.traits = frozenset(spec.traits)
        self.bursts = bursts
        self.capacity: i64 = _capacity(spec)
        self.oversized = "{weapon} cannot fire {count} at once, only {volley} (CL-21)"
        """The refusal of a larger volley, which names the rule that limits it."""
        self.part: Part | None = None
        self.limbs: list[Part] = []
        self.limb_bits = 0
        self.limbs_needed: i64 = 0
        """It is lost when fewer than so many of its `limbs` are left (G17)."""

    def mount(self, parts: list[Part], modes: list[Mode]) -> None:
        """Find its part (G9), which by default is the one of the same name, and its modes."""
        by_name = {fold(part.name): part for part in parts}
        if self.spec.part is None:
            self.part = by_name.get(fold(self.name))
        else:
            self.part = find(self.spec.part, by_name, "part")
        self._mount = self.part or _SOUND
        if self.spec.modes:
            usable = {find(name, mode_names(modes), "mode").index for name in self.spec.modes}
            self.modes = sum(1 << index for index in usable)

    def usable_in(self, mode: Mode) -> bool:
        return self.modes >> mode.index & 1 == 1

    def hang_on(self, limbs: list[Part], needed: i64) -> None:
        self.limbs, self.limbs_needed, self.limb_bits = limbs, needed, bits_of(limbs)
        if needed > 0:
            self._limb = limbs[0] if needed == 1 else _GONE

    def fell_off(self) -> bool:
        return self._mount.left == 0 or (self._limb.left == 0 and self._lacks_limbs())

    def _lacks_limbs(self) -> bool:
        wanted = self.limbs_needed
        for limb in self.limbs:
            if limb.left > 0:
                wanted -= 1
                if wanted == 0:
                    return False
        return True

    def lost(self) -> bool:
        return not self.working or self.fell_off()

    def has(self, rounds: i64) -> bool:
        if self.magazine > 0:
            return self.loaded() >= rounds
        return self.ammo >= rounds or self.ammo == UNLIMITED or self.loaded() >= rounds

    def loaded(self) -> i64:
        """The most rounds that it could spend at once."""
        if self.ammo == UNLIMITED:
            return limits.NUMBER
        if self.magazine > 0:
            return min(self.ammo, self.magazine - self.spent)
        rounds = self.ammo
        for other in self.linked:
            if other.ammo > 0 and not other.lost():
                rounds += other.ammo
        return rounds

    def spend(self, rounds: i64) -> None:
        self.fired += 1
        if self.magazine > 0:
            self.spent += rounds
        if self.ammo != UNLIMITED:
            self.ammo -= rounds
            for other in self.linked:
                if self.ammo < 0 < other.ammo and not other.lost():
                    drawn = min(other.ammo, -self.ammo)
                    other.ammo -= drawn
                    self.ammo += drawn

    def copy_from(self, other: Weapon) -> None:
        self.ammo = other.ammo
        self.spent = other.spent
        self.working = other.working
        self.fired = other.fired
        self.dealt = other.dealt


def build_weapons(
    mecha: MechaSpec, parts: list[Part], modes: list[Mode], book: Rulebook
) -> list[Weapon]:
    weapons: list[Weapon] = []
    for index, spec in enumerate(mecha.weapons):
        try:
            weapons.append(Weapon(index, spec, book))
            weapons[-1].mount(parts, modes)
        except InputError as error:
            raise InputError(f'weapon "{spec.name}": {error}') from None
    return weapons


def _bursts(spec: WeaponSpec, missile: Missile | None) -> list[Burst]:
    """CL-17: a mecha gun lists its own dice and rounds for each burst."""
    listed = [
        Burst(fold(name).removesuffix(" burst"), dice_of(str(burst.damage)), burst.rounds)
        for name, burst in spec.bursts.items()
    ]
    if (listed or spec.magazine) and spec.kind not in ("gun", "beam"):
        raise InputError("only a gun or a beam fires bursts")
    if spec.damage is not None:
        return [Burst("", dice_of(str(spec.damage))), *listed]
    if missile is not None:
        return [Burst("", missile.damage)]
    if not listed:
        raise InputError("`damage` is missing")
    return listed


def _range(spec: WeaponSpec, missile: Missile | None) -> i64:
    if spec.range is not None:
        return round(spec.range)
    if missile is not None:
        return missile.range
    if spec.kind in ("blow", "blade"):
        return REACH
    raise InputError("`range` is missing")


def _capacity(spec: WeaponSpec) -> i64:
    if spec.ammo is not None:
        return spec.ammo
    return spec.magazine or UNLIMITED


def _bans(spec: WeaponSpec) -> i64:
    if spec.kind == "blow":
        return NO_HANDS
    in_hand = "hand held" in spec.traits or spec.kind == "blade"
    by_kind = {"missile": NO_MISSILES, "beam": 0 if in_hand else NO_BEAMS}.get(spec.kind, 0)
    return NO_WEAPONS | by_kind | (NO_HANDS if in_hand else 0)
