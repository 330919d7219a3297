"""Lost parts, on the starters and on mecha of our own."""

import pytest

from rig import Rig, scenario_data, table, unit
from tiltdodge import InputError
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.content.hangar import starters
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns
from tiltdodge.mecha.orders import legality

POD = {"mecha": "Tactical Battle Pod"}
VF = {"mecha": "VF-1A"}
BATTLOID = VF | {"mode": "battloid"}
pytestmark = pytest.mark.rule("G17")


def lose(rig, *parts, dice=""):
    for part in parts:
        rig.gm(f"set Ash {part} 0", dice)


def test_one_leg_of_two_halves_the_speed_and_ends_kicks_and_leaps():
    rig = Rig(ash=POD, distance=10)
    lose(rig, "left leg")
    assert "Ash is left with 50% speed, no leaping, no kick" in rig.said()
    assert (rig.ash.speed(), rig.ash.jumps()) == (281 // 2, False)
    rig.refuses("Ash strike Pod with kick", "lost the use of kick")
    rig.do("Pod fire cannon at Ash", "strike 10, dodge 15", "dodge")


def test_with_no_legs_it_neither_walks_nor_dodges_until_it_is_repaired():
    rig = Rig(ash=POD)
    lose(rig, "left leg", "right leg")
    rig.refuses("Ash close on Pod", "cannot move")
    rig.refuses("Pod fire cannon at Ash", "left leg lost", "strike 10", "dodge")
    rig.gm("repair Ash")
    assert (rig.ash.speed(), rig.ash.jumps(), rig.conditions("ash")) == (281, True, [])


def test_one_leg_of_four_costs_nothing():
    legs = {f"{side} {end} leg": 20 for side in ("left", "right") for end in ("front", "rear")}
    rig = Rig(ash={"parts": {"main body": 99} | legs, "speed": 80})
    lose(rig, "left rear leg")
    assert rig.ash.speed() == 80
    lose(rig, "left front leg")
    assert rig.ash.speed() == 40


def test_legs_are_missed_only_on_the_ground():
    rig = Rig(ash=VF)
    lose(rig, "left leg", "right leg")
    assert rig.ash.speed() == 4900
    rig.do("Ash transform to battloid")
    assert rig.ash.speed() == 0


@pytest.mark.rule("CL-R13")
def test_without_thrusters_it_walks_but_in_space_it_drifts():
    walking, adrift = Rig(ash=POD), Rig(ash=POD, environment="space")
    for rig in (walking, adrift):
        lose(rig, "thrusters")
        assert not rig.ash.jumps() and not rig.ash.flies()
    assert (walking.ash.speed(), adrift.ash.speed()) == (281, 0)


@pytest.mark.rule("PC-47")
def test_a_pod_that_cannot_jump_dodges_three_missiles_at_most():
    rig = Rig("perfect", ash=POD)
    lose(rig, "thrusters")
    rig.refuses("Pod fire 4 missiles at Ash", "cannot dodge so many", "strike 10", "dodge 4")


@pytest.mark.rule("CL-R14")
def test_an_arm_takes_its_hand_and_the_last_takes_the_punch_and_the_gun_pod():
    rig = Rig(ash=BATTLOID, distance=10)
    lose(rig, "left arm")
    assert (rig.left("ash", "left hand"), rig.left("ash", "right hand")) == (0, 30)
    rig.do("Ash fire gun pod at Pod", "strike 2")
    lose(rig, "right hand")
    rig.refuses("Ash fire gun pod at Pod", "lost the use")
    rig.do("Ash strike Pod with punch", "strike 2")
    lose(rig, "right arm")
    rig.refuses("Ash strike Pod with punch", "lost the use")
    rig.do("Ash strike Pod with kick", "strike 2")


@pytest.mark.rule("CL-R13")
def test_a_wing_takes_half_of_the_missiles_and_ends_fighter_mode():
    rig = Rig(ash=VF)
    rig.do("Ash fire 4 missiles at Pod", "strike 1")
    rig.gm("damage Ash 100 to left wing")
    assert (rig.ammo("ash"), rig.ash.mode.name, rig.ash.flies()) == (4, "guardian", True)
    assert rig.said().endswith("Ash is left with no fighter mode, fewer missiles")
    rig.refuses("Ash transform to fighter", "too badly damaged")
    rig.gm("damage Ash 100 to left wing")
    assert rig.ammo("ash") == 4
    rig.gm("rearm Ash")
    assert rig.ammo("ash") == 6


@pytest.mark.rule("MF-31")
def test_with_no_wings_there_are_no_wing_missiles_to_bar_battloid_mode():
    rig = Rig("frontiers", ash=VF)
    lose(rig, "left wing", "right wing")
    rig.refuses("Ash fire missiles at Pod", "lost the use")
    rig.do("Ash transform to battloid")


def test_wings_do_not_hold_a_fighter_up_in_space():
    rig = Rig(ash=VF, environment="space")
    lose(rig, "left wing")
    assert (rig.ash.mode.name, rig.ash.speed()) == ("fighter", 4900)


@pytest.mark.rule("CL-S5")
@pytest.mark.parametrize(("dice", "left"), [("landing 80", 250), ("landing 81, damage 3 4", 180)])
def test_a_fighter_that_cannot_change_lands_or_falls(dice, left):
    rig = Rig(ash=VF)
    rig.gm("give Ash jammed without transforming")
    lose(rig, "left wing", dice=dice)
    assert (rig.left("ash"), rig.ash.flies(), rig.ash.speed()) == (left, False, 0)


def test_damage_from_an_earlier_fight_cripples_from_the_start():
    rig = Rig(ash=VF | {"wear": {"parts": {"left wing": 0, "right arm": 0}}})
    assert (rig.ash.mode.name, rig.ammo("ash"), rig.left("ash", "right hand")) == ("guardian", 6, 0)


@pytest.mark.rule("CL-R14", "B16")
def test_a_disabled_leg_cripples_too():
    rig = Rig("new-combat", ash=POD, distance=10)
    rig.gm("damage Ash 13 to left leg", answers="disable")
    assert rig.ash.speed() == 140
    rig.refuses("Ash strike Pod with kick", "lost the use")


def own(**if_lost):
    return {"parts": {"main body": 99, "head": {"mdc": 9, "if_lost": if_lost}}}


@pytest.mark.rule("CL-R12")
def test_a_part_has_effects_of_its_own():
    rig = Rig(ash=own(changes={"strike": -3}, bans=["lock"]))
    lose(rig, "head")
    rig.refuses("Ash fire missiles at Pod", "cannot lock on")
    rig.do("Ash fire cannon at Pod", "strike 7")
    assert rig.left("pod") == 250


@pytest.mark.parametrize(("key", "fate"), [("kills_pilot", "killed"), ("destroys", "")])
def test_a_part_may_be_vital(key, fate):
    rig = Rig(ash=own(**{key: True}))
    lose(rig, "head")
    assert (rig.ash.out, rig.ash.fate) == ("destroyed", fate)


def test_a_misspelt_effect_is_refused_before_the_fight():
    with pytest.raises(InputError, match=r'part "head".*"lok"'):
        Rig(ash=own(bans=["lok"]))


def test_the_status_says_what_each_part_has_cost_and_undo_gives_it_back():
    fight = table(ash=BATTLOID)
    for part in ("left wing", "left leg"):
        fight.do(f"set Ash {part} 0")
    assert unit(fight, "Ash").costs == {
        "left leg": ["50% speed", "no leaping", "no kick"],
        "left wing": ["no fighter mode", "fewer missiles"],
    }
    fight.undo()
    assert list(unit(fight, "Ash").costs) == ["left wing"]


@pytest.mark.rule("G15")
def test_two_wrecks_out_of_each_others_reach_draw_at_once():
    legless = POD | {"wear": {"parts": {"left leg": 0, "right leg": 0}}}
    rig = Rig(ash=legless, pod=legless, distance=5000)
    rig.next_melee()
    assert (rig.fight.over, rig.fight.melee) == (True, 1)


@pytest.mark.parametrize("rules", ["classic", "perfect", "new-combat", "frontiers"])
def test_a_bot_has_a_legal_order_as_it_loses_part_after_part(rules):
    for at, name in enumerate(starters()):
        where = ("atmosphere", "space")[at % 2]
        data = scenario_data(rules, ash={"mecha": name}, environment=where)
        fight = read_scenario(data).build(FastRoller(at))
        turns.begin(fight)
        ash, pod = fight.units
        pod.body.left = pod.body.maximum = 10**6
        crew = Crew(fight)
        ash.tactic, pod.tactic = crew.bot(ash), crew.bot(pod)
        for part in ash.parts[:0:-1]:
            part.left = 0
            fight.refit(ash)
            ash.actions = ash.attacks()
            if ash.active:
                order = ash.tactic.act(fight, ash)
                legality.check_maneuver(fight, order)
                turns.carry_out(fight, order)
