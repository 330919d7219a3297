"""What a finished fight leaves of each pilot and machine, for `carry` and for a debriefing."""

from msgspec import Struct
from msgspec.structs import replace

from tiltdodge import limits
from tiltdodge.core.game import Side
from tiltdodge.core.missions.specs import MET
from tiltdodge.dice.fast import FastRoller
from tiltdodge.errors import InputError
from tiltdodge.files.reading import within
from tiltdodge.mecha.content import lasting
from tiltdodge.mecha.content.characters import USUAL_HIT_POINTS
from tiltdodge.mecha.content.scenario import Battlefield, MechaScenario
from tiltdodge.mecha.engine.conditions import NO_TRANSFORMING
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import Blueprint, PilotSpec, UnitSpec, WearSpec
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.rules.airframe.faults import has_faults
from tiltdodge.mecha.rules.new_combat.critical_effects import WOUNDS
from tiltdodge.mecha.table.aftermath import HIT_POINTS, Fate, holder, left_behind, outcome_of
from tiltdodge.mecha.table.referee import MechaReferee
from tiltdodge.table.missions import objective_views
from tiltdodge.table.sight import GM, Sight
from tiltdodge.table.table import Table

# What a sheet can state. In a fight the GM may go further.
_BOUNDS = {"critical": (2, 20), "piloting": (0, 1000), "sensors": (0, 1000)}


class Veteran(Struct):
    unit: Unit
    fate: Fate
    machine_kept: bool
    salvageable: bool
    """It was left on the field in one piece."""
    brought: WearSpec
    """All that the unit would take to its next fight, which the next three fields divide."""
    wear: WearSpec
    own_wear: WearSpec
    totals: dict[str, int]
    """The pilot's, where the GM set them."""
    kills: list[Unit]
    checks: int

    @property
    def alive(self) -> bool:
        """And known to be: no one is looked for in a wreck that no rule got them out of."""
        in_a_wreck = self.unit.out == DESTROYED and not self.unit.fate
        return self.fate not in ("dead", "missing") and not in_a_wreck

    @property
    def free(self) -> bool:
        return self.fate in ("fit", "wounded")

    @property
    def stuck_in(self) -> str | None:
        return (self.unit.mode.name or None) if self.unit.bans & NO_TRANSFORMING else None


class Finished:
    """It has a copy of the fight to itself."""

    def __init__(self, finished: Table) -> None:
        with finished.session() as present:
            referee = present.at_start_of_step()
            self.id, self.stamp = finished.id, present.stamp
            self.title: str = finished.store.fact("title")
        if not isinstance(referee, MechaReferee):
            raise InputError("survivors are carried only from one mecha fight to another")
        self.fight, self.field = referee.game, referee.field
        if not self.fight.over:
            raise InputError(
                'the fight is not over; end it with "force draw" or "force winner SIDE"'
            )
        self.veterans = [self.veteran(unit) for unit in self.fight.units if unit.machine is None]

    def holds_field(self, side: Side) -> bool:
        held = holder(self.fight)
        return held is not None and held.backs(side)

    def objectives_met(self, side: Side) -> list[tuple[str, bool]]:
        """Each in words, and whether it was optional. With none set, the objective is to win."""
        fight = self.fight
        own = [each for each in objective_views(fight, Sight(fight, GM)) if each.side == side.name]
        met = [(each.title, each.optional) for each in own if each.state == MET]
        unbidden = self.won(side) and all(each.optional for each in own)
        return [("the victory", False)] * unbidden + met

    def won(self, side: Side) -> bool:
        return self.fight.winner is not None and self.fight.winner.backs(side)

    def veteran(self, unit: Unit) -> Veteran:
        brought = lasting.wear_of(unit, _new(self.field, unit.blueprint))
        figures, tallies = dict(brought.figures), dict(brought.tallies)
        totals = {}
        for stat in STATS:
            if (number := figures.pop(lasting.figure_of(stat), None)) is not None:
                least, most = _BOUNDS.get(stat, (number, number))
                totals[stat] = min(most, max(least, number))
        tallies.pop(WOUNDS.name, 0)
        wear = replace(brought, figures=figures, tallies=tallies)
        outcome, held = outcome_of(self.fight, unit), holder(self.fight)
        own = replace(wear, parts=outcome.wounds.parts) if unit.on_foot else outcome.wounds
        whole = unit.out != DESTROYED and not unit.on_foot
        overrun = left_behind(unit) and held is not None and held.opposes(unit.side)
        kept, deeds = whole and not overrun, outcome.checks_passed + outcome.stunts
        return Veteran(
            unit,
            outcome.fate,
            kept,
            whole and overrun,
            brought,
            wear,
            own,
            totals,
            outcome.kills,
            deeds,
        )


def with_wounds(wear: WearSpec, sheet: PilotSpec) -> WearSpec:
    """A machine's wear, with the hit points that its pilot has already lost."""
    most = sheet.hit_points or USUAL_HIT_POINTS
    lost = most - (sheet.wear or WearSpec()).parts.get(HIT_POINTS, most)
    return replace(wear, tallies=wear.tallies | {WOUNDS.name: lost}) if lost > 0 else wear


def lasting_traits(spec: UnitSpec) -> list[str]:
    return [trait for trait in spec.traits if trait != "sneak attack"]


def fitted(blueprint: Blueprint, field: Battlefield) -> Blueprint:
    """With only the set figures that it has there: other rules give other blows and bursts."""
    wear = blueprint.unit.wear or WearSpec()
    with within(blueprint.unit.name):
        there = lasting.fitted(wear, _new(field, blueprint))
    wear = replace(wear, figures=there.figures, damage=there.damage)
    return replace(blueprint, unit=replace(blueprint.unit, wear=wear))


def try_out(scenario: MechaScenario, refusal: str) -> list[Unit]:
    """The units of a scenario that veterans have joined, if it can be fought."""
    if len(scenario.units) > limits.UNITS:
        raise InputError(f"a fight can have at most {limits.UNITS:,} units")
    with within(refusal):
        units = scenario.build(FastRoller()).units
        for unit in units:
            if has_faults(unit) and "airframe.stress" not in scenario.field.book.rules:
                raise InputError(
                    f"{unit.name} has airframe faults; add airframe to the rules, or repair them"
                )
    return [unit for unit in units if unit.machine is None]


def _new(field: Battlefield, blueprint: Blueprint) -> Unit:
    return field.empty(FastRoller()).add(blueprint)
