from functools import partial

import pytest

import rig as rigs
from rig import CANNON, MISSILES, MODES
from tiltdodge import Viewer
from tiltdodge.mecha.engine.pilot import DODGE, PILOTING, STRIKE

rule = pytest.mark.rule
FIRE = "Ash fire cannon at Pod"
REAR = CANNON | {"name": "tail gun", "traits": ["rear"]}
TURRET = CANNON | {"name": "turret", "traits": ["rear", "gunner"]}
FLYER = {
    "mobility": "air",
    "speed": 720,
    "parts": {"main body": 900},
    "weapons": [CANNON, MISSILES, REAR, TURRET],
}
VERITECH = FLYER | {"modes": MODES}
# Just beyond point blank, which the usual 150 m is not.
APART = {"tail_distance": 200}
Rig = partial(rigs.Rig, "new-combat", options=APART, ash=FLYER, pod=VERITECH)
BRAWLER = {"level": 2, "hand_to_hand": "martial arts", "skills": ["boxing"]}


def tailed(**keys):
    rig = Rig(**keys)
    rig.do("Ash tail Pod", "contest 1 99")
    return rig


@rule("NC-1", "NC-2", "NC-3", "NC-5", "NC-6", "NC-8")
@pytest.mark.parametrize("traits", [[], ["power armor"]])
def test_in_a_mecha_only_the_base_attacks_training_and_attributes_count(traits):
    pilot = BRAWLER | {"training": "veritech", "pp": 18, "iq": 20}
    rig = Rig(ash={"pilot": pilot, "traits": traits}, pod={"pilot": {"level": 1}})
    totals = rig.ash.pilot.totals
    assert (rig.ash.actions, rig.pod.actions) == (4, 2)
    assert (totals[STRIKE], totals[DODGE], totals[PILOTING]) == (1 + 2, 2, 65 + 6)


@rule("NC-4", "NC-7")
def test_hand_to_hand_counts_on_foot_and_in_worn_armor():
    on_foot = {"pilot": BRAWLER | {"level": 1}, "person": {"hit_points": 9}}
    rig = Rig(ash={"pilot": BRAWLER | {"training": "Spartan"}, "traits": ["worn"]}, pod=on_foot)
    assert (rig.pod.actions, rig.ash.actions, rig.ash.pilot.totals[STRIKE]) == (5, 6, 3)


@rule("NC-79", "NC-80")
@pytest.mark.parametrize(
    ("faces", "wins"),
    [("80 81", True), ("10 11", True), ("10 10", False), ("11 10", False), ("81 99", False)],
)
def test_tailing_is_a_piloting_contest_that_costs_both_an_action(faces, wins):
    rig = Rig()
    rig.do("Ash tail Pod", f"contest {faces}")
    assert (rig.conditions("ash"), rig.ash.actions, rig.pod.actions) == (["tailing"] * wins, 3, 3)
    Rig(pod={}).refuses("Ash tail Pod", "in flight")


@rule("NC-81")
@pytest.mark.parametrize("weapon", ["cannon", "missiles"])
def test_a_tailer_fires_at_plus_4(weapon):
    rig = tailed()
    rig.do(f"Ash fire {weapon} at Pod", "strike 1")
    assert "+4 tailing" in rig.said()


@rule("NC-82")
def test_a_tailed_unit_has_the_initiative_in_the_next_melee():
    rig = tailed()
    rig.next_melee()
    assert rig.fight.turn is rig.pod
    rig.do("Pod shake Ash", "contest 1 99")
    rig.next_melee()
    rig.next_melee()
    assert (rig.fight.turn, rig.conditions("ash")) == (rig.ash, [])


@rule("NC-83", "NC-84")
@pytest.mark.parametrize(
    ("weapon", "sum"),
    [("tail gun", "1 -4 rear arc = -3"), ("turret", "1"), ("missiles", "1 +3 guided = 4")],
)
def test_only_missiles_and_rear_weapons_bear_on_a_tail(weapon, sum):
    rig = tailed()
    rig.refuses("Pod fire cannon at Ash", "NC-83")
    rig.do(f"Pod fire {weapon} at Ash", "strike 1")
    assert f"at Ash: {sum}, " in rig.said()


@rule("NC-85")
@pytest.mark.parametrize(("face", "still"), [(65, []), (66, ["tailed"])])
def test_a_spin_at_minus_15_ends_the_tail(face, still):
    rig = tailed()
    rig.do("Pod spin", f"spin {face}")
    assert (rig.conditions("pod"), rig.pod.actions) == (still, 2)


@rule("NC-86", "NC-87")
def test_a_shadower_is_unseen_and_has_a_free_undefended_critical_at_plus_4():
    rig = Rig(pod=VERITECH | {"player": "kim"})
    rig.do("Ash shadow Pod", "contest 50 81")
    assert (rig.said(Viewer("kim")), rig.conditions("pod"), rig.pod.actions) == ("", [], 4)
    rig.do(FIRE, "strike 5, damage 1, critical 1 1 6")
    assert ("+4 shadowing" in rig.said(), rig.offered, rig.pod.taken) == (True, [], 20)
    assert (rig.ash.actions, rig.conditions("ash")) == (3, ["tailing"])
    rig = Rig()
    rig.do("Ash shadow Pod", "contest 51 99")
    assert (rig.conditions("ash"), rig.pod.actions) == ([], 3)


@rule("NC-88")
@pytest.mark.parametrize(("faces", "then"), [("55 55", "shadowing"), ("55 56", "tailing")])
def test_a_shadow_is_prolonged_by_two_rolls_at_minus_25(faces, then):
    rig = Rig()
    rig.do("Ash shadow Pod", "contest 1 99")
    rig.next_melee(f"shadow {faces}")
    assert rig.conditions("ash") == [then]


@rule("NC-89", "NC-90")
def test_targeting_engages_and_a_skill_roll_once_a_turn_reveals_details():
    rig = Rig(ash=FLYER | {"player": "kim"})
    rig.refuses("Ash disengage", "not engaged")
    rig.do("Ash engage Pod", "scan 81")
    assert "900" not in rig.said(Viewer("kim"))
    rig.refuses("Ash engage Pod", "once a turn")
    rig.refuses("Ash disengage", "not engaged")
    rig.do(FIRE, "strike 1")
    assert ("Ash engages Pod" in rig.said(), rig.ash.actions) == (True, 3)
    rig.do("Pod pass")
    rig.do("Ash disengage")
    rig.do("Ash engage Pod", "scan 80")
    assert "main body 900/900" in rig.said(Viewer("kim"))
    Rig(options={"engagement": False}).refuses("Ash engage Pod", "turned off")


@rule("NC-93", "NC-94", "NC-95")
@pytest.mark.parametrize(
    ("mode", "needs", "bonus"), [("fighter", 60, 3), ("guardian", 65, 4), ("battloid", 68, 5)]
)
def test_evasive_maneuvers_by_mode_and_a_failure_still_forfeits_attacks(mode, needs, bonus):
    for face in (needs, needs + 1):
        rig = Rig(pod=VERITECH | {"mode": mode})
        rig.do("Pod evade", f"evasion {face}")
        rig.refuses("Pod fire cannon at Ash", "NC-9[45]")
        rig.do(FIRE, f"strike 10, dodge {10 - bonus}" + ", damage 1" * (face > needs), "dodge")
        assert rig.pod.taken == 10 * (face > needs)


@rule("NC-92")
def test_once_the_melee_is_under_way_evasion_waits_for_the_next():
    rig = Rig()
    rig.do("Ash pass")
    rig.do("Pod evade")
    rig.do("Pod fire cannon at Ash", "strike 1")
    rig.next_melee("evasion 1")
    assert rig.conditions("pod") == ["evading"]


@rule("NC-96", "NC-97", "NC-98", "NC-103")
def test_what_a_sudden_stop_takes():
    Rig().refuses("Pod stop", "NC-97")
    tailed(pod=VERITECH | {"traits": ["fragile"]}).refuses("Pod stop", "NC-96")
    tailed(pod=FLYER | {"speed": 9000}).refuses("Pod stop", "NC-98")
    tailed(pod=VERITECH | {"mode": "guardian"}).refuses("Pod stop", "NC-103")
    tailed(environment="space").refuses("Pod stop", "NC-103")
    rig = tailed(environment="space", pod=FLYER | {"speed": 4900, "traits": ["reverse thrust"]})
    rig.do("Pod stop", "stop 1")
    assert rig.conditions("ash") == ["overshot"]


@rule("NC-99", "NC-100", "NC-101")
def test_after_a_sudden_stop_it_fires_at_will_at_plus_2_and_pursuers_must_come_about():
    rig = tailed(pod=VERITECH | {"attacks": 6})
    rig.do("Pod stop", "stop 55")
    assert (rig.pod.mode.name, rig.pod.actions) == ("guardian", 4)
    for _ in range(2):
        rig.do("Pod fire cannon at Ash", "strike 1")
        assert ("1 +2 sudden stop = 3" in rig.said(), rig.fight.turn) == (True, rig.pod)
    rig.do("Pod cease")
    rig.do(FIRE, "return 66")
    rig.do("Pod fire cannon at Ash", "strike 1")
    assert "sudden stop" not in rig.said()
    rig.do(FIRE, "return 65, strike 1")
    assert "tailing" not in rig.said()


@rule("NC-102")
def test_a_failed_stop_costs_dodge_now_and_initiative_next_melee():
    rig = tailed(pinned=False, begin="initiative 2 1")
    rig.do("Pod stop", "stop 56, swerve 50")
    rig.do(FIRE, "strike 6, dodge 12, damage 1", "dodge")
    rig.next_melee("initiative 1 10")
    assert (rig.pod.taken, rig.pod.initiative, "wallowing" in rig.conditions("pod")) == (
        10,
        7,
        False,
    )


@rule("NC-104")
def test_a_lone_chaser_that_fails_at_minus_30_collides():
    rig = tailed()
    rig.do("Pod stop", "stop 56, swerve 51, collision 1 2 6 6")
    assert (rig.pod.taken, rig.ash.taken) == (30, 120)
    rig = tailed(wing=FLYER | {"side": "Skull"})
    rig.do("Wing tail Pod", "contest 1 99")
    rig.do("Pod stop", "stop 56")
    assert rig.pod.taken == 0
