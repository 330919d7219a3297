"""A fight is one file, which survives whatever happens to the process."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import rig
from tiltdodge import (
    IllegalOrderError,
    InputError,
    SaveError,
    StaleAnswerError,
    Table,
    load_scenario,
)
from tiltdodge.dice.secret import SecretRoller
from tiltdodge.mecha.table.referee import MechaReferee

KILLED = """
import os, signal, sys
from tiltdodge import Table
table = Table.open(sys.argv[1])
table.do("Ash fire 4 missiles at Pod", rolls=[15])
if sys.argv[2] == "in mid-write":
    with table.session(write=True):
        # So small a cache makes SQLite write to the file before it commits.
        table.store._db.execute("PRAGMA cache_size = 1")
        table.do("none")
        os.kill(os.getpid(), signal.SIGKILL)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture
def path(tmp_path):
    rig.table(path=tmp_path / "a.fight").close()
    return tmp_path / "a.fight"


def edit(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize("when", ["while waiting", "in mid-write"])
@pytest.mark.usefixtures("cli")
def test_case_1_a_killed_process_leaves_the_same_question(path, when):
    assert subprocess.run([sys.executable, "-c", KILLED, path, when], timeout=120).returncode == -9
    twin, reopened = rig.table(), Table.open(path)
    twin.do("Ash fire 4 missiles at Pod", rolls=[15])
    assert reopened.status() == twin.status()
    assert (reopened.status().waiting.unit, rig.unit(reopened, "Ash").ammo) == (
        "Pod",
        {"missiles": 8},
    )
    assert reopened.do("none") == twin.do("none")


def test_case_2_added_pods_keep_their_numbers_and_their_damage(path):
    with Table.open(path) as table:
        table.do("add 3 Battle Pods to Raiders as Regult")
        table.do("damage Regult 2 by 20")
    added = Table.open(path).status().units[2:]
    assert [(unit.name, unit.parts["main body"]) for unit in added] == [
        ("Regult 1", 50),
        ("Regult 2", 30),
        ("Regult 3", 50),
    ]


def test_case_3_two_fights_go_on_side_by_side(path, tmp_path):
    first = Table.open(path)
    first.do("Ash fire cannon at Pod", rolls=[15])
    second = rig.table(path=tmp_path / "b.fight")
    second.do("Ash pass")
    first.do("none", rolls=[3])
    assert [rig.unit(table, "Pod").parts["main body"] for table in (first, second)] == [220, 250]


def test_a_new_fight_never_overwrites(path):
    before = path.read_bytes()
    with pytest.raises(SaveError, match="already exists"):
        rig.table(path=path)
    assert path.read_bytes() == before


@pytest.mark.usefixtures("cli")
def test_a_killed_new_leaves_nothing(tmp_path):
    script = (
        "import os, tiltdodge\n"
        "tiltdodge.Table.step = lambda *_: os.kill(os.getpid(), 9)\n"
        "tiltdodge.Table.create(tiltdodge.load_scenario('first-contact'), 'a.fight')"
    )
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == -9
    assert list(tmp_path.iterdir()) == []


def test_an_empty_file_is_explained(path):
    path.write_bytes(b"")
    for attempt in (lambda: rig.table(path=path), lambda: Table.open(path)):
        with pytest.raises(SaveError, match="an empty file"):
            attempt()


def test_case_22_of_two_tables_that_answer_at_once_one_is_told_it_is_stale(path):
    tables = [Table.open(path), Table.open(path)]
    tables[0].do("Ash fire cannon at Pod", rolls=[10])
    asked = tables[1].status().waiting.id

    def answer(table):
        try:
            return bool(table.do("dodge", rolls=[20], question=asked))
        except StaleAnswerError:
            return False

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(answer, tables)) == [False, True]
    assert [rig.unit(table, "Pod").actions for table in tables] == [3, 3]


def test_a_refusal_inside_a_session_undoes_only_its_own_writes():
    table = rig.table()
    with table.session(write=True):
        table.do("Ash fire cannon at Pod", rolls=[2])
        before = table.status()
        with pytest.raises(InputError, match="cannot show 99"):
            table.do("reroll", rolls=[99])
    assert table.status() == before


@pytest.mark.parametrize("share", [0, 0.001, 0.3, 0.999])
def test_a_truncated_save_is_refused_and_left_alone(path, cli, share):
    whole = path.read_bytes()
    path.write_bytes(cut := whole[: int(len(whole) * share)])
    assert "saved fight" in cli("do", path, "pass", status=2).stderr
    assert path.read_bytes() == cut


def test_foreign_files_are_refused(tmp_path):
    (tmp_path / "notes.fight").write_text("Not a database at all.\n" * 50)
    edit(tmp_path / "other.fight", "CREATE TABLE recipes (name)")
    for name in ("notes.fight", "other.fight"):
        with pytest.raises(SaveError, match="not a saved fight"):
            Table.open(tmp_path / name)


def test_a_save_from_a_newer_version_says_to_upgrade(path):
    edit(path, "PRAGMA user_version = 99")
    with pytest.raises(SaveError, match=r"newer tiltdodge.*Upgrade"):
        Table.open(path)


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM state WHERE key = 'unit 1'",
        "UPDATE state SET value = x'ff00' WHERE key = 'desk'",
        "UPDATE steps SET events = x'01'",
        "UPDATE facts SET value = 'chess' WHERE key = 'game'",
    ],
)
def test_a_damaged_save_says_so(path, harm):
    edit(path, harm)
    with pytest.raises(SaveError, match="damaged"):
        Table.open(path).status()


def test_a_missing_save_suggests_its_neighbor(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    with pytest.raises(SaveError, match=r'Did you mean ".*a\.fight"'):
        Table.open("aa.fight")


def test_history_gives_the_state_after_each_step_that_stands():
    table = rig.table()
    for amount in (10, 20, 40):
        table.do(f"damage Pod by {amount}")
    table.undo()
    fights = [MechaReferee.restore(state).game for _, state in table.store.history()]
    assert [fight.units[1].body.left for fight in fights] == [250, 240, 220]


def test_a_simulated_fight_can_be_saved_read_and_undone():
    table = Table.replay(load_scenario("first-contact"), SecretRoller(b"dice"))
    assert table.status().over and "Victory" in rig.told(table)
    table.undo()
    assert not table.status().over
    with pytest.raises(IllegalOrderError):
        rig.table().undo()
