"""A campaign as its GM or one player may see it."""

import datetime
import hashlib

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tiltdodge.core.events import Modifier
from tiltdodge.mecha.campaign import downtime, levels
from tiltdodge.mecha.campaign.records import Chapter, Character, Deployment, Machine
from tiltdodge.mecha.campaign.roster import Roster
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import PilotSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.engine.weapons import UNLIMITED
from tiltdodge.mecha.table.aftermath import Fate
from tiltdodge.mecha.table.views import Chassis, chassis_of
from tiltdodge.names import fold
from tiltdodge.table.sight import Viewer


class Total(Struct):
    value: int
    stated: bool
    workings: list[Modifier]


class SheetView(Struct):
    sheet: PilotSpec
    seen: str
    """Changes only when this character does."""
    on_foot: dict[str, Total]
    in_machine: dict[str, Total]
    """In their own, and empty if they have none."""
    machine: str | None
    body: dict[str, tuple[int, int]]
    """What is left of each layer, and its maximum."""
    to_check: dict[str, list[str]]


class CharacterView(Struct):
    id: str
    name: str
    callsign: str
    player: str
    level: int
    xp: int
    next_level_at: int | None
    level_earned: bool
    fate: Fate
    kills: int
    missions: int
    machine: str | None


class MachineView(Struct):
    id: str
    name: str
    model: str
    pilot: str | None
    parts: dict[str, int]
    maximums: dict[str, int]
    ammo: dict[str, int]
    capacity: dict[str, int]
    faults: list[str]
    age: int
    roles: dict[str, str]
    chassis: Chassis


class JobView(Struct):
    text: str
    days: float
    cost: dict[str, int]


class CampaignStatus(Struct):
    name: str
    date: datetime.date
    rules: str
    seen: str
    characters: list[CharacterView]
    machines: list[MachineView]
    uses_stores: bool
    uses_time: bool
    stores: dict[str, int]
    queue: list[JobView]
    """For the GM alone, since it may name a secret fault."""
    deployments: list[Deployment]
    ahead: list[Chapter]
    """The missions that are planned, for the GM alone."""


def owns(viewer: Viewer, character: Character) -> bool:
    player = character.sheet.player
    return viewer.gm or (bool(player) and fold(player) == fold(viewer.player or ""))


def seen(character: Character) -> str:
    return hashlib.sha256(msgspec.json.encode(character)).hexdigest()[:16]


def status(roster: Roster, viewer: Viewer, stamp: str) -> CampaignStatus:
    settings = roster.settings
    stores = {fold(row.text("store")): 0 for row in roster.book.rows("repairs")} | settings.stores
    queue = [
        JobView(
            downtime.described(roster, job),
            round(downtime.days_for(roster, job), 2),
            dict(downtime.cost(roster, [job])),
        )
        for job in (settings.queue if viewer.gm else [])
    ]
    return CampaignStatus(
        settings.name,
        settings.date,
        roster.book.name,
        stamp,
        [_character(roster, each) for each in roster.characters.values()],
        [_machine(roster, each, viewer) for each in roster.machines.values()],
        settings.uses_stores,
        settings.uses_time,
        stores,
        queue,
        [each if viewer.gm else replace(each, file="") for each in roster.deployments.values()],
        settings.ahead if viewer.gm else [],
    )


def sheet(roster: Roster, character: Character) -> SheetView:
    own, machine = character.sheet, roster.machine_of(character)
    afoot = roster.build(own, None)
    return SheetView(
        replace(own, portrait=roster.portrait(own.id)),
        seen(character),
        _totals(afoot),
        _totals(roster.build(own, machine)) if machine else {},
        machine.name if machine else None,
        {part.name: (part.left, part.maximum) for part in afoot.parts},
        character.to_check,
    )


def _totals(unit: Unit) -> dict[str, Total]:
    pilot = unit.pilot
    return {
        stat: Total(total, stat in pilot.stated, [m for of, m in pilot.workings if of == stat])
        for stat, total in zip(STATS, pilot.totals, strict=True)
    }


def _character(roster: Roster, character: Character) -> CharacterView:
    own, machine = character.sheet, roster.machine_of(character)
    return CharacterView(
        own.id,
        own.name,
        own.callsign,
        own.player,
        own.level or 1,
        own.xp,
        levels.next_level_at(roster.book, character),
        levels.has_earned(roster.book, character),
        character.fate,
        character.kills,
        character.missions,
        machine.name if machine else None,
    )


def _machine(roster: Roster, machine: Machine, viewer: Viewer) -> MachineView:
    unit, pilot = roster.build(None, machine), roster.characters.get(machine.pilot)
    loaded = [weapon for weapon in unit.weapons if weapon.capacity != UNLIMITED]
    faults = [weapon.name for weapon in unit.weapons if not weapon.working]
    faults += [each.name for each in machine.wear.conditions if viewer.gm or not each.secret]
    return MachineView(
        machine.id,
        machine.name,
        machine.model,
        pilot.sheet.name if pilot else None,
        {part.name: part.left for part in unit.parts},
        {part.name: part.maximum for part in unit.parts},
        {weapon.name: weapon.ammo for weapon in loaded},
        {weapon.name: weapon.capacity for weapon in loaded},
        faults,
        machine.age,
        {part.name: part.role for part in unit.parts},
        chassis_of(unit),
    )
