"""The `airframe` rules on their own: one worn craft flies for some rounds, with no enemy."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import Struct

from tiltdodge.core.events import Event
from tiltdodge.core.rulebook import Value
from tiltdodge.dice.secret import new_secret
from tiltdodge.errors import InputError
from tiltdodge.files.reading import convert
from tiltdodge.mecha.bots.airframe import HABITS
from tiltdodge.mecha.content import muster
from tiltdodge.mecha.content.hangar import Hangar
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.engine.conditions import LASTING, NO_ACTIONS
from tiltdodge.mecha.engine.fight import Fight
from tiltdodge.mecha.engine.moves import Order
from tiltdodge.mecha.engine.specs import PilotSpec, UnitSpec
from tiltdodge.mecha.engine.unit import Unit
from tiltdodge.mecha.rules.airframe.faults import WORN
from tiltdodge.mecha.rules.airframe.stress import stress_in
from tiltdodge.mecha.rules.airframe.systems import NO_SUIT
from tiltdodge.table.sight import GM, Line, Sight, Viewer
from tiltdodge.table.tape import Tape

LONGEST = 10_000
PILOT = Viewer("pilot")


class Sortie(Struct):
    rounds: int
    """Those flown, which are fewer than were asked for if the craft was lost."""
    out: str | None
    fate: str | None
    faults: list[str]
    log: list[Line]
    left_over: list[int]


def fly_sortie(
    rounds: int,
    *,
    mecha: str = "VF-1A",
    piloting: int | None = None,
    mode: str | None = None,
    in_space: bool = False,
    tls: bool = True,
    transforms: int = 0,
    rules: str | list[str] = "airframe",
    options: Mapping[str, Value] | None = None,
    seed: int | None = None,
    rolls: Iterable[int] = (),
    as_pilot: bool = False,
) -> Sortie:
    """Every question takes its default. `transforms` are spread evenly over the rounds."""
    if not 1 <= rounds <= LONGEST:
        raise InputError(f"a sortie lasts from 1 to {LONGEST:,} rounds")
    if not 0 <= transforms <= rounds:
        raise InputError(f"a sortie of {rounds:,} rounds has room for 0 to {rounds:,} transforms")
    book = load_rulebook(rules, options, Path())
    if "airframe.stress" not in book.rules:
        raise InputError(f'the rules "{book.name}" do not include "airframe.stress"')
    roller = Tape(new_secret(seed), 0, rolls)
    fight = Battlefield(book, "space" if in_space else "atmosphere", 0, {}).empty(roller)
    spec = UnitSpec(name=mecha, side="Sortie", mecha=mecha, mode=mode, player=PILOT.player)
    spec.name = Hangar().mecha(mecha)[0]
    spec.traits = [WORN] if tls else [WORN, NO_SUIT]
    if piloting is not None:
        spec.pilot = convert({"piloting": piloting}, PilotSpec)
    unit = muster.enlist(fight, muster.blueprints(spec, Hangar(), [])[0], 0)
    if unit.on_foot:
        raise InputError(f"{unit.name} has no airframe (AF-1)")
    fight.order = [unit]
    fight.log = log = list[Event]()
    _order(fight, unit, "takeoff")
    while unit.active and fight.melee < rounds:
        start, flown = len(log), fight.melee
        _fly_round(fight, unit, (flown + 1) * transforms // rounds > flown * transforms // rounds)
        if len(log) > start:
            log.insert(start, Event("E2", "Round {n}", "heading", n=fight.melee))
    _order(fight, unit, "land")
    lines = Sight(fight, PILOT if as_pilot else GM).lines(log)
    faults = [
        condition.effect.name
        for condition in unit.conditions
        if condition.until == LASTING and not (as_pilot and condition.effect.secret)
    ]
    # A heading with nothing under it would tell the pilot of something secret.
    lines = [
        line
        for line, after in zip(lines, [*lines[1:], None], strict=False)
        if line.kind != "heading" or (after is not None and after.kind != "heading")
    ]
    return Sortie(
        fight.melee, unit.out or None, unit.fate or None, faults, lines, list(roller.faces)
    )


def _fly_round(fight: Fight, unit: Unit, transform: bool) -> None:
    stress = stress_in(fight)
    fight.melee += 1
    unit.tallies.new_melee()
    unit.actions = unit.attacks()
    stress.melee_begins(fight)
    for move in fight.rules.maneuvers:
        if type(move) in HABITS:
            habit = HABITS[type(move)](move, unit, 0)
            while habit.wants(fight, unit, None) and _order(fight, unit, move.verb):
                pass
    if transform:
        for step in range(1, len(unit.modes)):
            if _order(fight, unit, "transform", step):
                break
    stress.melee_ends(fight)
    unit.end_conditions(fight.melee)


def _order(fight: Fight, unit: Unit, verb: str, modes_on: int = 0) -> bool:
    """Give the order if it is legal."""
    move = fight.rules.maneuver(verb)
    if move is None or not unit.active or (unit.bans & NO_ACTIONS and not move.for_gm):
        return False
    order = Order(move, unit)
    if modes_on:
        order.mode = unit.modes[(unit.mode.index + modes_on) % len(unit.modes)]
    if turns.refusal(fight, order) is not None:
        return False
    turns.carry_out(fight, order)
    return True
