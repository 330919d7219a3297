import pytest

from rig import CANNON, MODES, Rig
from tiltdodge.mecha.engine.pilot import STATS

rule = pytest.mark.rule


def totals(pilot, *stats, **mecha):
    unit = Rig(ash={"pilot": pilot} | mecha).ash
    found = dict(zip(STATS, unit.pilot.totals, strict=True)) | {"attacks": unit.actions}
    return tuple(found[stat] for stat in stats)


@rule("CL-4")
@pytest.mark.parametrize(
    ("pilot", "actions"),
    [
        ({"level": 9}, 1),
        ({"hand_to_hand": "basic"}, 2),
        ({"training": "Gladiator"}, 3),
        ({"hand_to_hand": "basic", "training": "veritech"}, 4),
    ],
)
def test_attacks_are_hand_to_hand_plus_mecha_training_or_else_one(pilot, actions):
    assert totals(pilot, "attacks") == (actions,)


@rule("CL-27")
@pytest.mark.parametrize(
    ("score", "bonus", "skill"), [(16, 0, 60), (17, 1, 63), (18, 2, 64), (25, 5, 71)]
)
def test_high_attributes(score, bonus, skill):
    found = totals({"pp": score, "iq": score}, "strike", "parry", "dodge", "roll", "piloting")
    assert found == (bonus, bonus, bonus, 0, skill)


@rule("CL-28")
@pytest.mark.parametrize(
    ("style", "level", "expected"),
    [
        ("basic", 1, (2, 2, 0, 0, 0, 20)),
        ("basic", 5, (3, 2, 2, 2, 1, 20)),
        ("basic", 15, (5, 4, 3, 3, 2, 19)),
        ("expert", 3, (2, 2, 3, 3, 2, 20)),
        ("expert", 14, (5, 2, 4, 4, 2, 18)),
        ("martial arts", 2, (2, 3, 3, 3, 2, 20)),
        ("Martial Arts", 13, (4, 3, 5, 5, 2, 18)),
    ],
)
def test_hand_to_hand_accumulates_by_level(style, level, expected):
    pilot = {"hand_to_hand": style, "level": level}
    assert totals(pilot, "attacks", "roll", "parry", "dodge", "strike", "critical") == expected


@rule("CL-28")
def test_boxing_adds_an_attack_to_a_sheet_but_nothing_to_finished_totals():
    assert totals({"hand_to_hand": "basic", "skills": ["Boxing"]}, "attacks") == (3,)
    assert totals({"attacks": 2, "skills": ["boxing"]}, "attacks") == (2,)


@rule("CL-29")
@pytest.mark.parametrize(
    ("training", "level", "expected"),
    [
        ("veritech", 6, (3, 1, 2, 0, 3)),
        ("Excaliber", 11, (4, 1, 1, 1, 1)),
        ("Raidar X", 5, (2, 1, 2, 2, 1)),
        ("Gladiator", 5, (4, 1, 1, 0, 2)),
        ("M.A.C. II", 10, (4, 1, 1, 0, 0)),
        ("Spartan", 4, (1, 1, 1, 1, 1)),
    ],
)
def test_mecha_training(training, level, expected):
    pilot = {"training": training, "level": level}
    assert totals(pilot, "attacks", "strike", "parry", "dodge", "roll") == expected


@rule("CL-29")
@pytest.mark.parametrize(("mode", "bonus"), [("battloid", 2), ("guardian", 4), ("fighter", 6)])
def test_a_veritech_dodges_by_its_mode(mode, bonus):
    rig = Rig(pod={"modes": MODES, "mode": mode, "pilot": {"training": "veritech"}})
    rig.do("Ash fire cannon at Pod", f"strike 15, dodge {15 - bonus}", "dodge")
    assert f"+{bonus} {mode} = 15 against 15, and succeeds" in rig.said()


@rule("CL-29")
def test_a_mac_ii_cannot_roll_and_training_counts_only_in_its_own_mecha():
    rig = Rig(pod={"pilot": {"training": "M.A.C. II"}})
    rig.refuses("Ash fire missiles at Pod", "not able to roll", "strike 10", "roll")
    assert totals({"training": "veritech"}, "attacks", training="Spartan") == (1,)


@rule("CL-29")
@pytest.mark.parametrize(
    ("pilot", "traits", "sum"),
    [
        ({"level": 1}, [], "2 +2 weapon systems = 4"),
        ({"level": 1}, ["hand held"], "2"),
        ({}, [], "2"),
    ],
)
def test_weapon_systems_adds_2_with_built_in_guns(pilot, traits, sum):
    pilot = pilot | {"skills": ["weapon systems"]}
    rig = Rig(ash={"pilot": pilot, "weapons": [CANNON | {"traits": traits}]})
    rig.do("Ash fire cannon at Pod", "strike 2")
    assert f"at Pod: {sum}, a miss" in rig.said()


@rule("CL-30")
def test_skills_grow_with_level():
    assert totals({"level": 5}, "piloting", "sensors") == (80, 60)
    rig = Rig(pod={"mobility": "air", "pilot": {"level": 5}})
    rig.do("Ash fire cannon at Pod", "strike 10, tilt 41", "tilt")
    assert "41 against 41% (76 pilot -35 tilt), and succeeds" in rig.said()


@rule("CL-30")
def test_someone_on_foot_is_not_said_to_pilot_a_destroid():
    sheet = {"pilot": {"level": 1}}
    rig = Rig(ash=sheet | {"person": {"hit_points": 20}}, pod=sheet)
    on_foot, seated = (dict(unit.pilot.workings)["piloting"] for unit in (rig.ash, rig.pod))
    assert (on_foot.label, on_foot.plus, seated.label) == ("piloting", 60, "destroid piloting")
