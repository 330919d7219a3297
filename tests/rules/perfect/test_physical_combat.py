from functools import partial

import pytest

import rig as rigs
from rig import PUNCH, SWORD

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "perfect", distance=5)


@rule("PC-90", "PC-92", "PC-93")
@pytest.mark.parametrize(
    ("height", "traits", "blow", "dice"),
    [
        (3, [], "punch", "1D4"),
        (3.1, [], "kick", "2D4"),
        (10, [], "punch", "2D6"),
        (10, ["power"], "punch", "3D6"),
        (16, [], "kick", "3D8"),
        (20, ["power"], "kick", "4D8"),
    ],
)
def test_size_sets_the_dice_of_a_blow_and_they_are_tripled(height, traits, blow, dice):
    rig = Rig(ash={"height": height, "traits": traits, "weapons": []})
    rig.do(f"Ash strike Pod with {blow}", "strike 10, damage" + " 2" * int(dice[0]))
    assert f"Damage: {dice} " in rig.said()
    assert 250 - rig.left("pod") == int(dice[0]) * 2 * 3


@rule("PC-93", "PC-94")
@pytest.mark.parametrize(
    ("weapon", "damage"),
    [(SWORD, 21), (PUNCH | {"name": "power punch"}, 21), (SWORD | {"traits": ["tripled"]}, 7)],
)
def test_listed_blows_and_blades_are_tripled_once(weapon, damage):
    rig = Rig(ash={"height": 20, "weapons": [weapon]})
    rig.do(f"Ash strike Pod with {weapon['name']}", "strike 10, damage 3 4")
    assert 250 - rig.left("pod") == damage


@rule("PC-91", "PC-92")
def test_a_larger_target_is_easier_to_strike_and_a_larger_attacker_harder_to_parry():
    rig = Rig(ash={"height": 16, "traits": ["power"]}, pod={"height": 7})
    rig.do("Ash strike Pod with punch", "strike 12, parry 14", "parry")
    assert "12 -2 size = 10" in rig.said()
    assert "14 -4 size = 10" in rig.said()
    rig.do("Pod strike Ash with punch", "strike 8, parry 10", "parry")
    assert "8 +2 size = 10" in rig.said()
    assert "parries: 10 against 10" in rig.said()


@rule("PC-95")
@pytest.mark.parametrize(
    ("parry", "blow", "blade"),
    [(14, 0, 0), (13, 0, 3), (10, 0, 3), (9, 6, 9), (8, 6, 9), (7, 12, 12)],
)
def test_a_close_parry_leaks(parry, blow, blade):
    for weapon, damage in (("punch", blow), ("sword", blade)):
        rig = Rig()
        rig.do(
            f"Ash strike Pod with {weapon}",
            f"strike 10, parry {parry}" + ", damage 2 2" * bool(damage),
            "parry",
        )
        assert 250 - rig.left("pod") == damage


@rule("PC-96", "PC-97")
@pytest.mark.parametrize(("bonus", "parry", "damage"), [(30, 19, 24), (-30, 20, 0)])
def test_a_natural_20_is_parried_only_by_another_and_that_leaks_nothing(bonus, parry, damage):
    rig = Rig(pod={"parry": bonus})
    rig.do(
        "Ash strike Pod with sword",
        f"strike 20, parry {parry}" + ", damage 2 2" * bool(damage),
        "parry",
    )
    assert 250 - rig.left("pod") == damage
