import pytest

from rig import MODES, Rig
from tiltdodge import InputError
from tiltdodge.mecha.content.rulebooks import load_rulebook

RULES = ["classic", "airframe"]
OLD = {"age": 16, "mobility": "air", "modes": MODES}


@pytest.mark.rule("AF-1")
@pytest.mark.parametrize(
    ("craft", "checked"),
    [
        ({"age": 15}, False),
        ({"age": 16}, True),
        ({"traits": ["poorly maintained"]}, True),
        ({"age": 40, "person": {"hit_points": 20}}, False),
    ],
)
def test_only_old_or_neglected_craft_make_checks(craft, checked):
    rig = Rig(RULES, options={"stress_interval": 1}, ash=craft)
    rig.next_melee("stress 80" if checked else "")
    assert ("stress check" in rig.said()) == checked


def test_age_means_nothing_without_the_add_on():
    rig = Rig("classic", options={"stress_interval": 1}, ash=OLD)
    rig.next_melee()
    assert rig.ash.tallies.by_name() == {}


@pytest.mark.rule("AF-2", "AF-3")
def test_a_check_follows_each_tenth_round_and_a_failure_rolls_once():
    rig = Rig(RULES, ash=OLD)
    for dice in ("stress 80", "stress 81, failure 30"):
        for _ in range(9):
            rig.next_melee()
        assert rig.conditions("ash") == []
        rig.next_melee(dice)
    assert rig.conditions("ash") == ["stuck in its mode"]


@pytest.mark.rule("AF-2")
def test_the_count_goes_on_from_the_last_fight():
    rig = Rig(RULES, ash=OLD | {"wear": {"tallies": {"rounds of stress": 8}}})
    rig.next_melee()
    rig.next_melee("stress 1")


@pytest.mark.rule("AF-2")
def test_a_check_that_the_last_fight_cut_short_is_made_at_the_start():
    rig = Rig(RULES, "stress 1", ash=OLD | {"wear": {"tallies": {"rounds of stress": 10}}})
    assert rig.ash.tallies.by_name() == {"rounds of stress": 1}


@pytest.mark.rule("AF-4")
@pytest.mark.parametrize(
    ("occasion", "order"),
    [("takeoff", "Ash take off"), ("landing", "Ash land"), ("transform", "Ash transform gerwalk")],
)
def test_other_occasions_call_for_a_skill_check_first(occasion, order):
    rig = Rig(RULES, options={"stress_on": [occasion]}, ash=OLD)
    rig.do(order, "stress 81, failure 92")
    assert rig.conditions("ash") == ["weapons out"]
    assert rig.ash.actions == 4


@pytest.mark.rule("AF-4")
def test_other_occasions_are_off_by_default():
    rig = Rig(RULES, ash=OLD)
    rig.do("Ash transform battloid")
    rig.refuses("Ash take off", "stress_on")
    rig.do("Pod stress check", "stress 99, failure 92")
    assert rig.conditions("pod") == ["weapons out"]


@pytest.mark.rule("AF-18")
@pytest.mark.parametrize("face", [57, 68])
def test_no_failure(face):
    rig = Rig(RULES, ash=OLD)
    rig.do("Ash fault", f"failure {face}")
    assert rig.ash.active and rig.conditions("ash") == []


@pytest.mark.rule("AF-29")
def test_cascades_stack_and_nest():
    rig = Rig(RULES, ash=OLD)
    rig.do("Ash fault", "failure 97 43 99 60 26 50 92")
    assert rig.conditions("ash") == ["stuck in its mode", "hydraulics out", "weapons out"]


@pytest.mark.rule("AF-29")
def test_a_cascade_ends_with_the_craft():
    rig = Rig(RULES, ash=OLD)
    rig.do("Ash fault 98", "failure 1, eject 45")
    assert rig.fight.winner.name == "Raiders"


def test_a_fault_cannot_be_named_off_the_table():
    Rig(RULES).refuses("Ash fault 101", "1 to 100")


@pytest.mark.parametrize(
    ("table", "column", "widths"),
    [
        ("failures", "failure", [1, 3, 12, 9, 10, 5, 2, 8, 6, 12, 6, 9, 3, 5, 5, 3, 1]),
        ("surfaces", "surface", [25, 25, 25, 25]),
        ("fires", "fire", [50, 50]),
        ("leaks", "leak", [25, 25, 25, 25]),
        ("reboots", "reboot", [50, 25, 25]),
    ],
)
def test_each_table_covers_1_to_100_exactly_once(table, column, widths):
    rows = load_rulebook(RULES).tables[f"airframe_{table}"].rows
    assert [n for row in rows for n in range(row["from"], row["to"] + 1)] == list(range(1, 101))
    assert [row["to"] - row["from"] + 1 for row in rows] == widths
    assert len({row[column] for row in rows}) == len(widths)


def house(tmp_path, text):
    path = tmp_path / "house.toml"
    path.write_text('base = ["classic", "airframe"]\n' + text)
    return str(path)


def test_a_dropped_failure_is_no_failure(tmp_path):
    rig = Rig(house(tmp_path, 'drop = ["airframe.breakup"]'), ash=OLD)
    rig.do("Ash fault 1")
    assert rig.ash.active


@pytest.mark.parametrize(
    ("table", "change", "reason"),
    [
        ("failures", "row = 1, failure = 'brakeup'", 'row 1: .* Did you mean "breakup"'),
        ("leaks", "row = 4, rounds = 0", "row 4: `rounds` must be at least 1"),
        ("leaks", "row = 1, leak = 'leak'", "row 1: `rounds`"),
        ("effects", "row = 1, fault = 'radar'", '"sensors out" has no row'),
        ("verniers", "row = 1, mode = 'tank'", "fighter has no row"),
    ],
)
def test_a_bad_table_is_refused_before_the_fight(tmp_path, table, change, reason):
    with pytest.raises(InputError, match=reason):
        load_rulebook(house(tmp_path, f"tables.airframe_{table}.change = [{{ {change} }}]"))


def test_endless_cascades_are_refused(tmp_path):
    text = "tables.airframe_failures.rows = [{ from = 1, to = 100, failure = 'cascade' }]"
    with pytest.raises(InputError, match="never end"):
        load_rulebook(house(tmp_path, text))
