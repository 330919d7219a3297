"""Every override is logged, can be undone, and works while a question waits."""

import pytest

import rig
from tiltdodge import PUBLIC, IllegalOrderError, InputError, Table, Viewer
from tiltdodge.mecha.table import overrides

SETTING = (
    *("damage Pod by 30", "set Ash missiles 6", "give Pod shaken", "pin Wing at 2"),
    *("hide Ghost", "unmask Wing", "bot Wing"),
    *("objective Raiders survive 9", "objective Raiders protect Wing"),
    "add Battle Pod to Raiders as Tardy in melee 9",
)


def of(name, field):
    return lambda table: getattr(rig.unit(table, name), field)


def inner(id, field):
    def look(table):
        with table.session() as present:
            return getattr(present.referee.game.units[id], field)

    return look


def seen(table):
    return {unit.name: not unit.masked for unit in table.status(PUBLIC).units}


def aims(table):
    return {objective.title: objective.state for objective in table.status().objectives}


EXAMPLES = {
    "set melee to 7": lambda t: t.status().moment == "Melee 7",
    "set Pod head to 9": lambda t: of("Pod", "parts")(t)["head"] == 9,
    "set Ash cannon damage to 3D8": lambda t: of("Ash", "weapons")(t)[0].damage == {"": "3D8"},
    "set Ash mode to battloid": lambda t: of("Ash", "mode")(t) == "battloid",
    "pin Pod at 5": lambda t: of("Pod", "initiative")(t) == 5,
    "unpin Wing": lambda t: inner(2, "pinned")(t) != 2,
    "damage Pod by 25 to head": lambda t: of("Pod", "parts")(t)["head"] == 50,
    "repair Pod": lambda t: of("Pod", "parts")(t)["main body"] == 250,
    "rearm Ash": lambda t: of("Ash", "ammo")(t) == {"missiles": 12},
    "give Ash blinded with -4 strike": lambda t: of("Ash", "conditions")(t) != [],
    "clear Pod shaken": lambda t: of("Pod", "conditions")(t) == [],
    "add Battle Pod to Raiders as Late": lambda t: "Late" in seen(t),
    "add Battle Pod to new side Pirates as Jolly": lambda t: t.status().units[-1].side == "Pirates",
    "remove Wing": lambda t: "Wing" not in seen(t),
    "hide Wing": lambda t: "Wing" not in seen(t),
    "hide Wing from Skull": lambda t: inner(2, "unseen_by")(t) != 0,
    "reveal Ghost": lambda t: "Ghost" in seen(t),
    "unmask Pod": lambda t: seen(t)["Pod"],
    "mask Wing": lambda t: not seen(t)["Wing"],
    "bot Ghost": of("Ghost", "bot"),
    "doctrine Ghost nearest": lambda t: of("Ghost", "doctrine")(t) == "nearest",
    "manual Wing": lambda t: not of("Wing", "bot")(t),
    "assign Ash to lee": lambda t: of("Ash", "player")(t) == "lee",
    "standing Ash dodge": lambda t: of("Ash", "standing_orders")(t) == "dodge",
    "objective Skull destroy Pod by melee 4": lambda t: "Destroy Pod" in aims(t),
    "objective Skull hold Pod for 2 melees optional": lambda t: "Hold Pod" in aims(t),
    "objective Skull survive 5 secret": lambda t: "Survive 5 melees" in aims(t),
    "drop Survive 9 melees": lambda t: "Survive 9 melees" not in aims(t),
    "decide Protect Wing met": lambda t: aims(t)["Protect Wing"] == "met",
    "bring in Tardy": lambda t: "Tardy" in seen(t),
    "cancel Tardy": lambda t: t.status().arrivals == [],
    "fate Ash captured": lambda t: inner(0, "ruled_fate")(t) == "captured",
    "force miss": lambda t: "forces a miss" in rig.told(t),
    "force winner Skull": lambda t: t.status().winner == "Skull",
    "force draw": lambda t: t.status().over and t.status().winner is None,
    "now Wing pass": lambda t: of("Wing", "actions")(t) == 3,
}


def prepared(path=None, waiting=False):
    table = rig.table(path=path, ash={"modes": rig.MODES}, wing={}, ghost={})
    for line in SETTING:
        table.do(line)
    if waiting:
        table.do("Ash fire cannon at Pod", rolls=[15])
    return table


def test_there_is_an_example_of_every_override():
    with prepared().session() as present:
        known = present.referee.overrides()
        found = [known.match(known.reader(example))[0].name for example in EXAMPLES]
    # It needs a fight that is over, and is tested with the missions.
    found.append("play on")
    assert sorted(found) == sorted(override.name for override in overrides.OVERRIDES)


@pytest.mark.parametrize("waiting", [False, True], ids=["between orders", "during a question"])
@pytest.mark.parametrize("text", EXAMPLES)
def test_an_override_takes_effect_is_logged_and_can_be_undone(text, waiting, tmp_path):
    table, holds = prepared(waiting=waiting), EXAMPLES[text]
    before = table.status()
    assert not holds(table)
    assert table.do(text).log
    table.store.copy_to(tmp_path / "copy.fight")
    assert holds(table) and holds(Table.open(tmp_path / "copy.fight"))
    assert table.undo() == text
    after = table.status()
    assert (after.units, after.log, after.waiting) == (before.units, before.log, before.waiting)
    assert not holds(table)


@pytest.mark.parametrize("text", [t for t in EXAMPLES if not t.startswith(("force", "repair"))])
def test_an_override_during_a_question_keeps_it_and_is_applied_once(text):
    table = prepared(waiting=True)
    asked = table.status().waiting.id
    logged = table.do(text).log
    table.do("none", rolls=[1], question=asked)
    assert EXAMPLES[text](table) and table.status().waiting is None
    assert table.log().count(logged[0]) == 1
    assert rig.told(table).count("Pod takes") == 2 + text.startswith("damage")


@pytest.mark.parametrize(
    ("text", "left"),
    [("force miss", 220), ("force critical", 180), ("standing Pod none", 200), ("force draw", 220)],
)
def test_an_override_can_settle_the_question(text, left):
    table = prepared(waiting=True)
    table.do(text, rolls=[2])
    assert (table.status().waiting, rig.unit(table, "Pod").parts["main body"]) == (None, left)


@pytest.mark.parametrize("text", [*EXAMPLES, "reroll", "restart", "continue"])
def test_a_player_can_make_no_override(text):
    table = prepared()
    table.do("assign Pod to kim")
    before = table.status()
    with pytest.raises((InputError, IllegalOrderError)):
        table.do(text, Viewer("kim"))
    assert table.status() == before
