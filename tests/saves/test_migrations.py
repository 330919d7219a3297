"""Every kept save, opened by a tiltdodge whose rules have changed since."""

import shutil
import sqlite3

import pytest

import rig
from save_rig import HERE, assert_whole, each_save, play_on
from tiltdodge import InputError, SaveError, Table, load_scenario
from tiltdodge.files.rule_sets import Declarations, DeclaredTable, OptionSpec, SetFile
from tiltdodge.games import games
from tiltdodge.mecha.table.migrations import MIGRATIONS
from tiltdodge.table import database
from tiltdodge.table.migrations import add_rule, edit_rulebook, edit_values, rename_rule
from tiltdodge.table.steps import Present
from tiltdodge.table.store import Format, Step, Store

WAITING = HERE / "format-1-defense.fight"
NEW = Declarations(
    options={
        "morale": OptionSpec(default=7, rule="X", text=""),
        "mercy": OptionSpec(default=False, before=True, rule="X", text=""),
    },
    tables={"weather": DeclaredTable([{"wind": 3}], before=[{"wind": 0}])},
)


def books(table):
    """The rulebook after each step, and that with which a waiting one would run again."""
    with table.session() as present:
        past = [Present.load(table.store, state) for _, state in table.store.history()]
        return [each.at_start_of_step().rulebook() for each in (*past, present)]


@each_save
def test_a_save_outlives_new_options_and_tables_and_a_renamed_rule(save, tmp_path, monkeypatch):
    path = shutil.copy(save, tmp_path)
    with Table.open(path) as table, table.session(write=True):
        rename_rule("classic.strike", "classic.old_name")(table.store)
    monkeypatch.setitem(MIGRATIONS, "renamed", rename_rule("classic.old_name", "classic.strike"))
    for game in games():
        sets = game.rule_sets() | {"new": SetFile(declares=NEW)}
        monkeypatch.setattr(game, "rule_sets", lambda sets=sets: sets)
        monkeypatch.setattr(game, "edition", lambda: 0)
    with Table.open(path) as table:
        play_on(table, save, 3)
        for book in books(table):
            assert (book.number("morale"), book.flag("mercy")) == (7, True)
            assert book.tables["weather"].rows == [{"wind": 0}]


@pytest.mark.parametrize(
    ("scenario", "file"),
    [("furball", "sets/ours/missions.toml"), ("boarding-action", "full-thrust.toml")],
)
def test_the_sets_are_read_again_only_once_their_files_change(
    scenario, file, tmp_path, monkeypatch
):
    with Table.create(load_scenario(scenario), tmp_path / "a.fight") as table:
        game = table.kind
    sets = game.rule_sets() | {"new": SetFile(declares=NEW)}
    monkeypatch.setattr(game, "rule_sets", lambda: sets)
    monkeypatch.setattr(game, "data", shutil.copytree(game.data, tmp_path / "data"))
    for changed in (False, True):
        with Table.open(tmp_path / "a.fight") as table:
            assert ("morale" in books(table)[-1].options) == changed
        (game.data / file).write_bytes((game.data / file).read_bytes() + b"\n")


def test_a_flag_that_nothing_declares_is_not_taken_for_false():
    with pytest.raises(InputError, match="no option `mercy`"):
        books(rig.table())[0].flag("mercy")


def test_a_rule_is_added_once_and_only_where_its_neighbor_is(tmp_path, monkeypatch):
    rule = "frontiers.leap_dodge"
    monkeypatch.setitem(MIGRATIONS, "leaps", add_rule(rule, after="classic.dodge"))
    for name, count in (("undone", 1), ("defense", 0)):
        path = shutil.copy(HERE / f"format-1-{name}.fight", tmp_path)
        for _ in range(2):
            with Table.open(path) as table:
                assert {book.rules.count(rule) for book in books(table)} == {count}
    assert rule not in books(rig.table("classic"))[0].rules


def test_a_migration_reaches_what_a_waiting_step_rewinds_to(tmp_path, monkeypatch):
    def rename(unit):
        unit["plain"]["player"] = unit["plain"]["player"].replace("kim", "lee")

    monkeypatch.setitem(MIGRATIONS, "players", edit_values("unit *", rename))
    with Table.open(shutil.copy(WAITING, tmp_path)) as table:
        table.do("none")
        assert rig.unit(table, "Ash").player == "lee"
        table.undo()
        assert rig.unit(table, "Ash").player == "lee"


def test_a_changed_bonus_under_a_waiting_question_is_caught(tmp_path, monkeypatch):
    def sharpen(unit):
        unit["totals"]["strike"] += 1

    monkeypatch.setitem(MIGRATIONS, "a better aim", edit_values("unit *", sharpen))
    save = HERE / "format-1-override.fight"
    with Table.open(shutil.copy(save, tmp_path)) as table:
        with pytest.raises(SaveError, match='"restart"'):
            table.do("none")
        assert_whole(table, save)
        table.do("restart", rolls=[15])
        assert table.do("none").log


def test_a_migration_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setitem(MIGRATIONS, "sound", add_rule("frontiers.leap_dodge"))
    monkeypatch.setitem(MIGRATIONS, "unsound", edit_rulebook(lambda book: book["nothing"]))
    with pytest.raises(SaveError, match="damaged"):
        Table.open(shutil.copy(WAITING, tmp_path))
    assert (tmp_path / WAITING.name).read_bytes() == WAITING.read_bytes()


def test_a_save_with_a_migration_that_is_unknown_here_says_to_upgrade(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setitem(MIGRATIONS, "of the future", lambda store: None)
        rig.table(path=tmp_path / "a.fight").close()
    with pytest.raises(SaveError, match=r"newer tiltdodge.*Upgrade"):
        Table.open(tmp_path / "a.fight")


def test_a_read_only_old_save_is_read_and_left_alone(tmp_path, monkeypatch):
    # By its address, since permissions do not bind the superuser.
    connect = sqlite3.connect
    with Table.open(shutil.copy(WAITING, tmp_path / "writable")) as twin:
        monkeypatch.setattr(
            database.sqlite3,
            "connect",
            lambda address, *more, **keys: connect(address.replace("=rw", "=ro"), *more, **keys),
        )
        with Table.open(shutil.copy(WAITING, tmp_path)) as table:
            with pytest.raises(SaveError, match="read-only"):
                table.do("none")
            assert_whole(table, WAITING)
            assert table.id == twin.id
    assert (tmp_path / WAITING.name).read_bytes() == WAITING.read_bytes()


def test_an_old_backup_put_over_an_open_fight_is_migrated_in_its_turn(tmp_path):
    with Table.open(shutil.copy(WAITING, tmp_path)) as table:
        table.do("none")
        shutil.copy(WAITING, tmp_path)
        play_on(table, WAITING, 1)


def test_an_order_from_an_old_save_keeps_its_dice_when_given_again(tmp_path):
    with Table.open(shutil.copy(HERE / "format-1-undone.fight", tmp_path)) as table:
        old = next(step for step in table.store.steps(undone=True) if step.undone)
        strike = next(line for line in table.do(old.text).log if line.rolls)
        assert strike.rolls == next(event for event in old.events if event.rolls).rolls


def test_another_kind_of_file_has_its_own_format_and_migrations(tmp_path):
    diary, path = Format("diary", b"TEST", 1), tmp_path / "a.diary"
    store = Store.new(diary, {"day": b"one"})
    with store.transaction(write=True):
        store.append(Step(1, 0, 1, "entry", "", "GM", []), store.state(), {"day": b"two"})
    store.move_to(path)
    store.close()
    with pytest.raises(SaveError, match="not a saved fight"):
        Table.open(path)
    shout = {"capitals": lambda store: store.rewrite(lambda key, value: value.upper())}
    store = Store.open(path, diary._replace(number=2, migrations=lambda store: shout))
    with store.transaction(write=True):
        assert store.state() == {"day": b"TWO"}
        store.undo(1)
        assert store.state() == {"day": b"ONE"}
    store.close()
