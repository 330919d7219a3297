"""Whom bots shoot at, and why."""

from collections import Counter
from pathlib import Path
from shutil import copy
from statistics import fmean

import pytest

from rig import CANNON, Rig, scenario_data, table, told, unit
from tiltdodge import PUBLIC, InputError, Table
from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.bots.crew import Crew
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine import turns

GUN = {"weapons": [CANNON | {"damage": "10"}]}
PERSON = {"person": {"hit_points": 20}, "weapons": [CANNON]}


def choice(rig, name="ash"):
    bot = getattr(rig, name)
    return Crew(rig.fight).bot(bot).act(rig.fight, bot).target.name


def pods_fire(fights, doctrine=""):
    """Of three like characters against nine pods: who is shot at first, and each melee's shots."""
    units = [{"name": name, "side": "Skull", "mecha": "VF-1A"} for name in ("Ash", "Bay", "Cy")]
    pods = {"name": "Pod", "side": "Zentraedi", "mecha": "Battle Pod", "count": 9}
    scenario = read_scenario({"units": [*units, pods | {"doctrine": doctrine}]})
    fight, start = scenario.build(FastRoller()), scenario.build(FastRoller())
    firsts, melees = Counter(), []
    for seed in range(fights):
        fight.copy_from(start)
        fight.roller.seed(seed)
        turns.begin(fight)
        shots = []
        while (actor := fight.turn) is not None:
            order = actor.tactic.act(fight, actor)
            if order.move.attacks and actor.side.name == "Zentraedi":
                shots.append((fight.melee, order.target.name))
            turns.play(fight, order)
        firsts[shots[0][1]] += 1
        melees += [Counter(at for m, at in shots if m == melee) for melee in dict(shots)]
    return firsts, fmean(max(melee.values()) / melee.total() for melee in melees)


@pytest.mark.rule("MS-12")
def test_pods_spread_their_fire_over_like_characters():
    firsts, share = pods_fire(1000)
    # A third each, within three and a half standard errors.
    assert all(280 < firsts[name] < 386 for name in ("Ash", "Bay", "Cy"))
    assert share < 0.55


@pytest.mark.rule("MS-13")
def test_with_focus_they_all_fire_at_one():
    firsts, share = pods_fire(30, "Focus")
    assert firsts == {"Ash": 30} and share > 0.7


@pytest.mark.rule("MS-12")
@pytest.mark.parametrize("level", ["green", "regular"])
def test_the_order_of_the_file_never_decides(level):
    def picks(names):
        rig = Rig(ash=GUN, **dict.fromkeys(names, GUN))
        rig.ash.bot_level = level
        for each in rig.fight.units:
            each.initiative = 10
        for rig.ash.initiative in range(20):
            yield choice(rig)

    names = ["bee", "cat", "dog", "eel", "fox", "gnu", "hen"]
    assert list(picks(names)) == list(picks(names[::-1]))
    assert len(set(picks(names))) > 4


@pytest.mark.rule("MS-12")
def test_a_bot_turns_on_whoever_hit_it_and_then_keeps_to_that_target():
    for foe, other in (("Pod", "Scout"), ("Scout", "Pod")):
        rig = Rig(ash=GUN, pod=GUN, scout=GUN)
        rig.do(f"{foe} fire cannon at Ash", "strike 10")
        assert choice(rig) == foe
        rig.do(f"Ash fire cannon at {foe}", "strike 2")
        rig.do(f"{other} fire cannon at Ash", "strike 10")
        assert choice(rig) == foe


@pytest.mark.rule("MS-12")
@pytest.mark.parametrize(("name", "other"), [("pod", "scout"), ("scout", "pod")])
def test_a_bot_prefers_the_near_and_those_not_under_fire(name, other):
    assert choice(Rig(ash=GUN, **{name: GUN | {"position": 50}, other: GUN})) == name.title()
    rig = Rig(ash=GUN, pod=GUN, scout=GUN, wren=GUN | {"side": "Skull"})
    rig.do(f"Wren fire cannon at {other}", "strike 2")
    assert choice(rig) == name.title()


@pytest.mark.rule("MS-12")
def test_people_on_foot_are_left_alone_while_there_are_machines():
    rig = Rig(ash=GUN, pod=GUN, soldier=PERSON | {"position": 10})
    assert choice(rig) == "Pod"
    rig.gm("remove Pod")
    assert choice(rig) == "Soldier"


@pytest.mark.rule("MS-13")
def test_the_gm_changes_a_doctrine_in_the_fight():
    near, far, ally = GUN | {"position": 480}, GUN | {"position": 900}, {"side": "Skull"}
    rig = Rig(ash=GUN, pod=GUN, scout=near, chief=far, bus=ally | {"position": 1000})
    rig.do("Pod fire cannon at Ash", "strike 10")
    for doctrine, target in [("nearest", "Scout"), ("hunt chief", "Chief"), ("spread", "Pod")]:
        rig.gm(f"doctrine Skull {doctrine}")
        assert choice(rig) == target
    rig.gm("doctrine Ash guard Bus")
    assert choice(rig) == "Chief"
    rig.do("Scout fire cannon at Bus", "strike 10")
    assert choice(rig) == "Scout"


@pytest.mark.rule("MS-13")
def test_a_hunter_closes_on_its_quarry_past_easier_targets_unless_it_is_hidden():
    rig = Rig(ash=GUN | {"speed": 100}, chief={"position": 5000})
    rig.gm("doctrine Ash hunt Chief")
    assert choice(rig) == "Chief"
    rig.gm("hide Chief")
    assert choice(rig) == "Pod"


@pytest.mark.parametrize(
    ("doctrine", "error"),
    [
        ("fokus", 'Did you mean "focus"'),
        ("hunt", "say whom to hunt"),
        ("hunt Pood", 'Did you mean "Pod"'),
        ("hunt Skull", "no enemy"),
        ("guard Pod", "an enemy"),
        ("nearest Pod", "names no one"),
    ],
)
def test_a_doctrine_that_cannot_be_followed_is_refused(doctrine, error):
    data = scenario_data()
    data["units"][0]["doctrine"] = doctrine
    with pytest.raises(InputError, match=f"Ash's doctrine.*{error}"):
        read_scenario(data)


@pytest.mark.rule("MS-13")
def test_only_the_gm_reads_a_bots_doctrine_and_reasons():
    with table(ash=GUN | {"player": "kim"}, pod=GUN) as fight:
        fight.do("doctrine Raiders hunt Ash")
        fight.do("add Battle Pod to Raiders as Late")
        fight.do("bot Pod")
        fight.do("unmask Pod")
        while not fight.status().waiting:
            fight.do("pass")
        fight.do("none")
        assert told(fight).count("Pod picks Ash: it hunts that one") == 1
        assert unit(fight, "Late").doctrine == "hunt Ash"
        assert "hunt" not in told(fight, PUBLIC) + repr(fight.status(fight.viewer("kim")))


def test_a_fight_saved_before_doctrines_keeps_to_one_target(tmp_path):
    old = Path(__file__).parent.parent / "saves" / "format-1-defense.fight"
    with Table.open(copy(old, tmp_path)) as fight:
        assert {each.doctrine for each in fight.status().units} == {"focus"}
