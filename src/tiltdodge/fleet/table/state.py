"""A battle as stored values. A new field needs a default, so that older saves still open."""

import msgspec
from msgspec import Struct

from tiltdodge.core.missions.mission import NO_MISSION, restored
from tiltdodge.core.missions.specs import MissionState
from tiltdodge.dice.roller import NOBODY, Roller
from tiltdodge.fleet.bots.admiral import BotBattle
from tiltdodge.fleet.content.scenario import FleetScenario
from tiltdodge.fleet.table.forces import Reinforcement
from tiltdodge.table.attributes import assign, plain
from tiltdodge.table.store import State

_OF_BODY: tuple[str, ...] = (
    "name",
    "player",
    "bot",
    "x",
    "y",
    "course",
    "out",
    "due",
    "withdrew_in",
)
_OF_BODY += ("hidden", "bot_level")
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
        state["mission"] = encode(battle.mission.saved())
    for ship in battle.ships:
        state[f"ship {ship.id}"] = encode(plain(ship, _OF_SHIP))
        state[f"systems {ship.id}"] = encode([plain(each, _OF_SYSTEM) for each in ship.systems])
    for at, group in enumerate(battle.groups):
        state[f"group {at}"] = encode(plain(group, _OF_GROUP))
    return state


def restore(state: State, joined: dict[int, Reinforcement]) -> tuple[FleetScenario, BotBattle]:
    decode = msgspec.json.decode
    scenario = decode(state["scenario"], type=FleetScenario)
    whole = decode(state["battle"], type=BattleState)
    battle = scenario.build(Roller())
    while len(battle.groups) < whole.groups or len(battle.roster) in joined:
        if len(battle.roster) in joined:
            joined[len(battle.roster)].build(battle)
        else:
            origin = decode(state[f"group {len(battle.groups)}"], type=Plain)["origin"]
            assert isinstance(origin, int)
            battle.detach(battle.group(origin), "")
    for ship in battle.ships:
        assign(ship, decode(state[f"ship {ship.id}"], type=Plain), _OF_SHIP)
        systems = decode(state[f"systems {ship.id}"], type=list[Plain])
        for system, saved in zip(ship.systems, systems, strict=True):
            assign(system, saved, _OF_SYSTEM)
        ship.survey()
    for at, group in enumerate(battle.groups):
        assign(group, decode(state[f"group {at}"], type=Plain), _OF_GROUP)
    assign(battle, whole.plain, _OF_BATTLE)
    battle.firing = None if whole.firing == NOBODY else battle.ship(whole.firing)
    battle.winner = None if whole.winner == NOBODY else battle.sides[whole.winner]
    if "mission" in state:
        battle.mission = restored(decode(state["mission"], type=MissionState))
    return scenario, battle
