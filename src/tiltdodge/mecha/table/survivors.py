"""Carries the survivors of a finished fight into the next, with their damage and their faults."""

from collections.abc import Iterable

from msgspec.structs import replace

from tiltdodge.core.game import REMOVED, SURRENDERED
from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import InputError
from tiltdodge.mecha.content import lasting
from tiltdodge.mecha.content.recasting import is_cargo, recast
from tiltdodge.mecha.content.scenario import Battlefield, MechaScenario
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.specs import Blueprint, WearSpec
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.table import figures, veterans
from tiltdodge.mecha.table.veterans import Finished, Veteran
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
    if not isinstance(scenario, MechaScenario):
        raise InputError("survivors are carried only from one mecha fight to another")
    after = Finished(finished)
    fight = after.fight
    chosen = _sides(fight, sides)
    ours = [each for each in after.veterans if each.unit.side.name in chosen]
    survivors = [each.unit for each in ours if _survived(each)]
    figures.repair(fight, survivors if repair else [])
    figures.rearm(fight, survivors if rearm else [])

    units = {fold(blueprint.unit.name): blueprint for blueprint in scenario.units}
    notes: dict[Unit, str] = {}
    arrivals: dict[Unit, WearSpec] = {}
    for veteran in ours:
        unit, name = veteran.unit, fold(veteran.unit.name)
        listed = units.get(name)
        same = listed is None or fold(listed.unit.mecha) == fold(unit.blueprint.unit.mecha)
        if not listed and fight.mission.objectives and is_cargo(unit.blueprint):
            notes[unit] = f"{unit.name} stays behind, since it was only escorted."
        elif unit in survivors and same:
            side = join or unit.side.name
            planned = listed or _as_newcomer(unit, scenario, _side_in(scenario, side, new_side))
            # Asked again, since it may have been repaired.
            mended = after.veteran(unit)
            arrivals[unit] = mended.brought
            units[name] = _with_wear(planned, mended, scenario.field)
        elif listed and not same and (unit in survivors or veteran.free):
            notes[unit] = f"{unit.name} starts fresh, since the scenario gives it another mecha."
        elif listed and _escaped(veteran):
            notes[unit] = f"{unit.name} got out alive, and starts in a new {listed.unit.mecha}."
        else:
            units.pop(name, None)
            notes[unit] = f"{unit.name} is left out: {_why_not(veteran)}."
    gone = [each.unit.name for each in scenario.units if fold(each.unit.name) not in units]
    carried = recast(scenario, list(units.values()), {name: [] for name in gone})
    if len({fold(blueprint.unit.side) for blueprint in carried.units}) < 2:
        raise InputError(f"no one is left to fight for {' or '.join(chosen)}")
    units_there = veterans.try_out(carried, "the survivors do not fit the next scenario")
    arrived = {fold(unit.name): unit for unit in units_there}
    notes |= {unit: _arrival(arrived[fold(unit.name)], wear) for unit, wear in arrivals.items()}
    return replace(carried, notes=scenario.notes + [notes[each.unit] for each in ours])


def _sides(fight: Fight, named: Iterable[str]) -> list[str]:
    names = [side.name for side in fight.sides]
    chosen = [pick(name, names, "side") for name in named]
    chosen = chosen or [unit.side.name for unit in fight.units if unit.player]
    if not chosen and fight.winner is None:
        raise InputError(f"the fight was a draw, so name the side to carry: {', '.join(names)}")
    return list(dict.fromkeys(chosen)) or [
        side.name for side in fight.sides if side is fight.winner
    ]


def _survived(veteran: Veteran) -> bool:
    """One that was shut down or adrift is taken to have been recovered."""
    unit = veteran.unit
    lost = not veteran.free and (unit.ruled_fate or unit.out == SURRENDERED)
    return not lost and unit.out not in (DESTROYED, REMOVED) and unit.fate in ("", "spared")


def _escaped(veteran: Veteran) -> bool:
    """A character whom a rule has got out of their machine, and whom no one holds."""
    unit = veteran.unit
    return veteran.free and bool(unit.fate) and unit.blueprint.has_character and not unit.on_foot


def _why_not(veteran: Veteran) -> str:
    unit = veteran.unit
    if _escaped(veteran):
        return "the pilot got out alive, but the scenario lists no mecha for them"
    told = unit.blueprint.has_character and not veteran.free
    return (unit.out or unit.fate) + f", and the pilot is {veteran.fate}" * told


def _side_in(scenario: MechaScenario, side: str, new_side: bool) -> str:
    sides = {fold(member.side): member.side for member in scenario.members()}
    if fold(side) not in sides and not new_side:
        raise InputError(
            f'the next scenario has no side "{side}". Say which the survivors join '
            f"({', '.join(sides.values())}), or that they are a new side."
        )
    return sides.get(fold(side)) or tidy(side)


def _with_wear(blueprint: Blueprint, veteran: Veteran, field: Battlefield) -> Blueprint:
    unit, wear = veteran.unit, veteran.brought
    spec = replace(blueprint.unit, wear=wear, player=blueprint.unit.player or unit.player)
    spec.player = spec.player or None
    spec.defense = spec.defense or unit.standing_orders
    # An airframe is no younger for being listed again without its age.
    spec.age = max(spec.age, unit.blueprint.unit.age)
    spec.traits = list(dict.fromkeys(spec.traits + veterans.lasting_traits(unit.blueprint.unit)))
    spec.mode = veteran.stuck_in or spec.mode
    return veterans.fitted(replace(blueprint, unit=spec), field)


def _as_newcomer(unit: Unit, scenario: MechaScenario, side: str) -> Blueprint:
    """It stands with the first of its side. The next scenario has the last word on its model."""
    old = unit.blueprint
    allies = [each.unit for each in scenario.units if fold(each.unit.side) == fold(side)]
    models = [b.mecha for b in scenario.units if fold(b.unit.mecha) == fold(old.unit.mecha)]
    spec = replace(old.unit, hidden=False, bot=unit.bot, player=None, defense="", traits=[])
    spec.side, spec.arrives, spec.route, spec.doctrine = side, None, [], ""
    spec.position = allies[0].position if allies else None
    spec.altitude = allies[0].altitude if allies else None
    return Blueprint(unit=spec, mecha=models[0] if models else old.mecha)


def _arrival(unit: Unit, brought: WearSpec) -> str:
    """Told from the unit as it stands in the next fight, whose mecha may differ from the last's."""
    wear = unit.blueprint.unit.wear or WearSpec()
    words = lasting.in_words(unit, wear)
    lost = [name for name in brought.figures if name not in wear.figures]
    lost += [f"{name} damage" for name in brought.damage if name not in wear.damage]
    left_behind = f" Not carried, since it has none there: {', '.join(lost)}." if lost else ""
    return f"{unit.name} arrives with {', '.join(words)}.{left_behind}"
