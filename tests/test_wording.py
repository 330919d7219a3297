"""Orders as people type them, and what they are told when one cannot be read."""

import pytest

from rig import scenario_data, table, told
from tiltdodge import InputError, TiltdodgeError, Viewer, template
from tiltdodge.mecha.content.scenario import read_scenario

PODS = {"pod": {"count": 2}}


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Ash fires cannon at Pod 2", "Ash fire cannon at Pod 2"),
        ("ASH:  fire the cannon at pod2", "Ash fire cannon at Pod 2"),
        ("Ash shoots Pod 2 with cannon", "Ash fire cannon at Pod 2"),
        ("fire four missiles at Pod 2", "Ash fire 4 missiles at Pod 2"),
        ("Ash fire cannon at Pod 1, aim at the head", "Ash fire cannon at Pod 1 aim head"),
        ("Ash passes", "Ash pass"),
    ],
)
def test_a_typed_order_does_what_the_clean_one_does(typed, clean):
    assert table(**PODS).do(typed) == table(**PODS).do(clean)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("Ahs fire cannon at Pod 1", 'Did you mean "Ash"'),
        ("set Ash haed 3", 'Did you mean "head"'),
        ("fire canon at Pod 1", 'Did you mean "cannon"'),
        ("Ash transform battloid", r"Ash cannot transform \(CL-20\)"),
    ],
)
def test_a_mistaken_order_is_told_its_cause(order, cause):
    with pytest.raises(InputError, match=cause):
        table(**PODS).do(order)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("Pod 2 dodge", "It is Pod 1 that is being attacked"),
        ("Ash dodges", "It is Pod 1 that is being attacked"),
        ("leap", 'no defense "leap" under classic'),
        ("Pod 1 doge", 'Did you mean "dodge"'),
        ("dodge, roll", "one answer at a time"),
    ],
)
def test_a_mistaken_answer_is_told_its_cause_and_the_question_stands(answer, cause):
    fight = table(**PODS)
    fight.do("Ash fire cannon at Pod 1", rolls=[17])
    with pytest.raises(TiltdodgeError, match=cause):
        fight.do(answer)
    fight.do("Pod 1 dodges", rolls=[20])
    assert "succeeds" in told(fight)


def test_a_count_numbers_from_1_and_hidden_namesakes_come_last():
    data = scenario_data()
    pod = data["units"][1]
    data["units"] += [pod | {"count": 2, "hidden": True}, pod | {"count": 2}]
    names = [blueprint.unit.name for blueprint in read_scenario(data).units]
    assert names == ["Ash", "Pod", "Pod 3", "Pod 4", "Pod 1", "Pod 2"]


def test_no_form_for_players_and_no_shot_names_a_hidden_unit():
    fight = table(ash={"player": "kim"}, ghost={"hidden": True, "defense": "none"})
    fight.do("Ash fire cannon at Ghost", rolls=[1])
    assert "Ash fires cannon at something unseen" in told(fight, Viewer("kim"))
    fight.do("damage Ash 250")
    with pytest.raises(TiltdodgeError, match="No player's unit is left"):
        template(fight)
    assert "Ghost" not in template(table(ghost={"hidden": True}))
