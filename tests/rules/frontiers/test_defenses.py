from functools import partial

import pytest

import rig as rigs
from rig import MODES, PARTS, table, told, unit

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "frontiers")
FIRE = "Ash fire cannon at Pod"
LEAPER = {"traits": ["leap dodge"]}
GUARDED = {"parts": PARTS | {"shield": 20, "barrier": 30}}
FRAIL = {"parts": {"main body": 10}}


def volley(count):
    return f"Ash fire {count} missiles at Pod"


def verbs(options):
    return {text.split()[0] for text in options} - {"simultaneous", "none"}


@rule("MF-5", "MF-43")
def test_the_defenses_against_a_shot_and_against_a_volley():
    rig = Rig(pod=LEAPER)
    rig.do(FIRE, "strike 10, damage 1")
    assert verbs(rig.offered[0]) == {"dodge", "leap", "parry", "roll"}
    rig.do(volley(5), "strike 10, damage 1 1 1 1 1")
    assert verbs(rig.offered[0]) == {"dodge", "leap", "parry", "shoot", "roll"}


@rule("MF-2", "MF-15", "MF-16")
@pytest.mark.parametrize(("face", "left"), [(5, 250), (4, 240)])
def test_a_dodge_costs_an_action_and_adds_training_hand_to_hand_and_prowess(face, left):
    pilot = {"level": 2, "hand_to_hand": "expert", "training": "veritech", "pp": 17}
    rig = Rig(pod={"pilot": pilot, "modes": MODES})
    rig.do(FIRE, f"strike 15, dodge {face}" + ", damage 1" * (left < 250), "dodge")
    assert (rig.left("pod"), rig.pod.actions) == (left, 3)


@rule("MF-17", "MF-18", "MF-19")
@pytest.mark.parametrize(("face", "left"), [(9, 250), (8, 240)])
def test_a_leap_dodge_is_free_and_has_only_the_airframes_bonus(face, left):
    rig = Rig(pod=LEAPER | {"dodge": 9, "leap": 1})
    rig.do(FIRE, f"strike 10, leap {face}" + ", damage 1" * (left < 250), "leap")
    assert (rig.left("pod"), rig.pod.actions) == (left, 4)
    rig.refuses("Pod fire cannon at Ash", "not able to leap", "strike 10", "leap dodge")


@rule("MF-20", "MF-21", "MF-26", "MF-27")
@pytest.mark.parametrize(
    ("answer", "face", "left"),
    [
        ("parry with barrier", 8, (240, 0, 0)),
        ("parry", 8, (210, 0, 30)),
        ("parry", 7, (190, 20, 30)),
    ],
)
def test_a_parry_diverts_damage_to_the_shield_and_to_the_barrier_only_if_named(answer, face, left):
    rig = Rig(pod=GUARDED | {"parry": 2})
    rig.do(FIRE, f"strike 10, parry {face}, damage 6", answer)
    assert tuple(rig.left("pod", part) for part in ("main body", "shield", "barrier")) == left
    assert rig.pod.actions == 4


@rule("MF-26")
def test_a_barrier_parries_up_to_its_limit_and_is_restored_each_melee():
    rig = Rig(pod=GUARDED)
    rig.do(FIRE, "strike 10, parry 10, damage 3", "parry with barrier")
    rig.do(FIRE, "strike 10, damage 1")
    assert "parry with barrier" not in rig.offered[0]
    rig.next_melee()
    assert rig.left("pod", "barrier") == 30


@rule("MF-22")
def test_with_no_shield_the_chosen_arm_parries_and_the_rest_reaches_the_main_body():
    rig = Rig()
    rig.do(FIRE, "strike 10, parry 10, damage 6", "parry with right arm")
    assert [part.left for part in rig.pod.parts] == [240, 75, 60, 0]
    Rig(pod=GUARDED).refuses(FIRE, "no shield", "strike 10", "parry with left arm")
    Rig(pod={"modes": MODES}).refuses(FIRE, "no arm", "strike 10", "parry")


@rule("MF-23", "MF-24")
@pytest.mark.parametrize(("face", "left"), [(9, 235), (8, 220)])
def test_any_hit_can_be_rolled_with_for_free(face, left):
    rig = Rig(pod={"roll": 1})
    rig.do(FIRE, f"strike 10, roll {face}, damage 3", "roll")
    assert (rig.left("pod"), rig.pod.actions) == (left, 4)


@rule("MF-2")
def test_options_make_a_parry_and_a_roll_cost_an_action_each():
    rig = Rig(options={"parry_cost": 1, "roll_cost": 1})
    rig.do(FIRE, "strike 10, parry 1, roll 1, damage 1", "parry, roll")
    assert rig.pod.actions == 2


@rule("MF-25")
def test_posted_automatic_actions_answer_at_once_and_stay_in_force():
    fight = table("frontiers", pod=LEAPER | {"defense": "roll, leap", "player": "kim"})
    for _ in range(2):
        fight.do(FIRE, rolls=[10, 1, 10, 4])
        assert fight.status().waiting is None
        fight.do("Pod pass")
    assert unit(fight, "Pod").parts["main body"] == 210
    assert told(fight).count("standing order") == 4


@rule("MF-44")
def test_ten_actions_dodge_ten_missiles_with_a_roll_for_each():
    rig = Rig(pod={"attacks": 10})
    rig.do(volley(12), "strike 10, dodge" + " 13" * 9 + " 12, damage 1 1 1", "dodge")
    assert (rig.left("pod"), rig.pod.actions) == (220, 0)


@rule("MF-44")
def test_per_volley_one_action_and_one_roll_dodge_up_to_the_melees_allowance():
    rig = Rig(options={"volley_dodge": "per volley"})
    rig.do(volley(3), "strike 10, dodge 13", "dodge")
    rig.do(volley(3), "strike 10, dodge 13, damage 1 1", "dodge")
    assert (rig.left("pod"), rig.pod.actions) == (230, 2)
    rig.refuses(volley(1), "MF-44", "strike 10", "dodge")


@rule("MF-45")
@pytest.mark.parametrize(
    ("then", "dice", "left"),
    [
        ("leap", "leap 13, damage 1", (240, 60)),
        ("parry", "parry 13, damage 1, damage 1 1 1", (240, 30)),
        ("shoot", "shoot 5, detonation 1 1 1 1 1, damage 1", (240, 60)),
    ],
)
def test_the_missiles_not_yet_tried_can_be_leapt_parried_or_shot(then, dice, left):
    rig = Rig(pod=LEAPER)
    rig.do(volley(5), f"strike 10, dodge 13 12, {dice}", f"dodge 2, {then}")
    assert (rig.left("pod"), rig.left("pod", "left arm")) == left
    assert verbs(rig.offered[2]) == {"roll"}


@rule("MF-46")
def test_three_shots_at_missiles_a_melee_at_an_action_each():
    rig = Rig(pod={"attacks": 6})
    rig.do(volley(1), "strike 10, shoot 4, shoot 4, damage 1", "shoot, shoot")
    rig.do(volley(1), "strike 10, shoot 4, damage 1", "shoot")
    assert ("shoot" in rig.offered[1], rig.pod.actions) == (False, 3)
    rig.next_melee()
    rig.do(volley(1), "strike 10, shoot 4, damage 1", "shoot")


@rule("MF-47")
def test_a_hit_detonates_5d4_and_once_all_are_down_nothing_more_is_asked():
    rig = Rig()
    rig.do(volley(8), "strike 10, shoot 5, detonation 1 1 1 1 2, damage 1 1", "shoot")
    assert rig.left("pod") == 230
    rig.do(volley(4), "strike 10, shoot 5, detonation 1 1 1 1 1", "shoot")
    assert (rig.left("pod"), len(rig.offered), rig.pod.actions) == (230, 1, 2)


@rule("MF-46")
def test_an_opposed_shot_must_match_the_volley():
    rig = Rig(options={"shoot_down": "opposed"})
    rig.do(volley(2), "strike 10, shoot 12, shoot 13, detonation 1 1 1 1 1", "shoot, shoot")
    assert rig.left("pod") == 250


@rule("MF-48", "MF-49", "MF-50")
@pytest.mark.parametrize(
    ("bonus", "face", "fate"), [(0, 15, "ejected"), (0, 14, "killed"), (9, 20, "ejected")]
)
def test_the_pilot_of_a_destroyed_mecha_ejects_against_the_strike_or_dies(bonus, face, fate):
    rig = Rig(ash={"strike": bonus}, pod=FRAIL | {"dodge": 9})
    rig.do(FIRE, f"strike 15, damage 1, eject {face}")
    assert (rig.pod.out, rig.pod.fate) == ("destroyed", fate)


@rule("MF-50")
@pytest.mark.parametrize(("answer", "fate"), [("confirm", "killed"), ("spare", "spared")])
def test_the_gm_is_asked_before_a_players_character_dies(answer, fate):
    rig = Rig(pod=FRAIL | {"player": "kim"})
    rig.do(FIRE, "strike 15, damage 1, eject 1", f"none, {answer}")
    assert rig.pod.fate == fate


@rule("MF-51")
def test_power_armor_cannot_eject():
    rig = Rig(pod=FRAIL | {"traits": ["power armor"]})
    rig.do(FIRE, "strike 15, damage 1")
    assert rig.pod.fate == "killed"
