"""Saves one small fight for each state worth keeping, in the format of the tiltdodge that runs it.

Run `python tests/saves/make.py` before a release with a new format. It overwrites only that
format's fixtures, so never run it once the format has been released.
"""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import tiltdodge
from tiltdodge import GM, Table, Viewer

HERE = Path(__file__).parent
FILES = HERE / "format-1-files"
KIM = Viewer("kim")
VOLLEY = "now Ash fire 2 missiles at Pod 1"


def skirmish(rules, *more, **ash):
    units = [
        {"name": "Ash", "side": "Skull", "mecha": "VF-1A", "player": "kim", **ash},
        {"name": "Pod", "side": "Raiders", "mecha": "Tactical Battle Pod", "count": 2},
        *more,
    ]
    return tiltdodge.load_scenario("first-contact", rules=rules, units=units)


def defense(start):
    start(skirmish("perfect")).do(VOLLEY, rolls=[15])


def physical_dice(start):
    table = start(skirmish("new-combat"))
    table.do("standing Pod 1 none")
    table.set_own_dice(KIM, True)
    while table.status().turn != "Ash":
        table.do("pass")
    table.do("Ash fire nose lasers at Pod 1", KIM)
    table.do("15", KIM)


def override(start):
    table = start(skirmish("frontiers"))
    table.do(VOLLEY, rolls=[15])
    table.do("set Pod 1 main body 45")
    table.do("add 1 Battle Pod to Raiders as Scout")


def undone(start):
    table = start(skirmish("classic"))
    table.auto(4)
    table.undo()
    table.undo()


def hidden(start):
    table = start(tiltdodge.load_scenario(FILES / "scenario.toml"))
    table.do("give Drone 1 jinxed with -2 strike for 2 melees secret")


def faults(start):
    table = start(skirmish(["classic", "airframe"], age=25))
    table.do("Ash fault 17")
    table.do("Ash fault 60")


def orders(start):
    table = start(skirmish("classic"))
    post = "1. Fire 2 missiles at Pod 1, else Pod 2\nRest: fire nose lasers at anyone"
    tiltdodge.hand_in(table, [f"Ash, melee 1\n{post}\nStanding orders: dodge, roll"], KIM)


def revealed(start):
    table = start(skirmish("classic"))
    table.auto(3)
    thread = tiltdodge.post(table, "bbcode")
    table.undo()
    tiltdodge.reveal(table)
    table.auto(3)
    tiltdodge.reveal(table, True)
    return thread + tiltdodge.post(table, "bbcode")


def fleet_question(start):
    table = start(tiltdodge.load_scenario(FILES / "fleet.toml"))
    table.set_own_dice(GM, True)
    while table.status().waiting is None:
        table.do(table.options()[0].text)


def summary(table):
    """What must read the same in every later version."""
    status = table.status(lines=None)
    asked = status.waiting
    kept = ("name", "side", "player", "destroyed", "hidden", "parts", "ammo", "actions", "hull")
    return {
        "rules": status.rules,
        "moment": status.moment,
        "turn": status.turn,
        "waiting": asked and {"id": asked.id, "unit": asked.unit, "options": asked.options},
        "units": [{k: getattr(unit, k) for k in kept if hasattr(unit, k)} for unit in status.units],
        "log": [line.text for line in status.log],
    }


def make(play, draft):
    tables = []

    def start(scenario):
        tables.append(Table.create(scenario, draft, seed=3))
        return tables[0]

    thread = play(start)
    with tables[0] as table:
        expected = summary(table)
    with closing(sqlite3.connect(draft)) as db:
        (number,) = db.execute("PRAGMA user_version").fetchone()
    save = HERE / f"format-{number}-{play.__name__.replace('_', '-')}.fight"
    save.write_bytes(draft.read_bytes())
    save.with_suffix(".json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
    if thread:
        save.with_suffix(".txt").write_text("\n".join(thread) + "\n", "utf-8")


if __name__ == "__main__":
    os.environ["TILTDODGE_HOME"] = str(FILES)
    plays = defense, physical_dice, override, undone, hidden, faults, orders, revealed
    with TemporaryDirectory() as folder:
        for play in (*plays, fleet_question):
            make(play, Path(folder) / play.__name__)
