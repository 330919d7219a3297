"""An undo neither rerolls what is said again, nor lends its dice to anything else."""

import pytest

import rig
from tiltdodge import Table, load_scenario, verify

SHOT = "now Ash fire cannon at Pod"
STURDY = {"parts": {"main body": 9000}, "attacks": 20}


def numbers(outcome):
    rolls = (roll for line in outcome.log for roll in line.rolls)
    return [die.number for roll in rolls for die in roll.dice if not die.physical]


@pytest.fixture(params=["", "kim"], ids=["behind the screen", "in the open"])
def table(request):
    ash = STURDY | {"player": request.param, "strike": 20}
    return rig.table(ash=ash, pod=STURDY | {"defense": "none"}, ghost={"hidden": True})


def test_another_order_gets_unseen_dice_and_each_keeps_its_own(table):
    dealt = {}
    for order in [SHOT, "now Ash fire missiles at Pod"] * 2:
        dice = numbers(table.do(order))
        assert dice and dealt.setdefault(order, dice) == dice
        table.undo()
    assert set.isdisjoint(*map(set, dealt.values()))
    assert verify(table).ok


def test_another_answer_gets_unseen_dice(table):
    table.do("standing Pod ask me")
    table.do(SHOT, rolls=[15])
    dodged = numbers(table.do("dodge", rolls=[1]))
    table.undo()
    table.do(SHOT, rolls=[15])
    taken = numbers(table.do("none"))
    assert dodged and taken and set(dodged).isdisjoint(taken)


def test_the_same_order_after_another_gets_unseen_dice(table):
    seen = numbers(table.do(SHOT))
    table.undo()
    table.do("now Ash pass")
    assert set(seen).isdisjoint(numbers(table.do(SHOT)))


@pytest.mark.parametrize("between", ["set Pod dodge 5", "now Ghost pass"])
def test_a_correction_or_an_unseen_order_in_between_leaves_the_dice(table, between):
    seen = numbers(table.do(SHOT))
    table.undo()
    table.do(between)
    assert numbers(table.do(SHOT)) == seen


def test_a_die_that_was_seen_is_not_turned_to_another_use(table):
    seen = numbers(table.do(SHOT))
    table.undo()
    assert set(seen).isdisjoint(numbers(table.do(SHOT, rolls=[15])))


def test_an_undone_reroll_comes_back_as_it_was_rerolled(table):
    first, second = numbers(table.do(SHOT)), numbers(table.do("reroll"))
    table.undo()
    assert numbers(table.do(SHOT)) == second != first


@pytest.mark.parametrize("name", ["first-contact", "furball", "hive-road", "boarding-action"])
def test_a_whole_stretch_given_again_falls_the_same_way(name):
    table = Table.create(load_scenario(name), seed=2)
    while len(table.store.standing()) < 30:
        texts = [option.text for option in table.options()]
        table.do(next((text for text in texts if "fire" in text), texts[0]))
    log, steps = table.log(), list(table.store.steps(after=1))
    while len(table.store.standing()) > 1:
        table.undo()
    for step in steps:
        table.do(step.text)
    assert table.log() == log and verify(table).ok
