"""A unit as one viewer may see it."""

from typing import Literal

from msgspec import Struct

from tiltdodge.core.events import Modifier
from tiltdodge.mecha.engine.conditions import LASTING, NEXT_STRIKE, THIS_FIGHT, Condition
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.unit import DESTROYED, Unit
from tiltdodge.mecha.engine.weapons import UNLIMITED, Weapon
from tiltdodge.mecha.rules.classic.crippling import costs
from tiltdodge.mecha.table.aftermath import fate_of, is_character
from tiltdodge.mecha.table.queues import Queue, Queues, Wish
from tiltdodge.table.referee import PieceView
from tiltdodge.table.sight import Sight

_ENDS = {LASTING: "until removed", NEXT_STRIKE: "until its next strike", THIS_FIGHT: "this fight"}

Chassis = Literal["person", "walker", "aircraft", "vehicle", "structure"]


class ConditionView(Struct):
    name: str
    rule: str
    ends: str
    changes: dict[str, int]
    bans: list[str]
    secret: bool
    other: str | None
    """The unit that it concerns, such as the one being tailed."""

    def title(self) -> str:
        """Such as "tailing Pod 2", "tailed by Ash" or "held shot (Ash)"."""
        if self.other is None:
            return self.name
        if " " in self.name:
            return f"{self.name} ({self.other})"
        passive = self.name.endswith("d")
        return f"{self.name} {'by ' * passive}{self.other}"


class WeaponView(Struct):
    name: str
    kind: str
    damage: dict[str, str]
    """By burst; a single shot is under ""."""
    range: int
    ammo: int | None
    capacity: int | None
    lost: bool
    volley: int
    """The most that it fires at once."""
    loaded: int | None = None
    """The rounds in its magazine, if it has one."""


class UnitView(PieceView, kw_only=True):
    mecha: str
    out: str | None
    fate: str | None
    on_foot: bool
    chassis: Chassis
    """What to draw it as."""
    mode: str | None
    position: int | tuple[int, int]
    """Along the line; or on a map, x and y."""
    altitude: int | None = None
    zone: str | None = None
    initiative: int
    place: int
    """Its rank in this melee's order, from 1, among the units that the viewer knows; or 0."""
    open: bool
    tailing: str | None
    roles: dict[str, str]
    lost_parts: list[str]
    parts: dict[str, int | None]
    character_fate: str | None = None
    """How its character ends the fight (CA-10), once that is over."""
    maximum: dict[str, int] = {}
    costs: dict[str, list[str]] = {}
    """What each lost part has taken from it, in words."""
    ammo: dict[str, int] = {}
    actions: int | None = None
    modules: list[int] = []
    """Its actions in each module of this melee, where there are modules."""
    tallies: dict[str, int] = {}
    weapons: list[WeaponView] = []
    conditions: list[ConditionView] = []
    pilot: dict[str, int] = {}
    workings: list[tuple[str, Modifier]] = []
    stand_ins: list[str] = []
    standing_orders: str | None = None
    filed: list[str] = []
    """The orders that were handed in for it, and are yet to be carried out."""
    any_time: bool = False
    """The rules have orders that the viewer could give it out of its turn."""
    doctrine: str | None = None
    """For the GM alone."""


def unit_views(fight: Fight, sight: Sight, queues: Queues | None = None) -> list[UnitView]:
    known = {unit.id: unit for unit in fight.units if unit.exists() and sight.knows(unit)}
    ranked = (unit.id for unit in fight.order if unit.id in known)
    places = {id: place for place, id in enumerate(ranked, 1)}
    views = [_view(fight, unit, sight, places.get(unit.id, 0)) for unit in known.values()]
    any_time = any(m.any_time and (sight.viewer.gm or not m.for_gm) for m in fight.rules.maneuvers)
    for unit, view in zip(known.values(), views, strict=True):
        if unit.active and not fight.over and sight.commands(unit):
            view.any_time = any_time
            if queues is not None and unit.id in queues.by_unit:
                view.filed = _filed(fight, unit, queues.by_unit[unit.id])
    return views


def _filed(fight: Fight, unit: Unit, queue: Queue) -> list[str]:
    def said(wish: Wish) -> str:
        if wish.doubt:
            return "a line for the GM to read"
        picked = " (or whoever last attacked)" if wish.attacker else " (or whoever is nearest)"
        return wish.text.removeprefix(f"{unit.name} ") + picked * wish.anyone

    when = f"in melee {queue.melee}: " * (queue.melee > fight.melee)
    return [when + ", or else ".join(map(said, action)) for action in queue.actions]


def _view(fight: Fight, unit: Unit, sight: Sight, place: int) -> UnitView:
    quarries = filter(None, [rule.quarry(fight, unit) for rule in fight.rules.quarry])
    view = UnitView(
        name=unit.name,
        side=unit.side.name,
        player=unit.player or None,
        destroyed=unit.out == DESTROYED,
        hidden=not unit.known_to_all() if sight.viewer.gm else unit.hidden,
        masked=not sight.reads(unit),
        bot=unit.bot and sight.commands(unit),
        mecha=unit.blueprint.unit.mecha,
        out=unit.out or None,
        fate=unit.fate or None,
        on_foot=unit.on_foot,
        chassis=chassis_of(unit),
        mode=unit.mode.name or None,
        position=unit.position,
        initiative=unit.initiative,
        place=place,
        open=unit.open,
        tailing=next((quarry.name for quarry in quarries if sight.knows(quarry)), None),
        roles={part.name: part.role for part in unit.parts},
        lost_parts=[part.name for part in unit.parts if part.left == 0],
        parts=dict.fromkeys(part.name for part in unit.parts),
    )
    if fight.map is not None:
        zone = fight.map.zone_of(unit)
        view.position, view.altitude = (unit.position, unit.north), unit.altitude
        view.zone = zone and zone.name
    if view.masked:
        return view
    view.character_fate = fate_of(fight, unit) if fight.over and is_character(unit) else None
    view.parts = {part.name: part.left for part in unit.parts}
    view.maximum = {part.name: part.maximum for part in unit.parts}
    view.ammo = {weapon.name: weapon.ammo for weapon in unit.weapons if weapon.ammo != UNLIMITED}
    view.costs = {part.name: cost for part in unit.parts if (cost := costs(unit, part))}
    view.actions = unit.actions
    view.modules = fight.rules.sequence.by_module(fight, unit)
    view.doctrine = unit.doctrine if sight.viewer.gm else None
    view.tallies = unit.tallies.by_name() if sight.viewer.gm else {}
    view.weapons = [_weapon(weapon) for weapon in unit.weapons]
    view.conditions = [
        _condition(fight, condition, sight)
        for condition in unit.conditions
        if sight.viewer.gm or not condition.effect.secret
    ]
    view.pilot = dict(zip(STATS, unit.pilot.totals, strict=True))
    view.workings = unit.pilot.workings
    view.stand_ins = unit.blueprint.mecha.stand_ins
    if sight.commands(unit):
        view.standing_orders = unit.standing_orders or None
    return view


def chassis_of(unit: Unit) -> Chassis:
    mecha = unit.blueprint.mecha
    if unit.on_foot:
        return "person"
    if mecha.mobility == "jump" or any(part.role in ("arm", "leg") for part in unit.parts):
        return "walker"
    if mecha.mobility == "air" or mecha.modes:
        return "aircraft"
    return "vehicle" if mecha.speed else "structure"


def _weapon(weapon: Weapon) -> WeaponView:
    return WeaponView(
        weapon.name,
        weapon.kind,
        {burst.name: str(burst.damage) for burst in weapon.bursts},
        weapon.range,
        None if weapon.ammo == UNLIMITED else weapon.ammo,
        None if weapon.capacity == UNLIMITED else weapon.capacity,
        weapon.lost(),
        weapon.volley,
        weapon.loaded() if weapon.magazine else None,
    )


def _condition(fight: Fight, condition: Condition, sight: Sight) -> ConditionView:
    spec = condition.to_spec()
    other = fight.units[spec.other] if 0 <= spec.other < len(fight.units) else None
    timer = f"{spec.amount} round{'s' * (spec.amount != 1)} to go"
    return ConditionView(
        spec.name,
        spec.rule,
        timer
        if spec.timed and spec.amount
        else _ENDS.get(spec.until, f"through melee {spec.until}"),
        spec.changes,
        spec.bans,
        spec.secret,
        other.name if other is not None and sight.knows(other) else None,
    )
