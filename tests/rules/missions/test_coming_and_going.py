import pytest

import rig
from mission_rig import GENERATOR, destroy, end_melee, names, result, scenario, table
from tiltdodge import IllegalOrderError, InputError, simulate
from tiltdodge.analysis.balancing import balance
from tiltdodge.render.reports import balance_lines, simulation_lines
from tiltdodge.render.spreadsheets import simulation_csv
from tiltdodge.table.win_chances import win_chance

RUNNER = {"speed": 96}
FLYER = {"speed": 900, "mobility": "air"}
SHAKY = {"Raiders": {"morale": 60}}


def withdrawing(fight):
    units = fight.status().units
    return [u.name for u in units if "withdrawing" in [each.name for each in u.conditions]]


@pytest.mark.rule("MS-7")
@pytest.mark.parametrize("rules", ["classic", "frontiers", "perfect", "new-combat"])
def test_a_unit_withdraws_defending_but_not_attacking_and_leaves_after_the_next_melee(rules):
    fight = table(rules=rules, ash=RUNNER | {"attacks": 8}, wing={"side": "Skull"})
    fight.do("Ash withdraw")
    # 96 km/h for an eighth of 15 seconds.
    assert rig.unit(fight, "Ash").position == -50
    with pytest.raises(IllegalOrderError, match="withdrawing"):
        fight.do("now Ash fire cannon at Pod")
    fight.do("now Pod fire cannon at Ash", rolls=[15])
    assert "dodge" in fight.status().waiting.options
    fight.do("none", rolls=[1])
    end_melee(fight)
    assert rig.unit(fight, "Ash").out is None
    end_melee(fight)
    ash = rig.unit(fight, "Ash")
    assert (ash.out, ash.destroyed, result(fight)) == ("withdrawn", False, None)


@pytest.mark.rule("MS-7")
def test_no_one_leaves_while_tailed():
    fight = table(rules="new-combat", ash=FLYER, pod=FLYER)
    fight.do("now Pod tail Ash", rolls=[1, 99])
    fight.do("Ash withdraw")
    end_melee(fight, 2)
    assert rig.unit(fight, "Ash").out is None
    fight.do("now Ash shake Pod", rolls=[1, 99])
    end_melee(fight)
    assert rig.unit(fight, "Ash").out == "withdrawn"


@pytest.mark.rule("MS-7", "MS-R4")
def test_a_withdrawal_is_called_off_for_nothing():
    fight = table()
    fight.do("Ash withdraw")
    end_melee(fight)
    fight.do("Ash stay")
    assert (rig.unit(fight, "Ash").actions, fight.status().turn) == (4, "Ash")
    end_melee(fight, 2)
    assert rig.unit(fight, "Ash").out is None


@pytest.mark.rule("MS-7")
def test_with_no_way_out_a_unit_may_fight_and_stalls_nothing():
    fight = table({"escape": "Ash"}, pod={"weapons": []})
    fight.do("give Ash bogged without moving")
    fight.do("Ash withdraw")
    assert "no way out" in rig.told(fight)
    fight.auto()
    assert rig.unit(fight, "Pod").destroyed


@pytest.mark.rule("MS-8")
def test_a_unit_that_surrenders_is_out_at_once():
    fight = table()
    fight.do("Ash surrender")
    assert (rig.unit(fight, "Ash").out, result(fight)) == ("surrendered", "Raiders")


@pytest.mark.rule("MS-9")
@pytest.mark.parametrize(("face", "fleeing"), [(60, []), (61, ["Pod 3"])])
def test_morale_is_checked_once_half_are_out_and_never_moves_a_player(face, fleeing):
    fight = table(sides=SHAKY, pod={"count": 3}, ace={"player": "lee"})
    destroy(fight, "Pod 1")
    end_melee(fight, morale=[20])
    assert "morale" not in rig.told(fight)
    destroy(fight, "Pod 2")
    while fight.status().moment == "Melee 2":
        last = sum(unit.actions for unit in fight.status().units) == 1
        fight.do("pass", rolls=[face] * last)
    fight.do("Ash pass")
    fight.auto(2)
    assert withdrawing(fight) == fleeing
    end_melee(fight)
    assert rig.told(fight).count("The morale of Raiders") == 1


@pytest.mark.rule("MS-9")
@pytest.mark.parametrize(
    ("side", "breaks"), [({"morale": 0, "leader": "Chief"}, True), ({}, False)]
)
def test_the_loss_of_its_leader_shakes_a_side_that_has_morale(side, breaks):
    fight = table(sides={"Raiders": side}, pod={"count": 4}, chief={})
    destroy(fight, "Chief")
    end_melee(fight)
    assert ("The nerve of Raiders breaks" in rig.told(fight)) == breaks


@pytest.mark.rule("MS-R6")
def test_those_who_arrive_after_their_side_has_broken_fight():
    fight = table(sides={"Raiders": {"morale": 0}}, pod={"count": 2}, wave={"arrives": 3})
    destroy(fight, "Pod 1")
    end_melee(fight)
    fight.do("Ash pass")
    fight.auto(1)
    end_melee(fight)
    fight.do("Ash pass")
    fight.auto(2)
    assert withdrawing(fight) == ["Pod 2"] and "Wave fires" in rig.told(fight)


@pytest.mark.rule("MS-10")
@pytest.mark.parametrize(("sides", "fleeing"), [(SHAKY, ["Pod 1", "Tug"]), ({}, [])])
def test_a_bot_that_is_crippled_or_harmless_leaves_if_its_side_has_morale(sides, fleeing):
    sturdy = {"parts": {"main body": 9000}, "defense": "none"}
    fight = table(sides=sides, ash=sturdy, pod={"count": 2}, tug={"weapons": []})
    fight.do("set Pod 1 main body 62")
    fight.do("set Pod 2 main body 63")
    fight.do("Ash pass")
    fight.auto(3)
    assert withdrawing(fight) == fleeing


@pytest.mark.rule("MS-11")
def test_a_late_unit_exists_for_no_one_and_keeps_its_side_in_the_fight():
    fight = table(wave={"arrives": 3})
    destroy(fight, "Pod")
    end_melee(fight)
    assert (names(fight), result(fight)) == (["Ash", "Pod"], None)
    with pytest.raises(InputError):
        fight.do("Ash fire cannon at Wave")
    assert [(a.name, a.when) for a in fight.status().arrivals] == [("Wave", "in melee 3")]
    end_melee(fight)
    assert rig.unit(fight, "Wave").actions == 4
    assert rig.told(fight).count("Wave rolls initiative") == 1


@pytest.mark.rule("MS-11")
@pytest.mark.parametrize("event", [{"out": "Generator"}, {"met": "Destroy Generator"}])
def test_a_unit_arrives_on_an_event(event):
    objectives = [{"destroy": "Generator"}, {"escape": "Ash"}]
    fight = table(*objectives, generator=GENERATOR, wave={"arrives": event})
    assert "Wave" not in names(fight)
    destroy(fight, "Generator")
    assert rig.unit(fight, "Wave").actions == 4


@pytest.mark.rule("MS-11")
def test_a_stalemate_ends_the_wait_for_an_event():
    fight = table(wave={"arrives": {"out": "Ash"}})
    destroy(fight, "Pod")
    end_melee(fight)
    assert result(fight) == "Skull"


@pytest.mark.rule("MS-11")
def test_the_gm_schedules_delays_and_cancels_reinforcements():
    fight = table()
    with pytest.raises(InputError, match="Melee 1 has begun"):
        fight.do("add Pod type to Raiders in melee 1")
    fight.do("add 3 Pod type to Raiders as Wave in melee 2")
    fight.do("bring in Wave 2 in melee 3")
    fight.do("cancel Wave 3")
    end_melee(fight)
    assert names(fight)[2:] == ["Wave 1"]
    end_melee(fight, 2)
    assert names(fight)[2:] == ["Wave 1", "Wave 2"]


RAID = ({"destroy": "Generator"}, {"escape": "Skull"})


@pytest.mark.rule("MS-14")
@pytest.mark.parametrize("level", ["green", "regular", "ace"])
def test_raiders_go_for_the_generator_and_then_leave(level):
    fight = table(*RAID, pod={"weapons": [], "parts": {"main body": 9000}}, generator=GENERATOR)
    fight.do(f"bot Ash as {level}")
    fight.auto()
    assert (result(fight), rig.unit(fight, "Ash").out) == ("Skull", "withdrawn")
    assert rig.unit(fight, "Pod").parts["main body"] == 9000


@pytest.mark.rule("MS-14")
def test_a_bot_goes_to_the_place_that_it_must_hold_and_stays_there():
    far = {"weapons": [], "position": 90_000}
    flag = GENERATOR | {"position": -600, "side": "Skull"}
    fight = table({"hold": "Flag", "melees": 2}, ash=RUNNER, pod=far, flag=flag)
    fight.auto()
    assert (result(fight), fight.status().moment) == ("Skull", "Melee 2")


@pytest.mark.rule("MS-15")
def test_the_simulator_and_the_win_chance_judge_by_the_mission():
    objectives = [{"survive": 1}, {"destroy": "Pod", "optional": True}]
    harmless = {"weapons": [], "parts": {"main body": 9000}}
    keys = {"ash": {"player": "kim"}, "pod": harmless}
    fought = simulate(scenario(*objectives, **keys), 10, seed=1, workers=1)
    assert [each.met.value for each in fought.objectives] == [1, 0] and fought.wins["Skull"] == 10
    assert [(c.name, c.shot_down.value, c.dies.value) for c in fought.characters] == [("Ash", 0, 0)]
    assert "objective met,Skull,,Survive 1 melee,1.0" in simulation_csv(fought)
    assert any("Destroy Pod (optional)" in line for line in simulation_lines(fought))
    assert win_chance(table(*objectives, **keys), 5).sides["Skull"].value == 1


@pytest.mark.rule("MS-15")
def test_balance_tunes_a_mission_and_gives_each_characters_chance_of_dying():
    ash = {"player": "kim", "traits": ["no ejection"]}
    pods = {"weapons": [rig.CANNON], "count": 2}
    crates = GENERATOR | {"count": 5}
    mission = scenario({"survive": 1}, rules="frontiers", ash=ash, pod=pods, crate=crates)
    found = balance(mission, target=0.5, fights=60, seed=1, workers=1)
    best = found.tried[found.best]
    assert found.units == "Pod" and found.reached and abs(best.win.value - 0.5) < 0.25
    # With no way out of the machine, Ash dies in just the fights that are lost.
    assert best.characters[0].dies.value == pytest.approx(1 - best.win.value)
    assert any("Shot down" in line for line in balance_lines(found))


@pytest.mark.rule("MS-11")
@pytest.mark.parametrize(
    ("said", "is_bot"),
    [
        (["bot Raiders"], True),
        (["bot Pod 1, Pod 2"], True),
        (["bot Pod 1"], False),
        (["bot Raiders", "manual Pod 1"], True),
        (["bot Raiders", "manual Raiders"], False),
    ],
)
def test_arrivals_go_to_bots_and_back_with_their_whole_side(said, is_bot):
    fight = table(pod={"count": 2}, wave={"arrives": 3})
    for line in [*said, "bring in Wave"]:
        fight.do(line)
    assert rig.unit(fight, "Wave").bot is is_bot
