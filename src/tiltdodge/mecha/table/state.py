"""A mecha fight as stored values. A new field needs a default, so that older saves still open."""

import msgspec
from msgspec import Struct

from tiltdodge.core.missions.mission import NO_MISSION, restored
from tiltdodge.core.missions.specs import MissionState
from tiltdodge.dice.notation import Dice
from tiltdodge.dice.roller import NOBODY, Roller
from tiltdodge.mecha.content.scenario import Battlefield
from tiltdodge.mecha.engine.conditions import condition_from
from tiltdodge.mecha.engine.fight import FIGHT_IN_PLAY, Fight
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import Blueprint, ConditionSpec
from tiltdodge.mecha.engine.unit import UNIT_IN_PLAY, UNIT_SET_BY_GM, Unit
from tiltdodge.mecha.engine.weapons import WEAPON_IN_PLAY, WEAPON_SET_BY_GM, Weapon
from tiltdodge.mecha.table import map_state
from tiltdodge.table.attributes import assign, plain
from tiltdodge.table.store import State

_OF_UNIT = UNIT_IN_PLAY + UNIT_SET_BY_GM
_OF_WEAPON = WEAPON_IN_PLAY + WEAPON_SET_BY_GM

Plain = dict[str, bool | int | str]


class WeaponState(Struct):
    plain: Plain
    damage: list[str]


class UnitState(Struct):
    plain: Plain
    out: str
    mode: int
    speeds: list[int]
    totals: dict[str, int]
    parts: list[tuple[int, int]]
    weapons: list[WeaponState]
    conditions: list[ConditionSpec]
    tallies: dict[str, int]


class FightState(Struct, omit_defaults=True):
    plain: Plain
    units: int
    order: list[int]
    turn: int
    winner: int
    tallies: dict[str, int]
    camps: list[int] = []


Encoded = dict[int, tuple[list[object], State]]
"""Each unit's stored values, with its fingerprint when they were made."""


def save(field: Battlefield, fight: Fight, encoded: Encoded | None = None) -> State:
    """`encoded` spares a large fight most of the work. Clear it when a GM changes anything."""
    encoded = {} if encoded is None else encoded
    encode = msgspec.json.encode
    whole = FightState(
        plain(fight, FIGHT_IN_PLAY),
        len(fight.units),
        [unit.id for unit in fight.order],
        NOBODY if fight.turn is None else fight.turn.id,
        NOBODY if fight.winner is None else fight.winner.index,
        fight.tallies.by_name(),
        [side.camp for side in fight.sides] if any(s.camp != s.index for s in fight.sides) else [],
    )
    state = {"battlefield": encode(field), "fight": encode(whole)}
    if fight.mission is not NO_MISSION:
        state["mission"] = encode(fight.mission.saved())
    if fight.map is not None:
        state |= map_state.save(fight.map)
    for unit in fight.units:
        id, fingerprint = unit.id, unit.fingerprint()
        if id not in encoded or encoded[id][0] != fingerprint:
            values = {
                f"blueprint {id}": encode(unit.blueprint),
                f"unit {id}": encode(unit_state(unit)),
            }
            encoded[id] = fingerprint, values
        state |= encoded[id][1]
    return state


def restore(state: State) -> tuple[Battlefield, Fight]:
    decode = msgspec.json.decode
    field = decode(state["battlefield"], type=Battlefield)
    whole = decode(state["fight"], type=FightState)
    fight = field.empty(Roller())
    for id in range(whole.units):
        unit = fight.add(decode(state[f"blueprint {id}"], type=Blueprint))
        _restore_unit(fight, unit, decode(state[f"unit {id}"], type=UnitState))
    assign(fight, whole.plain, FIGHT_IN_PLAY)
    fight.align(whole.camps)
    fight.order = [fight.units[id] for id in whole.order]
    fight.turn = None if whole.turn == NOBODY else fight.units[whole.turn]
    fight.winner = None if whole.winner == NOBODY else fight.sides[whole.winner]
    fight.tallies.load(whole.tallies)
    if "mission" in state:
        fight.mission = restored(decode(state["mission"], type=MissionState))
    if fight.map is not None:
        map_state.restore(fight.map, state)
    return field, fight


def unit_state(unit: Unit) -> UnitState:
    return UnitState(
        plain(unit, _OF_UNIT),
        unit.out,
        unit.mode.index,
        [mode.speed for mode in unit.modes],
        dict(zip(STATS, unit.pilot.totals, strict=True)),
        [(part.left, part.maximum) for part in unit.parts],
        [
            WeaponState(plain(weapon, _OF_WEAPON), [str(burst.damage) for burst in weapon.bursts])
            for weapon in unit.weapons
        ],
        [condition.to_spec() for condition in unit.conditions],
        dict(sorted(unit.tallies.by_name().items())),
    )


def _restore_unit(fight: Fight, unit: Unit, saved: UnitState) -> None:
    if saved.out:
        fight.take_out(unit, saved.out)
    assign(unit, saved.plain, _OF_UNIT)
    unit.mode = unit.modes[saved.mode]
    for mode, speed in zip(unit.modes, saved.speeds, strict=True):
        mode.speed = speed
    for stat, name in enumerate(STATS):
        unit.pilot.totals[stat] = saved.totals.get(name, 0)
    for part, (left, maximum) in zip(unit.parts, saved.parts, strict=True):
        part.left, part.maximum = left, maximum
    for weapon, kept in zip(unit.weapons, saved.weapons, strict=False):
        _restore_weapon(weapon, kept)
    unit.set_conditions([condition_from(condition) for condition in saved.conditions])
    unit.tallies.load(saved.tallies)


def _restore_weapon(weapon: Weapon, saved: WeaponState) -> None:
    assign(weapon, saved.plain, _OF_WEAPON)
    for burst, damage in zip(weapon.bursts, saved.damage, strict=False):
        if str(burst.damage) != damage:
            burst.set_damage(Dice(damage))
