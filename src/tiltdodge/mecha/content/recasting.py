"""A scenario with other units in it, whose objectives, leaders and doctrines name those instead."""

from collections.abc import Mapping

from msgspec.structs import replace

from tiltdodge.core.missions.planning import covering
from tiltdodge.core.missions.specs import (
    DESTROY,
    ESCAPE,
    PROTECT,
    ArrivalSpec,
    ObjectiveSpec,
    listed,
)
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.mecha.engine.specs import Blueprint
from tiltdodge.names import fold


def recast(
    scenario: MechaScenario, units: list[Blueprint], successors: Mapping[str, list[str]]
) -> MechaScenario:
    """`successors` has, for each unit that was replaced or left out, those that took its place.

    A name that would then cover no one passes to the first fighter of that side.
    """
    cast = _Cast(scenario.units, units, successors)
    objectives = [cast.objective(each) for each in scenario.plan.objectives]
    if any(isinstance(each.unit.arrives, ArrivalSpec) and each.unit.arrives.met for each in units):
        # An arrival waits for an objective by its title, which would change with the names.
        written = scenario.build(FastRoller()).mission.objectives
        objectives = [replace(o, name=w.title) for o, w in zip(objectives, written, strict=True)]
    sides = {name: replace(s, leader=cast.one(s.leader)) for name, s in scenario.plan.sides.items()}
    plan = replace(scenario.plan, objectives=objectives, sides=sides)
    return replace(scenario, plan=plan, units=[cast.unit(each) for each in units])


def is_cargo(blueprint: Blueprint) -> bool:
    """An object, or a vehicle that is there only to get somewhere."""
    unit = blueprint.unit
    passive = unit.object or bool(unit.route) or not blueprint.mecha.weapons
    return passive and not blueprint.has_character


def is_escorted(scenario: MechaScenario, blueprint: Blueprint) -> bool:
    """Whether it is in its side's care, as a generator or a convoy is, and none of its fighters."""
    unit = blueprint.unit
    aims = [each.protect or each.escape or [] for each in scenario.plan.objectives]
    named = {fold(name) for aim in aims for name in listed(aim)} - {fold(unit.side)}
    cared_for = any(fold(name) in named for name in covering(unit.name))
    return is_cargo(blueprint) or (cared_for and not blueprint.has_character)


class _Cast:
    def __init__(
        self, old: list[Blueprint], new: list[Blueprint], successors: Mapping[str, list[str]]
    ) -> None:
        self._old, self._new, self._successors = old, new, successors

    def all(self, name: str) -> list[str]:
        was = _covered(self._old, name)
        if not any(each.unit.name in self._successors for each in was) or _is_side(was, name):
            return [name]
        now = [n for each in was for n in self._successors.get(each.unit.name, [each.unit.name])]
        if set(now) == {each.unit.name for each in _covered(self._new, name)} != set():
            return [name]
        side = [each.unit for each in _covered(self._new, was[0].unit.side)]
        heirs = {heir for names in self._successors.values() for heir in names}
        side.sort(key=lambda unit: (unit.name not in heirs, unit.object, unit.unmet))
        return now or [unit.name for unit in side[:1]] or [name]

    def one(self, name: str) -> str:
        return name and self.all(name)[0]

    def objective(self, spec: ObjectiveSpec) -> ObjectiveSpec:
        spec = replace(spec, hold=spec.hold and self.one(spec.hold))
        for kind in (DESTROY, PROTECT, ESCAPE):
            if names := listed(getattr(spec, kind) or []):
                now = list(dict.fromkeys(new for name in names for new in self.all(name)))
                setattr(spec, kind, now)
                count = _count(self._new, now)
                if spec.at_least and count < spec.at_least <= _count(self._old, names):
                    spec.at_least = None
        return spec

    def unit(self, blueprint: Blueprint) -> Blueprint:
        kind, _, whom = blueprint.unit.doctrine.partition(" ")
        spec = replace(blueprint.unit, doctrine=f"{kind} {self.one(whom)}".strip())
        if isinstance(spec.arrives, ArrivalSpec):
            spec.arrives = replace(spec.arrives, out=self.one(spec.arrives.out))
        return replace(blueprint, unit=spec)


def _covered(units: list[Blueprint], name: str) -> list[Blueprint]:
    return [u for u in units if fold(name) in map(fold, [u.unit.side, *covering(u.unit.name)])]


def _is_side(units: list[Blueprint], name: str) -> bool:
    """A unit's name wins over a side's."""
    return not any(fold(name) in map(fold, covering(each.unit.name)) for each in units)


def _count(units: list[Blueprint], names: list[str]) -> int:
    return len({each.unit.name for name in names for each in _covered(units, name)})
