"""CA-12: characters and their machines take a side's place in a scenario."""

from collections.abc import Mapping
from itertools import cycle

from msgspec.structs import replace

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.scenario import Scenario
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.mecha.campaign.records import Character, Machine
from tiltdodge.mecha.campaign.roster import Roster, seated
from tiltdodge.mecha.content.recasting import is_escorted, recast
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.mecha.engine.specs import Blueprint, WearSpec
from tiltdodge.mecha.table import veterans
from tiltdodge.names import fold, pick

Crew = Mapping[str, str | None]
"""Each chosen character with their machine, or with None to go on foot."""
Seats = list[tuple[Character, Machine | None]]


def mecha_scenario(scenario: Scenario) -> MechaScenario:
    if not isinstance(scenario, MechaScenario):
        raise InputError("a campaign is played in mecha scenarios, and this is not one")
    return scenario


def fighters(scenario: MechaScenario, side: str) -> list[Blueprint]:
    """A side's units, but for those in its care and its nameless reinforcements."""
    side = pick(side, [blueprint.unit.side for blueprint in scenario.units], "side")
    units = [each for each in scenario.units if fold(each.unit.side) == fold(side)]
    own = [each for each in units if not is_escorted(scenario, each)]
    own = own or [each for each in units if not each.unit.object]
    if not own:
        raise InputError(f'the side "{side}" has only objects')
    return [each for each in own if each.has_character or not _is_late(each)] or own


def _is_late(blueprint: Blueprint) -> bool:
    return blueprint.unit.arrives not in (None, 1)


def seats(roster: Roster, crew: Crew | None) -> Seats:
    """By default, the fit characters, each in their own machine."""
    if crew is None:
        chosen = [(c, roster.machine_of(c)) for c in roster.characters.values() if c.fate == "fit"]
    else:
        chosen = [(roster.character(c), roster.machine(m) if m else None) for c, m in crew.items()]
    if not chosen:
        raise IllegalOrderError("No one is fit to deploy." if crew is None else "Choose who goes.")
    for at, (character, machine) in enumerate(chosen):
        if not character.present:
            raise IllegalOrderError(f"{character.sheet.name} is {character.fate}.")
        for other, taken in chosen[:at]:
            if other is character or (machine is not None and taken is machine):
                twice = machine.name if machine and taken is machine else character.sheet.name
                raise IllegalOrderError(f"{twice} is chosen twice.")
    return chosen


def deploy(roster: Roster, scenario: MechaScenario, side: str, crew: Crew | None) -> MechaScenario:
    """Each takes the place of a namesake, or else the next place of those that are replaced."""
    places, chosen = fighters(scenario, side), seats(roster, crew)
    names = {fold(character.called) for character, _ in chosen}
    places = [p for p in places if not _is_late(p) or fold(p.unit.name) in names] or places
    others = [each for each in scenario.units if each not in places]
    taken = {fold(each.unit.name) for each in others}
    own = {fold(place.unit.name): place for place in places}
    in_view = [place for place in places if not place.unit.unmet] or places
    free = cycle([place for place in in_view if fold(place.unit.name) not in names] or in_view)
    field = replace(scenario.field, book=_with_trainings(scenario.field.book, roster.book))
    arrivals = []
    successors: dict[str, list[str]] = {place.unit.name: [] for place in places}
    for character, machine in chosen:
        place = own.get(fold(character.called)) or next(free)
        arrival = _in_place(character, machine, place)
        if fold(arrival.unit.name) in taken:
            arrival.unit.name += f" of {place.unit.side}"
        arrivals.append(veterans.fitted(arrival, field))
        successors[place.unit.name].append(arrival.unit.name)
    first = scenario.units.index(places[0])
    units = [*others[:first], *arrivals, *others[first:]]
    deployed = replace(recast(scenario, units, successors), field=field)
    veterans.try_out(deployed, "they do not fit this scenario")
    notes = [f"{c.sheet.name} has no machine, and goes on foot." for c, m in chosen if m is None]
    for mission in roster.deployments.values():
        if away := [c.sheet.name for c, _ in chosen if c.sheet.id in mission.characters]:
            notes.append(f"Also away on {mission.title}, not yet debriefed: {', '.join(away)}.")
    if crew is None:
        hurt = [c for c in roster.characters.values() if c.fate == "wounded"]
        notes += [f"{character.sheet.name} is wounded, and stays behind." for character in hurt]
    return replace(deployed, notes=scenario.notes + notes)


def _in_place(character: Character, machine: Machine | None, place: Blueprint) -> Blueprint:
    sheet = character.sheet
    own = seated(sheet, machine)
    wear = own.unit.wear or WearSpec()
    of_the_scenario = set(place.unit.traits) - set(veterans.lasting_traits(place.unit))
    unit = replace(
        place.unit,
        **{key: getattr(own.unit, key) for key in ("mecha", "machine", "pilot", "age", "mode")},
        name=character.called,
        player=sheet.player or None,
        bot=place.unit.bot and not sheet.player,
        defense=character.standing_orders,
        traits=own.unit.traits + sorted(of_the_scenario),
        wear=wear if machine is None else veterans.with_wounds(wear, sheet),
    )
    if unit.mode is None and fold(place.unit.mode or "") in map(fold, own.mecha.modes):
        unit.mode = place.unit.mode
    return Blueprint(unit=unit, mecha=own.mecha)


def _with_trainings(book: Rulebook, ours: Rulebook) -> Rulebook:
    """With the styles and trainings that only the campaign's house rules have."""
    tables = dict(book.tables)
    for name, column in (("hand_to_hand", "style"), ("mecha_training", "training")):
        known = {row[column] for row in tables[name].rows}
        if more := [row for row in ours.tables[name].rows if row[column] not in known]:
            rows = tables[name].rows + more
            tables[name] = replace(tables[name], rows=rows, standing="house rule")
    return book if tables == book.tables else replace(book, tables=tables)
