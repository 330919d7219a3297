import pytest

from rig import CANNON, MODES, Rig

rule = pytest.mark.rule
FRAIL = {"parts": {"main body": 10}}


def names(rig):
    return [unit.name for unit in rig.fight.order]


@rule("CL-1")
def test_initiative_is_rolled_each_melee_with_the_bonus_and_the_highest_goes_first():
    rig = Rig(pinned=False, begin="initiative 10 12", ash={"initiative": 3})
    assert (rig.ash.initiative, rig.pod.initiative, rig.fight.turn) == (13, 12, rig.ash)
    rig.next_melee("initiative 1 5")
    assert (rig.fight.melee, names(rig)) == (2, ["Pod", "Ash"])


@rule("CL-1")
def test_case_10_a_tie_is_rerolled_until_it_is_settled_and_both_act():
    rig = Rig(pinned=False, begin="initiative 9 9 15, tie 4 4, tie 2 20", scout={})
    assert names(rig) == ["Scout", "Pod", "Ash"]
    assert "Pod rerolls a tie: 20" in rig.said()
    for name in ("Scout", "Pod", "Ash"):
        assert rig.fight.turn.name == name
        rig.do("pass")


@rule("CL-2")
def test_units_take_one_action_each_in_rotation_until_all_are_spent():
    rig, turns = Rig(ash={"attacks": 3}, pod={"attacks": 1}, scout={"attacks": 2}), []
    while rig.fight.melee == 1:
        turns.append(rig.fight.turn.name)
        rig.do("pass")
    assert turns == ["Ash", "Pod", "Scout", "Ash", "Scout", "Ash"]


@rule("CL-2")
def test_case_11_a_new_melee_refills_actions_but_not_missiles():
    rig = Rig()
    rig.do("Ash fire 4 missiles at Pod", "strike 1")
    rig.next_melee()
    assert (rig.ash.actions, rig.ammo("ash")) == (4, 8)


@rule("CL-2", "G3")
def test_case_9_when_the_first_in_order_is_destroyed_the_next_living_unit_acts():
    rig = Rig(ash=FRAIL, wing={"side": "Skull"})
    rig.do("Ash pass")
    rig.do("Pod fire cannon at Ash", "strike 10, damage 1")
    assert rig.fight.turn is rig.wing
    rig.do("Wing pass")
    assert rig.fight.turn is rig.pod


@rule("CL-2", "G3")
def test_case_9_when_a_unit_dies_on_its_own_turn_the_next_living_unit_acts():
    rig = Rig(ash=FRAIL, wing={"side": "Skull"})
    rig.do("Ash fire cannon at Pod", "strike 10, strike 10, damage 1, damage 1", "simultaneous")
    assert (rig.ash.out, rig.fight.turn) == ("destroyed", rig.pod)


@rule("CL-3")
def test_a_sneak_attack_goes_first_and_only_its_first_strike_cannot_be_defended():
    rig = Rig(pinned=False, begin="initiative 20 1", pod={"traits": ["sneak attack"]})
    assert rig.fight.turn is rig.pod
    rig.do("Pod fire cannon at Ash", "strike 10, damage 2")
    assert (rig.offered, rig.left("ash")) == ([], 230)
    rig.do("Pod fire cannon at Ash", "strike 10, dodge 10", "dodge")
    rig.next_melee("initiative 20 1")
    assert rig.fight.turn is rig.ash


@rule("CL-20", "G10")
def test_changing_mode_is_free_once_a_turn():
    rig = Rig(ash={"modes": MODES})
    rig.do("Ash transform gerwalk")
    assert (rig.ash.mode.name, rig.ash.actions, rig.fight.turn) == ("guardian", 4, rig.ash)
    rig.refuses("Ash transform battloid", "once a turn")
    rig.do("Ash pass")
    rig.do("Pod pass")
    rig.do("Ash transform to battroid mode")
    assert rig.ash.mode.name == "battloid"


@rule("CL-20")
def test_a_weapon_fires_only_in_its_modes():
    rig = Rig(ash={"modes": MODES, "weapons": [CANNON | {"modes": ["soldier"]}]})
    rig.refuses("Ash fire cannon at Pod", "cannot use cannon in fighter mode")


@rule("CL-1", "G14")
def test_a_move_covers_a_share_of_fifteen_seconds_and_can_go_with_an_attack():
    rig = Rig(distance=2000, ash={"speed": 360})
    rig.refuses("Ash close on Pod by 376", "at most 375 m")
    rig.do("Ash close on Pod")
    assert rig.ash.distance_to(rig.pod) == 2000 - 100 * 15 // 4
    rig.do("Ash open from Pod by 25 m")
    rig.do("Ash close on Pod")
    rig.refuses("Ash fire cannon at Pod", "1,275 m away")
    rig.do("Ash fire cannon at Pod closing", "strike 2")
    assert rig.ash.distance_to(rig.pod) == 900
    rig.refuses("Pod close on Ash", "cannot move")


@rule("CL-15", "G15")
def test_a_main_body_at_zero_is_destroyed_and_the_last_side_standing_wins():
    rig = Rig(pod={"parts": {"main body": 61}})
    rig.do("Ash fire cannon at Pod", "strike 10, damage 6")
    assert rig.pod.active
    rig.do("Ash fire cannon at Pod", "strike 10, damage 1")
    assert (rig.left("pod"), rig.pod.out, rig.fight.winner.name) == (0, "destroyed", "Skull")


@rule("G15")
def test_a_fight_is_drawn_when_no_one_can_harm_anyone_or_after_100_melees():
    rig = Rig(distance=6000)
    rig.next_melee()
    assert (rig.fight.over, rig.fight.winner, rig.fight.melee) == (True, None, 1)
    rig = Rig(ash={"attacks": 1}, pod={"attacks": 1})
    while not rig.fight.over:
        rig.next_melee()
    assert (rig.fight.winner, rig.fight.melee) == (None, 100)
