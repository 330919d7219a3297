import pytest

from tiltdodge.dice.fast import FastRoller
from tiltdodge.mecha.content.characters import body_of
from tiltdodge.mecha.content.scenario import read_scenario
from tiltdodge.mecha.engine.parts import build_parts
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import PilotSpec

SHEET = {"level": 3, "hand_to_hand": "expert", "training": "veritech", "pp": 18}


def flown(mecha="VF-1J", rules="classic", **changes):
    units = [
        {"name": "Ash", "side": "A", "mecha": mecha, "pilot": SHEET | changes},
        {"name": "Pod", "side": "B", "mecha": "Tactical Battle Pod"},
    ]
    return read_scenario({"rules": rules, "units": units}).build(FastRoller()).units[0]


def totals(*args, **changes):
    return dict(zip(STATS, flown(*args, **changes).pilot.totals, strict=True))


@pytest.mark.rule("CA-2")
@pytest.mark.parametrize("rules", ["classic", "new-combat"])
@pytest.mark.parametrize("stat", STATS)
def test_one_stated_total_leaves_the_others_derived(stat, rules):
    assert totals("VF-1J", rules, level=6, **{stat: 17}) == totals("VF-1J", rules, level=6) | {
        stat: 17
    }


@pytest.mark.rule("CA-2")
def test_each_total_says_where_it_comes_from():
    workings = flown(parry=9).pilot.workings
    found = {s: [(m.label, m.plus) for stat, m in workings if stat == s] for s in STATS}
    assert found["parry"] == [("stated", 9)]
    assert found["strike"] == [("expert", 2), ("veritech training", 1), ("P.P.", 2)]


@pytest.mark.rule("CA-2")
def test_the_most_particular_stated_total_holds():
    machines = {"any": {"strike": 2}, "Veritech": {"strike": 3}, "vf-1j": {"strike": 4}}
    stated = {"strike": 7, "on_foot": {"strike": 1}, "in_machine": machines}
    seats = ("Soldier", "Excaliber", "VF-1A", "VF-1J")
    assert [totals(mecha, **stated)["strike"] for mecha in seats] == [1, 2, 3, 4]


@pytest.mark.rule("CA-1")
def test_a_sheets_own_skills_count_in_a_fight():
    skills = [{"name": "Veritech Piloting", "percent": 91}, {"name": "Boxing"}, "weapon systems"]
    unit = flown(skills=skills, player="kim")
    assert totals(skills=skills) == totals() | {"piloting": 91, "attacks": 5}
    assert (unit.pilot.gunnery, unit.player) == (2, "kim")


@pytest.mark.rule("CA-1")
def test_a_body_has_hit_points_or_mega_damage_under_its_armor():
    def layers(**sheet):
        return [(p.name, p.left, p.mega) for p in build_parts(body_of(PilotSpec(**sheet)))]

    assert layers(hit_points=22, sdc=31) == [("hit points", 22, False), ("S.D.C.", 31, False)]
    assert layers(mdc=45, armor=50) == [("M.D.C.", 45, True), ("armor", 50, True)]
