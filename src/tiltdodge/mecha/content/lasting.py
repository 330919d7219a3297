"""What a unit takes from one fight to the next: its wear, and the figures that its GM has set."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.dice.notation import Dice
from tiltdodge.errors import InputError
from tiltdodge.mecha.engine import tallies
from tiltdodge.mecha.engine.conditions import LASTING, condition_from
from tiltdodge.mecha.engine.parts import Part
from tiltdodge.mecha.engine.pilot import ATTACKS, STATS
from tiltdodge.mecha.engine.specs import WearSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import UNLIMITED, Burst
from tiltdodge.names import find, fold

T = TypeVar("T")


class Figure(NamedTuple):
    """Something that `set` changes."""

    name: str
    value: Any
    assign: Callable[[Any], None]
    least: int = 0
    most: int = limits.NUMBER

    def check(self, unit: Unit, number: int) -> None:
        if not self.least <= number <= self.most:
            raise InputError(
                f"{unit.name}'s {self.name} must be from {self.least:,} to {self.most:,}"
            )


def figure_of(stat: str) -> str:
    """Plain "initiative" is the roll for this melee."""
    return "initiative bonus" if stat == "initiative" else stat


def numbers(unit: Unit) -> Iterator[Figure]:
    """Those of its numbers that outlast a fight once they are set."""
    for stat, name in enumerate(STATS):
        bounds = (1, limits.ATTACKS) if stat == ATTACKS else (-1000, 1000)
        totals, called = unit.pilot.totals, figure_of(name)
        yield Figure(called, totals[stat], partial(totals.__setitem__, stat), *bounds)
    for mode in unit.modes:
        yield Figure(f"{mode.name} speed".strip(), mode.speed, partial(setattr, mode, "speed"))
    for part in unit.parts:
        yield Figure(f"{part.name} maximum", part.maximum, partial(_set_maximum, part), 1)
    for weapon in unit.weapons:
        for name, least in (("ammo", 0), ("range", 0), ("strike", -1000)):
            assign = partial(setattr, weapon, name)
            yield Figure(f"{weapon.name} {name}", getattr(weapon, name), assign, least)


def bursts(unit: Unit) -> dict[str, Burst]:
    """By the name under which each one's damage is set: "gun pod long"."""
    return {f"{w.name} {burst.name}".strip(): burst for w in unit.weapons for burst in w.bursts}


def _set_maximum(part: Part, number: int) -> None:
    part.maximum = number
    part.left = min(part.left, number)


def wear_of(unit: Unit, new: Unit) -> WearSpec:
    """All of a unit's state that outlasts a fight. `new` is the same unit before any wear."""
    spans, before = tallies.declared(), unit.blueprint.unit.wear or WearSpec()
    usual, usual_bursts = {figure.name: figure.value for figure in numbers(new)}, bursts(new)
    # Rounds that a magazine can hold are wear, and any more were set.
    loaded = [w for w in unit.weapons if w.ammo <= w.capacity]
    worn = {f"{weapon.name} ammo" for weapon in loaded}
    return WearSpec(
        parts={part.name: part.left for part in unit.parts if part.left < part.maximum},
        ammo={w.name: w.ammo for w in loaded if w.ammo < w.capacity},
        disabled=[weapon.name for weapon in unit.weapons if not weapon.working],
        conditions=[replace(c.to_spec(), other=-1) for c in unit.conditions if c.until == LASTING],
        tallies={
            name: count
            for name, count in unit.tallies.by_name().items()
            if spans[name].span == tallies.CARRIED
        },
        figures={
            name: value
            for name, value, *_ in numbers(unit)
            if name not in worn and (value != usual[name] or name in before.figures)
        },
        damage={
            name: str(burst.damage)
            for name, burst in bursts(unit).items()
            if str(burst.damage) != str(usual_bursts[name].damage) or name in before.damage
        },
    )


def fitted(wear: WearSpec, new: Unit) -> WearSpec:
    """Without what concerns a part, weapon or figure that the unit lacks."""

    def kept(entries: dict[str, T], names: Iterable[str]) -> dict[str, T]:
        known = set(map(fold, names))
        return {name: value for name, value in entries.items() if fold(name) in known}

    weapons = [weapon.name for weapon in new.weapons]
    return replace(
        wear,
        parts=kept(wear.parts, (part.name for part in new.parts)),
        ammo=kept(wear.ammo, weapons),
        disabled=list(kept(dict.fromkeys(wear.disabled), weapons)),
        figures=kept(wear.figures, (figure.name for figure in numbers(new))),
        damage=kept(wear.damage, bursts(new)),
    )


def in_words(unit: Unit, wear: WearSpec) -> list[str]:
    """How a unit stands. `wear` says which of its figures were set."""
    maximums = {f"{part.name} maximum": part for part in unit.parts}
    words = [
        f"{part.name} {part.left}/{part.maximum}"
        for name, part in maximums.items()
        if part is unit.body or part.left < part.maximum or name in wear.figures
    ]
    words += [f"{w.name} {w.ammo}" for w in unit.weapons if w.ammo < w.capacity]
    words += [f"{name} {number}" for name, number in wear.figures.items() if name not in maximums]
    words += [f"{name} damage {dice}" for name, dice in wear.damage.items()]
    words += [f"{weapon.name} disabled" for weapon in unit.weapons if not weapon.working]
    return words + [condition.name for condition in wear.conditions]


def put_on(unit: Unit, wear: WearSpec) -> None:
    """Give wear to a unit that is new."""
    figures = {figure.name: figure for figure in numbers(unit)}
    for name, number in wear.figures.items():
        figure = find(name, figures, "figure")
        figure.check(unit, number)
        figure.assign(number)
    for name, dice in wear.damage.items():
        find(name, bursts(unit), "weapon or burst").set_damage(Dice(dice))
    for part in unit.parts:
        part.left = part.maximum
    for name, left in wear.parts.items():
        part = find(name, {part.name: part for part in unit.parts}, "part")
        part.left = min(left, part.maximum)
    if unit.body.left == 0:
        raise InputError("wear: a unit cannot start with its main body at 0")
    weapons = {weapon.name: weapon for weapon in unit.weapons}
    for name, ammo in wear.ammo.items():
        weapon = find(name, weapons, "weapon")
        weapon.ammo = UNLIMITED if weapon.capacity == UNLIMITED else min(ammo, weapon.capacity)
    for name in wear.disabled:
        find(name, weapons, "weapon").working = False
    unit.set_conditions([condition_from(condition) for condition in wear.conditions])
    unit.tallies.load(wear.tallies)
