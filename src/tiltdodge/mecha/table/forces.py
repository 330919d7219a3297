"""Overrides that change who is in the fight, who knows of them, and who plays them."""

from collections.abc import Callable

import msgspec

from tiltdodge.core.events import EVERYONE, GM_ONLY, OWN_SIDE
from tiltdodge.mecha.content import muster
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.specs import MechaSpec, UnitSpec
from tiltdodge.mecha.engine.unit import REMOVED, Unit
from tiltdodge.mecha.orders.standing import read_back
from tiltdodge.mecha.table.rulings import note, resume
from tiltdodge.names import fold, tidy


def add(
    fight: Fight,
    field: Battlefield,
    model: str,
    side: str,
    count: int = 1,
    name: str | None = None,
    number: int | None = None,
    secrecy: bool = False,
) -> None:
    """Reinforcements take the pilot and standing orders of a unit of their model on their side."""
    in_use: dict[str, MechaSpec] = {u.blueprint.unit.mecha: u.blueprint.mecha for u in fight.units}
    hangar = Hangar(field.mecha | in_use)
    proper, _ = hangar.mecha(_singular(model, hangar))
    allies = [unit for unit in fight.units if fold(unit.side.name) == fold(side)]
    peers = [u for u in allies if u.blueprint.unit.mecha == proper and not u.player]
    spec = UnitSpec(name=name or proper, side=side, mecha=proper, count=count, hidden=secrecy)
    spec.position = number
    if peers:
        peer = peers[-1]
        spec = msgspec.structs.replace(
            spec, pilot=peer.blueprint.unit.pilot, defense=peer.standing_orders, bot=peer.bot
        )
        stem, _, last = peer.name.rpartition(" ")
        if name is None and last.isdigit() and not peer.hidden:
            spec.name = stem
    for blueprint in muster.blueprints(spec, hangar, [u.name for u in fight.units], renumber=True):
        unit = muster.enlist(fight, blueprint, field.distance)
        unit.tactic = fight.units[0].tactic
        note(fight, "adds {unit} to {what}", unit, unit.side.name)
        turns.join(fight, unit)
    resume(fight)


def _singular(model: str, hangar: Hangar) -> str:
    """The model in "3 Battle Pods"."""
    return model[:-1] if not hangar.has(model) and hangar.has(model[:-1]) else model


def remove(fight: Fight, units: list[Unit]) -> None:
    for unit in units:
        note(fight, "removes {unit}", unit)
        fight.take_out(unit, REMOVED)


def flag(attribute: str, value: bool, text: str) -> Callable[[Fight, list[Unit]], None]:
    def apply(fight: Fight, units: list[Unit]) -> None:
        for unit in units:
            was_hidden = unit.hidden
            setattr(unit, attribute, value)
            news = attribute == "open" or (was_hidden and not unit.hidden)
            note(fight, text, unit, audience=EVERYONE if news else GM_ONLY)

    return apply


def hand_to_bot(fight: Fight, units: list[Unit], level: str = "") -> None:
    for unit in units:
        unit.bot = True
        unit.bot_level = level or unit.bot_level
        note(fight, "hands {unit} to a bot ({what})", unit, unit.bot_level, audience=GM_ONLY)


def assign(fight: Fight, units: list[Unit], name: str) -> None:
    for unit in units:
        unit.player = "" if fold(name) in ("gm", "nobody") else tidy(name)
        unit.bot = False
        note(fight, "assigns {unit} to {what}", unit, unit.player or "no player")


def standing(fight: Fight, units: list[Unit], text: str = "") -> None:
    for unit in units:
        muster.set_standing_orders(fight, unit, text)
        said = "{unit}'s standing orders: {what}" if text else "{unit} has no standing orders"
        fight.tell("G13", said, unit, what=" ".join(read_back(fight, unit)), audience=OWN_SIDE)
