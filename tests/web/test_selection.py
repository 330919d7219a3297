"""The order buttons know no rule, so every set's moves must come through them unchanged."""

import pytest

import rig
from tiltdodge import Table, load_scenario
from tiltdodge.web.fight.phrases import Phrase
from tiltdodge.web.fight.selection import Selection

SCENARIOS = ["hold-the-line", "first-contact", "hive-road", "furball", "boneyard-patrol"]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_offered_order_and_answer_can_be_picked(scenario):
    table, selection, questions = Table.create(load_scenario(scenario), seed=1), Selection(), 0
    for step in range(60):
        status, options = table.status(lines=0), table.options()
        if status.over:
            break
        selection.take(options, status.turn, status.waiting and status.waiting.id)
        reached = []
        for kind, by_target in selection.kinds.items():
            selection.pick(kind)
            for selection.target in by_target:
                reached.append(Phrase.of(selection.option()).text())
        assert sorted(reached) == sorted({option.text for option in options})
        questions += status.waiting is not None
        table.do(options[step * 7 % len(options)].text)
    assert questions


def test_details_are_completed_by_the_table():
    table = Table.create(load_scenario("first-contact"), seed=1)
    option = next(option for option in table.options() if option.words.get("target") == "Anvil")
    phrase = Phrase.of(option)
    assert phrase.details() == ["count", "burst", "aim", "range", "others", "heading", "cover"]
    assert "crew compartment" in phrase.choices("aim", table.completions)
    assert phrase.choices("heading", table.completions) == ["closing", "opening"]
    assert phrase.text({"aim": "left leg", "range": "90"}) == f"{option.text} aim left leg range 90"


def test_every_weapon_is_weighed_against_the_target_that_is_highlighted():
    table, selection = rig.table(far={"position": 3000}), Selection()
    selection.take(table.options(), "Ash", None)
    missiles = next(kind for kind in selection.kinds if "missiles" in kind.words)
    cannon = next(kind for kind in selection.kinds if "cannon" in kind.words)
    selection.pick(missiles)
    selection.aim("Far")
    assert selection.option().words["target"] == "Far"
    selection.pick(cannon)
    assert selection.option().words["target"] == selection.aimed(missiles).words["target"] == "Pod"
