"""The analysis commands, run as a user runs them."""

import csv
import io
import json

import pytest
import tomlkit

from rig import CANNON, scenario_data

QUICK = ("--fights", 40, "--seed", 1, "--workers", 1)
NAME = "[/b]@everyone <script>"


@pytest.fixture
def duel(tmp_path):
    data = scenario_data(ash={"player": "kim", "weapons": [CANNON]}, pod={"weapons": [CANNON]})
    data["units"][0]["side"] = NAME
    (tmp_path / "duel.toml").write_text(tomlkit.dumps(data))
    return "duel.toml"


@pytest.mark.parametrize(
    ("words", "mean", "least", "most", "exact"),
    [
        (["2D6x10+20"], 90, 40, 140, True),
        (["1D6", "x", "10", "M.D."], 35, 10, 60, True),
        (["d%"], 50.5, 1, 100, True),
        (["-D4"], -2.5, -4, -1, True),
        (["1000D10000"], 5_000_500, 1000, 10**7, False),
    ],
)
def test_odds_of_dice(cli, words, mean, least, most, exact):
    odds = json.loads(cli("odds", *words, "--json").stdout)
    assert (odds["mean"], odds["min"], odds["max"], odds["exact"]) == (mean, least, most, exact)
    assert sum(odds["chances"].values()) == pytest.approx(1)
    assert ("sampled" in cli("odds", *words).stdout) != exact


def test_odds_of_an_attack_have_the_fixed_fields(cli, duel):
    order = "Ash fire cannon at Pod"
    odds = json.loads(cli("odds", duel, order, "--defense", "none", "--json").stdout)
    assert odds["exact"] is True and odds["destroyed"] == 0
    assert odds["mean"] == pytest.approx(35 * 17 / 20)
    assert (odds["damage"]["0"], odds["damage"]["120"]) == pytest.approx((0.2, 1 / 120))
    compared = json.loads(cli("odds", duel, *order.split(), "--json").stdout)["defenses"]
    assert odds in compared and "dodge" in [row["defense"] for row in compared]
    assert "never legal" in cli("odds", duel, order, "--defense", "tilt").stdout


def test_odds_advice_and_chances_in_a_saved_fight(cli, duel):
    cli("new", duel, "a.fight", "--seed", 1)
    assert "fire cannon at" in cli("odds", "a.fight").stdout
    masked = cli("odds", "a.fight", "Ash fire cannon at Pod", "--as", "kim").stdout
    assert "Destroyed" not in masked and "masked" in masked
    cli("do", "a.fight", "now Ash fire cannon at Pod", "--rolls", 11)
    dodge = json.loads(cli("odds", "a.fight", "--defense", "dodge", "--json").stdout)
    assert dodge["hit"] == pytest.approx(0.5)
    assert "usual" in cli("advise", "a.fight", "--playouts", 20).stdout
    assert NAME in cli("chances", "a.fight", "--playouts", 20).stdout


def test_reports_in_each_format(cli, duel):
    result = json.loads(cli("sim", duel, *QUICK, "--json").stdout)
    assert result["fights"] == 40 == sum(result["wins"].values()) + result["draws"]
    text = cli("sim", duel, *QUICK).stdout
    assert NAME in text and "95% interval" in text and "Tactics assumed" in text
    rows = csv.DictReader(io.StringIO(cli("sim", duel, *QUICK, "--csv").stdout))
    rates = {row["side"]: float(row["value"]) for row in rows if row["figure"] == "wins"}
    assert rates == {side: wins / 40 for side, wins in result["wins"].items()}
    number = result["first_wins"]["Raiders"]
    cli("replay", duel, "r.fight", "--seed", 1, "--number", number)
    assert json.loads(cli("show", "r.fight", "--json").stdout)["winner"] == "Raiders"


def test_balance_and_compare(cli, duel):
    assert "nearest to 50%" in cli("balance", duel, "--target", "50", *QUICK).stdout
    sets = json.loads(cli("compare", duel, *QUICK, "--json").stdout)["variants"]
    assert set(sets) == {"classic", "frontiers", "new-combat", "perfect"}
    done = cli("compare", duel, "--option", "roll_cost=0,1", "--count", "Pod=1,2", *QUICK)
    assert "roll_cost = 1, 2 x Pod" in done.stdout and "no effect" in done.stderr


def test_a_fleet_action_is_simulated_with_its_losses(cli):
    result = json.loads(cli("sim", "fleet-action", *QUICK, "--json").stdout)
    assert result["length"]["period"] == "turn"
    assert any(unit["destroyed"]["value"] > 0 for unit in result["units"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["odds", "1d2147483648"], "too large"),
        (["odds", "2D6+"], "cannot read the dice"),
        (["odds", "first-contakt", "x"], "first-contact"),
        (["odds", "duel.toml"], "name the order"),
        (["odds", "gone.fight"], "no saved fight"),
        (["sim", "duel.toml", "--precision", "fine"], "not a percentage"),
        (["sim", "duel.toml", "--precision", "nan"], "precision must be"),
        (["sim", "duel.toml", "--json", "--csv"], "either"),
        (["balance", "duel.toml", "--count", "Pods"], '"Pod"'),
        (["balance", "fleet-action", "--level", "Talon"], "have no level"),
        (["compare", "fleet-action"], "name the options"),
        (["compare", "duel.toml", "--count", "Pod=many"], "not a number"),
        (["compare", "duel.toml", "--option", "rol_cost=1"], "roll_cost"),
    ],
)
def test_bad_input_names_its_cause(cli, duel, words, cause):
    done = cli(*words, status=2)
    assert cause in done.stderr and not done.stdout
