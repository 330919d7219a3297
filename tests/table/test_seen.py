"""An action names the state that it was made on."""

import pytest

from fleet_rig import foe, scenario, ship
from tiltdodge import PUBLIC, StaleAnswerError, Table, Viewer, stand
from tiltdodge.mecha.content.scenario import read_scenario
from webrig import duel

KIM, LEE = Viewer("Kim"), Viewer("Lee")


def fight(**changes):
    return Table.create(read_scenario(duel(**changes)), seed=1)


@pytest.mark.parametrize("text", ["pass", "hold", "damage Pod 20", "Ash fire cannon at Pod"])
def test_a_line_sent_twice_on_one_state_acts_once(text):
    table = fight(rules="classic")
    seen = table.status().seen
    table.do(text, seen=seen)
    after = table.status()
    with pytest.raises(StaleAnswerError):
        table.do(text, seen=seen)
    assert table.status() == after


def test_a_late_answer_does_not_land_on_the_next_attack():
    table = fight()
    table.do("now Pod fire cannon at Ash", rolls=[15])
    seen = table.status(KIM).seen
    table.do("none", rolls=[1])
    table.do("now Pod fire cannon at Ash", rolls=[15])
    with pytest.raises(StaleAnswerError):
        table.do("dodge", KIM, seen=seen)
    table.do("dodge", KIM, [20], seen=table.status(KIM).seen)
    assert table.status().waiting is None


def test_standing_orders_stop_no_order_but_do_stop_an_undo_that_would_take_them():
    table = fight()
    table.do("Ash pass")
    seen = table.status().seen
    stand(table, "Ash", "dodge", KIM)
    with pytest.raises(StaleAnswerError):
        table.undo(seen)
    table.do("Pod pass", seen=seen)
    seen = table.status().seen
    assert table.undo(seen) == "Pod pass"
    with pytest.raises(StaleAnswerError):
        table.redo(seen)
    table.redo(table.status().seen)
    assert table.status().turn == "Ash"


def test_players_plot_at_once_but_not_into_the_next_turn():
    ships = {"ark": ship(player="Kim"), "hulk": foe(at=(0, 90), player="Lee")}
    table = Table.create(scenario(**ships), seed=1)
    kims, lees = table.status(KIM).seen, table.status(LEE).seen
    table.do("Ark plot +1", KIM, seen=kims)
    table.do("Hulk plot +1", LEE, seen=lees)
    assert table.status().moment == "Turn 2, plotting"
    with pytest.raises(StaleAnswerError):
        table.do("Hulk plot +1", LEE, seen=lees)


def test_what_is_hidden_or_masked_does_not_change_the_name():
    table = fight(more=[{"name": "Spy", "side": "Raiders", "mecha": "pod", "hidden": True}])
    before = [table.status(viewer).seen for viewer in (KIM, PUBLIC)]
    table.do("set Spy main body 5")
    table.do("set Pod main body 100")
    assert [table.status(viewer).seen for viewer in (KIM, PUBLIC)] == before
