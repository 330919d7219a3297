import re

import pytest

import rig
from mission_rig import (
    BUSES,
    GENERATOR,
    TOWN,
    destroy,
    end_melee,
    progress,
    result,
    scenario,
    states,
    table,
)
from tiltdodge import PUBLIC, IllegalOrderError, InputError, Viewer, simulate
from tiltdodge.render.post import post


@pytest.mark.rule("MS-1")
def test_allies_win_together_and_a_neutral_counts_for_nothing():
    sides = TOWN | {"militia": {"allies": "SKULL"}}
    keys = {"sides": sides, "tank": {"side": "Militia"}, "bus": BUSES}
    fight = table(**keys)
    assert not [o for o in fight.options() if "Tank" in o.text or "Bus" in o.text]
    destroy(fight, "Pod")
    assert result(fight) == "Skull"
    fought = simulate(scenario(**keys), 20, seed=1, workers=1)
    assert fought.wins["Skull"] == fought.wins["Militia"] == 20 - fought.wins["Raiders"] > 10
    assert (fought.wins["Town"], fought.draws) == (0, 0)
    assert [unit.destroyed.value for unit in fought.units if unit.side == "Town"] == [0] * 3


@pytest.mark.rule("MS-1", "MS-14")
def test_bots_fire_on_a_neutral_that_their_objective_names():
    fight = table({"side": "Raiders", "destroy": "Bus"}, sides=TOWN, bus=BUSES)
    fight.do("Ash pass")
    fight.auto(1)
    assert re.search("Pod fires .* at Bus", rig.told(fight))


@pytest.mark.rule("MS-2")
@pytest.mark.parametrize("rules", ["classic", "frontiers", "perfect", "new-combat"])
def test_an_object_only_takes_damage(rules):
    fight = table(rules=[rules, "airframe"], generator=GENERATOR | {"age": 40, "player": "lee"})
    end_melee(fight)
    assert "Generator" not in rig.told(fight)
    fight.do("now Ash fire cannon at Generator", rolls=[19, 6])
    assert fight.status().waiting is None
    generator = rig.unit(fight, "Generator")
    assert (generator.parts["main body"], generator.conditions) == (40, [])
    destroy(fight, "Generator")
    assert rig.unit(fight, "Generator").fate is None and "'s pilot" not in rig.told(fight)


@pytest.mark.rule("MS-2")
def test_an_object_keeps_no_side_in_the_fight():
    fight = table(generator=GENERATOR)
    destroy(fight, "Pod")
    assert result(fight) == "Skull"


@pytest.mark.rule("MS-3", "MS-4")
def test_destroying_enough_of_the_units_numbered_from_a_name_wins_at_once():
    fight = table({"destroy": "generator", "at_least": 2}, generator=GENERATOR | {"count": 3})
    destroy(fight, "Generator 3")
    assert (result(fight), progress(fight)) == (None, ["1 of 3 down"])
    destroy(fight, "Generator 1")
    assert (result(fight), states(fight)) == ("Skull", ["met"])
    fight.undo()
    assert (result(fight), states(fight)) == (None, ["open"])


@pytest.mark.rule("MS-4", "MS-5")
def test_protecting_ends_nothing_until_it_fails():
    fight = table({"protect": "Bus", "at_least": 2}, sides=TOWN, bus=BUSES)
    destroy(fight, "Bus 1")
    end_melee(fight)
    assert (result(fight), progress(fight)) == (None, ["2 of 3 left"])
    destroy(fight, "Pod")
    assert (result(fight), states(fight)) == ("Skull", ["met"])
    fight.undo()
    destroy(fight, "Bus 2")
    assert (result(fight), states(fight)) == ("Raiders", ["failed"])


@pytest.mark.rule("MS-4")
def test_every_objective_must_be_met():
    fight = table({"destroy": "Generator"}, {"escape": "Skull"}, generator=GENERATOR)
    destroy(fight, "Generator")
    fight.do("Ash withdraw")
    end_melee(fight)
    assert result(fight) is None
    end_melee(fight)
    assert (result(fight), states(fight)) == ("Skull", ["met", "met"])


@pytest.mark.rule("MS-5")
def test_to_leave_with_the_work_undone_is_to_lose():
    fight = table({"destroy": "Generator"}, {"escape": "Skull"}, generator=GENERATOR)
    fight.do("Ash withdraw")
    end_melee(fight, 2)
    assert (result(fight), states(fight)) == ("Raiders", ["failed", "met"])


@pytest.mark.rule("MS-3", "MS-R2")
def test_a_place_is_held_only_for_melees_running_with_no_able_enemy_there():
    fight = table({"hold": "Flag", "melees": 2}, flag=GENERATOR | {"position": 150})
    end_melee(fight)
    assert progress(fight) == ["1 of 2 melees"]
    fight.do("set Pod position 350")
    end_melee(fight)
    assert progress(fight) == ["0 of 2 melees"]
    fight.do("give Pod disarmed without attacks")
    end_melee(fight, 2)
    assert result(fight) == "Skull"


@pytest.mark.rule("MS-3", "MS-5")
@pytest.mark.parametrize(
    ("objectives", "outcome"),
    [
        ([{"survive": 2}], "Skull"),
        ([{"destroy": "Pod", "by": 2}], "Raiders"),
        ([{"survive": 2}, {"side": "Raiders", "survive": 2}], "draw"),
        ([{"destroy": "Pod", "by": 2}, {"side": "Raiders", "destroy": "Ash", "by": 2}], "draw"),
    ],
)
def test_time_runs_out_as_the_last_melee_ends_even_if_no_one_can_harm_anyone(objectives, outcome):
    fight = table(*objectives, ash={"weapons": []}, pod={"weapons": []})
    end_melee(fight)
    assert result(fight) is None
    end_melee(fight)
    assert (result(fight), fight.status().moment) == (outcome, "Melee 2")


@pytest.mark.rule("MS-5")
def test_beating_every_enemy_meets_what_is_still_possible():
    fight = table({"survive": 10})
    end_melee(fight, 7)
    destroy(fight, "Pod")
    assert (result(fight), states(fight), fight.status().moment) == ("Skull", ["met"], "Melee 8")


@pytest.mark.rule("MS-5")
def test_a_side_that_has_lost_leaves_the_others_to_fight_on():
    fight = table({"protect": "Bus"}, sides=TOWN, bus=BUSES, jolly={"side": "Pirates"})
    destroy(fight, "Bus 1")
    assert result(fight) is None
    destroy(fight, "Pod")
    assert result(fight) == "Pirates"


@pytest.mark.rule("MS-R5")
def test_an_ally_with_no_objectives_loses_with_the_side_that_has_them():
    fight = table({"protect": "Bus"}, sides={"Town": {"allies": "Skull"}}, bus=BUSES)
    destroy(fight, "Bus 1")
    assert result(fight) == "Raiders"


@pytest.mark.rule("MS-R1")
def test_the_gms_reinforcements_do_not_raise_the_count():
    fight = table({"destroy": "Pod"}, pod={"count": 2})
    fight.do("add 2 Pod type to Raiders")
    destroy(fight, "Pod 1", "Pod 2")
    assert result(fight) == "Skull" and not rig.unit(fight, "Pod 4").destroyed


@pytest.mark.rule("MS-R1")
@pytest.mark.parametrize(("named", "outcome"), [("Pod", "Raiders"), ("Raiders", None)])
def test_one_who_gets_away_is_not_destroyed_unless_its_side_is_to_be_driven_off(named, outcome):
    fight = table({"destroy": named}, sides={"Raiders": {"morale": 100}}, scout={})
    fight.do("now Pod withdraw")
    end_melee(fight, 2)
    assert result(fight) == outcome


@pytest.mark.rule("MS-6")
def test_an_optional_objective_decides_nothing():
    extras = [{"destroy": "Generator"}, {"protect": "Bus"}]
    optional = [each | {"optional": True} for each in extras]
    fight = table(*optional, sides=TOWN, bus=BUSES, generator=GENERATOR)
    destroy(fight, "Generator", "Bus 1")
    assert (result(fight), states(fight)) == (None, ["met", "failed"])


@pytest.mark.rule("MS-6")
def test_a_secret_objective_is_known_to_its_side_and_the_gm():
    players = {"ash": {"player": "kim"}, "pod": {"player": "lee"}}
    secret = {"destroy": "Generator", "secret": True}
    fight = table(secret, {"survive": 3}, generator=GENERATOR, **players)
    destroy(fight, "Generator")
    assert states(fight) == states(fight, Viewer("kim")) == ["met", "open"]
    assert "Objective met" in rig.told(fight, Viewer("kim"))
    for viewer in (Viewer("lee"), PUBLIC):
        assert states(fight, viewer) == ["open"] and "Objective" not in rig.told(fight, viewer)


@pytest.mark.rule("MS-R3")
def test_the_gm_plays_on_without_ending_the_melee_twice():
    fight = table({"survive": 1}, {"side": "Raiders", "survive": 2})
    with pytest.raises(IllegalOrderError, match="not over"):
        fight.do("play on")
    end_melee(fight)
    fight.do("play on")
    assert (result(fight), progress(fight)) == (None, ["1 of 1 melee", "1 of 2 melees"])
    end_melee(fight)
    assert result(fight) == "Raiders"


@pytest.mark.rule("MS-R3")
def test_with_no_enemy_left_the_gm_plays_on_through_the_next_melee():
    fight = table()
    destroy(fight, "Pod")
    fight.do("play on")
    end_melee(fight)
    assert (result(fight), fight.status().turn) == (None, "Ash")
    end_melee(fight)
    assert result(fight) == "Skull"


def test_the_gm_sets_decides_and_drops_objectives():
    fight = table(generator=GENERATOR)
    end_melee(fight)
    with pytest.raises(InputError, match="can never be met"):
        fight.do("objective Skull destroy Generator by melee 1")
    fight.do("objective Skull destroy Generator by melee 3")
    fight.do("objective Raiders survive 1 melee secret")
    fight.do("drop Raiders: survive 1 melee")
    end_melee(fight)
    assert progress(fight) == ["0 of 1 down, by melee 3"]
    fight.do("decide destroy generator met")
    assert result(fight) == "Skull"


def test_posts_give_the_briefing_once_and_the_progress_each_time():
    fight = table({"survive": 3}, top={"briefing": "Hold until dawn."})
    first = post(fight)[0]
    end_melee(fight)
    second = post(fight)[0]
    assert "Hold until dawn." in first and "Skull: Survive 3 melees (0 of 3 melees)" in first
    assert "Hold until dawn." not in second and "(1 of 3 melees)" in second


@pytest.mark.parametrize(
    ("objectives", "complaint"),
    [
        ([{"destroy": "Generater"}], r'destroy Generater.*Did you mean "Generator"'),
        ([{"destroy": []}], "it names nothing"),
        ([{"side": "Skul", "survive": 2}], 'Did you mean "Skull"'),
        ([{}], "exactly one of"),
        ([{"destroy": "Pod", "survive": 2}], "exactly one of"),
        ([{"hold": "Bridge"}], 'no zone or unit "Bridge"'),
        ([{"survive": 2, "at_least": 1}], "`at_least` goes with"),
        ([{"protect": "Bus", "at_least": 4}], "protect Bus.*asks for 4, and names only 3"),
        ([{"survive": 6, "by": 5}], "survive 6.*takes until melee 6, and is due by melee 5"),
        ([{"destroy": "Wave", "by": 3}], "destroy Wave.*takes until melee 4"),
        ([{"escape": "Generator"}], '"Generator" cannot move'),
        ([{"destroy": "Ash"}], '"Ash" is no enemy of Skull'),
        ([{"destroy": "Bus 1"}, {"protect": "Bus"}], 'must also "Protect Bus"'),
        ([{"side": "Town", "survive": 2}], "Town is neutral"),
        ([{"survive": 2}, {"survive": 2}], "already has"),
    ],
)
def test_an_objective_that_names_nothing_or_cannot_be_met_is_refused(objectives, complaint):
    with pytest.raises(InputError, match=complaint):
        scenario(*objectives, sides=TOWN, bus=BUSES, generator=GENERATOR, wave={"arrives": 4})


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"sides": {"Raidrs": {}}}, 'Did you mean "Raiders"'),
        ({"sides": {"Raiders": {"leader": "Ash"}}}, '"Ash" is on the side "Skull"'),
        ({"sides": {"Raiders": {"neutral": True, "allies": ["Skull"]}}}, "has no allies"),
        ({"sides": {"Raiders": {"doctrine": "hunt Nobody"}}}, "Nobody"),
        ({"wave": {"arrives": {"out": "Wave"}}}, '"Wave" can never arrive'),
        ({"wave": {"arrives": {"met": "Win"}}}, 'no objective "Win"'),
        ({"wave": {"arrives": {}}}, "say when"),
    ],
)
def test_a_side_or_an_arrival_that_makes_no_sense_is_refused(keys, complaint):
    with pytest.raises(InputError, match=complaint):
        scenario(**keys)


@pytest.mark.rule("MS-3", "MS-14")
def test_a_convoy_of_seventy_gets_away_to_the_last_bus():
    convoy = scenario(
        {"escape": "Bus"},
        sides=TOWN,
        bus=BUSES | {"count": 70},
        pod={"weapons": []},
        ash={"weapons": []},
    )
    fought = simulate(convoy, 2, seed=1, workers=1)
    assert fought.wins["Skull"] == 2
    assert [each.withdrew for each in fought.units if "Bus" in each.name] == [1] * 70
