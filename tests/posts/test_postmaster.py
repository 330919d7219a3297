"""The GM's part in play by post: doubtful lines, players' own rolls, and the deadline."""

import json
from datetime import timedelta

import pytest

import rig
from tiltdodge import GM, IllegalOrderError, InputError, StaleAnswerError, Table, Viewer
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.table import terms
from tiltdodge.mecha.table.posted import hand_in, standing_orders
from tiltdodge.mecha.table.postmaster import doubts, go, set_terms, settle
from tiltdodge.render.post import post
from tiltdodge.render.verify import verify, verify_posts
from tiltdodge.table.audit import reveal

KIM = Viewer("kim")
PODS = {"count": 3, "defense": "none", "weapons": [], "bot": True, "attacks": 1}


def duel(**keys):
    return rig.table(**{"ash": {"player": "kim", "defense": "none"}, "pod": PODS} | keys)


def fired(table):
    return [line.text[10:] for line in table.log() if line.text.startswith("Ash fires")]


def test_a_doubtful_line_holds_its_place_until_the_gm_accepts_its_reading():
    table = duel()
    hand_in(table, ["1. Cannon at Pod 3\n2. Shoot Pod 1\n3. Cannon at Pod 2"], KIM)
    assert fired(table) == ["cannon at Pod 3"] and table.status(KIM).waits_for == ["GM"]
    assert table.status().reminders and not table.status(KIM).reminders
    (doubt,) = doubts(table)
    settle(table, doubt.id)
    assert fired(table) == ["cannon at Pod 3", "cannon at Pod 1", "cannon at Pod 2"]
    with pytest.raises(StaleAnswerError):
        settle(table, doubt.id)


def test_the_gm_may_word_it_otherwise_and_it_keeps_its_fallbacks():
    table = duel()
    hand_in(table, ["1. Shoot Pod 1\n2. Frolic\n3. Cannon at Pod 3\nFallback: Pod 2"], KIM)
    table.do("damage Pod 1 9000")
    with pytest.raises(InputError, match="Not understood"):
        settle(table, 1, "2 misiles at Pod 1")
    settle(table, 2, "")
    settle(table, 1, "2 missiles at Pod 1")
    assert fired(table) == ["2 missiles at Pod 2", "cannon at Pod 3"]


def test_a_new_post_or_an_order_by_hand_ends_a_doubt():
    table = duel()
    hand_in(table, ["1. Shoot Pod 1\nDefense: duck"], KIM)
    hand_in(table, ["1. Shoot Pod 2\nDefense: dodge"], KIM)
    assert [doubt.line for doubt in doubts(table)] == ["Shoot Pod 2"]
    table.do("pass", KIM)
    assert doubts(table) == []


def test_a_doubtful_heading_and_standing_orders_wait_whole():
    table = duel(wren={"player": "lee", "side": "Skull", "defense": "none"})
    hand_in(table, ["Ash\n1. pass\nDefense: dodge; duck\nWern\n1. fire cannon at Pod 2"], GM)
    heading, standing = doubts(table)
    assert (heading.readings[0], standing.readings) == ("Wren", ["dodge"])
    assert standing_orders(table, "Ash") == ["Against any attack: no defense."]
    assert settle(table, heading.id).read_back[:2] == ["Wren", "1. fire cannon at Pod 2"]
    assert settle(table, standing.id).read_back == ["Against any attack: dodge."]


def test_the_last_attacker_is_the_one_that_shot_though_it_missed():
    table = duel(pod={"count": 3, "defense": "none", "attacks": 1})
    table.do("now Pod 3 fire cannon at Ash", rolls=[15, 1])
    table.do("pass")
    while table.status().turn != "Ash":
        shoots = table.status().turn == "Pod 2"
        table.do("fire cannon at Ash" if shoots else "pass", rolls=[1] * shoots)
    hand_in(table, ["1. Cannon at whichever pod shot at me"], KIM)
    assert fired(table) == ["cannon at Pod 2"]


def test_until_it_drops_goes_on_to_the_next_and_leaves_the_reserve():
    table = duel(pod=PODS | {"parts": {"main body": 9000}})
    table.do("set Pod 1 main body 1")
    table.do("force hit")
    hand_in(table, ["Hose Pod 1 with the cannon until it drops, then Pod 2\nSave 1 action"], KIM)
    assert fired(table) == ["cannon at Pod 1", "cannon at Pod 2", "cannon at Pod 2"]
    assert "Ash keeps its actions for defense" in rig.told(table)


def test_a_move_on_a_map():
    zones = [{"name": "Bridge", "shape": [[0, 0], [200, 0], [200, 200]]}]
    data = rig.scenario_data(ash={"player": "kim"}) | {"map": {"size": [900, 900], "zones": zones}}
    lines = "1. Ash heads for the bridge\n2. Fly to (300, 450), then cannon at Pod"
    assert hand_in(Table.create(read_scenario(data)), [lines], KIM, check=True).read_back[1:] == [
        *("1. move to Bridge", "2. move to 300, 450", "3. fire cannon at Pod")
    ]


ROLLED = "1. Cannon at Pod 1. Strike: 1d20+4 = 17, Damage: 1d6x10 = 50"


def test_own_rolls_count_only_if_the_gm_lets_them_and_are_marked():
    table = duel(pod={"count": 2, "parts": {"main body": 900}})
    assert "do not count" in hand_in(table, [ROLLED], KIM, check=True).warnings[0]
    set_terms(table, own_rolls=True)
    hand_in(table, [ROLLED], KIM)
    assert table.kind.odds(table, None, None, GM).lines
    table.do("none")
    assert rig.unit(table, "Pod 1").parts["main body"] == 850
    assert "13 (own roll)" in rig.told(table) and "1D6x10 [50] (own roll)" in rig.told(table)
    reveal(table)
    for verdict in (verify(table), verify_posts("\n".join(post(table)))):
        assert verdict.ok and len(verdict.physical) == 2


@pytest.mark.parametrize("damage", ["1d6x10 = 500", "9d6 = 50"])
def test_damage_that_the_weapon_cannot_roll_is_rolled_by_the_table(damage):
    table = duel()
    set_terms(table, own_rolls=True)
    hand_in(table, [f"1. Cannon at Pod 1, strike 1d20 = 15, damage {damage}"], KIM)
    assert rig.told(table).count("(own roll)") == 1 and "takes" in rig.told(table)


def test_after_the_deadline_a_bot_acts_for_the_late_for_one_melee(monkeypatch):
    table = duel(ash={"player": "kim"}, pod={"bot": True, "parts": {"main body": 9000}})
    table.do("set Ash main body 9000")
    due = set_terms(table, deadline="48 hours").deadline
    assert "Orders for melee 1 are due by" in post(table)[0]
    with pytest.raises(IllegalOrderError, match="not due until"):
        go(table)
    monkeypatch.setattr(terms, "now", lambda: due + timedelta(minutes=1))
    assert not fired(table)
    go(table)
    status = table.status()
    assert fired(table) and (status.moment, status.waits_for) == ("Melee 2", ["kim"])
    assert not status.reminders and not rig.unit(table, "Ash").bot


def test_a_post_opens_with_each_characters_story_and_account():
    table = duel(pod=PODS | {"count": 1, "parts": {"main body": 9000}})
    set_terms(table, own_rolls=True)
    lines = ["The sky burns.", "OOC: back on Friday", "[spoiler]A secret.[/spoiler]"]
    lines += [f"{n}. Cannon at Pod, 1d20 = {face}, 1d6x10 = 30" for n, face in ((1, 15), (2, 1))]
    hand_in(table, ["\n".join(lines)], KIM)
    (text,) = post(table, "phpbb")
    assert text.split("\n\n")[1] == (
        "[b]Ash:[/b] The sky burns. Ash fires cannon at Pod twice, hitting once for 30 M.D."
    )
    assert not any(word in text for word in ("Friday", "secret.", "[spoiler]"))


def test_an_account_credits_a_hit_whose_question_was_answered_by_a_post():
    table = duel(pod={"player": "lee", "parts": {"main body": 9000}})
    table.do("fire cannon at Pod", rolls=[15])
    hand_in(table, ["Defense: none"], Viewer("lee"))
    assert "Ash: Ash fires cannon at Pod, doing" in post(table, gm=True)[0]


def test_the_commands(cli, tmp_path):
    duel(path=tmp_path / "a.fight").close()
    assert "For the GM" in cli("orders", "a.fight", "--as", "kim", stdin="1. Shoot Pod 1").stdout
    assert json.loads(cli("read", "a.fight", "--json").stdout)["doubts"][0]["id"] == 1
    assert "Ash fires cannon at Pod 1" in cli("read", "a.fight", "1").stdout
    assert "due by" in cli("terms", "a.fight", "--deadline", "2 days").stdout
    assert "not due" in cli("go", "a.fight", status=2).stderr
