"""An override is understood whole or refused, whether it is typed or sent as fields."""

import pytest

import rig
from tiltdodge import IllegalOrderError, InputError, Table, Viewer, load_scenario
from tiltdodge.core.forms import filled
from tiltdodge.fleet.table.overrides import FleetOverrides
from tiltdodge.mecha.table.overrides import MechaOverrides
from tiltdodge.table.referee import Command
from tiltdodge.table.steps import Manner

SYNTAX = {override.name: override.syntax for override in MechaOverrides.declared}


def form(name, /, **fields):
    return filled(SYNTAX[name], fields)


def conditions(table):
    return [(each.name, each.changes) for each in rig.unit(table, "Ash").conditions]


@pytest.mark.parametrize("game", [MechaOverrides, FleetOverrides])
def test_each_override_has_a_name_of_its_own(game):
    assert len({override.name for override in game.declared}) == len(game.declared)


@pytest.mark.parametrize(
    "changes", ["-2 strike", "-2 to strike", "strike -2", "-1 strike, -1 strike"]
)
@pytest.mark.parametrize("as_form", [False, True])
def test_a_condition_applies_its_changes(changes, as_form):
    table = rig.table()
    sent = form("give", unit="Ash", label="dazed", changes=changes, melees="2")
    table.do(sent if as_form else f"give Ash dazed with {changes} for 2")
    assert conditions(table) == [("dazed", {"strike": -2})]
    assert rig.unit(table, "Ash").conditions[0].ends == "through melee 2"
    assert table.undo() == f"give Ash dazed with {changes} for 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("give Ash dazed with -2 strke", 'Did you mean "strike"'),
        ("give Ash dazed -2 strike", "-2"),
        ("give Ash dazed strike-2", "strike-2"),
        ("give Ash dazed 2 strike", "strike"),
        ("give Ash dazed wiht -2 strike", "wiht"),
        ("give Ash dazed witout missiles", "witout"),
        ("give Ash dazed without misiles", 'Did you mean "missiles"'),
        ("give Ash dazed for 2 turns", "turns"),
        ("give Ash dazed secert", "secert"),
        ("give Ash without missiles", "without"),
        ("give Ash dazed (-2 strike)", "-2"),
        ("add Battle Pod to Raiders as hidden", "quotes"),
        ("add 2 Battle Pods to Raidrs", 'Did you mean "Raiders".*new side'),
        ("add 2 Battle Pods to Raiders in round 3", "round|in"),
        ("add Battle Pod to Raiders as Scout in melee", "stops short|melee"),
        ("add Battle Pod to Raiders as Scout at 900m", "900m"),
        ("add Battle Pod to Raiders as Scout hiden", "hiden"),
        ("add Battle Pod to new side Pirates in melee soon", "soon|melee"),
        ("assign Ash to kim and Pod to lee", "quotes"),
        ("damage Ash 30 5", "5"),
        ("Ash fires four missiles", 'stops short: expected "at"'),
        (form("give", unit="Ash", label="dazed", changes="-2 strke"), 'Did you mean "strike"'),
        (form("give", unit="Ash", label="dazed -2 strike"), "-2"),
        (form("give", unit="Ash", label="dazed", melees="2 secret"), "secret"),
        (form("give", unit="Ash", label=" "), "a name"),
        (form("add to", model="Battle Pod", side="Skul"), 'Did you mean "Skull"'),
    ],
)
def test_no_name_takes_in_what_cannot_be_read(text, cause):
    table = rig.table()
    before = table.status()
    with pytest.raises(InputError, match=cause):
        table.do(text)
    assert table.status() == before


def test_a_fleets_player_is_not_named_after_the_rest_of_the_line():
    table = Table.create(load_scenario("first-contact"))
    fleet = Table.create(load_scenario("boarding-action"))
    for each in (table, fleet):
        with pytest.raises(InputError, match="quotes"):
            each.do("assign all to kim, and all to lee")
        each.do('assign all to "Kim and Lee"')
        assert {unit.player for unit in each.status().units} == {"Kim and Lee"}


def test_any_name_can_be_given_in_quotes_or_in_a_field():
    table = rig.table()
    table.do("add Battle Pod to Raiders as \u201cFire at Will\u201d at 900")
    table.do(form("add to", model="Battle Pod", side="Raiders", name="Eye at 40 hidden"))
    added = [(u.name, u.position, u.hidden) for u in table.status().units[-2:]]
    assert added == [("Fire at Will", 900, False), ("Eye at 40 hidden", 500, False)]


def test_a_condition_given_again_replaces_the_first_and_says_so():
    table = rig.table()
    table.do("give Ash dazed with -2 strike")
    table.do("give Ash Dazed with -3 strike")
    assert conditions(table) == [("dazed", {"strike": -3})]
    assert "clears Ash's condition dazed" in rig.told(table)


def test_a_form_gives_a_player_no_more_rights():
    table = rig.table()
    table.do("assign Ash to kim")
    for text in (form("repair", units="Ash"), form("standing", units="Pod", text="none")):
        with pytest.raises((InputError, IllegalOrderError)):
            table.do(text, Viewer("kim"))


def test_a_waiting_step_keeps_the_loose_overrides_that_an_older_version_accepted():
    table = rig.table()
    table.do("Ash fire cannon at Pod", rolls=[15])
    for text in ("add Battle Pod to Pirates as Fire at Will", "give Ash blind for ever"):
        table.step(Command("override", text), Manner())
    table.do("none")
    assert rig.unit(table, "Fire at Will").side == "Pirates"
    assert conditions(table) == [("blind for ever", {})]


def test_a_players_form_cannot_carry_orders_for_another_unit():
    table = rig.table(ash={"player": "kim"})
    fields = form("standing", units="Ash", text="dodge").partition("\n")[2]
    smuggled = "orders for Pod\n" + fields[:-1] + ', "unit": 1, "queue": null, "standing": "none"}'
    with pytest.raises((InputError, IllegalOrderError)):
        table.do(smuggled, Viewer("kim"))
    assert rig.unit(table, "Pod").standing_orders is None
