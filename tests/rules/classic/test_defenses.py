import pytest

from rig import MISSILES, Rig, table

rule = pytest.mark.rule
FIRE = "Ash fire cannon at Pod"
PUNCH = "Ash strike Pod with punch"
FLYER = {"mobility": "air"}


@rule("CL-7", "G4")
@pytest.mark.parametrize(("face", "left"), [(12, 250), (11, 220)])
def test_a_dodge_costs_an_action_and_must_match_the_strike(face, left):
    rig = Rig(ash={"strike": 3}, pod={"dodge": 2})
    rig.do(FIRE, f"strike 11, dodge {face}" + ", damage 3" * (left < 250), "dodge")
    assert (rig.left("pod"), rig.pod.actions) == (left, 3)


@rule("G5")
@pytest.mark.parametrize(
    ("strike", "bonus", "dodge", "dodged"),
    [(20, 30, 19, False), (20, -30, 20, True), (19, -30, 20, True), (10, 9, 1, True)],
)
def test_natural_twenties(strike, bonus, dodge, dodged):
    rig = Rig(pod={"dodge": bonus})
    rig.do(FIRE, f"strike {strike}, dodge {dodge}" + ", damage 1" * (not dodged), "dodge")
    assert (rig.left("pod") == 250) == dodged


@rule("G2")
def test_with_no_action_left_only_free_defenses_remain():
    rig = Rig(pod={"attacks": 1, "traits": ["autododge"]})
    rig.do("Pod pass")
    rig.do(FIRE, "strike 10, damage 1")
    assert rig.offered == [{"autododge": 0, "none": 0}]


@rule("G2")
def test_a_borrowed_action_comes_out_of_the_next_melee():
    rig = Rig(options={"borrow_actions": True}, pod={"attacks": 2})
    for _ in range(3):
        rig.do(FIRE, "strike 10, dodge 10", "dodge")
    rig.next_melee()
    assert rig.pod.actions == 1


@rule("CL-8")
@pytest.mark.parametrize(("pilot", "cost"), [({"hand_to_hand": "basic"}, 0), ({"level": 1}, 1)])
def test_a_parry_is_free_for_the_trained(pilot, cost):
    rig = Rig(pod={"pilot": pilot})
    actions = rig.pod.actions
    rig.do("Ash strike Pod with sword", "strike 10, parry 10", "parry")
    assert (rig.left("pod"), actions - rig.pod.actions) == (250, cost)


@rule("CL-8")
def test_only_blows_and_blades_can_be_parried():
    rig = Rig(pod={"parry": 2})
    rig.do(PUNCH, "strike 10, parry 7, damage 2 2", "parry")
    assert rig.left("pod") == 246
    rig.refuses(FIRE, "blows and blades", "strike 10", "parry")


@rule("CL-8")
@pytest.mark.parametrize("rules", ["classic", "perfect", "new-combat"])
@pytest.mark.parametrize(
    ("parts", "parries"),
    [({"left leg": 25}, False), ({"left arm": 25}, True), ({}, True)],
)
def test_a_mecha_parries_only_with_an_arm(rules, parts, parries):
    fight = table(rules, pod={"parts": {"main body": 250} | parts})
    fight.do(PUNCH, rolls=[15])
    assert ("parry" in [option.text for option in fight.options()]) == parries


@rule("CL-8")
def test_lost_arms_cannot_parry():
    rig = Rig()
    for arm in rig.pod.arms:
        arm.left = 0
    rig.refuses(PUNCH, "no arm to parry with", "strike 10", "parry")


@rule("CL-9")
def test_an_autododge_is_free_and_needs_the_trait():
    rig = Rig(pod={"traits": ["autododge"], "dodge": 2})
    rig.do(FIRE, "strike 10, autododge 8", "autododge")
    assert (rig.left("pod"), rig.pod.actions) == (250, 4)
    rig.refuses("Pod fire cannon at Ash", "not able to autododge", "strike 10", "autododge")


@rule("CL-10", "G7")
@pytest.mark.parametrize(("face", "damage"), [(9, 3), (8, 7)])
def test_rolling_with_a_blow_costs_an_action_and_halves_it_rounding_halves_down(face, damage):
    rig = Rig(pod={"roll": 1})
    rig.do(PUNCH, f"strike 10, roll {face}, damage 3 4", "roll")
    assert (250 - rig.left("pod"), rig.pod.actions) == (damage, 3)


@rule("CL-10", "G6")
@pytest.mark.parametrize(
    ("weapon", "may_roll"),
    [("missiles", True), ("plasma", False), ("cannon", False), ("sword", False)],
)
def test_what_can_be_rolled_with(weapon, may_roll):
    plasma = MISSILES | {"name": "plasma", "warhead": "plasma"}
    rig = Rig(ash={"weapons": [plasma]} if weapon == "plasma" else {})
    rig.do(f"Ash fire {weapon} at Pod", "strike 10, damage 1" + " 1" * (weapon == "sword"))
    assert ("roll" in rig.offered[0]) == may_roll


@rule("CL-10")
@pytest.mark.parametrize(("face", "damage"), [(13, 20), (12, 40)])
def test_a_fall_is_rolled_with_on_14(face, damage):
    rig = Rig(pod={"roll": 1})
    rig.do("Pod falls 1D4 x 10", f"roll {face}, damage 4", "roll")
    assert (250 - rig.left("pod"), rig.offered[0]) == (damage, {"roll": 1, "none": 0})


@rule("G7", "G12")
def test_a_roll_may_follow_a_failed_dodge_and_damage_is_rounded_once():
    rig = Rig()
    rig.do(PUNCH, "strike 20, dodge 3, roll 20, damage 3 4", "dodge, roll")
    assert (rig.left("pod"), list(rig.offered[1])) == (243, ["roll", "none"])


@rule("CL-11")
def test_in_a_simultaneous_attack_both_strike_and_neither_defends():
    rig = Rig(ash={"parts": {"main body": 20}}, pod={"parts": {"main body": 30}})
    rig.do(FIRE, "strike 10, strike 5, damage 2, damage 3", "simultaneous with cannon")
    assert len(rig.offered) == 1
    assert rig.offered[0]["simultaneous"] == 1
    assert (rig.ash.out, rig.pod.out, rig.fight.winner) == ("destroyed", "destroyed", None)


@rule("CL-19", "G11")
@pytest.mark.parametrize(("face", "left"), [(45, 250), (46, 240)])
def test_a_tilt_is_a_free_piloting_roll_at_minus_35(face, left):
    rig = Rig(pod=FLYER)
    rig.do(FIRE, f"strike 20, tilt {face}" + ", damage 1" * (left < 250), "tilt")
    assert (rig.left("pod"), rig.pod.actions) == (250 - (250 - left) * 2, 4)


@rule("CL-19")
def test_a_tilt_avoids_one_missile_of_any_volley_and_spoils_only_the_next_strike():
    rig = Rig(pod=FLYER)
    rig.do("Ash fire 5 missiles at Pod", "strike 10, tilt 1, damage 1 1 1 1", "tilt")
    rig.do("Pod fire cannon at Ash", "strike 6")
    rig.do("Pod fire cannon at Ash", "strike 6, damage 1")
    assert (rig.left("pod"), rig.left("ash")) == (210, 240)


@rule("CL-19", "G11", "G16")
def test_only_flyers_tilt_and_no_skill_passes_98():
    Rig(pod={"mobility": "jump"}).refuses(FIRE, "not able to tilt", "strike 10", "tilt")
    rig = Rig(pod=FLYER | {"piloting": 200})
    rig.do(FIRE, "strike 10, tilt 99, damage 1", "tilt")
    assert rig.left("pod") == 240
