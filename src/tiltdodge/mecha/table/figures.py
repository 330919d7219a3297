"""Overrides that change a unit's numbers and conditions."""

from collections.abc import Iterator
from functools import partial

from tiltdodge import limits
from tiltdodge.core.events import EVERYONE, GM_ONLY
from tiltdodge.core.game import UNSTATED
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY, Purpose
from tiltdodge.errors import InputError
from tiltdodge.mecha.content import lasting
from tiltdodge.mecha.content.lasting import Figure
from tiltdodge.mecha.engine import damage, initiative, pipeline, tallies
from tiltdodge.mecha.engine.conditions import LASTING, Condition, Effect
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import Mode
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.engine.weapons import Burst, Weapon
from tiltdodge.mecha.table.rulings import resume
from tiltdodge.names import fold, tidy
from tiltdodge.table.overrides import note

FREE_DAMAGE = Purpose("GM", "damage")


def settable(fight: Fight, unit: Unit) -> Iterator[tuple[str, Figure]]:
    place, rank = partial(setattr, unit, "position"), partial(_set_initiative, fight, unit)
    actions, speed = partial(setattr, unit, "actions"), partial(setattr, unit.mode, "speed")
    figures = [
        Figure("actions", unit.actions, actions, 0, limits.ATTACKS * unit.active),
        *([] if fight.map else [Figure("position", unit.position, place, -limits.NUMBER)]),
        Figure("initiative", unit.initiative, rank, -limits.NUMBER),
        Figure("speed", unit.mode.speed, speed),
        *lasting.numbers(unit),
        *(Figure(p.name, p.left, partial(_set_left, fight, unit, p)) for p in unit.parts),
        *(Figure(w.name, w.ammo, partial(setattr, w, "ammo")) for w in unit.weapons),
    ]
    for name, count in unit.tallies.by_name().items():
        assign = partial(unit.tallies.__setitem__, tallies.declared()[name])
        figures.append(Figure(name, count, assign))
    return ((figure.name, figure) for figure in figures)


def set_figure(fight: Fight, unit: Unit, figure: Figure, number: int) -> None:
    figure.check(unit, number)
    note(fight, "sets {unit}'s {what}", unit, figure.name, figures=f"to {number:,}")
    figure.assign(number)


def _set_initiative(fight: Fight, unit: Unit, number: int) -> None:
    unit.initiative = number
    initiative.place(fight, unit)


def _set_left(fight: Fight, unit: Unit, part: Part, number: int) -> None:
    part.had, part.left = part.left, number
    part.maximum = max(part.maximum, number)
    if number == 0 and unit.active:
        damage.part_lost(fight, unit, part, None)
    elif number > 0 and part is unit.body and unit.out == DESTROYED:
        _revive(fight, unit)
    fight.refit(unit)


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
    fight.refit(unit)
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
    damage.harm(fight, pipeline.impact(fight, unit, "the GM", dice), guard or unit.surface, amount)


def repair(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        for part in unit.parts:
            part.left = part.maximum
        for weapon in unit.weapons:
            weapon.working = True
        unit.end_conditions(LASTING)
        fight.refit(unit)
        if not unit.active:
            _revive(fight, unit)
        note(fight, "repairs {unit}", unit)


def rearm(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        for weapon in unit.weapons:
            weapon.ammo, weapon.spent = weapon.capacity, 0
        fight.refit(unit)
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
    if condition.effect.rule == "B16":
        fight.refit(unit)
    audience = GM_ONLY if condition.effect.secret else EVERYONE
    note(fight, "clears {unit}'s condition {what}", unit, condition.effect.name, audience=audience)
