"""Saved fights with a mission. Ash, of Skull, acts first; Pod is of the Raiders."""

import rig
from tiltdodge import GM, Table
from tiltdodge.mecha.content.scenario import read_scenario

GENERATOR = {"object": True, "parts": {"main body": 100}, "weapons": []}
BUSES = {"side": "Town", "count": 3, "weapons": [], "speed": 96, "parts": {"main body": 30}}
TOWN = {"Town": {"neutral": True}}


def scenario(*objectives, sides=None, top=None, **keys):
    """An objective is Skull's unless it says."""
    data = rig.scenario_data(**keys) | {"sides": sides or {}} | (top or {})
    for place, unit in enumerate(data["units"]):
        unit["pilot"] = {"initiative": 900 - 40 * place} | unit["pilot"]
    return read_scenario(data | {"objectives": [{"side": "Skull"} | each for each in objectives]})


def table(*objectives, **keys):
    return Table.create(scenario(*objectives, **keys), seed=1)


def destroy(table, *names):
    for name in names:
        table.do(f"damage {name} by 5000")


def end_melee(table, times=1, morale=()):
    """Everyone passes. `morale` gives the faces of any rolls as the last melee ends."""
    for _ in range(times):
        melee = table.status().moment.split(",")[0]
        while not table.status().over and table.status().moment.split(",")[0] == melee:
            table.do("pass", rolls=morale)


def states(table, viewer=GM):
    return [objective.state for objective in table.status(viewer).objectives]


def progress(table, viewer=GM):
    return [objective.progress for objective in table.status(viewer).objectives]


def result(table):
    """The winner, "draw", or None while it goes on."""
    status = table.status()
    return (status.winner or "draw") if status.over else None


def names(table, viewer=GM):
    return [unit.name for unit in table.status(viewer).units]
