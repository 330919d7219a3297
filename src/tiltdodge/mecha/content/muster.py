"""From the units that a file lists to units in a fight."""

import re
from collections.abc import Iterable

import msgspec

from tiltdodge.errors import InputError
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.content import lasting, maps
from tiltdodge.mecha.content.characters import ON_FOOT, body_of
from tiltdodge.mecha.content.hangar import Hangar, known_words, normalized_pilot
from tiltdodge.mecha.content.rulebooks import declared
from tiltdodge.mecha.engine.conditions import NO_FIGHTER_MODE
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.modes import mode_names
from tiltdodge.mecha.engine.on_foot import CHARACTERS
from tiltdodge.mecha.engine.specs import Blueprint, UnitSpec
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.engine.unit import ABOARD, Unit
from tiltdodge.mecha.orders.standing import read_standing
from tiltdodge.names import find, fold, tidy


def blueprints(
    spec: UnitSpec, hangar: Hangar, taken: Iterable[str], renumber: bool = False
) -> list[Blueprint]:
    """One for each of `count`, numbered on from any namesakes among the names `taken`."""
    model, mecha = hangar.mecha(spec.mecha)
    name = tidy(spec.name)
    folded = {fold(other) for other in taken}
    numbers = [re.fullmatch(re.escape(fold(name)) + r" ([0-9]{1,9})", other) for other in folded]
    last = max((int(found[1]) for found in numbers if found), default=0)
    if spec.count > 1 or (renumber and (last or fold(name) in folded)):
        last = last or int(renumber and fold(name) in folded)
        names = [f"{name} {number}" for number in range(last + 1, last + spec.count + 1)]
    elif fold(name) in folded:
        raise InputError(f'two units are called "{name}"')
    else:
        names = [name]
    player = spec.player or (spec.pilot.player if spec.pilot else None)
    single = msgspec.structs.replace(
        spec,
        count=1,
        mecha=model,
        side=tidy(spec.side),
        player=tidy(player) if player else None,
        pilot=normalized_pilot(spec.pilot),
        traits=known_words(spec.traits, declared().traits, "trait"),
    )
    return [Blueprint(unit=msgspec.structs.replace(single, name=n), mecha=mecha) for n in names]


def enlist(fight: Fight, blueprint: Blueprint, distance: int) -> Unit:
    """Add a unit as it starts out. Each side stands `distance` beyond the one before (G14)."""
    spec = blueprint.unit
    unit = fight.add(blueprint)
    unit.player = spec.player or ""
    unit.hidden = spec.hidden
    unit.bot = spec.bot
    unit.bot_level = spec.tactics
    unit.doctrine = spec.doctrine or unit.doctrine
    if spec.mode is not None:
        unit.mode = find(spec.mode, mode_names(unit.modes), "mode")
    if spec.wear is not None:
        lasting.put_on(unit, spec.wear)
        fight.refit(unit)
        if spec.mode is None and unit.mode.fighter and unit.bans & NO_FIGHTER_MODE:
            unit.mode = next((mode for mode in unit.modes if not mode.fighter), unit.mode)
            fight.refit(unit)
    maps.deploy(fight, unit, spec, distance)
    set_standing_orders(fight, unit, spec.defense)
    return unit


def seat_pilots(fight: Fight) -> None:
    """CA-8: give each character in a machine the unit that they will be if they get out."""
    if CHARACTERS not in fight.rules.book.rules:
        return
    for machine in list(fight.units):
        someone = machine.player or machine.blueprint.has_character
        if someone and not machine.on_foot and machine.pilot_on_foot is None:
            pilot = enlist(fight, _on_foot(fight, machine), 0)
            pilot.tactic = machine.tactic
            fight.take_out(pilot, ABOARD)


def _on_foot(fight: Fight, machine: Unit) -> Blueprint:
    sheet = msgspec.structs.replace(machine.blueprint.pilot, portrait="", notes="")
    name, taken = f"{machine.name} {ON_FOOT}", {fold(unit.name) for unit in fight.units}
    while fold(name) in taken:
        name += "'"
    spec = UnitSpec(name=name, side=machine.side.name, mecha=ON_FOOT, pilot=sheet, wear=sheet.wear)
    spec.hidden = machine.hidden
    return Blueprint(unit=spec, mecha=body_of(sheet), pilot_of=machine.id)


def set_standing_orders(fight: Fight, unit: Unit, text: str) -> None:
    """Keep them only if they can be read."""
    if text.strip():
        try:
            read_standing(fight, unit, text, Tactic())
        except InputError as error:
            raise InputError(f'the standing orders "{text.strip()}": {error}') from None
    unit.standing_orders = text.strip()


def hand_to_bots(fight: Fight) -> None:
    """Every unit is played by a bot, except that it defends by its standing orders."""
    fight.streamline()
    crew = Crew(fight)
    for unit in fight.units:
        unit.tactic = crew.bot(unit)
        if unit.standing_orders:
            unit.tactic = read_standing(fight, unit, unit.standing_orders, unit.tactic)


def hand_to_quick_bots(fight: Fight) -> None:
    """For playouts. Regulars stand in for aces, who would each play out playouts of their own."""
    for unit in fight.units:
        if unit.bot_level == "ace":
            unit.bot_level = "regular"
    hand_to_bots(fight)
