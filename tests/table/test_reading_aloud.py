"""The log is in words that a GM could say."""

import re

import pytest

from rig import Rig, table, told
from tiltdodge import Table, load_scenario

AWKWARD = re.compile(
    r"\b([a-z]+) \1\b"
    r"|(?<![\d,.])1 (missiles|attacks(?! in)|actions|kills)\b|\b[01] of \d+ succeed\b"
    r"|\d %|, (fails|succeeds)|module \d and|\[[A-Z]+-?\d+\]|[{}]"
)


@pytest.mark.parametrize(
    ("scenario", "rules"),
    [
        *(("furball", rules) for rules in ("classic", "perfect", "new-combat", "frontiers")),
        ("boneyard-patrol", ["classic", "airframe"]),
        ("boarding-action", "full-thrust"),
    ],
)
def test_bots_leave_no_awkward_line(scenario, rules):
    with Table.create(load_scenario(scenario, rules=rules), seed=1) as fight:
        fight.auto(100)
        lines = told(fight).splitlines()
    assert len(lines) > 50
    assert [line for line in lines if AWKWARD.search(line)] == []


def test_one_missile_fired_wild_is_one_missile():
    rig = Rig("new-combat", distance=9000)
    rig.do("Ash wildfire 1 missiles")
    assert "Ash fires 1 missile wild" in rig.said()


def test_an_order_for_one_missile_is_kept_in_the_singular():
    fight = table()
    fight.do("Ash fire 1 missiles at Pod", rolls=[1])
    assert fight.undo() == "Ash fire 1 missile at Pod"


@pytest.mark.rule("MS-13")
def test_an_idle_bot_passes_once_in_the_log_and_a_person_every_time():
    bots, people = (table(ash={"weapons": []}, pod={"weapons": []}) for _ in range(2))
    bots.auto(8)
    for _ in range(8):
        people.do("pass")
    assert [told(fight).count("Ash passes") for fight in (bots, people)] == [1, 4]
    assert bots.status().over


@pytest.mark.rule("G5")
@pytest.mark.parametrize(
    ("ash", "pod", "rolls", "said"),
    [
        (0, 9, "strike 20, dodge 19", "Pod dodges, needing a natural 20 to match one: 19 +9"),
        (9, 0, "strike 19, dodge 20", "Pod dodges with a natural 20: 20"),
    ],
)
def test_the_log_says_why_a_natural_20_beats_a_higher_total(ash, pod, rolls, said):
    rig = Rig("classic", ash={"strike": ash}, pod={"dodge": pod})
    rig.do("Ash fire cannon at Pod", rolls + ", damage 1" * bool(pod), "dodge")
    assert said in rig.said()
