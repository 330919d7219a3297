"""Files saved by each format. Never regenerate a released one: `make.py` adds a new format's."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tiltdodge import Table, load_scenario, post, reveal, verify, verify_posts
from tiltdodge.build import VERSION
from tiltdodge.table.migrations import FIGHT

HERE = Path(__file__).parent
SAVES = sorted(HERE.glob("*.fight"))
each_save = pytest.mark.parametrize("save", SAVES, ids=lambda save: save.stem)


def part_of(found, expected):
    """What was stored, leaving out any fields that later versions have added."""
    if isinstance(expected, dict):
        return {key: part_of(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [part_of(*pair) for pair in zip(found, expected, strict=True)]
    return found


def test_every_format_has_a_fixture():
    assert {int(save.name.split("-")[1]) for save in SAVES} == set(range(1, FIGHT.number + 1))


def assert_whole(table, save):
    expected = json.loads(save.with_suffix(".json").read_text("utf-8"))
    status = json.loads(msgspec.json.encode(table.status(lines=None)))
    status["log"] = [line["text"] for line in status["log"]]
    assert part_of(status, expected) == expected


def play_on(table, save, steps):
    """Undo to the start and redo, answer what is asked, and let bots play."""
    assert_whole(table, save)
    undos = 0
    while len(table.store.standing()) > 1:
        table.undo()
        table.options()
        undos += 1
    for _ in range(undos):
        table.redo()
    assert_whole(table, save)
    if asked := table.status().waiting:
        assert table.do(asked.options[-1], question=asked.id).log
    assert table.status().over or table.auto(steps).log
    assert verify(table, for_gm=True).ok


@each_save
def test_an_old_save_opens_whole_and_plays_on(save, tmp_path):
    with Table.open(shutil.copy(save, tmp_path)) as table:
        play_on(table, save, None)
        assert table.status().over and table.store.fact("version") == VERSION


@pytest.mark.parametrize("save", sorted(HERE.glob("*-undone.fight")), ids=lambda save: save.stem)
def test_steps_that_were_undone_can_still_be_redone(save, tmp_path):
    with Table.open(shutil.copy(save, tmp_path)) as table:
        table.redo()
        table.redo()
        assert len(table.store.standing()) == 5


@pytest.mark.parametrize("posts", sorted(HERE.glob("*.txt")), ids=lambda posts: posts.stem)
def test_an_old_thread_verifies_and_goes_on(posts, tmp_path):
    thread = posts.read_text("utf-8")
    old = verify_posts(thread)
    assert old.ok and old.checked > 0
    with Table.open(shutil.copy(posts.with_suffix(".fight"), tmp_path)) as table:
        assert "Nothing new has happened" in post(table, peek=True)[0]
        table.auto(6)
        reveal(table)
        new = verify_posts("\n".join([thread, *post(table, "bbcode")]))
    assert new.ok and new.checked > old.checked


def test_an_old_scenario_hangar_and_house_rules_mean_what_they_did(monkeypatch):
    monkeypatch.setenv("TILTDODGE_HOME", str(HERE / "format-1-files"))
    scenario = load_scenario(HERE / "format-1-files/scenario.toml")
    book, table = scenario.rulebook(), Table.create(scenario, seed=1)
    assert "frontiers.leap_dodge" in book.rules and "classic.tilt_dodge" not in book.rules
    assert (book.number("dodgeable_volley"), book.number("roll_cost")) == (4, 1)
    assert book.tables["bursts"].rows[0]["times"] == 3
    units = [(unit.name, unit.parts["main body"], unit.hidden) for unit in table.status().units]
    assert units == [
        ("Ash", 310, False),
        ("Drone 1", 90, False),
        ("Drone 2", 90, False),
        ("Lurker", 120, True),
    ]
    assert table.auto(10).log


def test_an_old_fleet_scenario_plays():
    table = Table.create(load_scenario(HERE / "format-1-files/fleet.toml"), seed=1)
    assert [unit.name for unit in table.status().units] == ["Kestrel", "Dreadmaw", "Skull", "Guard"]
    assert table.auto(10).log
