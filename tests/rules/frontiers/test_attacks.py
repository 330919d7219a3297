from functools import partial

import pytest

import rig as rigs
from rig import MISSILES, MODES, PARTS

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "frontiers")
FIRE = "Ash fire cannon at Pod"
HMM = MISSILES | {"traits": ["high maneuverability"]}


@rule("MF-1", "G16")
def test_classic_fills_the_gaps_except_for_autododge_and_tilt():
    rig = Rig(distance=100, pod={"traits": ["autododge"], "mobility": "air"})
    rig.do(FIRE, "strike 10, damage 1")
    assert "+1 point blank" in rig.said()
    assert not {"autododge", "tilt"} & set(rig.offered[0])


@rule("MF-3")
def test_a_strike_adds_training_hand_to_hand_prowess_and_the_missiles_bonus():
    pilot = {"level": 3, "hand_to_hand": "expert", "training": "veritech", "pp": 18}
    rig = Rig(ash={"pilot": pilot})
    rig.do("Ash fire 4 missiles at Pod", "strike 14, damage 1 1 1 1")
    assert "Ash fires 4 missiles at Pod: 14 +5 pilot +3 guided = 22" in rig.said()


@rule("MF-4", "MF-10", "MF-42")
def test_one_to_four_misses_with_the_whole_volley_and_five_hits_the_main_body():
    rig = Rig(ash={"strike": 9})
    rig.do("Ash fire 3 missiles at Pod", "strike 4")
    assert (rig.left("pod"), rig.offered, rig.ammo("ash")) == (250, [], 9)
    rig.do(FIRE, "strike 5, damage 1")
    assert [part.left for part in rig.pod.parts] == [240, 75, 60, 50]


@rule("MF-6", "MF-34", "MF-40", "MF-41")
def test_each_attack_is_one_action_at_one_target_with_its_own_roll():
    rig = Rig(ash={"attacks": 3}, scout={}, drone={})
    rig.do(FIRE, "strike 10, damage 1")
    rig.do("Ash fire 3 missiles at Scout", "strike 10, damage 1 1 1")
    rig.do("Ash fire 1 missile at Drone", "strike 2")
    assert [rig.left(name) for name in ("pod", "scout", "drone")] == [240, 220, 250]
    rig.refuses(FIRE, "too few actions")


@rule("MF-40")
def test_a_launcher_limits_its_volleys():
    rig = Rig(ash={"weapons": [MISSILES | {"volley": 2}]})
    rig.refuses("Ash fire 3 missiles at Pod", "cannot fire 3 at once")


@rule("MF-7", "MF-8", "MF-9")
@pytest.mark.parametrize(("face", "damage"), [(20, 60), (18, 60), (17, 30)])
def test_only_the_natural_roll_makes_a_critical_and_it_doubles_the_volley(face, damage):
    rig = Rig(ash={"strike": 9, "critical": 18})
    assert not [move for move in rig.fight.rules.maneuvers if "critical" in move.syntax[0]]
    rig.do("Ash fire 2 missiles at Pod", f"strike {face}, damage 1 2")
    assert 250 - rig.left("pod") == damage


@rule("MF-7")
def test_only_a_true_20_needs_a_20_to_defend():
    rig = Rig(ash={"critical": 18}, pod={"dodge": 5})
    rig.do(FIRE, "strike 19, dodge 14", "dodge")
    assert rig.left("pod") == 250


@rule("MF-11", "MF-12", "MF-14")
@pytest.mark.parametrize(
    ("option", "face", "head", "body"),
    [("main body", 13, 65, 250), ("main body", 12, 75, 240), ("miss", 12, 75, 250)],
)
def test_a_called_shot_needs_12_after_the_small_parts_penalty(option, face, head, body):
    parts = PARTS | {"head": {"mdc": 75, "penalty": 3}}
    rig = Rig(options={"failed_called_shot": option}, ash={"strike": 2}, pod={"parts": parts})
    rig.do(FIRE + " aim head", f"strike {face}" + ", damage 1" * (option != "miss"))
    assert (rig.left("pod", "head"), rig.left("pod")) == (head, body)


@rule("MF-13")
def test_a_called_shot_can_be_dodged_or_parried():
    rig = Rig()
    rig.do(FIRE + " aim head", "strike 15, dodge 15", "dodge")
    rig.do(FIRE + " aim head", "strike 15, parry 15, damage 1", "parry")
    assert [part.left for part in rig.pod.parts] == [250, 75, 50, 50]


@rule("MF-35", "MF-36", "MF-39")
@pytest.mark.parametrize("size", ["mini", "short", "medium", "long"])
@pytest.mark.parametrize(("missile", "total"), [(MISSILES, 15), (HMM, 17)])
def test_every_size_is_plus_3_or_if_highly_maneuverable_plus_5(size, missile, total):
    rig = Rig(ash={"strike": 2, "weapons": [missile | {"size": size}]})
    rig.do("Ash fire missiles at Pod", f"strike 10, dodge {total - 1}, damage 1", "dodge")
    assert f"against {total}, but fails" in rig.said()


@rule("MF-37")
@pytest.mark.parametrize(
    ("dodge", "left"), [("8, damage 1", 240), ("7, detonation 1 1 1 1 1", 250)]
)
def test_a_high_maneuverability_missile_dodges_at_plus_4(dodge, left):
    rig = Rig(ash={"weapons": [HMM]})
    rig.do("Ash fire missiles at Pod", f"strike 10, shoot 12, missile dodge {dodge}", "shoot")
    assert rig.left("pod") == left


@rule("MF-38")
def test_those_that_missed_or_were_dodged_attack_again_at_the_firers_next_turn():
    rig = Rig(ash={"weapons": [HMM]})
    rig.do("Ash fire 3 missiles at Pod", "strike 3")
    rig.do("Pod pass", "strike 10, damage 1 1 1")
    rig.do(
        "Ash fire 3 missiles at Pod", "strike 10, dodge 20, parry 20, damage 1 1", "dodge 1, parry"
    )
    rig.do("Pod pass", "strike 10, damage 5")
    assert (rig.left("pod"), rig.ash.actions, rig.ammo("ash")) == (170, 2, 6)


@rule("MF-2", "MF-28", "MF-29", "MF-30")
def test_each_transformation_is_an_action_between_any_of_the_three_modes():
    rig = Rig(ash={"modes": MODES, "attacks": 3})
    for left, (word, mode) in enumerate(
        [("soldier", "battloid"), ("gerwalk", "guardian"), ("jet", "fighter")]
    ):
        rig.do(f"Ash transform {word}")
        assert (rig.ash.mode.name, rig.ash.actions) == (mode, 2 - left)
    rig.refuses("Ash transform battloid", "too few actions")


@rule("MF-31", "MF-32")
def test_wing_missiles_bar_battloid_mode_until_all_are_fired():
    rig = Rig(
        ash={"modes": MODES, "weapons": [MISSILES | {"traits": ["wing mounted"]}], "attacks": 5}
    )
    rig.refuses("Ash transform battloid", r"must fire all of its wing missiles.*\(MF-31\)")
    assert rig.ash.actions == 5
    rig.do("Ash transform gerwalk")
    rig.do("Ash fire 11 missiles at Pod", "strike 1")
    rig.refuses("Ash transform battloid", "MF-31")
    rig.do("Ash fire 1 missile at Pod", "strike 1")
    rig.do("Ash transform battloid")
    assert rig.ash.mode.name == "battloid"


@rule("MF-31", "MF-33")
def test_bays_do_not_restrict_and_wing_missiles_can_be_jettisoned_for_an_action():
    wings = MISSILES | {"name": "wing missiles", "traits": ["wing mounted"]}
    rig = Rig(ash={"modes": MODES, "weapons": [MISSILES, wings]})
    rig.do("Ash jettison")
    rig.do("Ash transform battloid")
    assert (rig.ash.actions, rig.ammo("ash"), rig.ammo("ash", "wing missiles")) == (2, 12, 0)
