"""The fixed interface of the commands that run a fight."""

import json

import pytest

DUEL = """
rules = "frontiers"
distance = 200
[[units]]
name = "Ash"
side = "Skull"
mecha = "trainer"
player = "kim"
pilot = { attacks = 4, strike = 3, initiative = 50 }
[[units]]
name = "Pod"
side = "Raiders"
mecha = "trainer"
count = 2
[mecha.trainer]
parts = { "main body" = 250, head = 75 }
weapons = [{ name = "missiles", kind = "missile", damage = "1D6x10", range = 5000, ammo = 12 }]
"""


@pytest.fixture
def run(cli, tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    return lambda *words: json.loads(cli(*words, "--json").stdout)


def test_a_briefing_is_not_repeated_after_each_order_and_sets_join_with_a_plus(cli):
    began = cli("new", "rearguard", "a.fight", "--rules", "classic+airframe").stdout
    assert "Briefing:" in began and "classic + airframe" in began
    assert "Briefing:" not in cli("do", "a.fight", "note Dawn.").stdout


def test_roll(run, cli):
    assert run("roll", "1D1x10+5")["total"] == 15
    assert run("roll", "-1D1")["total"] == -1
    assert "at most 1,000 dice" in cli("roll", "1000000d6", status=2).stderr


def test_a_fight_from_new_to_its_end(run, cli):
    status = run("new", "duel.toml", "duel.fight", "--seed", 1)
    assert (status["turn"], status["waiting"], status["winner"]) == ("Ash", None, None)
    assert [unit["name"] for unit in status["units"]] == ["Ash", "Pod 1", "Pod 2"]

    waiting = run("do", "duel.fight", "ash FIRE 4 missiles at pod 2", "--rolls", "14")["waiting"]
    assert (waiting["unit"], waiting["options"][:1]) == ("Pod 2", ["dodge"])
    log = cli("show", "duel.fight").stdout
    assert "Ash fires 4 missiles at Pod 2: 14 (physical) +3 pilot +3 guided = 20" in log
    assert "stale" in cli("do", "duel.fight", "none", "--question", 999, status=2).stderr

    done = cli("do", "duel.fight", "Pod 2 roll", "--rolls", "20,1,2,3,4,6", "--json")
    ash, _, pod = json.loads(done.stdout)["units"]
    assert (pod["parts"]["main body"], ash["ammo"], ash["actions"]) == (200, {"missiles": 8}, 3)
    assert "left over, and not used: 6" in done.stderr
    assert run("show", "duel.fight", "--as", "Kim")["units"][2]["parts"]["main body"] is None

    assert run("undo", "duel.fight")["units"] == status["units"]
    assert run("redo", "duel.fight")["units"][2] == pod
    assert sum(u["actions"] for u in run("auto", "duel.fight", "--steps", 1)["units"]) < 7
    assert run("auto", "duel.fight")["turn"] is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["new", "duel.toml", "duel.fight"], "already exists"),
        (["new", "first-contcat", "other.fight"], 'Did you mean "first-contact"?'),
        (["do", "duel.fight", "Ash fire misiles at Pod 1"], 'Did you mean "missiles"?'),
        (["do", "duel.fight", "Ash fire 13 missiles at Pod 1"], "only 12 left"),
        (["do", "duel.fight", "Pod 1 pass"], "It is Ash's turn (CL-2)"),
        (["do", "duel.fight", "Ash fire missiles at Pod 1", "--rolls", "21"], "cannot show 21"),
        (["show", "duel.toml"], "not a saved fight"),
        (["show", "duel.fight", "--as", "kin"], 'no player "kin"'),
        (["sim", "duel.toml", "--rules", "perfekt"], 'Did you mean "perfect"?'),
    ],
)
def test_bad_input_exits_with_2_names_the_cause_and_changes_nothing(
    run, cli, tmp_path, words, cause
):
    run("new", "duel.toml", "duel.fight")
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    done = cli(*words, "--json", status=2)
    assert (cause in done.stderr, done.stdout) == (True, "")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_play_lists_the_options_takes_orders_and_saves_the_fight(run, cli):
    typed = "fire 2 missiles at Pod 1 = 14\nduck\nnone = 1 2\nundo\nredo\nquit\n"
    printed = cli("play", "duel.toml", stdin=typed).stdout
    for line in (
        "fire missiles at TARGET",
        "TARGET: Pod 1, Pod 2",
        "Answer with:",
        'no defense "duck"',
    ):
        assert line in printed
    assert run("show", "duel.fight")["units"][1]["parts"]["main body"] == 220
    assert "220/250" in cli("play", "duel.fight").stdout


def test_the_demo_prints_a_whole_fight_and_a_win_rate(cli):
    printed = cli("demo", "--seed", 1, "--fights", 20).stdout
    assert printed.startswith("Melee 1")
    assert "Victory for" in printed
    assert "20 fights" in printed
