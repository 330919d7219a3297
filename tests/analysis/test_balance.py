"""Difficulty, balance and comparison."""

import pytest
import tomlkit

from rig import CANNON, scenario_data
from tiltdodge import InputError, load_scenario, simulate
from tiltdodge.analysis.balancing import balance, difficulty
from tiltdodge.analysis.comparison import compare
from tiltdodge.analysis.variants import variants, with_count
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.web.pages.builder.encounter import resized

QUICK = {"fights": 150, "seed": 1, "workers": 1}
FRAIL = {"parts": {"main body": 40}, "weapons": [CANNON | {"damage": "4D6"}], "attacks": 2}
ASH = {"weapons": [CANNON], "player": "kim"}


def patrol(count=2, ash=ASH):
    return read_scenario(scenario_data(ash=ash, pod=FRAIL | {"count": count}))


def win_rate(scenario):
    return simulate(scenario, **QUICK).win_rates["Skull"].value


def test_the_count_found_is_the_best_of_all_counts():
    result = balance(patrol(), **QUICK)
    rates = {count: win_rate(patrol(count)) for count in range(2, 10)}
    assert (result.units, result.side, result.reached) == ("Pod", "Skull", True)
    assert result.best == min(rates, key=lambda count: abs(rates[count] - 0.75))
    assert result.tried[result.best].win.value == rates[result.best]


def test_more_friends_help_and_the_search_goes_the_other_way():
    result = balance(patrol(12), "ash", target=0.9, **QUICK)
    assert result.best > 1 and result.tried[1].win.high < 0.9 < result.tried[result.best].win.high


def test_the_level_found_is_the_best_of_those_around_it():
    def at(level):
        sheet = {"level": level, "hand_to_hand": "martial arts"}
        return patrol(5, ASH | {"pilot": sheet})

    result = balance(at(1), "Skull", "level", 0.6, **QUICK)
    assert result.reached and 1 < result.best < 15
    assert result.tried[result.best].win.value == win_rate(at(result.best))
    assert win_rate(at(1)) < 0.6 < win_rate(at(15))


def test_a_target_out_of_reach_is_said_to_be():
    result = balance(patrol(ash={"weapons": []}), **QUICK)
    assert (result.best, result.reached) == (1, False)


def test_finished_totals_have_no_level():
    with pytest.raises(InputError, match="finished totals"):
        balance(patrol(), "Ash", "level", **QUICK)


def test_difficulty_is_for_the_side_with_the_players():
    assert difficulty(patrol(1), fights=100).label == "easy"
    assert difficulty(patrol(14), fights=100).label == "hopeless"
    played = read_scenario(scenario_data(pod=FRAIL | {"player": "kim"}))
    rated = difficulty(played, fights=100)
    assert (rated.side, rated.label, rated.losses) == ("Raiders", "hopeless", 1)


def test_a_side_cannot_be_emptied():
    with pytest.raises(InputError, match="empty"):
        with_count(patrol(), "Pod", 0)


def test_each_variant_is_the_scenario_as_it_would_be_written(tmp_path):
    def written(name, rules, count, **options):
        data = scenario_data(rules, {"miss_on": "total"} | options, pod={"count": count})
        (tmp_path / name).write_text(tomlkit.dumps(data))
        return tmp_path / name

    found = variants(
        written("a.toml", "classic", 2), ["frontiers"], {"Roll cost": ["0", "1"]}, {"pod": [2, 3]}
    )
    results = compare(found, **QUICK | {"fights": 30}).variants
    expected = simulate(load_scenario(written("b.toml", "frontiers", 3, roll_cost=1)), 30, 1, 1)
    assert results["frontiers, roll_cost = 1, 3 x pod"].units == expected.units
    assert len({result.attacks for result in results.values()}) == 4


def pods(*rows):
    units = [{"name": "Ash", "side": "Skull", "mecha": "VF-1A"}]
    return units + [{"name": "Pod", "side": "Raiders", "mecha": "Battle Pod"} | row for row in rows]


def test_namesakes_on_another_side_are_left_alone():
    scenario = read_scenario({"units": pods({"count": 2, "side": "Skull"}, {"count": 3})})
    assert balance(scenario, **QUICK | {"fights": 5}).units == "Pod (Raiders)"
    members = with_count(scenario, "Pod (Raiders)", 6).members()
    assert [member.side for member in members] == ["Skull"] * 3 + ["Raiders"] * 6


@pytest.mark.parametrize("count", [1, 2, 3, 4, 11])
@pytest.mark.parametrize(
    "rows",
    [
        [{}, {"name": "Pod 2"}, {"name": "pod 3"}],
        [{"count": 3}, {"count": 2, "tactics": "green"}],
        [{"hidden": True}, {"name": "Pod 2", "tactics": "green"}, {"name": "Pod 3"}],
    ],
)
def test_the_builder_writes_down_the_units_that_were_tried(rows, count):
    def fielded(scenario):
        return [(each.unit.side, each.unit.tactics, each.unit.hidden) for each in scenario.units]

    scenario = read_scenario({"units": pods(*rows)})
    written = read_scenario({"units": resized(pods(*rows), scenario, "Pod", count)})
    assert len(written.units) == 1 + count
    assert fielded(written) == fielded(with_count(scenario, "Pod", count))
