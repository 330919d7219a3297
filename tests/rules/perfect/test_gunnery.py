from functools import partial

import pytest

import rig as rigs
from rig import CANNON, MISSILES, MODES, PARTS

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "perfect", distance=200)
FIRE = "Ash fire cannon at Pod"
GUNS = [CANNON | {"name": name, "ammo": 5} for name in ("red", "green", "blue", "gold")]
SKILLED = {"pilot": {"attacks": 4, "skills": ["paired weapons"]}, "weapons": [*GUNS, MISSILES]}
UNSKILLED = {"weapons": GUNS}
SPRAYER = {
    "weapons": [CANNON | {"name": "gun", "kind": "gun", "bursts": {"medium": {"damage": "1D4x10"}}}]
}
RIFLE = {"name": "rifle", "kind": "gun", "damage": "1D20", "range": 1000, "magazine": 30}
PERSON = {"person": {"armor": 500, "hit_points": 10}}


def parts(rig):
    return [part.left for part in rig.pod.parts]


@rule("PC-13")
@pytest.mark.parametrize(
    ("weapon", "face", "option", "damage"),
    [
        (MISSILES | {"warhead": "armor piercing"}, 18, "armor piercing", 30),
        (CANNON | {"traits": ["armor piercing"]}, 20, "armor piercing", 30),
        (CANNON | {"traits": ["armor piercing"]}, 17, "armor piercing", 10),
        (CANNON, 20, "armor piercing", 20),
        (CANNON, 19, "any", 30),
    ],
)
def test_an_inorganic_takes_triple_from_armor_piercing_weapons(weapon, face, option, damage):
    rig = Rig(
        options={"inorganic_triple": option},
        ash={"weapons": [weapon]},
        pod={"traits": ["inorganic"]},
    )
    rig.do(f"Ash fire {weapon['name']} at Pod", f"strike {face}, damage 1")
    assert 250 - rig.left("pod") == damage


@rule("PC-16", "PC-18", "PC-19", "PC-20", "PC-21", "PC-23", "PC-29")
def test_a_skilled_pilot_fires_four_weapons_for_one_attack():
    rig = Rig(ash=SKILLED)
    dice = (
        "strike 15 15 15, free autododge 1, damage 1 2, location 1, damage 3, location 2, damage 4"
    )
    rig.do("Ash fire green, red, gold and blue at Pod", dice)
    assert "fires green and red at Pod: 15\n" in rig.said()
    assert (
        "adds gold at Pod: 15 -4 paired = 11\nAsh adds blue at Pod: 15 -8 paired = 7" in rig.said()
    )
    assert parts(rig) == [220, 45, 20, 50]
    assert [weapon.ammo for weapon in rig.ash.weapons[:4]] == [4, 4, 4, 4]
    assert (rig.ash.actions, rig.fight.attacks) == (0, 3)


@rule("PC-18", "PC-19")
def test_a_pair_shares_its_defense_and_its_location_only_within_short_range():
    rig = Rig(ash=SKILLED | {"pilot": SKILLED["pilot"] | {"attacks": 12}})
    rig.do("Ash fire red and green at Pod", "strike 10, dodge 10", "dodge")
    rig.do("Ash fire red and green at Pod aim left arm", "strike 12, damage 1 1")
    assert parts(rig) == [250, 75, 40, 50]
    rig.do(
        "Ash fire red and green at Pod range 301",
        "strike 10, location 1, damage 1, location 6, damage 2",
    )
    assert parts(rig) == [230, 65, 40, 50]


@rule("PC-22")
def test_one_free_autododge_is_compared_with_each_further_strike():
    rig = Rig(ash=SKILLED, pod={"dodge": 2})
    rig.do(
        "Ash fire red, green, blue, gold at Pod",
        "strike 2 15 18, free autododge 8, location 6, damage 1",
    )
    assert (rig.left("pod"), rig.pod.actions) == (240, 1)


@rule("PC-24", "PC-25", "PC-26", "PC-27", "PC-28")
def test_without_the_skill_each_rolls_at_a_growing_penalty_and_all_but_the_first_scatter():
    rig = Rig(ash=UNSKILLED)
    dice = "strike 19 19 19 19, free autododge 11, damage 1, location 1, damage 2"
    rig.do("Ash fire red and green and blue and gold at Pod", dice)
    strikes = [event.total for event in rig.fight.log if event.rule == "CL-5"]
    assert (strikes, parts(rig)) == ([17, 15, 11, 7], [240, 55, 60, 50])


@rule("PC-14", "PC-15", "PC-17")
def test_what_cannot_be_paired():
    Rig(ash=SKILLED).refuses("Ash fire red and missiles at Pod", "only guns and beams")
    Rig(ash=SKILLED).refuses("Ash fire red and red at Pod", "different weapons")
    Rig(ash=UNSKILLED | PERSON).refuses("Ash fire red and green at Pod", "only in mecha combat")
    rig = Rig(ash={"mecha": "Tactical Battle Pod"})
    rig.refuses("Ash fire particle cannons and one particle cannon at Pod", "PC-15")
    rig.do("Ash fire particle cannons at Pod", "strike 5, damage" + " 1" * 8)
    assert rig.left("pod") == 242


@rule("PC-30", "PC-31", "PC-32", "PC-34", "PC-35", "PC-36", "PC-37")
def test_a_spray_of_40_among_four_with_strikes_of_10_8_6_and_a_4_that_misses():
    rig = Rig(ash=SPRAYER, third={}, friend={"side": "Skull"}, second={})
    dice = "strike 10, damage 4, next target 3, free autododge 7, next target 2, free autododge 6"
    rig.do("Ash spray gun medium at Pod catching Third, Friend and Second", dice)
    assert [rig.left(name) for name in ("pod", "second", "friend", "third")] == [240, 240, 250, 250]
    assert "reaches Second with a strike of 8" in rig.said()
    assert "reaches Friend with a strike of 6" in rig.said()
    assert "falls to 4, and misses" in rig.said()
    assert rig.second.actions == rig.friend.actions == 1


@rule("PC-33")
def test_the_primary_pays_to_dodge_only_it_takes_a_critical_and_if_it_is_missed_all_are():
    rig = Rig(ash=SPRAYER | {"attacks": 12}, scout={})
    spray = "Ash spray gun medium at Pod catching Scout"
    rig.do(spray, "strike 10, dodge 10, damage 4, free autododge 1", "dodge")
    assert (rig.left("pod"), rig.pod.actions, rig.left("scout")) == (250, 0, 230)
    rig.do(spray, "strike 20, damage 4, free autododge 1")
    rig.do(spray, "strike 4")
    assert (rig.left("pod"), rig.left("scout")) == (210, 210)


@rule("PC-70", "PC-72")
@pytest.mark.parametrize(
    ("meters", "modifier"),
    [(152, 1), (153, 0), (300, 0), (301, -1), (600, -1), (900, -2), (901, -4)],
)
def test_range_changes_the_strike_and_the_natural_roll_that_misses(meters, modifier):
    rig = Rig(distance=meters, ash={"strike": 9, "attacks": 8})
    rig.do(FIRE, f"strike {4 - modifier}")
    rig.do(FIRE, f"strike {5 - modifier}, damage 1")
    assert (rig.left("pod"), "= 14\n" in rig.said()) == (240, True)


@rule("PC-71")
@pytest.mark.parametrize(
    ("size", "sum"), [("short", "10 +3 guided = 13"), ("mini", "10 +2 pilot -4 extreme range = 8")]
)
def test_range_matters_to_a_missile_only_if_it_is_unguided(size, sum):
    rig = Rig(distance=5000, ash={"strike": 2, "weapons": [MISSILES | {"size": size}]})
    rig.do("Ash fire missiles at Pod", "strike 10, damage 1")
    assert sum in rig.said()


@rule("PC-73", "PC-75", "PC-76", "PC-77", "PC-78")
@pytest.mark.parametrize(
    ("part", "needs"), [("left arm", 12), ("head", 15), ("upper leg", 15), ("sensor eye", 18)]
)
@pytest.mark.parametrize(("meters", "easing"), [(200, 0), (100, 1)])
def test_a_called_shot_needs_more_for_a_smaller_part(part, needs, meters, easing):
    rig = Rig(distance=meters, ash={"attacks": 8}, pod={"parts": {"main body": 250, part: 50}})
    rig.do(f"{FIRE} aim {part}", f"strike {needs - easing}, damage 1")
    rig.do(f"{FIRE} aim {part}", f"strike {needs - easing - 1}, damage 2")
    assert parts(rig) == [230, 40]


@rule("PC-79")
@pytest.mark.parametrize(("bonus", "face", "arm"), [(9, 11, 60), (-1, 12, 60), (-1, 13, 50)])
def test_the_lower_of_the_natural_and_the_modified_roll_is_compared(bonus, face, arm):
    rig = Rig(ash={"strike": bonus})
    rig.do(FIRE + " aim left arm", f"strike {face}, damage 1")
    assert rig.left("pod", "left arm") == arm


@rule("PC-74", "PC-77")
def test_a_shot_is_called_only_within_short_range_and_not_at_a_battloids_pilot():
    Rig(distance=301).refuses(FIRE + " aim head", "only within short range")
    rig = Rig(pod={"modes": MODES, "mode": "battloid", "parts": PARTS | {"cockpit": 50}})
    rig.refuses(FIRE + " aim cockpit", "PC-77")


@rule("PC-103", "PC-104", "PC-105", "PC-107", "PC-108")
@pytest.mark.parametrize(
    ("burst", "loaded", "damage", "left"),
    [
        ("short", 30, 6, 27),
        ("long", 30, 15, 20),
        ("full", 30, 36, 0),
        ("full", 29, 35, 0),
        ("full", 11, 15, 0),
        ("full", 4, 6, 0),
    ],
)
def test_bursts_use_fixed_rounds_and_a_full_one_is_never_the_weaker(burst, loaded, damage, left):
    rig = Rig(ash={"weapons": [RIFLE | {"ammo": loaded}]})
    rig.do(f"Ash fire rifle {burst} at Pod", "strike 10, damage 3")
    assert (250 - rig.left("pod"), rig.ammo("ash", "rifle")) == (damage, left)
    later = rig.fight.rules.sequence.by_module(rig.fight, rig.ash)[1:]
    assert later == ([0, 0, 0] if burst == "full" else [1, 1, 1])


@rule("PC-106")
def test_a_burst_needs_its_rounds():
    Rig(ash={"weapons": [RIFLE | {"ammo": 9}]}).refuses("Ash fire rifle long at Pod", "only 9 left")
    Rig(ash={"weapons": [RIFLE | {"ammo": 2}]}).refuses("Ash fire rifle full at Pod", "only 2 left")


@rule("PC-109", "PC-110", "PC-111")
@pytest.mark.parametrize(
    ("strike", "dodge", "damage"), [(12, 12, 0), (12, 9, 12), (19, 5, 40), (12, None, 40)]
)
def test_a_person_who_fails_to_dodge_a_burst_takes_a_tenth_for_each_point(strike, dodge, damage):
    rig = Rig(ash={"weapons": [RIFLE], "strike": 3}, pod=PERSON | {"dodge": 3 if dodge != 5 else 0})
    dice = f"strike {strike}" + f", dodge {dodge}" * bool(dodge) + ", damage 20" * bool(damage)
    rig.do("Ash fire rifle short at Pod", dice, "dodge" if dodge else "none")
    assert 500 - rig.left("pod", "armor") == damage


@rule("PC-112")
@pytest.mark.parametrize(("option", "damage"), [("people", 40), ("all", 12)])
def test_mecha_dodge_part_of_a_burst_only_by_option(option, damage):
    rig = Rig(options={"partial_burst_dodge": option}, ash={"weapons": [RIFLE]})
    rig.do("Ash fire rifle short at Pod", "strike 15, dodge 12, damage 20", "dodge")
    assert 250 - rig.left("pod") == damage


@rule("PC-101")
def test_cover_takes_a_hit_on_a_covered_location_first_and_the_rest_passes():
    rig = Rig(ash={"attacks": 12}, pod=PERSON)
    rig.do("Pod shelter behind 25 over torso, left leg and right leg")
    rig.do(FIRE, "strike 10, location 1, damage 1")
    assert (rig.left("pod", "armor"), rig.conditions("pod")) == (490, ["cover"])
    rig.do(FIRE, "strike 10, location 10, damage 2")
    rig.do(FIRE, "strike 10, location 4, damage 2")
    assert (rig.left("pod", "armor"), rig.conditions("pod")) == (475, [])


@rule("PC-102")
def test_a_mecha_can_be_behind_cover_and_light_cover_holds_little():
    rig = Rig()
    rig.do("Pod shelter behind 300 S.D.C.")
    rig.do(FIRE, "strike 10, location 1, damage 1")
    assert parts(rig) == [250, 68, 60, 50]
