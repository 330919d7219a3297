"""Killed, out of disk or raced: every acknowledged save is there, and no half of one."""

import resource

import pytest

import campaign_rig
import fault_rig
import rig
from tiltdodge import Table
from tiltdodge.mecha.content.hangar import own_folder


@pytest.fixture
def path(tmp_path):
    return tmp_path / "duel.fight"


def with_room_for(size, *words):
    return fault_rig.python("-m", "tiltdodge", *words, caps={resource.RLIMIT_FSIZE: size})


def test_a_fight_survives_200_kills_at_random_moments(path):
    fault_rig.run(fault_rig.kill_fights_at_random, path)


def test_a_fight_survives_a_kill_at_each_statement_of_a_save(path):
    fault_rig.run(fault_rig.kill_a_fight_at_each_statement, path)


@pytest.mark.rule("CA-11")
@pytest.mark.parametrize(
    "job",
    [
        fault_rig.kill_a_debriefing_at_each_statement,
        fault_rig.kill_campaigns_at_random,
        fault_rig.race_to_debrief,
    ],
    ids=lambda job: job.__name__,
)
def test_a_change_to_a_campaign_is_made_once_and_whole_or_not_at_all(job, tmp_path):
    fault_rig.run(job, tmp_path / "skull.campaign")


def test_a_debriefing_that_does_not_fit_on_the_disk_changes_nothing(path):
    file = path.with_suffix(".campaign")
    with campaign_rig.squadron(file) as campaign:
        campaign_rig.fly(campaign, path=path).close()
    before = fault_rig.state_of(file)
    done = with_room_for(5_000, "campaign", "debrief", file, path)
    assert done.returncode == 2 and "disk" in done.stderr
    assert fault_rig.state_of(file) == before


def test_a_hangar_file_survives_200_kills_at_random_moments():
    fault_rig.run(fault_rig.kill_hangar_saves_at_random)


def test_two_writers_lose_none_of_each_others_steps(path):
    fault_rig.run(fault_rig.race_for_a_fight, path)
    with Table.open(path) as table:
        assert rig.unit(table, "Pod").parts["main body"] == 1_000_000 - 200


def test_two_writers_lose_none_of_each_others_mecha():
    fault_rig.run(fault_rig.race_for_a_hangar_file)
    assert fault_rig.armor() == {"One": 40, "Two": 40}
    assert (own_folder() / "mine.toml").read_text().count("# mine") == 2


@pytest.mark.parametrize("room", [0, 5_000], ids=["for nothing", "for part of the journal"])
def test_an_order_that_does_not_fit_on_the_disk_changes_nothing(path, room):
    fault_rig.duel(path).close()
    done = with_room_for(room, "do", path, "damage Pod by 7")
    assert done.returncode == 2 and "duel.fight" in done.stderr and "disk" in done.stderr
    with Table.open(path) as table:
        assert table.store.state() == fault_rig.duel().store.state()
        table.do("damage Pod by 7")


def test_bots_that_fill_the_disk_leave_whole_steps(path):
    fault_rig.duel(path).close()
    done = with_room_for(path.stat().st_size + 20_000, "auto", path)
    assert done.returncode == 2 and "disk" in done.stderr
    with Table.open(path) as table, fault_rig.duel() as twin:
        began = fault_rig.steps_in(twin)
        while fault_rig.steps_in(twin) < fault_rig.steps_in(table):
            twin.auto(1)
        assert fault_rig.steps_in(table) > began
        assert table.store.state() == twin.store.state()


def test_a_new_fight_that_does_not_fit_leaves_no_file(path):
    done = with_room_for(5_000, "new", "first-contact", path)
    assert done.returncode == 2 and "disk" in done.stderr
    assert list(path.parent.glob("*duel*")) == []


def test_a_mecha_that_does_not_fit_leaves_its_file_as_it_was(tmp_path):
    fault_rig.share_a_file("Probe", "Idle")
    before = (own_folder() / "mine.toml").read_bytes()
    (tmp_path / "probe.txt").write_text("Probe\nMain Body - 100\nHead - 20")
    done = with_room_for(len(before), "import", tmp_path / "probe.txt", "--replace")
    assert done.returncode == 2 and "Nothing was changed" in done.stderr
    assert (own_folder() / "mine.toml").read_bytes() == before


def test_a_file_that_another_writer_has_just_grown_is_not_taken_for_cut_short(path, monkeypatch):
    with fault_rig.duel(path) as reader, Table.open(path) as writer:
        size, query = path.stat().st_size, reader.store._one

        def after_the_writer(*statement):
            while path.stat().st_size == size:
                writer.do("damage Pod by 1")
            return query(*statement)

        monkeypatch.setattr(reader.store, "_one", after_the_writer)
        assert reader.status().revision == writer.status().revision
        assert path.stat().st_size > size
