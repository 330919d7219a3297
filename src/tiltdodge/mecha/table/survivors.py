"""Carries the survivors of a finished fight into the next, with their damage and their faults."""

from collections.abc import Iterable

from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.files.reading import within
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.mecha.engine import tallies
from tiltdodge.mecha.engine.conditions import LASTING, NO_TRANSFORMING
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.specs import Blueprint, WearSpec
from tiltdodge.mecha.engine.unit import DESTROYED, REMOVED, Unit
from tiltdodge.mecha.rules.airframe.faults import has_faults
from tiltdodge.mecha.table import figures
from tiltdodge.names import fold, pick
from tiltdodge.table.table import Table


def carry_over(
    finished: Table,
    scenario: Scenario,
    sides: Iterable[str] = (),
    repair: bool = False,
    rearm: bool = False,
) -> MechaScenario:
    """The next scenario, with the survivors of `sides` in it: by default the players' or winner's.

    A survivor takes the place of its namesake, or else joins its side. `notes` says who did what,
    and is for the GM alone.
    """
    with finished.session() as present:
        fight = present.at_start_of_step().game
    if not isinstance(fight, Fight) or not isinstance(scenario, MechaScenario):
        raise InputError("survivors are carried only from one mecha fight to another")
    if not fight.over:
        raise InputError('the fight is not over; end it with "force draw" or "force winner SIDE"')
    chosen = _sides(fight, sides)
    veterans = [unit for unit in fight.units if unit.side.name in chosen]
    survivors = [unit for unit in veterans if _survived(unit)]
    figures.repair(fight, survivors if repair else [])
    figures.rearm(fight, survivors if rearm else [])

    units = {fold(blueprint.unit.name): blueprint for blueprint in scenario.units}
    notes = [_place(unit, unit in survivors, units, scenario) for unit in veterans]
    carried = replace(scenario, units=list(units.values()), notes=scenario.notes + notes)
    if len({fold(blueprint.unit.side) for blueprint in carried.units}) < 2:
        raise InputError(f"no one is left to fight for {' or '.join(chosen)}")
    if len(carried.units) > limits.UNITS:
        raise InputError(f"a fight can have at most {limits.UNITS:,} units")
    with within("the survivors do not fit the next scenario"):
        for unit in carried.build(FastRoller()).units:
            if has_faults(unit) and "airframe.stress" not in scenario.field.book.rules:
                raise InputError(
                    f"{unit.name} has airframe faults; add airframe to the rules, or repair them"
                )
    return carried


def wear_of(unit: Unit) -> WearSpec:
    """All of a unit's state that outlasts a fight."""
    spans = tallies.declared()
    return WearSpec(
        parts={part.name: part.left for part in unit.parts if part.left < part.maximum},
        ammo={w.name: w.ammo for w in unit.weapons if 0 <= w.ammo < w.capacity},
        disabled=[weapon.name for weapon in unit.weapons if not weapon.working],
        conditions=[replace(c.to_spec(), other=-1) for c in unit.conditions if c.until == LASTING],
        tallies={
            name: count
            for name, count in unit.tallies.by_name().items()
            if spans[name].span == tallies.CARRIED
        },
    )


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


def _place(unit: Unit, survived: bool, units: dict[str, Blueprint], scenario: MechaScenario) -> str:
    """Put the unit into `units`, or take its namesake out, and say which."""
    name, model = fold(unit.name), unit.blueprint.unit.mecha
    listed = units.get(name)
    if listed is not None and fold(listed.unit.mecha) != fold(model):
        return f"{unit.name} starts fresh, since the scenario gives it another mecha."
    if not survived:
        units.pop(name, None)
        return f"{unit.name} is left out: {unit.out or unit.fate}."
    blueprint = listed or _as_newcomer(unit, scenario)
    spec = replace(blueprint.unit, wear=wear_of(unit), player=blueprint.unit.player or unit.player)
    spec.player = spec.player or None
    spec.defense = spec.defense or unit.standing_orders
    # An airframe is no younger for being listed again without its age.
    spec.age = max(spec.age, unit.blueprint.unit.age)
    spec.traits = list(dict.fromkeys(spec.traits + _lasting_traits(unit)))
    if unit.bans & NO_TRANSFORMING and unit.mode.name:
        spec.mode = unit.mode.name
    units[name] = replace(blueprint, unit=spec)
    return f"{unit.name} arrives with {_state(unit)}."


def _as_newcomer(unit: Unit, scenario: MechaScenario) -> Blueprint:
    """It stands with the first of its side. The next scenario has the last word on its model."""
    old = unit.blueprint
    allies = [each.unit for each in scenario.units if fold(each.unit.side) == fold(old.unit.side)]
    models = [b.mecha for b in scenario.units if fold(b.unit.mecha) == fold(old.unit.mecha)]
    spec = replace(old.unit, hidden=False, bot=unit.bot, player=None, defense="", traits=[])
    spec.position = allies[0].position if allies else None
    return Blueprint(unit=spec, mecha=models[0] if models else old.mecha)


def _lasting_traits(unit: Unit) -> list[str]:
    return [trait for trait in unit.blueprint.unit.traits if trait != "sneak attack"]


def _state(unit: Unit) -> str:
    wear = wear_of(unit)
    words = [
        f"{part.name} {part.left}/{part.maximum}"
        for part in unit.parts
        if part is unit.body or part.name in wear.parts
    ]
    words += [f"{name} {ammo}" for name, ammo in wear.ammo.items()]
    words += [f"{name} disabled" for name in wear.disabled]
    return ", ".join(words + [condition.name for condition in wear.conditions])
