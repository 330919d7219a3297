"""Overrides that change a unit's numbers and conditions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tiltdodge import limits
from tiltdodge.core.events import EVERYONE, GM_ONLY
from tiltdodge.core.game import UNSTATED
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import damage, initiative, tallies
from tiltdodge.mecha.engine.conditions import LASTING, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import Mode
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.pilot import ATTACKS, INITIATIVE, STATS
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon
from tiltdodge.mecha.table.rulings import resume
from tiltdodge.names import fold, tidy
from tiltdodge.table.overrides import note

FREE_DAMAGE = Purpose("GM", "damage")


class Figure(NamedTuple):
    name: str
    assign: Callable[[int], None]
    least: int = 0
    most: int = limits.NUMBER


def settable(fight: Fight, unit: Unit) -> Iterator[tuple[str, Figure]]:
    figures = [
        Figure("actions", partial(setattr, unit, "actions"), 0, limits.ATTACKS * unit.active),
        Figure("position", partial(setattr, unit, "position"), -limits.NUMBER),
        Figure("initiative", partial(_set_initiative, fight, unit), -limits.NUMBER),
        Figure("speed", partial(setattr, unit.mode, "speed")),
    ]
    for stat, name in enumerate(STATS):
        bounds = (1, limits.ATTACKS) if stat == ATTACKS else (-1000, 1000)
        assign = partial(unit.pilot.totals.__setitem__, stat)
        figures.append(Figure("initiative bonus" if stat == INITIATIVE else name, assign, *bounds))
    for part in unit.parts:
        figures.append(Figure(part.name, partial(_set_left, fight, unit, part)))
        figures.append(Figure(f"{part.name} maximum", partial(_set_maximum, part), 1))
    for weapon in unit.weapons:
        figures.append(Figure(f"{weapon.name} ammo", partial(setattr, weapon, "ammo")))
        figures.append(Figure(f"{weapon.name} range", partial(setattr, weapon, "range")))
        figures.append(Figure(f"{weapon.name} strike", partial(setattr, weapon, "strike"), -1000))
        figures.append(Figure(weapon.name, partial(setattr, weapon, "ammo")))
    for name in unit.tallies.by_name():
        figures.append(Figure(name, partial(unit.tallies.__setitem__, tallies.declared()[name])))
    return ((figure.name, figure) for figure in figures)


def set_figure(fight: Fight, unit: Unit, figure: Figure, number: int) -> None:
    if not figure.least <= number <= figure.most:
        raise InputError(
            f"{unit.name}'s {figure.name} must be from {figure.least:,} to {figure.most:,}"
        )
    note(fight, "sets {unit}'s {what}", unit, figure.name, figures=f"to {number:,}")
    figure.assign(number)


def _set_initiative(fight: Fight, unit: Unit, number: int) -> None:
    unit.initiative = number
    initiative.place(fight, unit)


def _set_left(fight: Fight, unit: Unit, part: Part, number: int) -> None:
    part.left = number
    part.maximum = max(part.maximum, number)
    if number == 0 and unit.active:
        damage.part_lost(fight, unit, part, None)
    elif number > 0 and part is unit.body and unit.out == DESTROYED:
        _revive(fight, unit)


def _set_maximum(part: Part, number: int) -> None:
    part.maximum = number
    part.left = min(part.left, number)


def _revive(fight: Fight, unit: Unit) -> None:
    """It has no actions until the next melee, unless the GM gives it some."""
    fight.bring_back(unit)
    initiative.place(fight, unit)
    resume(fight)


def set_melee(fight: Fight, number: int) -> None:
    if not 1 <= number <= limits.MELEES:
        raise InputError(f"the melee must be from 1 to {limits.MELEES}")
    fight.melee = number
    note(fight, "sets the melee to {what}", what=str(number))


def set_damage(
    fight: Fight, unit: Unit, weapon: Weapon, dice: Dice, burst: Burst | None = None
) -> None:
    (burst or weapon.shot).set_damage(dice)
    note(fight, "sets the damage of {unit}'s {what}", unit, weapon.name, figures=f"to {dice}")


def set_mode(fight: Fight, unit: Unit, mode: Mode) -> None:
    unit.mode = mode
    note(fight, "puts {unit} in {what} mode", unit, mode.name)


def pin(fight: Fight, unit: Unit, number: int) -> None:
    unit.pinned = number
    _set_initiative(fight, unit, number)
    note(fight, "pins {unit}'s initiative at {what}", unit, str(number))


def unpin(fight: Fight, unit: Unit) -> None:
    unit.pinned = UNSTATED
    note(fight, "unpins {unit}'s initiative", unit)


def deal_damage(fight: Fight, unit: Unit, dice: Dice, guard: Part | None = None) -> None:
    amount = max(0, fight.roller.total(FREE_DAMAGE, NOBODY, dice, 1))
    fight.tell("GM", "The GM deals damage to {unit}", unit, total=amount, kind="override")
    damage.wound(fight, unit, guard or unit.surface, amount, None, dice.sdc)


def repair(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        for part in unit.parts:
            part.left = part.maximum
        for weapon in unit.weapons:
            weapon.working = True
        unit.end_conditions(LASTING)
        if not unit.active:
            _revive(fight, unit)
        note(fight, "repairs {unit}", unit)


def rearm(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        for weapon in unit.weapons:
            weapon.ammo = weapon.capacity
        note(fight, "rearms {unit}", unit)


def give(
    fight: Fight,
    unit: Unit,
    label: str,
    changes: list[tuple[str, int]] | None = None,
    bans: list[int] | None = None,
    melees: int = 0,
    secrecy: bool = False,
) -> None:
    """It takes the place of one of the same name that the GM gave before."""
    totals = {stat: sum(by for s, by in changes or [] if s == stat) for stat in STATS}
    effect = Effect(tidy(label).lower(), "GM", totals, sum(set(bans or [])), 100, secrecy)
    for old in unit.conditions:
        if fold(old.effect.name) != fold(effect.name):
            continue
        if old.effect.rule != "GM":
            raise InputError(
                f'{unit.name} already has "{old.effect.name}" ({old.effect.rule}). '
                "Clear that, or choose another name."
            )
        clear(fight, unit, old)
    unit.add_condition(Condition(effect, fight.melee + melees - 1 if melees else LASTING))
    audience = GM_ONLY if secrecy else EVERYONE
    note(fight, "gives {unit} the condition {what}", unit, effect.name, audience=audience)


def clear(fight: Fight, unit: Unit, condition: Condition) -> None:
    unit.remove_condition(condition)
    audience = GM_ONLY if condition.effect.secret else EVERYONE
    note(fight, "clears {unit}'s condition {what}", unit, condition.effect.name, audience=audience)
