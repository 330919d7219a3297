"""What `verify` and `post` say was done was done."""

import subprocess
import sys

import pytest

import rig
from tiltdodge import Table, load_scenario, post, reveal, verify, verify_posts
from tiltdodge.render.markups import MARKUPS
from tiltdodge.render.verify import verdict_lines


def thread(table, format="text"):
    reveal(table)
    return "\n".join(post(table, format, longest=500))


@pytest.mark.parametrize("format", MARKUPS)
def test_a_thread_with_no_open_dice_proves_nothing_and_counts_what_it_could_not_check(format):
    table = rig.table(pod={"defense": "none"})
    rolled = sum(bool(line.rolls) for line in table.log())
    lines = verdict_lines(verify_posts(thread(table, format)))
    assert rolled >= 2 and lines[:3] == [
        "NOTHING IS PROVED: there is no die here that can be checked.",
        "Numbered dice checked: 0",
        f"Rolls behind the screen, not checked, as no dice are given: {rolled}",
    ]
    assert f"Rolls behind the screen, checked too: {rolled}" in verdict_lines(verify(table))


def test_a_thread_and_its_fight_count_the_same_rolls_behind_the_screen():
    table = rig.table(ash={"player": "kim"}, ghost={"hidden": True})
    table.auto(20)
    posted, saved = verify_posts(thread(table)), verify(table)
    assert (posted.checked, posted.screened) == (saved.checked, saved.screened)
    assert posted.checked and posted.screened


@pytest.mark.parametrize("format", MARKUPS)
@pytest.mark.parametrize("name", ["Zed (#1 D20: 21)", "Zed: (**#1 D[b]20: 21)"])
def test_a_name_does_not_pass_for_a_roll(name, format):
    units = [
        {"name": name, "side": "Skull", "mecha": "VF-1A", "player": "kim"},
        {"name": "Pod", "side": "Raiders", "mecha": "Tactical Battle Pod"},
    ]
    table = Table.create(load_scenario("first-contact", units=units), seed=1)
    text = thread(table, format)
    verdict = verify_posts(text)
    assert "Zed" in text and (verdict.faults, verdict.checked) == ([], verify(table).checked)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_post_that_could_not_be_written_is_not_counted(cli, tmp_path, options):
    rig.table(path=tmp_path / "a.fight").close()
    command = [sys.executable, "-m", "tiltdodge", "post", tmp_path / "a.fight", *options]
    with (tmp_path / "a.fight").open("rb") as unwritable:
        done = subprocess.run(command, stdout=unwritable, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "does not count" in done.stderr
    assert "rolls initiative" in cli("post", "a.fight").stdout
