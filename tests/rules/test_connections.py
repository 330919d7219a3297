"""Where one rule has to reach another: distance, space, magazines, the GM's overrides."""

import shutil

import pytest

from rig import CANNON, MISSILES, MODES, Rig, told, unit
from save_rig import HERE
from tiltdodge import Table
from tiltdodge.mecha.engine.pilot import DODGE, STRIKE

rule = pytest.mark.rule
POD = {"mecha": "Tactical Battle Pod"}
VF = {"mecha": "VF-1A"}
# At four attacks a melee, 960 km/h is 1,000 m an action.
JET = {"mobility": "air", "speed": 960}
RIFLE = CANNON | {"name": "rifle", "damage": "1", "magazine": 10, "ammo": 25}


@rule("G16", "NC-79", "NC-49")
def test_in_space_pods_dogfight_and_a_battloid_tilts_as_a_flyer():
    keys = {"ash": VF | {"mode": "battloid"}, "pod": POD, "scout": {}, "distance": 100}
    rig = Rig("new-combat", environment="space", **keys)
    rig.do("Ash tail Pod", "contest 1 99")
    rig.do("Pod shake Ash", "contest 1 99")
    rig.gm("set Ash actions 4")
    for _ in range(2):
        rig.do("Scout fire 5 missiles at Ash", "strike 10, tilt 1 1 1 1 1", "tilt")
    rig.do("Pod tail Ash", "contest 1 99")
    Rig("new-combat", **keys).refuses("Pod tail Ash", "in flight")


@rule("G16", "CL-19")
def test_in_space_a_pod_tilts_and_a_walker_does_not():
    rig = Rig(environment="space", pod=POD)
    rig.do("Ash fire cannon at Pod", "strike 10, tilt 45", "tilt")
    rig.refuses("Pod fire lasers at Ash", "not able to tilt", "strike 10", "tilt")


def chase(distance=1000, speed=960):
    rig = Rig("new-combat", distance=distance, ash=JET, pod=JET | {"speed": speed})
    rig.do("Ash tail Pod", "contest 1 99")
    return rig


@rule("B25", "NC-S4")
@pytest.mark.parametrize("verb", ["tail", "shadow"])
def test_a_tail_must_reach_its_target_and_closes_to_150_m(verb):
    Rig("new-combat", distance=1001, ash=JET, pod=JET).refuses(f"Ash {verb} Pod", "covers 1,000 m")
    rig = Rig("new-combat", distance=1000, ash=JET, pod=JET)
    rig.do(f"Ash {verb} Pod", "contest 1 99")
    assert rig.ash.distance_to(rig.pod) == 150


@rule("B25")
@pytest.mark.parametrize(
    ("speed", "gap", "held"), [(960, 150, True), (1920, 1150, True), (2016, 1250, False)]
)
def test_a_tailer_follows_up_to_its_own_speed_until_its_guns_are_outranged(speed, gap, held):
    rig = chase(speed=speed)
    rig.do("Pod open from Ash")
    assert (rig.ash.distance_to(rig.pod), rig.ash.actions) == (gap, 3)
    assert rig.conditions("ash") == ["tailing"] * held


@rule("NC-104", "NC-S4")
def test_a_pursuer_that_has_fallen_behind_cannot_collide():
    rig = Rig("new-combat", ash=JET, pod=JET | {"speed": 1920, "traits": ["reverse thrust"]})
    rig.do("Ash tail Pod", "contest 1 99")
    rig.do("Pod open from Ash")
    rig.do("Pod stop", "stop 99")
    assert (rig.left("ash"), rig.left("pod")) == (250, 250)


@rule("NC-98")
def test_a_veritech_stuck_in_guardian_mode_can_stop():
    rig = Rig("new-combat", ash=JET, pod=VF | {"mode": "guardian"})
    rig.gm("give Pod stuck without transforming")
    rig.do("Ash tail Pod", "contest 1 99")
    rig.do("Pod stop", "stop 1")
    assert "barrage" in rig.conditions("pod")


@rule("NC-90")
@pytest.mark.parametrize(("face", "engaged"), [(80, True), (81, False)])
def test_only_a_good_sensor_roll_engages(face, engaged):
    rig = Rig("new-combat")
    rig.do("Ash engage Pod", f"scan {face}")
    assert ("Ash engages Pod" in rig.said()) == engaged


@rule("B3", "NC-17", "NC-40")
def test_splash_that_halves_five_parts_is_five_criticals():
    limbs = dict.fromkeys(["head", "left arm", "right arm", "left leg", "right leg"], 60)
    rig = Rig("new-combat", pod={"parts": {"main body": 900} | limbs})
    rig.do("Ash fire missiles at Pod", "strike 10, damage 6")
    assert rig.pod.out == "shut down"


@rule("B6", "NC-45", "NC-95")
def test_each_missile_of_a_large_volley_takes_a_dodge_which_evading_helps():
    rig = Rig("new-combat", pod={"parts": {"main body": 900}})
    rig.do("Pod evade", "evasion 1")
    rig.do("Ash fire 5 missiles at Pod", "strike 12, dodge 10 10 9, damage 1 1 1", "dodge 3")
    assert (rig.left("pod"), rig.pod.actions) == (900 - 30, 1)
    rig.refuses("Ash fire 5 missiles at Pod", "too few actions", "strike 12", "dodge 2")


@rule("B4", "NC-21")
def test_a_forced_critical_is_a_roll_on_the_table_and_no_doubling():
    rig = Rig("new-combat")
    rig.gm("force critical")
    rig.do("Ash fire cannon at Pod", "strike 2, damage 3, critical 4 4 5")
    assert (rig.left("pod"), rig.conditions("pod")) == (220, ["sensors damaged"])


@rule("B2", "NC-18", "NC-19")
def test_the_gms_damage_passes_thresholds_and_setting_a_figure_does_not():
    rig = Rig("new-combat")
    rig.gm("damage Ash 200", "critical 4 4 5, critical 4 4 4")
    assert rig.conditions("ash") == ["sensors damaged", "combat computer damaged"]
    rig.gm("set Pod main body 50")
    assert rig.conditions("pod") == []


@rule("B2", "CL-25")
def test_a_bystander_takes_criticals_from_a_blast():
    rig = Rig("new-combat", pod={"parts": {"main body": 900}}, scout={"parts": {"main body": 60}})
    rig.do("Ash fire missiles at Pod catching Scout", "strike 10, damage 6, critical 4 4 5")
    assert (rig.left("scout"), rig.conditions("scout")) == (30, ["sensors damaged"])


@rule("NC-4")
def test_a_cyclone_adds_its_bonuses_to_a_sheet():
    pilot = {"level": 3, "hand_to_hand": "expert"}
    totals = Rig("new-combat", ash={"mecha": "Cyclone", "pilot": pilot}).ash.pilot.totals
    assert (totals[STRIKE], totals[DODGE]) == (2 + 1, 3 + 2)


@rule("CL-R12", "AF-S1")
@pytest.mark.parametrize("rules", ["classic", "perfect", "frontiers", "new-combat"])
def test_lost_sensors_block_a_lock_under_every_set(rules):
    rig = Rig([rules, "airframe"])
    rig.do("Ash fault 17", "system 1")
    rig.refuses("Ash fire missiles at Pod", "cannot lock on")


@rule("CL-R12")
def test_unguided_missiles_need_no_lock():
    rig = Rig(ash={"weapons": [MISSILES | {"size": "mini"}]})
    rig.gm("give Ash blind without lock")
    rig.do("Ash fire missiles at Pod", "strike 10, damage 2")
    assert rig.left("pod") == 230


@rule("A26", "PC-90", "PC-92")
@pytest.mark.parametrize(
    ("mecha", "blow", "dice"),
    [
        ("VF-1A", "punch", "3D6"),
        ("Excaliber", "punch", "3D6"),
        ("Tactical Battle Pod", "kick", "3D8"),
        ("Cyclone", "kick", "1D6"),
        ("Gladiator", "punch", "4D6"),
        ("Vindicator", "punch", "3D6"),
    ],
)
def test_size_gives_every_plain_blow(mecha, blow, dice):
    mode = {"mode": "battloid"} if mecha[0] == "V" else {}
    begin = "reset 2" if mecha == "Cyclone" else ""
    rig = Rig("perfect", begin, distance=10, ash={"mecha": mecha} | mode)
    count, sides = map(int, dice.split("D"))
    rig.do(f"Ash strike Pod with {blow}", "strike 10, damage" + f" {sides}" * count)
    assert rig.pod.taken == count * sides * 3


@rule("A26")
def test_a_fighter_cannot_punch():
    rig = Rig("perfect", "reset 2", distance=10, ash={"mecha": "Alpha"})
    rig.refuses("Ash strike Pod with punch", "in fighter mode")


@rule("CL-R11", "A27")
@pytest.mark.parametrize("rules", ["classic", "perfect"])
def test_a_magazine_empties_and_a_reload_costs_an_action(rules):
    rig = Rig(rules, ash={"weapons": [RIFLE | {"magazine": 2, "ammo": 3}], "attacks": 20})
    actions = rig.ash.actions
    rig.refuses("Ash reload", "no magazine to change")
    for _ in range(2):
        rig.do("Ash fire rifle at Pod", "strike 10")
    rig.refuses("Ash fire rifle at Pod", "must reload")
    rig.do("Ash reload")
    rig.do("Ash fire rifle at Pod", "strike 10")
    assert (rig.ash.actions, rig.ammo("ash", "rifle")) == (actions - 4, 0)
    rig.refuses("Ash reload rifle", "no spare rounds")


@rule("A27", "PC-105")
def test_a_full_burst_fires_what_is_loaded_and_needs_the_whole_melee():
    rig = Rig("perfect", ash={"weapons": [RIFLE | {"magazine": 23}], "attacks": 8})
    rig.do("Ash fire rifle short burst at Pod", "strike 10")
    rig.refuses("Ash fire rifle full burst at Pod", "whole melee")
    rig.next_melee()
    rig.do("Ash fire rifle full burst at Pod", "strike 10")
    assert (rig.pod.taken, rig.ammo("ash", "rifle")) == (2 + 20 / 2.5, 2)


def nuclear(kilotons, **keys):
    hulk = {"parts": {"main body": 90_000}, "speed": 96}
    return Rig(
        "perfect",
        environment="space",
        distance=4000,
        **{"ash": {"weapons": [MISSILES | {"kilotons": kilotons}]}, "pod": hulk, "wingman": hulk}
        | keys,
    )


@rule("A24", "PC-80")
def test_a_nuke_does_its_formula_at_one_meter_to_all_who_are_there():
    rig = nuclear(0.001)
    rig.do("Ash fire missiles at Pod", "strike 10, blast 2")
    assert (rig.pod.taken, rig.wingman.taken, rig.ash.taken) == (2000, 2000, 0)


@rule("A24", "PC-R3")
def test_a_dodged_nuke_still_bursts():
    rig = nuclear(0.01)
    rig.do("Ash fire missiles at Pod", "strike 10, dodge 19, blast 3", "dodge")
    # At 96 km/h the dodger is 100 m away.
    assert (rig.pod.taken, rig.wingman.taken) == (3, 30_000)


@rule("PC-R3")
def test_the_gm_can_detonate_at_the_unit_whose_turn_it_is():
    rig = nuclear(1, ash={"parts": {"main body": 900}})
    rig.do("detonate 1 kilotons at Ash range 100", "blast 1")
    assert rig.ash.taken == 100


@rule("A24", "PC-82")
def test_a_blast_too_faint_for_a_mecha_still_scorches_a_broad_hull():
    rig = nuclear(1, wingman={"parts": {"main body": 900}, "traits": ["spacecraft"]})
    rig.do("detonate 1 kilotons at Pod range 2000 exposing 4000", "blast 1")
    assert (rig.pod.taken, rig.wingman.taken) == (0, 100)
    assert "Pod is too far from the blast" in rig.said()


@rule("C12")
@pytest.mark.parametrize(("through", "cost"), [(False, 1), (True, 2)])
def test_fighter_to_battloid_may_count_as_two_changes(through, cost):
    rig = Rig("frontiers", options={"transform_through_guardian": through}, ash={"modes": MODES})
    rig.do("Ash transform to battloid")
    assert rig.ash.actions == 4 - cost


OLD = {
    "crippling": False,
    "all_fly_in_space": False,
    "reloading": False,
    "larger_volleys": "hit",
    "splash_criticals": False,
    "tail_distance": 0,
    "blows_by_size": False,
    "full_burst_first": False,
    "nukes_reach_all": False,
}


@pytest.mark.parametrize("name", ["new-combat", "perfect"])
def test_a_fight_of_format_1_keeps_its_rulings(name, tmp_path):
    with Table.open(shutil.copy(HERE / f"format-1-{name}.fight", tmp_path)) as fight:
        with fight.session() as present:
            assert OLD.items() <= present.referee.rulebook().options.items()
        fight.do("add VF-1A to new side Late as Zed at 90000")
        fight.do("add VF-1A to new side Later as Yan at 0")
        fight.do("set Zed left wing 0")
        zed = unit(fight, "Zed")
        assert (zed.mode, zed.ammo["missiles"], zed.costs) == ("fighter", 12, {})
        if name == "new-combat":
            fight.do("now Yan tail Zed", rolls=[1, 99])
            assert "Yan is on Zed's tail" in told(fight)
        else:
            assert [w.damage[""] for w in zed.weapons if w.name == "punch"] == ["1D6"]
