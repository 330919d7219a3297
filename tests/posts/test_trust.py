"""The hash, the reveal, and the check of the dice."""

import hashlib
import hmac
import json
import re

import msgspec
import pytest

import rig
from tiltdodge import InputError
from tiltdodge.dice.secret import screen_number, secret_face
from tiltdodge.render.markups import MARKUPS
from tiltdodge.render.post import post
from tiltdodge.render.verify import verify, verify_posts
from tiltdodge.table.audit import reveal

VOLLEY = "now Ash fire 2 missiles at Pod"


def fight(path=None, seed=5):
    pod = {"defense": "dodge", "parts": {"main body": 9000}}
    ash = {"player": "kim", "attacks": 40, "defense": "dodge"}
    table = rig.table(path=path, seed=seed, ash=ash, pod=pod, ghost={"hidden": True})
    for line in (VOLLEY, "now Ghost fire cannon at Ash", "now Pod fire cannon at Ash", VOLLEY):
        table.do(line)
    return table


def said(table, format="text", **keys):
    return "\n".join(post(table, format, **keys))


def tamper(table, change):
    """Change the first die of the first order, in the file."""
    step = next(table.store.steps(after=1))
    dice = next(event for event in step.events if event.rolls).rolls[0].dice
    dice[0] = msgspec.structs.replace(dice[0], **change(dice[0]))
    events = msgspec.msgpack.encode(step.events)
    table.store._db.execute("UPDATE steps SET events = ? WHERE id = ?", (events, step.id))


def test_anyone_can_check_the_hash_and_a_die_with_standard_tools():
    table = fight(seed=None)
    first = said(table)
    (secret,) = reveal(table).secrets
    assert secret not in first and hashlib.sha256(secret.encode()).hexdigest() in first
    bits = hmac.digest(bytes.fromhex(secret), (1).to_bytes(8, "big"), "sha256")
    assert f"(#1 D20: {int.from_bytes(bits, 'big') % 20 + 1})" in first


def test_two_fights_have_different_secrets_and_only_a_seeded_one_is_marked():
    assert verify(fight(seed=None)).hashes != verify(fight(seed=None)).hashes
    assert "predictable" in said(fight()) and "predictable" not in said(fight(seed=None))


@pytest.mark.parametrize("format", MARKUPS)
def test_the_posts_alone_can_be_verified_and_a_changed_roll_is_caught(format):
    table = fight()
    thread = said(table, format, longest=500)
    with pytest.raises(InputError, match="no secret is revealed"):
        verify_posts(thread)
    reveal(table)
    thread += "\nkim: nice shot!\n" + said(table, format)
    verdict = verify_posts(thread)
    assert (verdict.ok, verdict.missing, verdict.checked) == (True, [], verify(table).checked)
    assert verdict.checked >= 3
    forged = re.sub(r"\(#2 D20: (\d+)", lambda die: f"(#2 D20: {int(die[1]) % 20 + 1}", thread)
    assert [fault[:12] for fault in verify_posts(forged).faults] == ["Die #2 shows"]


@pytest.mark.parametrize("rules", ["classic", "perfect", "new-combat", "frontiers"])
@pytest.mark.parametrize("seed", [1, 2])
def test_no_gap_in_the_numbers_betrays_a_hidden_unit_or_a_secret_roll(rules, seed):
    old = {"age": 30, "mobility": "air", "count": 2}
    units = {"ash": old | {"player": "kim"}, "pod": old, "ghost": old | {"hidden": True}}
    table = rig.table([rules, "airframe"], seed=seed, **units)
    table.auto(80)
    reveal(table)
    thread = said(table)
    verdict = verify_posts(thread)
    assert (verdict.ok, verdict.missing, "Ghost" in thread) == (True, [], False)
    assert verdict.checked == verify(table).checked > 10


def test_a_secret_that_does_not_fit_the_hash_is_caught():
    table, other = fight(), fight(seed=6)
    thread, (secret,) = said(table), reveal(other).secrets
    assert "fits no hash" in verify_posts(thread, secret).faults[0]
    assert not verify(table, secret).ok and not verify(table, hash=verify(other).hashes[0]).ok
    assert verify(other, secret).ok


@pytest.mark.parametrize(
    "change",
    [lambda die: {"face": die.face % 20 + 1}, lambda die: {"number": 1}],
    ids=["face", "number"],
)
def test_a_roll_changed_in_the_file_is_caught(change, cli, tmp_path):
    table = fight(tmp_path / "a.fight")
    assert "The dice match" in cli("verify", "a.fight").stdout
    tamper(table, change)
    assert not json.loads(cli("verify", "a.fight", "--json", status=1).stdout)["ok"]


def test_physical_rolls_rerolls_overrides_and_undone_rolls_are_listed():
    table = rig.table(ash={"player": "kim"}, pod={"defense": "none"}, ghost={"hidden": True})
    table.do("Ash fire cannon at Pod", rolls=[2])
    table.do("set Pod head 5")
    table.do("set Ghost head 5")
    table.do("Pod fire cannon at Ghost", rolls=[1])
    table.do("pass")
    table.do("Ash fire missiles at Pod")
    thread = said(table)
    table.do("reroll")
    reveal(table)
    for verdict in (verify(table), verify_posts(thread + "\n" + said(table))):
        assert verdict.ok and "Ghost" not in str(verdict)
        assert "Ash fires cannon at Pod: (physical D20: 2)" in verdict.physical[0]
        assert verdict.rerolls == ["The GM calls for a reroll"]
        assert verdict.overrides == ["The GM sets Pod's head"]
        assert verdict.undone[0].startswith("Ash fires 1 missile at Pod: (#2 D20")
    assert "Ghost" in str(verify(table, for_gm=True))


def test_a_revealed_secret_is_retired_even_past_an_undo():
    table = fight()
    old = bytes.fromhex(reveal(table).secrets[0])
    assert not table.status().predictable
    table.undo()
    dice = []
    for _ in range(30):
        log = table.do("now Ash fire cannon at Pod").log
        dice += [die for line in log for roll in line.rolls for die in roll.dice if die.number > 0]
    assert sum(secret_face(old, die.number, die.sides) != die.face for die in dice) > 20
    verdict = verify_posts(said(table))
    assert verdict.ok and verdict.unchecked == len(dice) and len(verdict.hashes) == 2
    reveal(table)
    assert verify_posts(said(table, whole=True)).unchecked == 0 and verify(table).ok


def test_the_secret_gives_away_no_enemys_faces_unless_the_screen_is_revealed_too():
    table = fight()
    table.do("damage Pod by 40D20")
    secret = bytes.fromhex(reveal(table).secrets[0])
    dice = [d for line in table.log() for roll in line.rolls for d in roll.dice if d.number < -1]
    guessed = sum(secret_face(secret, screen_number(d.number), d.sides) == d.face for d in dice)
    assert guessed < len(dice) / 4
    assert verify_posts(said(table, gm=True, whole=True)).unchecked == len(dice)
    reveal(table, screen_too=True)
    verdict = verify_posts(said(table, gm=True, whole=True))
    assert (verdict.ok, verdict.unchecked) == (True, 0)


def test_the_commands_from_first_post_to_verdict(cli, tmp_path):
    fight(tmp_path / "a.fight").close()
    thread = cli("post", "a.fight", "--format", "bbcode").stdout
    secret = json.loads(cli("reveal", "a.fight", "--json").stdout)["secrets"][0]
    assert "The dice match" in cli("verify", "-", "--secret", secret, stdin=thread).stdout
    assert "Dice hash" in cli("verify", "-", stdin="Hello.", status=2).stderr
