"""A battle as stored values. A new field needs a default, so that older saves still open."""

import msgspec
from msgspec import Struct

from tiltdodge.core.missions.specs import NO_MISSION, Mission
from tiltdodge.dice.roller import NOBODY, Roller
from tiltdodge.fleet.bots.admiral import BotBattle
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.table.attributes import assign, plain
from tiltdodge.table.store import State

_OF_BODY = ("name", "player", "bot", "x", "y", "course", "out", "due", "withdrew_in")
_OF_SHIP = (
    *_OF_BODY,
    *("hull", "velocity", "crew_lost", "turning", "burn", "steady", "launched", "recovered"),
    *("diverted", "opened_fire", "targets"),
)
_OF_SYSTEM = ("left", "fired_in", "sabotaged_in")
_OF_GROUP = (
    *_OF_BODY,
    *("origin", "craft", "bloodied", "ace", "mode", "station", "host", "endurance", "deadline"),
    *("ready_in", "failures", "broken", "foe", "transforming", "attacked", "quarry", "boarding"),
    *("needle", "fresh", "saboteurs", "assaulting", "leaving"),
)
_OF_BATTLE = ("turn", "phase", "to_act", "over", "attacks", "wound_up")

Plain = dict[str, bool | int | float | str | list[int]]


class BattleState(Struct):
    plain: Plain
    groups: int
    firing: int
    winner: int


def save(scenario: FleetScenario, battle: BotBattle) -> State:
    encode = msgspec.json.encode
    whole = BattleState(
        plain(battle, _OF_BATTLE),
        len(battle.groups),
        NOBODY if battle.firing is None else battle.firing.id,
        NOBODY if battle.winner is None else battle.winner.index,
    )
    state = {"scenario": encode(scenario), "battle": encode(whole)}
    if battle.mission is not NO_MISSION:
        state["mission"] = encode(battle.mission)
    for ship in battle.ships:
        state[f"ship {ship.id}"] = encode(plain(ship, _OF_SHIP))
        state[f"systems {ship.id}"] = encode([plain(each, _OF_SYSTEM) for each in ship.systems])
    for at, group in enumerate(battle.groups):
        state[f"group {at}"] = encode(plain(group, _OF_GROUP))
    return state


def restore(state: State) -> tuple[FleetScenario, BotBattle]:
    decode = msgspec.json.decode
    scenario = decode(state["scenario"], type=FleetScenario)
    whole = decode(state["battle"], type=BattleState)
    battle = scenario.build(Roller())
    for ship in battle.ships:
        assign(ship, decode(state[f"ship {ship.id}"], type=Plain), _OF_SHIP)
        systems = decode(state[f"systems {ship.id}"], type=list[Plain])
        for system, saved in zip(ship.systems, systems, strict=True):
            assign(system, saved, _OF_SYSTEM)
        ship.survey()
    for at in range(whole.groups):
        saved = decode(state[f"group {at}"], type=Plain)
        if at == len(battle.groups):
            assert isinstance(saved["origin"], int)
            battle.detach(battle.group(saved["origin"]), "")
        assign(battle.groups[at], saved, _OF_GROUP)
    assign(battle, whole.plain, _OF_BATTLE)
    battle.firing = None if whole.firing == NOBODY else battle.ships[whole.firing]
    battle.winner = None if whole.winner == NOBODY else battle.sides[whole.winner]
    if "mission" in state:
        battle.mission = decode(state["mission"], type=Mission)
    return scenario, battle
