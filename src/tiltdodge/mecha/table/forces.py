"""Overrides that change who is in the fight, who knows of them, and who plays them."""

import re
from typing import Any

from msgspec.structs import replace

from tiltdodge.core.events import EVERYONE, GM_ONLY, OWN_SIDE
from tiltdodge.core.game import IN_RESERVE, REMOVED, Side
from tiltdodge.errors import IllegalOrderError
from tiltdodge.mecha.bots import doctrines
from tiltdodge.mecha.content import muster
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine import fog, turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.places import LEVEL, Place
from tiltdodge.mecha.engine.specs import MechaSpec, UnitSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.orders.standing import read_back
from tiltdodge.mecha.table.rulings import resume
from tiltdodge.names import fold
from tiltdodge.table.mission_overrides import schedule
from tiltdodge.table.overrides import note


def add(
    fight: Fight,
    field: Battlefield,
    model: str,
    side: Side,
    count: int = 1,
    name: str | None = None,
    spot: int | Place | None = None,
    secrecy: bool = False,
    due: int = 0,
) -> None:
    """Reinforcements take the pilot and standing orders of a unit of their model on their side."""
    in_use: dict[str, MechaSpec] = {u.blueprint.unit.mecha: u.blueprint.mecha for u in fight.units}
    hangar = Hangar(field.mecha | in_use)
    proper, _ = hangar.mecha(_singular(model, hangar))
    allies = [unit for unit in fight.units if fold(unit.side.name) == fold(side.name)]
    # Open reinforcements take nothing from the hidden: no pilot, no place and no number.
    peers = [u for u in allies if u.blueprint.unit.mecha == proper and not u.player]
    peers = [peer for peer in peers if secrecy or due or not (peer.hidden or _is_unmet(peer))]
    unmet = [] if secrecy or due else [unit for unit in fight.units if _is_unmet(unit)]
    met = [unit for unit in fight.units if unit not in unmet]
    sides = list(dict.fromkeys(map(fold, [*(unit.side.name for unit in met), side.name])))
    spec = UnitSpec(name=name or proper, side=side.name, mecha=proper, count=count, hidden=secrecy)
    if isinstance(spot, Place):
        spec.position = [float(spot.x), float(spot.y)]
        spec.altitude = None if spot.altitude == LEVEL or spot.short else float(spot.altitude)
    elif fight.map is None:
        spec.position = sides.index(fold(side.name)) * field.distance if spot is None else spot
    shared = {unit.doctrine for unit in peers or allies}
    spec.doctrine = shared.pop() if len(shared) == 1 else ""
    if peers:
        peer = peers[-1]
        spec = replace(
            spec, pilot=peer.blueprint.unit.pilot, defense=peer.standing_orders, bot=peer.bot
        )
        stem, _, last = peer.name.rpartition(" ")
        if name is None and last.isdigit() and not peer.hidden:
            spec.name = stem
    blueprints = muster.blueprints(spec, hangar, [unit.name for unit in met], renumber=True)
    _make_way(fight, hangar, unmet, [blueprint.unit.name for blueprint in blueprints])
    for blueprint in blueprints:
        unit = muster.enlist(fight, blueprint, field.distance)
        unit.tactic = fight.units[0].tactic
        if due:
            schedule(fight, unit, due)
        else:
            fog.refresh(fight)
            note(fight, "adds {unit} to {what}", unit, unit.side.name)
            turns.join(fight, unit)
    resume(fight)


def _is_unmet(unit: Unit) -> bool:
    return (unit.hidden and unit.blueprint.unit.hidden) or unit.out == IN_RESERVE


def _make_way(fight: Fight, hangar: Hangar, unmet: list[Unit], names: list[str]) -> None:
    """Hidden units that hold any of these names take the next free numbers."""
    for unit in unmet:
        if fold(unit.name) in map(fold, names):
            spec = replace(unit.blueprint.unit, name=re.sub(r" [0-9]+$", "", unit.name))
            taken = [*names, *(other.name for other in fight.units)]
            (renamed,) = muster.blueprints(spec, hangar, taken, renumber=True)
            old, unit.name = unit.name, renamed.unit.name
            unit.blueprint = replace(unit.blueprint, unit=renamed.unit)
            note(fight, "renumbers the hidden {what} as {unit}", unit, old, audience=GM_ONLY)


def add_side(fight: Fight, faction: str, **arrivals: Any) -> None:
    add(fight, side=Side(len(fight.sides), faction), **arrivals)


def _singular(model: str, hangar: Hangar) -> str:
    """The model in "3 Battle Pods"."""
    return model[:-1] if not hangar.has(model) and hangar.has(model[:-1]) else model


def remove(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        note(fight, "removes {unit}", unit)
        fight.take_out(unit, REMOVED)


def hide(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        unit.hidden, unit.unseen_by = True, 0
        note(fight, "hides {unit}", unit, audience=GM_ONLY)


def hide_from(fight: Fight, units: list[Unit], side: Side) -> None:
    for unit in units:
        if unit.side.backs(side):
            raise IllegalOrderError(f"{unit.name} cannot be hidden from its own side alone.")
        unit.unseen_by |= sum(1 << each.index for each in fight.sides if each.backs(side))
        note(fight, "hides {unit} from {what}", unit, side.name, audience=GM_ONLY)


def reveal(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        news = not unit.known_to_all()
        unit.hidden, unit.unseen_by = False, 0
        for side in fight.sides:
            fog.expose(fight, unit, side)
        # From now on its number is its own.
        unit.blueprint = replace(unit.blueprint, unit=replace(unit.blueprint.unit, hidden=False))
        note(fight, "reveals {unit}", unit, audience=EVERYONE if news else GM_ONLY)


def set_doctrine(fight: Fight, units: list[Unit], doctrine: str, whom: str = "") -> None:
    for unit in units:
        unit.doctrine = doctrines.checked(fight, unit, f"{doctrine} {whom}")
        unit.has_aimed = False
        note(fight, "sets {unit}'s doctrine: {what}", unit, unit.doctrine, audience=GM_ONLY)


def standing(fight: Fight, units: list[Unit], text: str = "") -> None:
    for unit in units:
        muster.set_standing_orders(fight, unit, text)
        said = "{unit}'s standing orders: {what}" if text else "{unit} has no standing orders"
        fight.tell("G13", said, unit, what=" ".join(read_back(fight, unit)), audience=OWN_SIDE)
