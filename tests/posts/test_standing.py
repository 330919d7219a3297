"""Standing orders in plain words."""

import json
import re

import pytest
import tomlkit

import rig
from tiltdodge import InputError, simulate
from tiltdodge.dice.roller import Roller
from tiltdodge.mecha.bots.standing import StandingOrders
from tiltdodge.mecha.content.rulebooks import sets
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine.tactic import Tactic
from tiltdodge.mecha.orders.standing import read_back, read_standing

EXAMPLE = (
    "if 4+ missiles: shoot, then parry with barrier; otherwise leap; always roll; keep 2 actions"
)
POD = {"parts": rig.PARTS | {"pin point barrier": 100}, "traits": ["leap dodge"]}
POD |= {"modes": rig.MODES, "mode": "battloid"}
BEAM, ONE, FOUR = "cannon", "1 missile", "4 missiles"
BASES = [name for name, file in sets().items() if not file.add_on]


def understood(text, rules="frontiers"):
    fight = read_scenario(rig.scenario_data(rules, pod=POD)).build(Roller())
    return read_back(fight, fight.units[1], text)


def answers(orders, weapon, strike=15, before=(), rules="frontiers"):
    """What the orders answer when every defense fails."""
    table = rig.table(rules, pod=POD | {"defense": orders})
    for line in before:
        table.do(line)
    table.do(f"Ash fire {weapon} at Pod", rolls=[strike, *[1] * 20])
    return re.findall(r"follows a standing order: (.*)", rig.told(table))


def test_the_orders_are_read_back():
    assert understood(EXAMPLE) == [
        "If the volley has at least 4 missiles: shoot, then parry with pin point barrier.",
        "Otherwise: leap.",
        "Always: roll.",
        "Never spend the last 2 actions on a defense.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "IF 4 OR MORE MISSILES THEN SHOOT AND PARRY WITH PPB, ELSE LEAP DODGE, ALWAYS ROLL, KEEP 2",
        "When there are at least four missiles, shoot them down, then parry with my barrier. "
        "Otherwise leap. Always roll with impact. Keep two actions in reserve.",
        "against more than 3 missiles:\r\n shoot, parry with the barrier\r\n"
        "else: leap\r\nkeep 2 actions\r\nalways roll\r\n",
        "vs. a volley of 4+ shoot or parry with barrier otherwise leap and always roll; save 2",
    ],
)
def test_other_wordings_mean_the_same(text):
    assert understood(text) == understood(EXAMPLE)


def test_each_branch_is_followed_and_two_actions_are_kept():
    assert answers(EXAMPLE, FOUR) == ["shoot", "shoot", "parry with pin point barrier", "roll"]
    assert answers(EXAMPLE, "3 missiles") == answers(EXAMPLE, BEAM) == ["leap", "roll"]


@pytest.mark.parametrize(
    ("condition", "holds", "fails"),
    [
        ("missiles", {"weapon": ONE}, {}),
        ("not missiles", {}, {"weapon": ONE}),
        ("fewer than 4 missiles", {"weapon": ONE}, {}),
        ("2-3 missiles", {"weapon": "3 missiles"}, {"weapon": FOUR}),
        ("a beam", {}, {"weapon": "punch"}),
        ("melee", {"weapon": "sword"}, {}),
        ("the strike roll is under 15", {"strike": 14}, {"strike": 15}),
        ("strike 15 or less", {"strike": 15}, {"strike": 16}),
        ("it\u2019s a critical", {"strike": 20}, {"strike": 19}),
        ("natural 20", {"strike": 20}, {"strike": 19}),
        ("damage over 100", {"weapon": "3 missiles"}, {"weapon": "2 missiles"}),
        ("my M.D.C. is below 100", {"before": ["set Pod main body 99"]}, {}),
        ("under half M.D.C.", {"before": ["damage Pod 126"]}, {"before": ["damage Pod 125"]}),
        ("I have 4+ actions left", {}, {"before": ["set Pod actions 3"]}),
        ("out of actions", {"before": ["set Pod actions 0"]}, {}),
        ("in gerwalk mode", {"before": ["set Pod mode guardian"]}, {}),
        ("range under 100 m", {"before": ["set Pod position 50"]}, {}),
        ("missiles and strike 19+", {"weapon": ONE, "strike": 16}, {"weapon": ONE}),
        ("critical or 4 or more missiles", {"weapon": FOUR}, {"weapon": ONE}),
    ],
)
def test_conditions(condition, holds, fails):
    for orders, expected in (
        (f"if {condition}: leap", [1, 0]),
        (f"leap unless {condition}", [0, 1]),
    ):
        made = [len(answers(orders, **{"weapon": BEAM} | case)) for case in (holds, fails)]
        assert made == expected


@pytest.mark.parametrize(
    ("orders", "weapon", "expected"),
    [
        ("roll, dodge", BEAM, ["dodge", "roll"]),
        ("dodge; leap", FOUR, ["dodge"]),
        ("Leap dodge all incoming attacks; if that fails, roll if hit.", BEAM, ["leap", "roll"]),
        ("none", BEAM, []),
        ("dodge, leap; keep 3 actions", FOUR, ["dodge 1", "leap"]),
        ("dodge, leap; keep 4 actions", BEAM, ["leap"]),
        ("shoot once, leap", FOUR, ["shoot", "leap"]),
        ("leap; shoot twice if missiles", FOUR, ["shoot", "shoot", "leap"]),
        ("if beam: none; dodge; always roll", BEAM, ["roll"]),
        ("if missiles: roll; if 4+ missiles: leap", FOUR, ["leap", "roll"]),
        ("if 4+ missiles: leap; else if missiles: roll; else dodge", FOUR, ["leap"]),
        ("if 4+ missiles: leap; else if missiles: roll; else dodge", ONE, ["roll"]),
        ("if 4+ missiles: leap; else if missiles: roll; else dodge", BEAM, ["dodge"]),
    ],
)
def test_how_clauses_combine(orders, weapon, expected):
    assert answers(orders, weapon) == expected


def test_a_parry_with_an_arm_uses_whichever_is_left():
    assert answers("parry with arm", BEAM, before=["set Pod left arm 0"]) == [
        "parry with right arm"
    ]


def test_kept_actions_are_counted_over_all_the_modules_of_a_melee():
    made = [answers(f"dodge; keep {keep}", BEAM, rules="perfect") for keep in (3, 4)]
    assert made == [["dodge"], []]


def test_ask_me_leaves_the_choice_to_the_player():
    table = rig.table(pod={"player": "kim", "defense": "if missiles: ask me; otherwise dodge"})
    table.do("Ash fire cannon at Pod", rolls=[15])
    assert table.status().waiting is None
    table.do("now Ash fire missiles at Pod", rolls=[15])
    assert table.status().waits_for == ["kim"]


@pytest.mark.parametrize("rules", BASES)
def test_one_text_serves_every_rule_set(rules):
    assert answers(EXAMPLE, FOUR, rules=rules)[0].startswith("shoot")


def test_what_is_passed_over_or_left_uncovered_is_said():
    assert understood("if beam: leap, parry with barrier", "classic") == [
        "If the attack is a beam: parry.",
        "Against any other attack: no defense.",
        'These rules have no "leap", so that is passed over.',
        'These rules have only a plain "parry" for "parry with pin point barrier".',
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("dodg", 'Did you mean "dodge"'),
        ("if it rains: dodge", '"it rains" is not a condition'),
        ("if 4+ missiles", "no defense after it"),
        ("otherwise dodge", 'needs an "if"'),
        ("parry with spoon", "spoon"),
        ("dodge twice", "only for shooting"),
        ("dodge, " * 400, "at most 2,000"),
    ],
)
def test_unreadable_orders_are_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        understood(text)


def test_a_plain_list_stays_a_plain_list():
    fight = read_scenario(rig.scenario_data()).build(Roller())
    assert (
        type(read_standing(fight, fight.units[0], "dodge, then roll", Tactic())) is StandingOrders
    )


def test_the_simulator_follows_conditions():
    def wins(orders):
        armed = {"weapons": [rig.CANNON], "traits": ["leap dodge"], "leap": 5}
        data = rig.scenario_data("frontiers", ash=armed, pod=armed | {"defense": orders})
        return simulate(read_scenario(data), 60, 1, 1).wins

    assert wins("if beam: leap; otherwise none") == wins("leap") != wins("none")
    assert wins("if missiles: leap") == wins("none")


def test_exact_odds_follow_conditions(cli, tmp_path):
    (tmp_path / "duel.toml").write_text(tomlkit.dumps(rig.scenario_data("frontiers", pod=POD)))

    def mean(weapon, defense):
        order = f"Ash fire {weapon} at Pod"
        done = cli("odds", "duel.toml", order, "--defense", defense, "--json")
        return json.loads(done.stdout)["mean"]

    orders = "if 4+ missiles: leap; otherwise roll"
    assert mean(FOUR, orders) == pytest.approx(mean(FOUR, "leap"))
    assert mean(BEAM, orders) == pytest.approx(mean(BEAM, "roll")) != mean(BEAM, "leap")
