"""Files saved by each format. Never regenerate a released one: `make.py` adds a new format's."""

import shutil

import pytest

from save_rig import HERE, SAVES, each_save, play_on
from tiltdodge import Table, load_scenario, post, reveal, verify_posts
from tiltdodge.build import VERSION
from tiltdodge.table.migrations import FIGHT


def test_every_format_has_a_fixture():
    assert {int(save.name.split("-")[1]) for save in SAVES} == set(range(1, FIGHT.number + 1))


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
