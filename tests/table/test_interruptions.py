"""What the GM did while a question waited is not lost with the order."""

import pytest

import rig


@pytest.fixture
def table():
    table = rig.table()
    table.do("Ash fire cannon at Pod", rolls=[15])
    table.do("add 1 Battle Pod to Raiders as Scout")
    table.do("set Ash main body 99")
    return table


def interrupted(table):
    names = [unit.name for unit in table.status().units]
    return "Scout" in names, rig.unit(table, "Ash").parts["main body"] == 99


def test_undo_stops_at_each_override(table):
    table.do("none", rolls=[3])
    assert table.undo() == "none" and table.status().waiting.unit == "Pod"
    assert interrupted(table) == (True, True) and rig.unit(table, "Pod").parts["main body"] == 250
    assert table.undo() == "set Ash main body 99" and interrupted(table) == (True, False)
    assert table.undo().startswith("add") and table.undo() == "Ash fire cannon at Pod"


@pytest.mark.parametrize("words", [["restart"], ["reroll"], ["none", "reroll"]])
def test_an_order_given_again_keeps_its_overrides(table, words):
    for word in words:
        table.do(word)
    assert interrupted(table) == (True, True)
