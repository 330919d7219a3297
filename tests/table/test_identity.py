"""An open table follows its own fight, whatever is done to the file."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import rig
from tiltdodge import SaveError, Table
from tiltdodge.errors import BusyError, GoneError
from tiltdodge.table import database

WAYS = pytest.mark.parametrize("put", [shutil.copyfile, shutil.move], ids=["copied", "moved"])


@pytest.fixture
def table(tmp_path):
    with rig.table(path=tmp_path / "a.fight") as table:
        yield table


def armor(table):
    return [rig.unit(table, name).parts["main body"] for name in ("Ash", "Pod")]


@WAYS
def test_a_backup_with_as_many_steps_is_seen_to_be_another_history(table, tmp_path, put):
    backup = shutil.copy(table.store.path, tmp_path / "backup")
    table.do("damage Pod by 10")
    stamp, revision = table.stamp, table.status().revision
    with Table.open(backup) as other:
        other.do("damage Ash by 20")
    put(backup, table.store.path)
    assert table.status().revision == revision and table.stamp != stamp
    table.do("damage Pod by 1")
    with Table.open(table.store.path) as reopened:
        assert armor(table) == armor(reopened) == [230, 249]
        assert reopened.id == table.id and not table.gone()


@WAYS
def test_another_fight_in_its_place_is_neither_read_nor_changed(table, tmp_path, put):
    rig.table(path=tmp_path / "b.fight").close()
    put(tmp_path / "b.fight", table.store.path)
    before = table.store.path.read_bytes()
    for attempt in (table.status, lambda: table.do("damage Pod by 1")):
        with pytest.raises(GoneError, match="replaced by another"):
            attempt()
    assert table.gone() and table.store.path.read_bytes() == before


def test_a_deleted_fight_takes_no_orders_until_it_is_put_back(table, tmp_path):
    table.store.path.rename(tmp_path / "bin")
    with pytest.raises(GoneError, match="deleted or moved"):
        table.do("damage Pod by 1")
    (tmp_path / "bin").rename(table.store.path)
    assert armor(table) == [250, 250]


def test_undo_does_not_bring_back_a_stamp(table):
    stamps = [table.stamp]
    for change in (lambda: table.do("damage Pod by 1"), table.undo, table.redo):
        change()
        stamps.append(table.stamp)
    assert len(set(stamps)) == 4 and table.stamp == stamps[-1]


def test_a_locked_fight_can_be_tried_again(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
    table = rig.table(path=tmp_path / "a.fight")
    with closing(sqlite3.connect(table.store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (table.status, lambda: Table.open(table.store.path)):
            with pytest.raises(BusyError, match=r"^Another program is using this fight\. Try"):
                attempt()
    table.do("damage Pod by 1")
    assert armor(table) == [250, 249]


@pytest.mark.parametrize("content", [b"", b"junk" * 500, None])
def test_no_error_names_a_folder_or_another_fight(table, tmp_path, content):
    path = table.store.path
    shutil.copy(path, tmp_path / "aa.fight")
    path.unlink() if content is None else path.write_bytes(content)
    for attempt in (table.status, lambda: Table.open(path)):
        with pytest.raises(SaveError) as refusal:
            attempt()
        assert tmp_path.name not in str(refusal.value) and "aa.fight" not in str(refusal.value)
