"""Getting out, life on foot, rescue, and what becomes of each character."""

import pytest

import rig
from rig import MODES, Rig, unit
from tiltdodge import IllegalOrderError, Table, Viewer, simulate
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.table import aftermath, posted

KIM = Viewer("kim")
PISTOL = {"name": "pistol", "kind": "beam", "damage": "1D6", "range": 600, "ammo": 10}
SHEET = {"attacks": 4, "piloting": 80, "hit_points": 20, "sdc": 10, "armor": 50}
ASH = {"player": "kim", "pilot": SHEET | {"weapons": [PISTOL]}, "parts": {"main body": 10}}
WREN = {"side": "Skull", "speed": 96}
WRECKS_ASH = "Pod fire cannon at Ash"


def fates(fight):
    return {each.unit.name: each.fate for each in aftermath.outcomes(fight)}


@pytest.mark.rule("CA-7")
@pytest.mark.parametrize("rules", ["classic", "perfect", "new-combat", "frontiers", "airframe"])
def test_a_pilot_can_eject_under_every_set(rules):
    table = rig.table(rules, ash=ASH, wren=WREN)
    table.do("eject", KIM)
    assert (unit(table, "Ash").out, unit(table, "Ash").on_foot) == ("abandoned", False)
    pilot = unit(table, "Ash on foot")
    assert (pilot.on_foot, pilot.player, pilot.out, pilot.actions) == (True, "kim", None, 0)
    table.undo()
    assert [each.name for each in table.status().units] == ["Ash", "Pod", "Wren"]


@pytest.mark.rule("CA-7")
def test_a_machine_with_no_seat_cannot_be_ejected_from_and_its_pilot_dies_with_it():
    fight = Rig(ash=ASH | {"traits": ["no ejection"]}, wren=WREN)
    fight.refuses("Ash eject", "no ejection seat")
    fight.do(WRECKS_ASH, "strike 12, damage 3", "none, confirm")
    assert fates(fight.fight) == {"Ash": "dead"}


@pytest.mark.rule("CA-7")
@pytest.mark.parametrize(("face", "fate"), [(80, "ejected"), (81, "killed")])
def test_a_character_leaves_a_wreck_on_a_piloting_roll(face, fate):
    fight = Rig(ash=ASH, wren=WREN)
    fight.do(WRECKS_ASH, f"strike 12, damage 3, eject {face}")
    assert fight.ash.fate == fate
    assert fight.ash_on_foot.active == (fate == "ejected")


@pytest.mark.rule("CA-7")
def test_a_nameless_pilot_makes_no_roll_and_has_no_unit():
    fight = Rig(ash={"parts": {"main body": 10}}, wren=WREN)
    fight.do(WRECKS_ASH, "strike 12, damage 3")
    assert (fight.ash.fate, fight.fight.pilots) == ("", [])


@pytest.mark.rule("CA-7")
def test_a_sets_own_ejection_rule_is_the_only_one_rolled():
    fight = Rig("frontiers", ash=ASH, wren=WREN)
    fight.do(WRECKS_ASH, "strike 12, damage 3, eject 12")
    assert fight.ash_on_foot.active and "against 12" in fight.said()


@pytest.mark.rule("CA-7")
def test_a_pilot_climbs_down_and_back_in():
    fight = Rig(ash=ASH | {"modes": MODES, "mobility": "air"}, wren=WREN)
    fight.refuses("Ash dismount", "not on the ground")
    fight.do("Ash transform battloid")
    fight.do("Ash dismount")
    assert fight.ash.out == "parked"
    fight.next_melee()
    fight.gm("set Ash on foot position 16")
    fight.refuses("Ash mount", "within 15 m")
    fight.gm("set Ash on foot position 15")
    fight.do("Ash mount")
    assert (fight.ash.active, fight.ash.actions, fight.ash_on_foot.exists()) == (True, 3, False)
    assert fight.ash in fight.fight.order


@pytest.mark.rule("CA-8")
def test_a_pilot_fights_on_foot_from_the_next_melee_under_either_name():
    fight = Rig(ash=ASH | {"position": 40}, wren=WREN)
    fight.do("Ash eject")
    pilot = fight.ash_on_foot
    assert pilot.distance_to(fight.pod) == 460
    assert {p.name: p.left for p in pilot.parts} == {"hit points": 20, "S.D.C.": 10, "armor": 50}
    fight.refuses("Ash fire pistol at Pod", "too few actions")
    fight.next_melee()
    fight.do("Ash fire pistol at Pod", "strike 12, damage 5")
    assert (fight.left("pod"), pilot.actions) == (245, 3)


@pytest.mark.rule("CA-8")
def test_in_space_a_pilot_drifts():
    fight = Rig(ash=ASH, wren=WREN, environment="space")
    fight.refuses("Ash dismount", "not on the ground")
    fight.do("Ash eject")
    assert (fight.conditions("ash_on_foot"), fight.ash_on_foot.stride()) == (["drifting"], 0)


def test_posts_still_call_a_pilot_by_their_machines_name():
    table = rig.table(ash=ASH, wren=WREN | {"player": "lee"})
    table.do("eject", KIM)
    own = posted.hand_in(table, ["Ash, melee 2\n1. Ash fires pistol at Pod"], KIM, check=True)
    assert own.read_back == ["Ash on foot, melee 2", "1. fire pistol at Pod"]
    posted.hand_in(table, ["1. Pick up Ash"], Viewer("lee"))
    table.do("Pod pass")
    assert unit(table, "Ash on foot").out == "picked up"


def test_a_unit_that_is_given_a_player_gains_a_character(tmp_path):
    with rig.table(path=tmp_path / "f.fight", wren=WREN) as table:
        table.do("assign Ash to kim")
    with Table.open(tmp_path / "f.fight") as table:
        table.do("eject", KIM)
        assert unit(table, "Ash on foot").player == "kim"


def test_repairing_a_machine_puts_its_pilot_back_in_it():
    table = rig.table(ash=ASH, wren=WREN)
    table.do("Ash eject")
    table.do("repair Ash")
    assert [each.name for each in table.status().units if not each.out] == ["Ash", "Pod", "Wren"]


@pytest.mark.rule("CA-9")
def test_a_pilot_on_foot_does_not_keep_a_side_in_the_fight():
    fight = Rig(ash=ASH)
    fight.do("Ash eject")
    assert fight.fight.winner.name == "Raiders"
    assert fight.ash_on_foot.active and fates(fight.fight) == {"Ash": "captured"}


@pytest.mark.rule("CA-9")
def test_a_friend_within_reach_picks_a_pilot_up_and_carries_them_away():
    fight = Rig(ash=ASH, wren=WREN | {"position": 100})
    fight.do("Ash eject")
    fight.refuses("Pod pick up Ash", "no friendly pilot")
    fight.refuses("Wren pick up Ash", "100 m away")
    fight.do("Wren pick up Ash closing")
    assert (fight.ash_on_foot.out, fight.wren.actions) == ("picked up", 3)
    fight.gm("force winner Raiders")
    assert fates(fight.fight) == {"Ash": "fit"}


@pytest.mark.rule("CA-9")
def test_a_passenger_is_on_foot_again_where_the_carrier_falls():
    fight = Rig(ash=ASH, wren=WREN)
    fight.do("Ash eject")
    fight.do("Wren pick up Ash")
    fight.gm("set Wren position 200")
    fight.gm("set Wren main body 0")
    assert fight.ash_on_foot.distance_to(fight.pod) == 300
    assert fates(fight.fight) == {"Ash": "captured"}


@pytest.mark.rule("CA-9")
@pytest.mark.parametrize(("left", "rescued"), [(125, True), (124, False)])
def test_a_bot_that_is_sound_picks_a_friend_up(left, rescued):
    wren = WREN | {"wear": {"parts": {"main body": left}}}
    fight = read_scenario(rig.scenario_data(ash=ASH, wren=wren)).build(FastRoller())
    turns.begin(fight)
    ash, _, wren, _ = fight.units
    fight.take_out(ash, "abandoned")
    ash.fate = "ejected"
    turns.advance(fight, False)
    assert (wren.tactic.act(fight, wren).move.verb == "pick") == rescued


@pytest.mark.rule("CA-10")
def test_a_pilot_killed_after_ejecting_is_dead_and_is_one_kill():
    fight = Rig(ash=ASH, pod={"player": "lee"}, wren=WREN)
    fight.do(WRECKS_ASH, "strike 12, damage 3, eject 1")
    fight.do(WRECKS_ASH, "strike 12, damage 6", "confirm")
    ash, pod = aftermath.outcomes(fight.fight)
    assert (ash.fate, pod.fate, pod.kills, ash.kills) == ("dead", "fit", [fight.ash], [])


@pytest.mark.rule("CA-10")
def test_one_whom_the_gm_spares_is_wounded_and_the_gm_can_change_any_fate():
    fight = Rig(ash=ASH, wren=WREN)
    fight.do(WRECKS_ASH, "strike 12, damage 3, eject 99", "none, spare")
    fight.gm("force winner Skull")
    (ash,) = aftermath.outcomes(fight.fight)
    assert (ash.fate, ash.wounds.parts) == ("wounded", {"hit points": 1})
    fight.gm("fate Ash on foot missing")
    assert fates(fight.fight) == {"Ash": "missing"}
    fight.gm("fate Ash by the rules")
    assert fates(fight.fight) == {"Ash": "wounded"}


@pytest.mark.rule("CA-10")
def test_with_no_one_left_on_the_field_a_pilot_is_missing():
    fight = Rig(ash=ASH)
    fight.fight.take_out(fight.pod, "shut down")
    fight.do("Ash eject")
    assert (aftermath.holder(fight.fight), fates(fight.fight)) == (None, {"Ash": "missing"})


@pytest.mark.rule("CA-10")
def test_a_players_character_dies_only_on_the_gms_word():
    doomed = ASH | {"traits": ["no ejection"], "defense": "none", "weapons": []}
    table = rig.table(ash=doomed)
    table.do("Ash pass")
    table.do(WRECKS_ASH, rolls=[12, 3])
    with pytest.raises(IllegalOrderError):
        table.do("confirm", KIM)
    table.auto()
    assert (unit(table, "Ash").fate, unit(table, "Ash").character_fate) == ("spared", "captured")


@pytest.mark.rule("CA-7")
def test_the_simulator_gives_a_characters_chance_of_dying():
    ash = ASH | {"weapons": [], "pilot": SHEET | {"piloting": 70}}
    found = simulate(read_scenario(rig.scenario_data(ash=ash)), fights=400, seed=1, workers=1)
    assert [each.name for each in found.units] == ["Ash", "Pod"]
    assert found.units[0].pilot_killed.value == pytest.approx(0.30, abs=0.07)


@pytest.mark.rule("CA-9")
def test_on_a_map_a_pilot_comes_down_under_the_machine_and_is_fetched_from_there():
    ash = ASH | {"position": [300, 400], "mobility": "air", "speed": 900}
    data = rig.scenario_data(ash=ash, wren=WREN | {"position": [300, 450]})
    data["units"][0]["altitude"], data["units"][1]["position"] = 200, [900, 400]
    table = Table.create(read_scenario(data | {"map": {"size": [1000, 1000]}}), seed=1)
    with pytest.raises(IllegalOrderError, match="not on the ground"):
        table.do("now Ash dismount")
    table.do("now Ash eject")
    assert list(unit(table, "Ash on foot").position) == [300, 400]
    with pytest.raises(IllegalOrderError, match="50 m away"):
        table.do("now Wren pick up Ash")
    table.do("now Wren pick up Ash closing")
    assert unit(table, "Ash on foot").out == "picked up"
