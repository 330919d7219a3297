import pytest

from rig import CANNON, PARTS, Rig

rule = pytest.mark.rule
FIRE = "Ash fire cannon at Pod"
RIFLE = {"name": "rifle", "kind": "gun", "damage": "1D6", "range": 600}


@rule("CL-5", "G1")
@pytest.mark.parametrize(
    ("miss_on", "face", "bonus", "hits"),
    [
        ("natural", 5, 0, True),
        ("natural", 4, 9, False),
        ("natural", 6, -2, False),
        ("total", 2, 3, True),
        ("total", 2, 2, False),
    ],
)
def test_a_strike_hits_on_five(miss_on, face, bonus, hits):
    rig = Rig(options={"miss_on": miss_on}, ash={"strike": bonus})
    rig.do(FIRE, f"strike {face}" + ", damage 3" * hits)
    assert rig.left("pod") == 250 - 30 * hits
    assert (bool(rig.offered), rig.pod.actions, rig.ash.actions) == (hits, 4, 3)


@rule("CL-6")
@pytest.mark.parametrize(
    ("pilot", "face", "damage"),
    [
        ({"strike": 5}, 20, 60),
        ({"strike": 5}, 19, 30),
        ({"level": 6, "hand_to_hand": "basic"}, 19, 60),
        ({"level": 6, "hand_to_hand": "expert"}, 18, 60),
        ({"level": 5, "hand_to_hand": "expert"}, 18, 30),
    ],
)
def test_a_natural_20_or_a_trained_range_does_double_damage(pilot, face, damage):
    rig = Rig(ash={"pilot": pilot})
    rig.do(FIRE, f"strike {face}, damage 3")
    assert rig.left("pod") == 250 - damage


@rule("CL-12")
@pytest.mark.parametrize(("face", "head", "body"), [(15, 45, 250), (14, 75, 220)])
def test_a_called_shot_needs_12_after_the_penalty_or_strikes_the_main_body(face, head, body):
    rig = Rig(pod={"parts": PARTS | {"head": {"mdc": 75, "penalty": 3}}})
    rig.do(FIRE + " aim head", f"strike {face}, damage 3")
    assert (rig.left("pod", "head"), rig.left("pod")) == (head, body)


@rule("CL-13")
def test_uncalled_shots_and_missiles_strike_the_main_body():
    rig = Rig()
    rig.do(FIRE, "strike 19, damage 1")
    rig.do("Ash fire missiles at Pod", "strike 19, damage 2")
    assert [part.left for part in rig.pod.parts] == [220, 75, 60, 50]
    rig.refuses("Ash fire missiles at Pod aim head", "cannot make called shots")


@rule("CL-13", "G8")
def test_random_locations_are_the_main_body_half_the_time_and_never_the_cockpit():
    struck = []
    for face in range(1, 7):
        rig = Rig(options={"hit_location": "random"}, pod={"parts": PARTS | {"cockpit": 9}})
        rig.do(FIRE, f"strike 10, location {face}, damage 1")
        struck += [part.name for part in rig.pod.parts if part.left < part.maximum]
    assert sorted(struck) == ["head", "left arm", *["main body"] * 3, "right arm"]


@rule("G9")
def test_a_destroyed_part_takes_its_weapon_and_the_excess_is_lost():
    rig = Rig(pod={"weapons": [CANNON | {"part": "right arm"}]})
    rig.do(FIRE + " aim right arm", "strike 12, damage 6")
    assert (rig.left("pod", "right arm"), rig.left("pod")) == (0, 250)
    rig.refuses("Pod fire cannon at Ash", "lost the use of cannon")


@rule("CL-14")
@pytest.mark.parametrize(
    ("order", "distance", "total"),
    [
        (FIRE, 152, 11),
        (FIRE, 153, 10),
        (FIRE + " range 100", 900, 11),
        ("Ash strike Pod with sword", 9, 10),
    ],
)
def test_guns_and_beams_are_plus_one_at_point_blank(order, distance, total):
    rig = Rig(distance=distance)
    rig.do(order, f"strike 10, dodge {total}", "dodge")
    assert f"against {total}, and succeeds" in rig.said()


@rule("CL-14")
def test_a_weapon_cannot_fire_beyond_its_range():
    Rig(distance=1200).do(FIRE, "strike 1")
    Rig(distance=1201).refuses(FIRE, "1,201 m away, and cannon can reach only 1,200 m")


@rule("CL-16")
def test_a_person_loses_armor_then_sdc_then_hit_points_at_100_to_the_md():
    person = {"armor": 5, "sdc": 130, "hit_points": 90}
    rig = Rig(ash={"weapons": [RIFLE]}, pod={"person": person})
    rig.do("Ash fire rifle at Pod", "strike 10, damage 6")
    assert [rig.left("pod", part) for part in ("armor", "S.D.C.", "hit points")] == [0, 30, 90]
    rig.do("Ash fire rifle at Pod", "strike 10, damage 1")
    assert [rig.left("pod", part) for part in ("S.D.C.", "hit points")] == [0, 20]
    rig.do("Ash fire rifle at Pod", "strike 10, damage 1")
    assert (rig.pod.out, rig.pod.fate) == ("destroyed", "killed")


@rule("CL-16")
def test_sdc_weapons_never_harm_mdc():
    rifle = RIFLE | {"damage": "1D6x100 S.D.C."}
    rig = Rig(ash={"weapons": [rifle]}, scout={"person": {"sdc": 150, "hit_points": 90}})
    rig.do("Ash fire rifle at Pod", "strike 10, damage 6")
    rig.do("Ash fire rifle at Scout", "strike 10, damage 2")
    assert (rig.left("pod"), rig.left("scout", "hit points")) == (250, 40)


@rule("CL-17")
@pytest.mark.parametrize(
    ("burst", "faces", "damage", "rounds"),
    [("", "1 2 3", 6, 10), ("long", "1 1 1 1 1 2", 7, 20), ("full burst", "5", 50, 40)],
)
def test_a_mecha_gun_has_its_own_dice_and_rounds_for_each_burst(burst, faces, damage, rounds):
    rig = Rig(ash={"mecha": "VF-1A"})
    rig.do(f"Ash fire gun pod {burst} at Pod", f"strike 10, damage {faces}")
    assert (250 - rig.left("pod"), 200 - rig.ammo("ash", "gun pod")) == (damage, rounds)
    assert rig.ash.actions == 3


@rule("CL-17")
def test_a_weapon_may_be_limited_to_so_many_shots_a_melee():
    rig = Rig(ash={"weapons": [CANNON | {"per_melee": 1}]})
    rig.do(FIRE, "strike 1")
    rig.refuses(FIRE, "cannot fire again this melee")
    rig.next_melee()
    rig.do(FIRE, "strike 1")


@rule("CL-18")
@pytest.mark.parametrize(
    ("burst", "times", "rounds", "actions"),
    [("", 1, 1, 1), ("short", 2, 6, 1), ("long", 5, 15, 1), ("full", 10, 30, 2)],
)
def test_other_bursts_multiply_one_round_and_use_a_share_of_the_magazine(
    burst, times, rounds, actions
):
    rig = Rig(ash={"weapons": [RIFLE | {"magazine": 30}]})
    rig.do(f"Ash fire rifle {burst} at Pod", "strike 10, damage 3")
    assert (250 - rig.left("pod"), 30 - rig.ammo("ash", "rifle")) == (3 * times, rounds)
    assert rig.ash.actions == 4 - actions
