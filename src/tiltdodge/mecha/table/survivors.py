"""Carries the survivors of a finished fight into the next, with their damage and their faults."""

from collections.abc import Iterable

from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.files.reading import within
from tiltdodge.mecha.content import lasting
from tiltdodge.mecha.content.scenario import Battlefield, MechaScenario
from tiltdodge.mecha.engine.conditions import NO_TRANSFORMING
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.specs import Blueprint, WearSpec
from tiltdodge.mecha.engine.unit import DESTROYED, REMOVED, Unit
from tiltdodge.mecha.rules.airframe.faults import has_faults
from tiltdodge.mecha.table import figures
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.names import fold, pick, tidy
from tiltdodge.table.table import Table


def carry_over(
    finished: Table,
    scenario: Scenario,
    sides: Iterable[str] = (),
    repair: bool = False,
    rearm: bool = False,
    join: str = "",
    new_side: bool = False,
) -> MechaScenario:
    """The next scenario, with the survivors of `sides` in it: by default the players' or winner's.

    A survivor takes the place of its namesake, or else joins its side, or the side `join`.
    Only with `new_side` may that be one which the scenario lacks. `notes` says who did what, and
    is for the GM alone.
    """
    with finished.session() as present:
        referee = present.at_start_of_step()
    if not isinstance(referee, MechaReferee) or not isinstance(scenario, MechaScenario):
        raise InputError("survivors are carried only from one mecha fight to another")
    fight = referee.game
    if not fight.over:
        raise InputError('the fight is not over; end it with "force draw" or "force winner SIDE"')
    chosen = _sides(fight, sides)
    veterans = [unit for unit in fight.units if unit.side.name in chosen]
    survivors = [unit for unit in veterans if _survived(unit)]
    figures.repair(fight, survivors if repair else [])
    figures.rearm(fight, survivors if rearm else [])

    units = {fold(blueprint.unit.name): blueprint for blueprint in scenario.units}
    notes: dict[Unit, str] = {}
    arrivals: dict[Unit, WearSpec] = {}
    for unit in veterans:
        name = fold(unit.name)
        listed = units.get(name)
        if listed is not None and fold(listed.unit.mecha) != fold(unit.blueprint.unit.mecha):
            notes[unit] = f"{unit.name} starts fresh, since the scenario gives it another mecha."
        elif unit not in survivors:
            units.pop(name, None)
            notes[unit] = f"{unit.name} is left out: {unit.out or unit.fate}."
        else:
            side = join or unit.side.name
            planned = listed or _as_newcomer(unit, scenario, _side_in(scenario, side, new_side))
            arrivals[unit] = lasting.wear_of(unit, _new(referee.field, unit.blueprint))
            units[name] = _with_wear(planned, unit, arrivals[unit], scenario.field)
    carried = replace(scenario, units=list(units.values()))
    if len({fold(blueprint.unit.side) for blueprint in carried.units}) < 2:
        raise InputError(f"no one is left to fight for {' or '.join(chosen)}")
    if len(carried.units) > limits.UNITS:
        raise InputError(f"a fight can have at most {limits.UNITS:,} units")
    with within("the survivors do not fit the next scenario"):
        arrived = {fold(unit.name): unit for unit in carried.build(FastRoller()).units}
        for unit in arrived.values():
            if has_faults(unit) and "airframe.stress" not in scenario.field.book.rules:
                raise InputError(
                    f"{unit.name} has airframe faults; add airframe to the rules, or repair them"
                )
    notes |= {unit: _arrival(arrived[fold(unit.name)], wear) for unit, wear in arrivals.items()}
    return replace(carried, notes=scenario.notes + [notes[unit] for unit in veterans])


def _sides(fight: Fight, named: Iterable[str]) -> list[str]:
    names = [side.name for side in fight.sides]
    chosen = [pick(name, names, "side") for name in named]
    chosen = chosen or [unit.side.name for unit in fight.units if unit.player]
    if not chosen and fight.winner is None:
        raise InputError(f"the fight was a draw, so name the side to carry: {', '.join(names)}")
    return list(dict.fromkeys(chosen)) or [
        side.name for side in fight.sides if side is fight.winner
    ]


def _survived(unit: Unit) -> bool:
    """One that was shut down or adrift is taken to have been recovered."""
    return unit.out not in (DESTROYED, REMOVED) and unit.fate in ("", "spared")


def _side_in(scenario: MechaScenario, side: str, new_side: bool) -> str:
    sides = {fold(member.side): member.side for member in scenario.members()}
    if fold(side) not in sides and not new_side:
        raise InputError(
            f'the next scenario has no side "{side}". Say which the survivors join '
            f"({', '.join(sides.values())}), or that they are a new side."
        )
    return sides.get(fold(side)) or tidy(side)


def _new(field: Battlefield, blueprint: Blueprint) -> Unit:
    return field.empty(FastRoller()).add(blueprint)


def _with_wear(blueprint: Blueprint, unit: Unit, wear: WearSpec, field: Battlefield) -> Blueprint:
    # Other rules may give the same mecha other blows and bursts.
    new = _new(field, blueprint)
    numbers, bursts = {figure.name for figure in lasting.numbers(new)}, lasting.bursts(new)
    wear = replace(
        wear,
        figures={name: number for name, number in wear.figures.items() if name in numbers},
        damage={name: dice for name, dice in wear.damage.items() if name in bursts},
    )
    spec = replace(blueprint.unit, wear=wear, player=blueprint.unit.player or unit.player)
    spec.player = spec.player or None
    spec.defense = spec.defense or unit.standing_orders
    # An airframe is no younger for being listed again without its age.
    spec.age = max(spec.age, unit.blueprint.unit.age)
    spec.traits = list(dict.fromkeys(spec.traits + _lasting_traits(unit)))
    if unit.bans & NO_TRANSFORMING and unit.mode.name:
        spec.mode = unit.mode.name
    return replace(blueprint, unit=spec)


def _as_newcomer(unit: Unit, scenario: MechaScenario, side: str) -> Blueprint:
    """It stands with the first of its side. The next scenario has the last word on its model."""
    old = unit.blueprint
    allies = [each.unit for each in scenario.units if fold(each.unit.side) == fold(side)]
    models = [b.mecha for b in scenario.units if fold(b.unit.mecha) == fold(old.unit.mecha)]
    spec = replace(old.unit, hidden=False, bot=unit.bot, player=None, defense="", traits=[])
    spec.side = side
    spec.position = allies[0].position if allies else None
    return Blueprint(unit=spec, mecha=models[0] if models else old.mecha)


def _lasting_traits(unit: Unit) -> list[str]:
    return [trait for trait in unit.blueprint.unit.traits if trait != "sneak attack"]


def _arrival(unit: Unit, brought: WearSpec) -> str:
    """Told from the unit as it stands in the next fight, whose mecha may differ from the last's."""
    wear = unit.blueprint.unit.wear or WearSpec()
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
    words += [condition.effect.name for condition in unit.conditions]
    lost = [name for name in brought.figures if name not in wear.figures]
    lost += [f"{name} damage" for name in brought.damage if name not in wear.damage]
    left_behind = f" Not carried, since it has none there: {', '.join(lost)}." if lost else ""
    return f"{unit.name} arrives with {', '.join(words)}.{left_behind}"
