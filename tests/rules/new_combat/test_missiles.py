from functools import partial

import pytest

import rig as rigs
from rig import CANNON, MISSILES, MODES

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "new-combat", options={"critical_hits": False})
PLAIN = {"parts": {"main body": 900}}
FLYER = PLAIN | {"mobility": "air"}
JET = FLYER | {"speed": 3000}
LIMBS = {"main body": 900, "head": 90, "shoulder": 30, "forearm": 20, "hand": 10, "shield": 10}


def volley(count):
    return f"Ash fire {count} missiles at Pod"


def hits(count):
    return ", damage" + " 1" * count if count else ""


@rule("NC-41", "NC-42", "NC-43")
@pytest.mark.parametrize("size", ["mini", "long"])
def test_any_missile_hits_unless_it_rolls_a_natural_1(size):
    rig = Rig(ash={"weapons": [MISSILES | {"size": size}]}, pod=PLAIN)
    rig.gm("give Ash dazzled with -9 strike")
    rig.do(volley(2), "strike 2" + hits(2))
    rig.do(volley(2), "strike 1")
    assert (rig.pod.taken, rig.ammo("ash")) == (20, 8)


@rule("NC-44", "NC-45")
@pytest.mark.parametrize(("skills", "total"), [([], 13), (["weapon systems"], 15)])
def test_a_dodge_must_match_the_missiles_bonus_and_weapon_systems_but_not_the_pilots(skills, total):
    rig = Rig(ash={"pilot": {"strike": 9, "skills": skills}}, pod=PLAIN)
    rig.do(volley(3), f"strike 10, dodge {total}", "dodge")
    rig.do(volley(3), f"strike 10, dodge {total - 1}" + hits(3), "dodge")
    assert rig.pod.taken == 30


@rule("NC-46", "NC-47")
def test_launchers_of_one_type_fire_volleys_of_five_as_one():
    pods = [MISSILES | {"ammo": 3, "volley": 2}, MISSILES | {"name": "spares", "ammo": 4}]
    rig = Rig(ash={"weapons": [*pods, MISSILES | {"name": "others", "size": "long"}]})
    rig.refuses(volley(6), "cannot fire 6 at once")
    rig.do(volley(5), "strike 1")
    assert ([weapon.ammo for weapon in rig.ash.weapons], rig.ash.actions) == ([0, 2, 12], 3)
    rig.refuses(volley(3), "only 2 left")


@rule("NC-9", "NC-48", "NC-76", "NC-77", "NC-78")
def test_five_tilts_are_five_rolls_two_actions_and_minus_3_to_strike():
    rig = Rig(pod=FLYER | {"dodge": 30})
    rig.do(volley(5), "strike 10, tilt 60 61 1 1 100" + hits(2), "tilt")
    assert (rig.pod.taken, rig.pod.actions, rig.offered[0]["dodge"]) == (20, 2, 4)
    rig.do("Pod fire cannon at Ash", "strike 2")
    assert "2 -3 tilting" in rig.said()


@rule("NC-77", "NC-78")
def test_tilts_are_counted_over_the_melee():
    rig, found = Rig(ash={"attacks": 9}, pod=FLYER), []
    for _ in range(4):
        rig.do("Ash fire cannon at Pod", "strike 10, tilt 1", "tilt")
        found.append((rig.pod.actions, rig.pod.conditions[0].to_spec().changes["strike"]))
    assert found == [(3, -1), (3, -1), (3, -2), (2, -2)]
    rig.next_melee()
    assert rig.conditions("pod") == []


@rule("NC-49")
def test_a_non_flyer_tilts_five_and_the_rest_hit():
    rig = Rig(pod=PLAIN)
    rig.do(volley(5), "strike 10, tilt 1 1 1 1 1", "tilt")
    rig.refuses(volley(1), "NC-49", "strike 10", "tilt")


@rule("NC-10")
def test_a_combined_attack_is_resolved_at_the_last_ones_turn_and_can_be_tilted_as_a_volley():
    rig = Rig(pod=PLAIN, wing={"side": "Skull"})
    rig.do("Ash combine cannon at Pod")
    assert (rig.ash.actions, rig.pod.taken) == (3, 0)
    rig.do(
        "Wing fire cannon at Pod", "strike 10, tilt 1, strike 10, tilt 99, damage 3", "tilt, tilt"
    )
    assert (rig.pod.taken, rig.pod.actions, rig.conditions("pod")) == (30, 3, ["tilting"])
    rig.refuses("Wing fire cannon at Pod", "only a flyer", "strike 10", "tilt")


@rule("NC-10")
def test_a_shot_that_no_ally_joins_goes_alone_at_the_end_of_the_melee():
    rig = Rig(pod=PLAIN, wing={"side": "Skull"})
    rig.do("Ash combine cannon at Pod")
    rig.next_melee("strike 10, damage 2")
    assert rig.pod.taken == 20


@rule("NC-50", "NC-51")
def test_a_shot_must_beat_the_volley_and_there_are_two_tries():
    rig = Rig(pod=PLAIN)
    rig.do(volley(2), "strike 10, shoot 13 12" + hits(2), "shoot, shoot")
    assert (rig.pod.taken, rig.pod.actions) == (20, 2)
    assert not {"shoot", "guard"} & set(rig.offered[2])


@rule("NC-52", "NC-53")
@pytest.mark.parametrize(("options", "left"), [({}, 0), ({"kills_per_hit": 2}, 3)])
def test_a_hit_destroys_two_and_each_of_those_two_more(options, left):
    rig = rigs.Rig("new-combat", options=options, pod=PLAIN)
    rig.do(volley(5), "strike 10, shoot 14" + hits(left), "shoot")
    assert rig.pod.taken == left * 10


@rule("NC-54", "NC-55")
@pytest.mark.parametrize(
    ("answer", "spent", "left"), [("guard 1", 1, 1), ("guard", 2, 0), ("guard 5", 5, 0)]
)
def test_a_guard_volley_kills_four_each_with_no_roll(answer, spent, left):
    rig = Rig(pod=PLAIN)
    rig.do(volley(5), "strike 19" + hits(left), answer)
    assert (rig.pod.taken, rig.ammo("pod"), rig.pod.actions, rig.ash.taken) == (
        left * 10,
        12 - spent,
        3,
        0,
    )


@rule("NC-56")
def test_a_counter_volley_kills_two_each_and_the_excess_attacks_and_cannot_be_countered():
    rig = Rig(ash=PLAIN, pod=PLAIN)
    rig.do(volley(5), "strike 10, strike 10" + hits(2), "counter")
    assert (rig.pod.taken, rig.ash.taken, rig.ammo("pod")) == (0, 20, 7)
    assert ("guard" in rig.offered[1], "counter" in rig.offered[1]) == (True, False)


@rule("NC-57", "NC-58", "NC-59", "NC-60")
def test_limbs_take_whole_missiles_until_the_pool_is_gone_and_shield_the_head():
    rig = Rig(pod={"parts": LIMBS})
    rig.do(volley(1), "strike 10, damage 3", "sacrifice")
    assert [part.left for part in rig.pod.parts] == [900, 90, 30, 10, 0, 0]
    rig.do(volley(3), "strike 10, damage 3 6 2", "sacrifice limbs")
    assert ([part.left for part in rig.pod.parts], rig.pod.actions) == ([880, 90, 0, 0, 0, 0], 4)
    Rig(pod={"modes": MODES}).refuses(volley(1), "no arm", "strike 10", "sacrifice")


@rule("NC-61", "NC-62")
def test_outrunning_takes_speed_and_must_come_first():
    Rig(pod=FLYER | {"speed": 805}).refuses(volley(1), "not flying faster", "strike 10", "outrun")
    Rig(pod=JET).refuses(volley(5), "first response", "strike 10", "guard 1, outrun")


@rule("NC-63", "NC-64", "NC-68", "NC-69", "NC-70")
@pytest.mark.parametrize(("face", "hit"), [(55, 0), (56, 3), (82, 3), (83, 5)])
def test_outrunning_always_costs_and_how_many_hit_depends_on_the_margin(face, hit):
    rig = Rig(pinned=False, begin="initiative 1 2", pod=JET)
    rig.do("Pod fire cannon at Ash", "strike 1")
    rig.do(volley(5), f"strike 10, outrun {face}" + hits(hit), "outrun")
    assert (rig.pod.taken, rig.pod.actions, "Pod disengages" in rig.said()) == (hit * 10, 1, True)
    rig.refuses("Pod fire cannon at Ash", "running")
    rig.next_melee("initiative 1 10")
    assert rig.pod.initiative == 5
    rig.do("Pod fire cannon at Ash", "strike 1")


@rule("NC-65", "NC-66", "NC-67")
def test_after_outrunning_it_is_hard_to_find_safe_from_missiles_and_dodges_better():
    rig = Rig(ash={"attacks": 9}, pod=JET)
    rig.do(volley(1), "strike 10, outrun 1", "outrun")
    rig.do(volley(5), "pursuit 66")
    assert (rig.ammo("ash"), rig.ash.actions) == (11, 7)
    rig.do(volley(5), "pursuit 65, strike 19")
    rig.do("Ash fire cannon at Pod", "pursuit 1, strike 10, dodge 8", "dodge")
    assert rig.pod.taken == 0


@rule("NC-71", "NC-72")
def test_any_warhead_but_a_heavy_one_can_be_rolled_with():
    rig = Rig(ash={"weapons": [MISSILES | {"warhead": "plasma"}]}, pod=PLAIN)
    rig.do(volley(1), "strike 10, roll 13, damage 5", "roll")
    assert (rig.pod.taken, rig.pod.actions) == (25, 3)
    heavy = MISSILES | {"size": "long", "warhead": "proton torpedo"}
    Rig(ash={"weapons": [heavy]}).refuses(volley(1), "heavy warhead", "strike 10", "roll")


@rule("NC-73", "NC-74")
def test_missiles_strike_the_main_body_and_half_goes_to_each_adjoining_part():
    parts = {"main body": 900, "head": 40, "left leg": 90, "antenna": 50}
    rig = rigs.Rig("new-combat", options={"splash_criticals": False}, pod={"parts": parts})
    rig.do(volley(2), "strike 10, roll 13, damage 5 5", "roll")
    assert [part.left for part in rig.pod.parts] == [850, 15, 65, 50]
    assert "critical" not in rig.said()
    rig = Rig(ash={"weapons": [MISSILES | {"blast": 0}]}, pod={"parts": parts})
    rig.do(volley(1), "strike 10, damage 5")
    assert rig.pod.taken == 50


@rule("NC-74")
def test_splash_causes_criticals():
    rig = rigs.Rig(
        "new-combat",
        options={"splash_criticals": True},
        pod={"parts": {"main body": 900, "head": 40}},
    )
    rig.do(volley(1), "strike 10, damage 4")
    assert rig.conditions("pod") == ["head disabled"]


@rule("NC-75")
def test_wild_missiles_each_pick_any_unit_in_range_without_the_plus_2():
    ash = {"pilot": {"skills": ["weapon systems"]}}
    rig = Rig(ash=ash, pod=PLAIN, friend=PLAIN | {"side": "Skull"}, far={"position": 9000})
    rig.do("Ash wildfire 3 missiles", "wild target 2 1 2, strike 9, damage 1, strike 9, damage 1 1")
    assert (rig.pod.taken, rig.friend.taken, "weapon systems" in rig.said()) == (10, 20, False)


@rule("NC-11", "NC-12", "NC-13")
@pytest.mark.parametrize(
    ("face", "traits", "left"),
    [(12, [], [250, 65]), (11, [], [250, 75]), (11, ["huge"], [240, 75]), (4, ["huge"], [250, 75])],
)
def test_a_called_shot_under_12_misses_unless_the_main_body_is_huge(face, traits, left):
    rig = Rig(ash={"weapons": [CANNON]}, pod={"traits": traits})
    rig.do("Ash fire cannon at Pod aim head", f"strike {face}" + hits(left != [250, 75]))
    assert [part.left for part in rig.pod.parts[:2]] == left
