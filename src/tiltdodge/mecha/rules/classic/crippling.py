"""G17: what a unit can no longer do once it has lost a part.

Each loss is a condition, worked out anew whenever the parts or the mode change.
"""

from typing import Final, final

from tiltdodge.core.events import OWN_SIDE
from tiltdodge.core.rulebook import Rulebook
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import damage, pipeline
from tiltdodge.mecha.engine.attack import Attack
from tiltdodge.mecha.engine.checks import Check, pilots
from tiltdodge.mecha.engine.conditions import (
    NO_CONDITIONS,
    NO_DODGE,
    NO_FIGHTER_MODE,
    NO_FLIGHT,
    NO_LEAPING,
    NO_MOVING,
    NO_TRANSFORMING,
    THIS_FIGHT,
    Condition,
    Effect,
    bans_named,
)
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.limbs import needed_by
from tiltdodge.mecha.engine.modes import Mode, mode_names
from tiltdodge.mecha.engine.parts import Part, bits_of
from tiltdodge.mecha.engine.rule import Rule
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import Weapon
from tiltdodge.mecha.rules.classic.transform import change_mode
from tiltdodge.names import find

LANDING_ROLL: Final = Check("G17", "landing", "{unit} tries to land")
GROUNDED_SPEED: Final = 10
"""Our stand-in: the percentage of its flying speed at which a flyer walks."""
REMEMBERED: Final = 256
"""The most sets of lost parts whose cost a unit keeps, so that a simulation's memory is flat."""


@final
class Loss:
    """What the want of one part costs. `speed` is the percentage that the unit keeps."""

    def __init__(self, part: Part) -> None:
        self.part = part
        self.changes: dict[str, int] = {}
        self.bans = 0
        self.speed = 100

    def add(self, bans: int, speed: int = 100) -> None:
        self.bans |= bans
        self.speed = min(self.speed, speed)

    def add_stated(self, unit: Unit, mode: Mode) -> None:
        stated = self.part.if_lost
        if stated is not None:
            bans = bans_named(stated.bans)
            modes = [find(name, mode_names(unit.modes), "mode") for name in stated.modes]
            if mode in modes or not modes:
                self.changes = stated.changes.by_stat() if stated.changes else {}
                self.add(bans, stated.speed)

    def halt(self) -> None:
        self.add(NO_MOVING | NO_DODGE, 0)

    def hinders(self) -> bool:
        return bool(self.bans or self.changes or self.speed < 100)

    def condition(self) -> Condition:
        name = f"{self.part.name} {'useless' if self.part.left else 'lost'}"
        effect = Effect(name, "G17", self.changes, self.bans, self.speed)
        return Condition(effect, THIS_FIGHT, item=self.part.index)


def _lost(unit: Unit) -> int:
    """A `bit` for each such part."""
    lost = 0
    for part in unit.parts:
        if part.left == 0:
            lost |= part.bit
    return lost


def _disabled(unit: Unit) -> int:
    """Ruling: a part that a critical hit has disabled is as if lost."""
    disabled = 0
    for condition in unit.conditions:
        if condition.item >= 0 and condition.effect.rule == "B16":
            part = unit.parts[condition.item]
            disabled |= part.bit | bits_of(part.carries)
    return disabled


def _is_hindrance(condition: Condition) -> bool:
    return condition.item >= 0 and condition.effect.rule == "G17"


def _count(parts: list[Part], among: int) -> int:
    count = 0
    for part in parts:
        count += part.bit & among != 0
    return count


def _flies_on_wings(unit: Unit, mode: Mode) -> bool:
    return mode.fighter or (mode.flies and len(unit.modes) == 1 and not unit.legs)


def _wings(weapon: Weapon) -> int:
    """How many are left of those that carry it."""
    return sum(limb.left > 0 and limb.role == "wing" for limb in weapon.limbs)


def _disarm(unit: Unit, gone: int, disabled: int) -> None:
    """A weapon knows when its limbs are destroyed, but not when they are disabled."""
    for weapon in unit.weapons:
        if weapon.limb_bits & disabled and weapon.working and weapon.limbs[0].role != "wing":
            if len(weapon.limbs) - _count(weapon.limbs, gone) < weapon.limbs_needed:
                weapon.working = weapon.fell_off()


def costs(unit: Unit, part: Part) -> list[str]:
    """In words, for the log and the sheet."""
    words: list[str] = []
    for condition in unit.conditions:
        if condition.effect.rule == "G17" and unit.parts[condition.item] is part:
            words += condition.effect.in_words()
    for weapon in unit.weapons:
        if weapon.lost() and (weapon.part is part or _bears(part, weapon)):
            if part.bit & (_lost(unit) | _disabled(unit)):
                words.append(f"no {weapon.name}")
        elif part.left == 0 and part.role == "wing" and part in weapon.limbs:
            words.append(f"fewer {weapon.name}")
    return words


def _bears(part: Part, weapon: Weapon) -> bool:
    gone = [limb for limb in weapon.limbs if limb.left == 0 or not weapon.working]
    return part in gone and len(weapon.limbs) - len(gone) < weapon.limbs_needed


class Crippling(Rule):
    def __init__(self, book: Rulebook) -> None:
        self.in_use = book.flag("crippling")
        self.fall = next(book.rows("forced_landing")).dice("damage")

    def equip(self, unit: Unit) -> None:
        """A mistake in what a part's loss does is refused now, and not in mid-fight."""
        for part in unit.parts:
            try:
                Loss(part).add_stated(unit, unit.mode)
            except InputError as error:
                raise InputError(f'part "{part.name}", if lost: {error}') from None

    def mount(self, unit: Unit, weapon: Weapon) -> None:
        if self.in_use:
            limbs, needed = needed_by(weapon.spec, unit.parts)
            weapon.hang_on(limbs, needed)

    def losses(self, fight: Fight, unit: Unit, mode: Mode, gone: int) -> list[Loss]:
        losses = [Loss(part) for part in unit.parts if part.bit & gone & unit.hindering]
        in_air = 0 if fight.in_space or len(unit.modes) == 1 else NO_FIGHTER_MODE
        aloft = mode.flies
        for loss in losses:
            loss.add_stated(unit, mode)
            role = loss.part.role if self.in_use else ""
            if role == "wing" and not fight.in_space:
                loss.add(in_air | (NO_FLIGHT if _flies_on_wings(unit, mode) else 0))
            elif role == "thruster" and all(p.bit & gone for p in unit.parts if p.role == role):
                loss.add(in_air | NO_LEAPING | (NO_FLIGHT if unit.can_fly() else 0))
            if mode.flies and loss.bans & NO_FLIGHT:
                aloft = False
                if fight.in_space or mode.fighter or not unit.legs:
                    loss.halt()
                else:
                    loss.add(0, GROUNDED_SPEED)
        lame = _count(unit.legs, gone)
        if self.in_use and not aloft and lame * 2 >= len(unit.legs):
            for loss in losses:
                if loss.part in unit.legs:
                    loss.add(NO_LEAPING, 50)
                    if lame == len(unit.legs):
                        loss.halt()
        return losses

    def refit(self, fight: Fight, unit: Unit) -> None:
        for part in unit.parts:
            self._take_along(part)
        for weapon in unit.weapons:
            if weapon.ammo > 0 and weapon.limbs and weapon.limbs[0].role == "wing":
                if weapon.capacity > 0 and _wings(weapon) < len(weapon.limbs):
                    most = weapon.capacity * _wings(weapon) // len(weapon.limbs)
                    weapon.ammo = min(weapon.ammo, most)
        self._hinder(fight, unit)

    def _take_along(self, part: Part) -> None:
        if self.in_use and part.left == 0:
            for outer in part.carries:
                outer.left = 0

    def _hinder(self, fight: Fight, unit: Unit) -> None:
        if unit.on_foot:
            return
        lost, disabled = _lost(unit), _disabled(unit)
        if disabled:
            _disarm(unit, lost | disabled, disabled)
        hindrances = self._hindrances(fight, unit, unit.mode, lost | disabled, lost)
        if hindrances or any(_is_hindrance(held) for held in unit.conditions):
            others = [held for held in unit.conditions if not _is_hindrance(held)]
            others += hindrances
            unit.set_conditions(others)

    def _hindrances(
        self, fight: Fight, unit: Unit, mode: Mode, gone: int, lost: int
    ) -> list[Condition]:
        if not gone & unit.hindering:
            return NO_CONDITIONS
        # One number for all that decides them.
        plight = (gone & unit.hindering) << len(unit.parts) | lost & unit.hindering
        plight = plight * len(unit.modes) + int(mode.index)
        found = unit.crippled.get(plight)
        if found is None:
            losses = self.losses(fight, unit, mode, gone)
            found = [loss.condition() for loss in losses if loss.hinders()]
            if len(unit.crippled) < REMEMBERED:
                unit.crippled[plight] = found
        return found

    def mode_changed(self, fight: Fight, unit: Unit) -> None:
        self._hinder(fight, unit)

    def part_lost(self, fight: Fight, unit: Unit, part: Part, attack: Attack | None) -> None:
        stated = part.if_lost
        if part.left == 0 and stated is not None and (stated.kills_pilot or stated.destroys):
            damage.destroy(fight, unit, attack, fatal=stated.kills_pilot)
            return
        if part.role == "wing" and part.left == 0:
            for weapon in unit.weapons:
                if weapon.ammo > 0 and weapon.limb_bits & part.bit:
                    weapon.ammo = weapon.ammo * _wings(weapon) // (_wings(weapon) + 1)
        flew = unit.flies()
        taken = None if fight.log is None else [outer for outer in part.carries if outer.left > 0]
        self._take_along(part)
        self._hinder(fight, unit)
        stalled = flew and not unit.flies() and not fight.in_space
        if stalled:
            self.keep_flying(fight, unit)
        if taken is not None:
            _tell(fight, unit, part, [outer for outer in taken if outer.left == 0])
        if stalled and unit.active and not unit.flies():
            self.come_down(fight, unit)

    def keep_flying(self, fight: Fight, unit: Unit) -> None:
        """Ruling: if another mode can still fly, it changes to that at once, and for nothing."""
        lost = _lost(unit)
        for mode in unit.modes:
            if mode.flies and mode is not unit.mode and not unit.bans & NO_TRANSFORMING:
                hindrances = self._hindrances(fight, unit, mode, lost | _disabled(unit), lost)
                if not any(each.effect.bans & NO_FLIGHT for each in hindrances):
                    change_mode(fight, unit, mode)
                    return

    def come_down(self, fight: Fight, unit: Unit) -> None:
        if not pilots(fight, LANDING_ROLL, unit, 0):
            fight.tell("G17", "{unit} falls", unit)
            pipeline.follow_through(fight, pipeline.impact(fight, unit, "a fall", self.fall))


def _tell(fight: Fight, unit: Unit, part: Part, taken: list[Part]) -> None:
    for outer in taken:
        fight.tell("G17", "{unit}'s {what} goes with it", unit, what=outer.name)
    words = [word for each in (part, *part.carries) for word in costs(unit, each)]
    if words:
        cost = ", ".join(dict.fromkeys(words))
        fight.tell("G17", "{unit} is left with {what}", unit, what=cost, audience=OWN_SIDE)


RULES: Final = (Crippling,)
