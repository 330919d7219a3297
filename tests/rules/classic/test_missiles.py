import pytest

from rig import CANNON, MISSILES, MODES, Rig

rule = pytest.mark.rule
REFLEX = {"weapons": [MISSILES | {"size": "long", "warhead": "reflex"}]}


def volley(count):
    return f"Ash fire {count} missiles at Pod"


@rule("CL-21")
def test_a_volley_is_one_action_and_one_strike_with_damage_for_each_missile():
    rig = Rig()
    rig.do(volley(4), "strike 14, damage 1 2 3 4")
    assert (rig.left("pod"), rig.ash.actions, rig.ammo("ash")) == (150, 3, 8)
    rig.refuses(volley(9), "only 8 left")


@rule("CL-21")
def test_a_missile_takes_its_missing_figures_from_the_chart():
    heavy = {
        "name": "missiles",
        "kind": "missile",
        "size": "Medium",
        "warhead": "heavy high explosive",
    }
    rig = Rig(distance=64_000, ash={"weapons": [heavy]})
    rig.do(volley(1), "strike 10, damage 6 5")
    assert rig.left("pod") == 140
    rig.refuses(volley(1) + " range 64400", "can reach only 64,374 m")


@rule("CL-22")
@pytest.mark.parametrize(
    ("missile", "sum"),
    [
        ({}, "10 +3 guided = 13"),
        ({"size": "mini"}, "10 +7 pilot = 17"),
        ({"size": "long", "warhead": "reflex"}, "10 +5 smart = 15"),
    ],
)
def test_guided_missiles_have_their_own_bonus_in_place_of_the_pilots(missile, sum):
    rig = Rig(distance=50, ash={"strike": 7, "weapons": [MISSILES | missile]})
    rig.do(volley(1), "strike 10, damage 1")
    assert f"Ash fires 1 missile at Pod: {sum}\n" in rig.said()


@rule("CL-22")
def test_reflex_missiles_attack_twice_and_no_more():
    rig = Rig(ash=REFLEX)
    rig.do(volley(2), "strike 10, dodge 15", "dodge")
    rig.do("Pod pass", "strike 10, dodge 15", "dodge")
    assert (rig.ash.actions, rig.ammo("ash"), rig.conditions("ash")) == (3, 10, [])


@rule("CL-22")
@pytest.mark.parametrize(("dodge", "left"), [("8, damage 1", 240), ("7, damage 2", 250)])
def test_a_reflex_missile_dodges_a_shot_at_plus_4(dodge, left):
    rig = Rig(ash=REFLEX)
    rig.do(volley(1), f"strike 10, shoot 12, missile dodge {dodge}", "shoot")
    assert rig.left("pod") == left


@rule("CL-23")
def test_a_volley_of_three_can_be_dodged_and_one_of_four_cannot():
    rig = Rig(pod={"traits": ["autododge"]})
    rig.do(volley(3), "strike 10, dodge 13", "dodge")
    rig.do(volley(4), "strike 10, damage 1 1 1 1")
    assert rig.left("pod") == 210
    assert not {"dodge", "autododge"} & set(rig.offered[0])
    Rig(options={"dodgeable_volley": 4}).do(volley(4), "strike 10, dodge 13", "dodge")


@rule("CL-24")
@pytest.mark.parametrize(
    ("weapon", "detonation", "left"),
    [("cannon", 45, 250), ("cannon", 46, 220), ("missiles", 75, 250), ("missiles", 76, 220)],
)
def test_destroying_one_missile_may_detonate_the_rest(weapon, detonation, left):
    rig = Rig()
    dice = f"strike 10, shoot 5, damage 1, detonation {detonation}" + ", damage 1 1 1" * (
        left < 250
    )
    rig.do(volley(4), dice, f"shoot with {weapon}")
    assert (rig.left("pod"), rig.pod.actions) == (left, 3)
    assert len(rig.offered) == (1 if left == 250 else 2)


@rule("CL-24")
def test_a_shot_must_do_the_missiles_mdc_and_there_are_two_tries():
    rig = Rig(pod={"weapons": [CANNON | {"damage": "1D6"}]})
    rig.do(volley(2), "strike 10, shoot 4, shoot 15, damage 4, damage 1 1", "shoot, shoot")
    assert (rig.left("pod"), rig.pod.actions) == (230, 2)
    assert "shoot" not in rig.offered[2]


@rule("CL-25", "G14")
def test_others_in_the_blast_take_half():
    rig = Rig(scout={}, clear={})
    rig.do(volley(2) + " catching Scout and Ash", "strike 10, damage 3 4")
    assert [rig.left(name) for name in ("pod", "scout", "ash", "clear")] == [180, 215, 215, 250]
    rig.refuses("Ash fire cannon at Pod catching Scout", "no blast")


@rule("CL-25")
def test_a_target_named_among_those_caught_takes_only_the_hit():
    rig = Rig(scout={})
    rig.do(volley(2) + " catching Pod and Scout", "strike 10, damage 3 4")
    assert (rig.left("pod"), rig.left("scout")) == (180, 215)


@rule("CL-26")
def test_arms_cover_the_main_body_as_far_as_they_can():
    rig = Rig()
    rig.do(volley(3), "strike 10, damage 4 4 4", "cover")
    assert [part.left for part in rig.pod.parts] == [240, 75, 0, 0]
    rig.refuses(volley(1), "no arm", "strike 10", "cover")
    Rig(pod={"modes": MODES}).refuses(volley(1), "no arm", "strike 10", "cover")
