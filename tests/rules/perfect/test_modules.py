from functools import partial

import pytest

import rig as rigs
from rig import CANNON

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "perfect", distance=200)
FIRE = "Ash fire cannon at Pod"
NIMBLE = {"traits": ["autododge"], "dodge": 0}
PERSON = {"person": {"armor": 500, "hit_points": 10}}


def to_module(rig, module):
    while rig.fight.module != module:
        rig.do("pass")


def autododge_penalty(rig):
    rig.gm("set Ash actions 1")
    rig.do(FIRE, "strike 5, autododge 20", "autododge")
    return sum(item.plus for event in rig.fight.log if event.against for item in event.modifiers)


@rule("PC-1", "PC-2", "PC-3")
def test_attacks_are_split_over_four_modules_and_each_leftover_goes_by_a_d4():
    rig = Rig(begin="leftover 2 2 3, leftover 4", ash={"attacks": 3}, pod={"attacks": 9})
    found = []
    for module in range(1, 5):
        if module > 1:
            to_module(rig, module)
        found.append((rig.ash.actions, rig.pod.actions))
    assert found == [(0, 2), (2, 2), (1, 2), (0, 3)]


@rule("PC-1")
def test_with_three_modules_the_dice_have_three_sides():
    rig = Rig(options={"modules": 3}, begin="leftover 3 1")
    assert "attacks: 3, so the modules get 1, 1 and 2" in rig.said()
    assert {die.sides for e in rig.fight.log for roll in e.rolls for die in roll.dice} == {3}


@rule("PC-4", "PC-5")
def test_initiative_is_rolled_once_a_melee_and_orders_every_module():
    rig, turns = Rig(pinned=False, begin="initiative 3 9"), []
    for _ in range(7):
        turns.append(rig.fight.turn.name)
        rig.do(f"fire cannon at {'Ash' if turns[-1] == 'Pod' else 'Pod'}", "strike 1")
    assert turns == ["Pod", "Ash"] * 3 + ["Pod"]
    rig.do(FIRE, "strike 1, initiative 9 3")
    assert (rig.fight.melee, rig.fight.module, rig.fight.turn) == (2, 1, rig.ash)


@rule("PC-6", "PC-7")
def test_a_unit_spends_any_of_its_attacks_and_the_rest_are_due_at_the_modules_end():
    rig = Rig(ash={"attacks": 12}, pod={"attacks": 8})
    rig.do(FIRE, "strike 1")
    assert rig.fight.turn is rig.ash
    rig.do("Ash hold")
    rig.do("Pod fire cannon at Ash", "strike 9, dodge 9", "dodge")
    rig.do("Pod pass")
    assert (rig.fight.turn, rig.ash.actions, rig.fight.module) == (rig.ash, 1, 1)
    rig.do("Ash pass")
    rig.do("Pod fire cannon at Ash", "strike 1")
    assert (rig.fight.module, rig.ash.actions) == (2, 3)


@rule("G2")
def test_a_defense_may_borrow_from_the_next_module():
    rig = Rig(options={"borrow_actions": True}, ash={"attacks": 12})
    rig.do(FIRE, "strike 9, dodge 9", "dodge")
    rig.do(FIRE, "strike 9, dodge 9", "dodge")
    rig.do(FIRE, "strike 9, damage 1")
    assert (rig.offered, rig.fight.module, rig.pod.actions) == ([], 2, 0)


@rule("PC-9", "PC-11")
def test_five_autododges_with_the_reset_before_the_fifth():
    rig = Rig(begin="reset 1 4", pod=NIMBLE)
    penalties = [autododge_penalty(rig) for _ in range(3)]
    to_module(rig, 3)
    penalties.append(autododge_penalty(rig))
    to_module(rig, 4)
    assert [*penalties, autododge_penalty(rig)] == [0, -2, -4, -6, 0]


@rule("PC-10")
def test_later_melees_roll_two_different_resets_and_a_new_melee_is_not_one():
    rig = Rig(begin="reset 2", pod=NIMBLE)
    to_module(rig, 4)
    autododge_penalty(rig)
    rig.next_melee("reset 3 3 4")
    found = [autododge_penalty(rig)]
    for module in (2, 3, 4):
        to_module(rig, module)
        found.append(autododge_penalty(rig))
    assert found == [-2, -4, 0, 0]


@rule("PC-8", "PC-9")
def test_an_autododge_excludes_a_parry_and_a_paid_dodge_neither_suffers_nor_counts():
    rig = Rig(begin="reset 2", ash={"attacks": 12}, pod=NIMBLE)
    rig.do("Ash strike Pod with punch", "strike 15, autododge 1, damage 1 1", "autododge")
    assert {"autododge", "parry"} <= set(rig.offered[0])
    assert "parry" not in rig.offered[1]
    rig.do(FIRE, "strike 10, dodge 10", "dodge")
    assert autododge_penalty(rig) == -2


@rule("PC-98", "PC-99", "PC-100")
def test_a_person_autododges_at_minus_4_and_worse_until_the_next_module():
    rig = Rig(pod=PERSON)
    penalties = [autododge_penalty(rig) for _ in range(3)]
    to_module(rig, 2)
    assert [*penalties, autododge_penalty(rig)] == [-4, -8, -12, -4]


@rule("PC-87", "PC-88", "PC-89")
def test_one_roll_is_free_in_each_half_even_after_a_failed_dodge():
    rig, punch = Rig(ash={"attacks": 8}, pod={"attacks": 8}), "Ash strike Pod with punch"
    rig.do(punch, "strike 10, dodge 1, roll 10, damage 2 2", "dodge, roll")
    assert (rig.left("pod"), rig.pod.actions) == (244, 1)
    assert "another in this half of the melee costs an attack" in rig.said()
    costs = []
    for module in (2, 3, 4):
        to_module(rig, module)
        rig.do(punch, "strike 10, roll 1, damage 1 1", "roll")
        costs.append(rig.offered[0]["roll"])
    assert costs == [1, 0, 1]


@rule("PC-88")
def test_a_player_may_pay_and_keep_the_free_roll():
    rig = Rig(ash={"attacks": 8})
    rig.do("Ash strike Pod with punch", "strike 10, roll 1, damage 1 1", "roll paying")
    rig.do("Ash strike Pod with punch", "strike 10, damage 1 1")
    assert rig.offered[0]["roll"] == 0
    assert "dodge" not in rig.offered[0]


@rule("PC-12")
@pytest.mark.parametrize(("face", "hits"), [(49, 2), (50, 5)])
def test_a_tilt_is_free_harder_against_a_better_strike_and_avoids_three_missiles(face, hits):
    rig = Rig(pod={"mobility": "air", "weapons": [CANNON]})
    rig.do("Ash fire 5 missiles at Pod", f"strike 10, tilt {face}, damage" + " 1" * hits, "tilt")
    assert (250 - rig.left("pod"), rig.pod.actions) == (10 * hits, 1)
    rig.do("Pod fire cannon at Ash", "strike 6")
    assert "6 -2 tilted = 4, a miss" in rig.said()
