"""CA-1, CA-3: characters and machines are rolled up, enlisted and edited."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from tiltdodge.core.missions.planning import covering
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY, Purpose, Roller
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert, key_of
from tiltdodge.mecha.campaign.levels import experience_for
from tiltdodge.mecha.campaign.records import Character, Machine, new_id
from tiltdodge.mecha.campaign.roster import Roster
from tiltdodge.mecha.content.hangar import Hangar, known_words, normalized_pilot
from tiltdodge.mecha.content.lasting import fitted
from tiltdodge.mecha.content.rulebooks import declared
from tiltdodge.mecha.engine.specs import ATTRIBUTES, Blueprint, PilotSpec, WearSpec
from tiltdodge.mecha.table.veterans import lasting_traits
from tiltdodge.names import fold, pick, tidy

S = TypeVar("S", bound=msgspec.Struct)

_ROLLING_UP = Purpose("CA-S1", "attribute")
_BONUS_DIE_FROM = 16
_USUAL_SDC = 20


def roll_up(roller: Roller, name: str = "") -> PilotSpec:
    """CA-S1: 3D6 for each attribute, and a fourth die on 16 to 18. Hit points are P.E. + 1D6."""

    def roll(dice: str) -> int:
        return roller.total(_ROLLING_UP, NOBODY, Dice(dice), 1)

    rolled: dict[str, Any] = {}
    for attribute in ATTRIBUTES:
        score = roll("3D6")
        rolled[attribute] = score + (roll("1D6") if score >= _BONUS_DIE_FROM else 0)
    rolled |= {"hit_points": rolled["pe"] + roll("1D6"), "sdc": _USUAL_SDC}
    return PilotSpec(name=name, level=1, hand_to_hand="basic", **rolled)


def trained_for(sheet: PilotSpec, model: str) -> PilotSpec:
    """A new character knows the machine that they begin with, if any."""
    return replace(sheet, training=Hangar().mecha(model)[1].training) if model else sheet


def edited(record: S, changes: Mapping[str, Any]) -> S:
    """With some keys replaced, and checked as a file's are. None takes a key away."""
    keys, typed = record.__struct_fields__, msgspec.to_builtins(dict(changes))
    given = {pick(key_of(key), keys, "key"): value for key, value in typed.items()}
    merged = msgspec.to_builtins(record) | given
    return convert({key: v for key, v in merged.items() if v is not None}, type(record))


def stating(sheet: PilotSpec, seat: Machine | None, stat: str, value: object) -> dict[str, Any]:
    """CA-2: the changes that state one total in a machine or on foot, or with None derive it."""
    data = msgspec.to_builtins(sheet)
    afoot, seated = data.get("on_foot") or {}, data.get("in_machine", {})
    keys = {fold(key): key for key in seated}
    changes: dict[str, Any] = {}
    if value is None and stat in data:
        # It held everywhere, and must go on holding in the other place.
        (afoot if seat else seated.setdefault(keys.get("any", "any"), {})).setdefault(
            stat, data[stat]
        )
        changes[stat] = None
    if seat is None:
        layers = [afoot]
    elif value is None:
        names = ["any", seat.mecha.training or "", *seat.mecha.aliases, seat.model]
        layers = [seated[keys[name]] for name in map(fold, names) if name in keys]
    else:
        layers = [seated.setdefault(keys.get(fold(seat.model), seat.model), {})]
    for layer in layers:
        layer.pop(stat, None) if value is None else layer.update({stat: value})
    return changes | {
        "on_foot": afoot or None,
        "in_machine": {k: v for k, v in seated.items() if v},
    }


def differences(old: S, new: S) -> list[str]:
    """Each key that differs, in words."""
    was, now = msgspec.to_builtins(old), msgspec.to_builtins(new)
    return list(_differences("", was, now))


def _differences(key: str, was: Any, now: Any) -> Iterator[str]:
    if isinstance(was or now, dict):
        was, now = was or {}, now or {}
        for inner in was | now:
            yield from _differences(f"{key} {inner}", was.get(inner), now.get(inner))
    elif was != now:
        name = key.strip().replace("_", " ")
        if isinstance(was or now, bool):
            yield f"{name}: {'on' if now else 'off'}"
        elif name == "portrait" or isinstance(was or now, list) or len(f"{was}{now}") > 200:
            yield f"{name} changed"
        else:
            yield f"{name}: {'none' if was is None else was} to {'none' if now is None else now}"


def enlist(roster: Roster, sheet: PilotSpec) -> Character:
    character = Character(sheet=sheet)
    roster.join(character)
    settle(roster, character, character.sheet)
    count_from_level(roster, character)
    return character


def count_from_level(roster: Roster, character: Character) -> None:
    """CA-S3, for a level that was written in and not earned here."""
    due = experience_for(roster.book, character.sheet.level or 1) or 0
    character.head_start = due if character.sheet.xp < due else 0


def settle(roster: Roster, character: Character, sheet: PilotSpec) -> None:
    """Give the character this sheet, if the rules can read it."""
    id = character.sheet.id
    sheet = normalized_pilot(sheet) or sheet
    callsign, player = (tidy(t) if t.strip() else "" for t in (sheet.callsign, sheet.player))
    roster.set_portrait(id, sheet.portrait)
    sheet = replace(sheet, id=id, name=tidy(sheet.name), callsign=callsign, player=player)
    for name in (sheet.name, callsign):
        if fold(name) in _taken(roster, but=id):
            raise InputError(f'another character is already called "{name}"')
    unit = roster.build(sheet, None)
    hurt = unit.body.left < unit.body.maximum
    if character.present and (hurt or sheet.wear != character.sheet.wear):
        character.fate = "wounded" if hurt else "fit"
    character.sheet = replace(sheet, portrait="", wear=sheet.wear and fitted(sheet.wear, unit))


def new_machine(roster: Roster, model: str, name: str = "") -> Machine:
    model, mecha = Hangar().mecha(model)
    if mecha.person is not None:
        raise InputError(f'"{model}" is a person, and no machine')
    machine = Machine(id=new_id(), name=name, model=model, mecha=mecha)
    roster.acquire(machine)
    settle_machine(roster, machine)
    return machine


def settle_machine(roster: Roster, machine: Machine) -> None:
    """Keep it, if the rules can build it."""
    machine.name = tidy(machine.name)
    for other in roster.machines.values():
        if other.id != machine.id and fold(other.name) == fold(machine.name):
            raise InputError(f'another machine is already called "{machine.name}"')
    machine.traits = known_words(machine.traits, declared().traits, "trait")
    machine.mecha = Hangar({machine.model: machine.mecha}).mecha(machine.model)[1]
    machine.wear = fitted(machine.wear, roster.build(None, machine))
    roster.machines[machine.id] = machine


def assign(roster: Roster, character: Character, machine: Machine | None) -> None:
    """Whoever had the machine is left with none."""
    if own := roster.machine_of(character):
        own.pilot = ""
    if machine is not None:
        machine.pilot = character.sheet.id


def character_from(roster: Roster, blueprint: Blueprint) -> Character:
    """The pilot of a scenario's unit. A person brings their body and their weapons along."""
    unit, mecha, sheet = blueprint.unit, blueprint.mecha, blueprint.pilot
    name = sheet.name or unit.name
    callsign = sheet.callsign or ("" if name == unit.name else unit.name)
    name, callsign = _vacant(roster, name), callsign and _vacant(roster, callsign)
    sheet = replace(sheet, name=name, callsign=callsign, player=unit.player or "")
    if mecha.person is not None:
        body = {key: value or None for key, value in msgspec.structs.asdict(mecha.person).items()}
        gear = {"weapons": mecha.weapons, "traits": mecha.traits, "wear": unit.wear}
        sheet = edited(sheet, body | gear)
    character = enlist(roster, sheet)
    character.standing_orders = unit.defense
    return character


def _vacant(roster: Roster, name: str) -> str:
    """With a number, or the next one, if a character already has it."""
    taken, stem = _taken(roster), covering(name)[0]
    names = [name, *(f"{stem} {number}" for number in range(2, len(taken) + 3))]
    return next(each for each in names if fold(each) not in taken)


def _taken(roster: Roster, but: str = "") -> set[str]:
    others = [each.sheet for id, each in roster.characters.items() if id != but]
    return {fold(name) for other in others for name in (other.name, other.callsign) if name}


def machine_from(roster: Roster, blueprint: Blueprint) -> Machine:
    unit = blueprint.unit
    machine = Machine(id=new_id(), name="", model=unit.mecha, mecha=blueprint.mecha, age=unit.age)
    machine.wear, machine.traits = unit.wear or WearSpec(), lasting_traits(unit)
    roster.acquire(machine)
    return machine
