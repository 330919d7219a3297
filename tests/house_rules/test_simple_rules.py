"""Rules that a GM writes in words."""

import pytest
import tomlkit

from rig import MODES, Rig
from tiltdodge import InputError
from tiltdodge.mecha.content.rulebooks import load_rulebook
from tiltdodge.mecha.orders.standing import read_back

FLIER = {"mobility": "air"}
SHOT = "Ash fire cannon at Pod"


@pytest.fixture
def house(tmp_path):
    def write(when, then, base="classic", name="ours"):
        rule = {"name": name, "when": when, "then": then}
        path = tmp_path / "house.toml"
        path.write_text(tomlkit.dumps({"base": base, "add": [rule]}), "utf-8")
        return str(path)

    return write


@pytest.mark.parametrize(
    ("when", "then", "reading"),
    [
        ("", "Strike +1.", "Always: the attacker is +1 to strike."),
        (
            "When the Target\u2019s M.D.C. is under half, or it is on foot:",
            "\u22122 to dodge, parry and roll with impact",
            "When the target's main body is at most 49% intact, or the target is on foot: the "
            "target is -2 to dodge; the target is -2 to parry; the target is -2 to roll.",
        ),
        (
            "the attacker fires four or more missiles and the range is over 1,000 m",
            "the target takes half damage",
            "When the volley has at least 4 missiles and the range in meters is at least 1001: "
            "the damage is x1/2.",
        ),
        (
            "in gerwalk mode",
            "+1 to initiative and strike",
            "When the unit is in guardian mode: the unit is +1 to initiative; the unit is +1 to "
            "strike.",
        ),
        (
            "the defender doesn't fly but has the trait autododge",
            "no dodge or parry",
            "When the target does not fly and the target has the trait autododge: the "
            "target cannot dodge or autododge or tilt; the target cannot parry.",
        ),
    ],
)
def test_a_rule_is_read_back(house, when, then, reading):
    assert load_rulebook(house(when, then)).added[0].reading == reading


@pytest.mark.parametrize(
    ("when", "then", "cause"),
    [
        ("the attacker flies at night", "+1 to strike", "not a condition"),
        ("the target is in batloid", "+1 to strike", "not a condition"),
        ("the target has no missiles", "+1 to strike", "not a condition"),
        ("the target fires a beam", "+1 to strike", "not a condition"),
        ("the attacker and the target fly", "+1 to strike", "not a condition"),
        ("beam and in fighter or guardian", "+1 to strike", "two ways"),
        ("not in fighter or guardian", "+1 to strike", "two ways"),
        ("", "+1 to strike for a melee", "not something that a rule can do"),
        ("", "1 to strike", "not something that a rule can do"),
        ("", "", "say what the rule does"),
        ("", "+0 to strike", "change nothing"),
        ("", "+1 to strike or dodge", "cannot choose"),
        ("", "+101 to strike", "at most 100"),
        ("", "cannot leap", 'no defense in force called "leap"'),
        ("", "the attacker is +1 to dodge", "the target that defends"),
        ("", "the target does double damage", "does not fit"),
        ("critical", "+1 to strike", "how that strike is rolled"),
        ("the attacker flies", "+1 to initiative", "before any attack"),
        ("in battloid", "half damage", "say which unit"),
    ],
)
def test_a_rule_is_refused_unless_it_is_understood_whole(house, when, then, cause):
    with pytest.raises(InputError, match=rf'house.toml: the rule "ours": .*{cause}'):
        load_rulebook(house(when, then))


@pytest.mark.parametrize(
    ("keys", "applies"),
    [
        ({"ash": FLIER}, True),
        ({}, False),
        ({"ash": FLIER, "pod": FLIER}, False),
        ({"ash": FLIER, "environment": "space"}, False),
    ],
)
def test_a_bonus_to_strike_counts_when_its_condition_holds(house, keys, applies):
    rig = Rig(house("the target is on the ground and the attacker flies", "+1 to strike"), **keys)
    rig.do(SHOT, "strike 10, damage 2")
    assert ("10 +1 ours = 11" in rig.said()) == applies == ("ours" in rig.said())


@pytest.mark.parametrize("base", ["classic", "frontiers", "new-combat"])
@pytest.mark.parametrize("defense", ["dodge", "parry"])
def test_a_bonus_turns_a_defense_that_would_fail(house, base, defense):
    rig = Rig(
        house("melee and the attacker flies", f"+3 to {defense}", base), ash=FLIER, distance=0
    )
    on_the_arm = ", damage 1 1" * ((base, defense) == ("frontiers", "parry"))
    rig.do("Ash strike Pod with sword", f"strike 12, {defense} 9{on_the_arm}", defense)
    assert "9 +3 ours" in rig.said() and rig.left("pod") == 250


def test_a_bonus_to_roll_is_for_that_roll_alone(house):
    rig = Rig(house("missiles", "+3 to roll"))
    rig.do("Ash fire 1 missiles at Pod", "strike 9, dodge 9, roll 9, damage 4", "dodge, roll")
    assert rig.said().count("ours") == 1 and rig.left("pod") == 230


def test_a_bonus_to_initiative_decides_the_order(house):
    rules = house("the unit is in fighter", "+2 to initiative")
    rig = Rig(rules, "initiative 10, initiative 9", False, pod={"modes": MODES, "mode": "fighter"})
    assert (rig.ash.initiative, rig.pod.initiative) == (10, 11) and rig.fight.turn is rig.pod


@pytest.mark.parametrize(
    ("then", "strike", "damage"),
    [
        ("+5 damage", 10, 25),
        ("+5 damage", 20, 45),
        ("-50 damage", 10, 0),
        ("double damage and +1 damage", 10, 41),
        ("damage x1.5", 10, 30),
        ("no damage", 10, 0),
    ],
)
def test_damage_is_changed_after_its_other_factors(house, then, strike, damage):
    rig = Rig(house("beam", then))
    rig.do(SHOT, f"strike {strike}, damage 2")
    assert rig.left("pod") == 250 - damage and f"ours = {damage}" in rig.said()


def test_a_bonus_to_damage_counts_for_each_missile(house):
    rig = Rig(house("missiles", "+5 damage"))
    rig.do("Ash fire 2 missiles at Pod", "strike 10, damage 3 3")
    assert rig.left("pod") == 180 and "+10 ours = 70" in rig.said()


def test_forbidding_a_dodge_forbids_every_kind(house):
    rules = house("beam", "cannot dodge", "frontiers", name="too {fast}")
    for answer in ("dodge", "leap"):
        rig = Rig(rules, pod={"traits": ["leap dodge"]})
        rig.refuses(SHOT, r'"too \{fast\}" forbids that \(HR-1\)', "strike 10", answer)
    rig = Rig(rules)
    rig.do("Ash fire 1 missiles at Pod", "strike 10, dodge 19", "dodge")
    assert rig.left("pod") == 250


def test_standing_orders_learn_nothing_of_the_attacker():
    rig = Rig()
    assert read_back(rig.fight, rig.pod, "if flying: dodge")[0] == "If it flies: dodge."
    with pytest.raises(InputError, match='not about an "attacker"'):
        read_back(rig.fight, rig.pod, "if the attacker's M.D.C. is under 50: dodge")
