from functools import partial

import pytest

import rig as rigs
from rig import CANNON, MISSILES, MODES, PUNCH, table, unit
from tiltdodge.mecha.engine.checks import bonus_for
from tiltdodge.mecha.engine.pilot import DODGE, INITIATIVE, PARRY, PILOTING, ROLL

rule = pytest.mark.rule
Rig = partial(rigs.Rig, "new-combat")
FIRE = "Ash fire cannon at Pod"
BIG = {"parts": {"main body": 2000, "left arm": 100}, "speed": 400, "strike": 3, "initiative": 2}
LASER = CANNON | {"name": "laser"}
RIFLE = CANNON | {"name": "rifle", "traits": ["hand held"]}


def three_d6(total):
    first = min(6, total - 2)
    second = min(6, total - first - 1)
    return f"critical {first} {second} {total - first - second}"


HARMLESS = three_d6(7)


def struck(*results, then="", environment="atmosphere", **pod):
    """Pod takes 10 M.D. from a natural 20 for each result."""
    rig = Rig(environment=environment, ash={"attacks": 9}, pod=BIG | pod)
    for place, result in enumerate(results, 1):
        rig.do(
            FIRE,
            f"strike 20, damage 1, {three_d6(result)}, {then if place == len(results) else ''}",
        )
    return rig


def bonuses(rig, *stats):
    return tuple(bonus_for(rig.fight, rig.pod, stat).total for stat in stats)


def criticals(rig):
    return rig.said().count("A critical hit on")


@rule("NC-16", "NC-21")
def test_a_natural_20_rolls_3d6_on_the_table_instead_of_doubling():
    rig = struck(7)
    assert (rig.left("pod"), rig.conditions("pod")) == (1990, ["gyro damaged"])
    rig = Rig(options={"critical_hits": False})
    rig.do(FIRE, "strike 20, damage 6")
    assert (rig.left("pod"), criticals(rig)) == (130, 0)


@rule("NC-17", "NC-19")
def test_crossing_a_half_and_a_quarter_each_cause_one_critical_once():
    rig, found = Rig(ash={"attacks": 9}, pod={"parts": {"main body": 200}}), []
    for die, due in ((5, 0), (4, 0), (1, 1), (4, 0), (1, 1), (1, 0)):
        rig.do(FIRE, f"strike 10, damage {die}" + f", {HARMLESS}" * due)
        found.append(criticals(rig))
    assert found == [0, 0, 1, 0, 1, 0]


@rule("NC-16", "NC-17", "NC-18", "NC-19")
def test_one_strike_can_cause_three():
    rig = Rig(pod={"parts": {"main body": 80}})
    rig.do(FIRE, "strike 20, damage 6" + f", {HARMLESS}" * 3)
    assert criticals(rig) == 3


@rule("NC-18", "NC-21")
@pytest.mark.parametrize(("answer", "works"), [("disable", False), ("no effect", True)])
def test_half_a_limb_in_one_strike_is_a_critical_that_the_gm_rules_on(answer, works):
    rig = Rig(pod={"parts": {"main body": 250, "leg": 100}, "weapons": [CANNON | {"part": "leg"}]})
    rig.do(FIRE + " aim leg", "strike 15, damage 5", f"none, {answer}")
    assert (criticals(rig), rig.pod.weapons[0].working) == (1, works)


@rule("NC-14", "NC-15", "NC-20")
@pytest.mark.parametrize(
    ("aim", "face", "due"),
    [("", 15, 0), ("", 16, 1), ("", 20, 1), ("aim left arm", 17, 0), ("aim left arm", 18, 1)],
)
def test_a_called_critical_needs_18_or_20_gives_one_and_otherwise_misses(aim, face, due):
    rig = Rig(ash={"strike": 2}, pod=BIG)
    rig.do(
        f"Ash critical cannon at Pod {aim}",
        f"strike {face}" + ", damage 1" * due + f", {HARMLESS}" * (due and not aim),
    )
    assert (criticals(rig), rig.pod.taken) == (due, 10 * due)
    Rig(options={"critical_hits": False}).refuses("Ash critical cannon at Pod", "NC-14")


@rule("NC-22")
def test_a_gm_may_write_their_own_row(tmp_path):
    house = tmp_path / "house.toml"
    change = '{ row = 5, name = "cracked canopy", strike = -6 }'
    house.write_text(f'base = "new-combat"\ntables.critical_hits.change = [{change}]')
    rig = rigs.Rig(str(house), pod=BIG)
    rig.do(FIRE, f"strike 20, damage 1, {three_d6(7)}")
    rig.do("Pod fire cannon at Ash", "strike 5")
    assert "-6 cracked canopy" in rig.said()


@rule("NC-23")
def test_3_rolls_three_more_and_ignores_threes():
    rig = struck(3, then=", ".join(map(three_d6, (3, 7, 7, 3, 7))))
    assert (rig.conditions("pod"), rig.pod.active) == (["gyro damaged"] * 3, True)


@rule("NC-24")
def test_4_stops_the_engines_and_brings_a_flyer_down():
    for rig in (struck(4), struck(4, environment="space", mobility="air")):
        rig.refuses("Pod close on Ash", "cannot move")
        rig.do("Ash strike Pod with punch", "strike 10, damage 1 1")
        assert not {"dodge", "roll"} & set(rig.offered[0])
    assert struck(4, mobility="air").pod.out == "destroyed"


@rule("NC-25")
def test_5_slows_it_and_kills_its_built_in_beams():
    rig = struck(5, weapons=[CANNON, RIFLE])
    assert (rig.pod.speed(), rig.pod.actions, bonuses(rig, DODGE, PARRY)) == (100, 2, (-2, -2))
    rig.refuses("Pod fire cannon at Ash", "power overload")
    rig.do("Pod fire rifle at Ash", "strike 1")
    rig.refuses("Ash strike Pod with punch", "power overload", "strike 10", "roll")


@rule("NC-26")
def test_6_takes_the_strike_bonus_but_not_the_missiles_own():
    rig = struck(6)
    assert (rig.pod.attacks(), bonuses(rig, INITIATIVE, DODGE, PARRY, ROLL)) == (
        3,
        (-3, -2, -2, -2),
    )
    rig.do("Pod fire cannon at Ash", "strike 4")
    assert "at Ash: 4, a miss" in rig.said()
    rig.do("Pod fire missiles at Ash", "strike 1")
    assert "1 +3 guided = 4" in rig.said()


@rule("NC-27", "NC-34")
@pytest.mark.parametrize(
    ("result", "environment", "mode", "expected"),
    [
        (7, "atmosphere", "fighter", (40, -2, -2, -2)),
        (7, "space", "fighter", (70, -1, -1, -1)),
        (14, "space", "fighter", (40, -2, -2, -2)),
        (14, "atmosphere", "battloid", (70, -1, -1, -1)),
        (14, "atmosphere", "fighter", (80, 0, 0, 0)),
    ],
)
def test_7_and_14_depend_on_the_air(result, environment, mode, expected):
    rig = struck(result, environment=environment, modes=MODES, mode="guardian")
    rig.do(f"Pod transform {mode}")
    assert bonuses(rig, PILOTING, DODGE, PARRY, ROLL) == expected


@rule("NC-28", "NC-35")
def test_8_and_15_multiply_the_unrounded_strike_and_only_the_highest_counts():
    assert (struck(8).pod.taken, struck(15).pod.taken) == (20, 30)
    rig = Rig(pod=BIG)
    dice = "strike 20, roll 20, damage 3 4, " + ", ".join(map(three_d6, (3, 8, 15, 8)))
    rig.do("Ash strike Pod with punch", dice, "roll")
    assert rig.pod.taken == 10


@rule("NC-28")
def test_multiplied_damage_can_reach_a_threshold():
    rig = Rig(pod={"parts": {"main body": 200}})
    rig.do(FIRE, f"strike 20, damage 5, {three_d6(8)}, {HARMLESS}")
    assert (rig.left("pod"), criticals(rig)) == (100, 2)


@rule("NC-29")
def test_9_shocks_the_crew():
    rig = struck(9, then="shock 7", pilot={"attacks": 4, "hit_points": 12})
    assert (bonuses(rig, INITIATIVE), rig.pod.active) == ((-2,), True)
    rig.do(FIRE, f"strike 20, damage 1, {three_d6(9)}, shock 5")
    assert (rig.pod.active, rig.pod.fate) == (False, "killed")


@rule("NC-30", "NC-31")
@pytest.mark.parametrize(
    ("result", "weapons", "then", "working"),
    [
        (10, [CANNON, MISSILES, LASER], "", [True, False, True]),
        (10, [CANNON, RIFLE, LASER], "weapon 2 2", [True, False, False]),
        (11, [CANNON, RIFLE, LASER], "weapons lost 1, weapon 2", [True, True, False]),
        (11, [CANNON, RIFLE, LASER], "weapons lost 2, weapon 1", [False, True, False]),
    ],
)
def test_10_and_11_take_weapons(result, weapons, then, working):
    assert [w.working for w in struck(result, then=then, weapons=weapons).pod.weapons] == working


@rule("NC-32")
@pytest.mark.parametrize(("ap", "cost"), [(5, 2), (10, 1)])
def test_12_makes_volleys_dearer(ap, cost):
    rig = Rig(options={"ap_per_action": ap}, pod=BIG)
    rig.do(FIRE, f"strike 20, damage 1, {three_d6(12)}")
    rig.do("Pod fire missiles at Ash", "strike 1")
    assert ("-1 combat computer damaged" in rig.said(), rig.pod.actions) == (True, 4 - cost)


@rule("NC-33", "NC-91")
def test_13_leaves_only_wild_fire():
    rig = struck(13)
    rig.refuses("Pod fire missiles at Ash", "only be fired wild")
    rig.do("Pod wildfire 1 missile", "wild target 1, strike 1")
    assert "1 +3 guided -2 sensors damaged = 2" in rig.said()


@rule("NC-36")
def test_16_takes_missiles_hands_bonuses_and_speed():
    rig = struck(16, weapons=[CANNON, MISSILES, RIFLE, PUNCH])
    assert (rig.pod.speed(), rig.pod.attacks(), bonuses(rig, INITIATIVE)) == (100, 2, (0,))
    for weapon in ("missiles", "rifle", "punch"):
        rig.refuses(f"Pod fire {weapon} at Ash", "systems overload")
    rig.do("Pod fire cannon at Ash", "strike 4")
    assert "at Ash: 4, a miss" in rig.said()


@rule("NC-37")
def test_17_sets_off_the_missiles_or_else_overloads_each_weapon():
    rig = struck(17, then="extra damage 1 2 3", weapons=[CANNON, MISSILES | {"ammo": 3}])
    assert (rig.pod.taken, rig.ammo("pod")) == (70, 0)
    assert struck(17, then="extra damage 8 7", weapons=[CANNON, LASER, PUNCH]).pod.taken == 160


@rule("NC-38")
def test_18_explodes():
    rig = struck(18)
    assert (rig.pod.out, rig.pod.fate) == ("destroyed", "killed")


@rule("NC-39")
def test_a_result_that_cannot_apply_does_1d6x10_and_penalties_stack():
    assert struck(10, then="extra damage 6", weapons=[PUNCH]).pod.taken == 70
    assert struck(17, then="extra damage 6", weapons=[MISSILES | {"ammo": 0}]).pod.taken == 70
    assert struck(4, 4, then="extra damage 6").pod.taken == 80
    rig = struck(5, 5)
    assert (rig.pod.speed(), rig.pod.attacks(), bonuses(rig, DODGE)) == (100, 1, (-4,))


@rule("NC-40")
def test_five_criticals_in_one_melee_shut_it_down():
    rig = struck(7, 7, 7, 7, 7)
    assert (rig.pod.out, rig.fight.winner.name) == ("shut down", "Skull")
    rig = struck(7, 7, 7, 7)
    rig.next_melee()
    rig.do(FIRE, f"strike 20, damage 1, {HARMLESS}")
    assert rig.pod.active


def test_case_5_one_undo_restores_the_action_the_missiles_the_arm_and_the_critical():
    fight = table("new-combat", pod={"defense": "none"})
    before = fight.status().units
    fight.do("Ash fire 3 missiles at Pod", rolls=[10, 5, 5, 5, 1, 2, 4])
    pod = unit(fight, "Pod")
    assert (pod.parts["left arm"], pod.conditions[0].name) == (0, "gyro damaged")
    fight.undo()
    assert fight.status().units == before
